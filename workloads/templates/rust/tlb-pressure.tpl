== counter-beside-page-sized-buffer
also: random-access, sparse-line-use
--
let (mut sessions, ids) = (vec![[1u32; <<<1040:::1>>>]; 8000], ints(60000, 8000));
step:
for &i in &ids { sessions[i][0] += 1; ${WORK(sum)} }

== tops-of-many-reserved-stacks
also: random-access
--
let stacks = make(6000, |i| { let mut s = Vec::with_capacity(<<<1100:::2>>>); s.push(i); s });
let order = shuffled(6000);
step:
for _ in 0..8 { for &s in &order { sum += opaque(&stacks)[s][0]; } }
