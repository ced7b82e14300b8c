== pixel-bytes-read-as-word
--
let (grey, mut out) = (bytes(6000), vec![0u32; 6000]);
step:
for (o, &g) in out.iter_mut().zip(&grey) { <<<let mut p = [0u8; 4]; keep(&p); p[0] = g; keep(&p); p[2] = g >> 1; keep(&p); *o = u32::from_le_bytes(p);:::*o = held(g as usize | (g as usize >> 1) << 16) as u32;>>> }

== struct-returned-then-moved
also: call-overhead
--
#[derive(Clone, Copy)]
struct Span { parts: [u32; 8] }
<<<#[inline(never)]:::#[inline(always)]>>>
fn span(a: u32) -> Span { Span { parts: [a, a / 3, a ^ 5, a >> 2, a.rotate_left(3), 1, a.swap_bytes(), a & 9] } }
let mut spans = Vec::with_capacity(1000);
step:
spans.clear();
for a in 0..1000 { spans.push(span(held(a) as u32)); }
