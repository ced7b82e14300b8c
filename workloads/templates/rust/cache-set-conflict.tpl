== power-of-two-row-length
also: strided-access
W: 1024 | 2048
--
let grid = vec![[1u32; ${W}<<<::: + 16>>>]; 64];
step:
for x in 0..512 { sum += opaque(&grid).iter().map(|r| r[x] as usize).sum::<usize>(); }

== planes-a-page-apart
also: strided-access, 4k-aliasing
--
const PITCH: usize = 4096<<<::: + 64>>>;
let (mut planes, frame) = (bytes(PITCH * 24), bytes(24));
step:
for t in 0..2000 { for (c, s) in frame.iter().enumerate() { planes[c * PITCH + t] ^= s; } }

== aligned-queue-heads
also: strided-access
--
#[derive(Clone)]
#[repr(align(<<<4096:::64>>>))]
struct Queue { length: usize }
let mut queues = vec![Queue { length: 0 }; 48];
step:
for _ in 0..500 { for q in opaque(&mut queues) { q.length += 1; } }
