== positions-in-fat-particles
also: memory-bandwidth, scalar-loop
K: 14..40
--
#[derive(Clone)]
struct Particle { x: f32, speed: f32, <<<trail: [f32; ${K}]:::>>> }
let mut all = vec![Particle { x: 0.0, speed: 1.0, <<<trail: [1.0; ${K}]:::>>> }; 300000];
step:
for p in &mut all { p.x += p.speed; }

== flag-counted-in-records
also: memory-bandwidth, scalar-loop
--
#[derive(Clone, Default)]
struct Account { active: bool, name: String, mail: String, tags: Vec<u8>, limits: [u64; 4] }
let accounts = vec![Account::default(); 300000];
<<<:::let active: Vec<bool> = accounts.iter().map(|a| a.active).collect();>>>
step:
sum += <<<accounts.iter().filter(|a| a.active):::active.iter().filter(|a| **a)>>>.count();

== enum-with-one-large-variant
also: memory-bandwidth
--
enum Message { Tick(u32), Snapshot(<<<[u64; 20]:::Box<[u64; 20]>>>>) }
let log = make(250000, |i| if i % 5000 == 0 { Message::Snapshot([1; 20].into()) } else { Message::Tick(i as u32) });
step:
for m in &log { match m { Message::Tick(t) => sum += *t as usize, Message::Snapshot(s) => sum += s[3] as usize } }

== one-column-of-row-store
also: memory-bandwidth, strided-access, dependency-chain
--
let amounts = vec![<<<[2usize; 12]:::[2usize]>>>; 400000];
step:
sum += amounts.iter().map(|r| r[0]).fold(0, usize::max);

== deadlines-inside-connections
also: memory-bandwidth
--
struct Connection { deadline: u64, buffer: <<<[u8; 184]:::Vec<u8>>>> }
let (pool, now) = (make(200000, |i| Connection { deadline: i as u64, buffer: <<<[1; 184]:::Vec::new()>>> }), opaque(50));
step:
for (i, c) in pool.iter().enumerate() { if c.deadline < now { sum += held(i); } ${WORK(sum)} }

== few-fat-records
--
let players = make(100, |i| [i; 24]);
step:
for _ in 0..100 { for p in opaque(&players) { sum += p[0] * 3 + (p[1] >> 1); } }
