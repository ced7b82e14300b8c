== packed-counters-across-lines
--
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry { <<<tag: [u8; 60], count: u64:::count: u64, tag: [u8; 60]>>> }
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slot(Entry);
let mut slots = vec![Slot(Entry { tag: [0; 60], count: 0 }); 100];
step:
for _ in 0..200 { for s in opaque(&mut slots) { s.0.count += 1; } }
