// Two threads search for keys with a rare hash and report every attempt to one shared counter.
// The fix reports once a round.
//
// fault: true-sharing in search_round
// build: rustc -C opt-level=3
// twin-size: 29000

#[path = "../workload.rs"]
mod workload;
use std::sync::atomic::{AtomicU64, Ordering};
use workload::*;

const ROUND: u64 = 10000;
static ATTEMPTS: AtomicU64 = AtomicU64::new(0);

#[inline(never)]
fn search_round(mut seed: u64) -> u64 {
    let mut found = 0;

    for _ in 0..ROUND {
        let key = random_next(&mut seed) as u64;
        let hash = (key ^ key >> 13).wrapping_mul(0xff51afd7ed558ccd);

        found += ((hash ^ hash >> 33).wrapping_mul(0xc4ceb9fe1a85ec53) >> 52 == 0) as u64;
        #[cfg(not(fixed))]
        ATTEMPTS.fetch_add(1, Ordering::Relaxed); // guilty
    }
    #[cfg(fixed)]
    ATTEMPTS.fetch_add(ROUND, Ordering::Relaxed);
    found
}

fn main() {
    let rounds = size_argument(3600) as u64;
    let start = |id: u64| {
        std::thread::spawn(move || (0..rounds).map(|n| search_round(2 * n + id)).sum::<u64>())
    };
    let found: u64 = [start(0), start(1)].into_iter().map(|t| t.join().unwrap()).sum();

    println!("{} of {}", found, ATTEMPTS.load(Ordering::Relaxed));
}
