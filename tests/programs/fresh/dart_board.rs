// Estimates pi in two threads that add each dart to one atomic counter. The fix adds each thread's
// count once.
//
// fault: true-sharing in throw_darts
// build: rustc -C opt-level=3
// twin-size: 250000

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::sync::atomic::{AtomicU64, Ordering};

static HITS: AtomicU64 = AtomicU64::new(0);

#[inline(never)]
fn throw_darts(mut state: u64, darts: u64) {
    let mut mine = 0;
    for _ in 0..darts {
        let bits = random_next(&mut state) as u64;
        let (x, y) = (bits >> 16, bits & 0xffff);
        let hit = (x * x + y * y < 1 << 32) as u64;
        if cfg!(fixed) {
            mine += hit;
        } else {
            HITS.fetch_add(hit, Ordering::Relaxed); // guilty
        }
    }
    HITS.fetch_add(mine, Ordering::Relaxed);
}

fn main() {
    let passes = size_argument(26000);
    let other = std::thread::spawn(move || throw_darts(5, passes * 1000));
    throw_darts(6, passes * 1000);
    other.join().unwrap();
    let total = HITS.load(Ordering::Relaxed);
    println!("{}", total);
}
