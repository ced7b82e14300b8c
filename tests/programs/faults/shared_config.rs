// Two threads clone one Arc for every request, and so write one reference count. The fix borrows.
//
// fault: true-sharing in serve
// build: rustc -C opt-level=2
// twin-size: 46000

#[path = "../workload.rs"]
mod workload;
use std::sync::Arc;
use workload::*;

struct Config {
    weights: [u32; 64],
}

#[inline(never)]
fn score(config: &Config, request: u32) -> u64 {
    checksum(&config.weights, request) as u64
}

#[inline(never)]
fn serve(shared: &Arc<Config>, mut seed: u64, requests: u64) -> u64 {
    let mut total = 0;

    for _ in 0..requests {
        #[cfg(fixed)]
        let config = shared;
        #[cfg(not(fixed))]
        let config = Arc::clone(shared); // guilty
        total += score(&config, random_next(&mut seed));
    } // guilty
    total
}

fn main() {
    let requests = size_argument(11000) * 1000;
    let mut seed = 54;
    let config = Arc::new(Config { weights: [0; 64].map(|_| random_next(&mut seed)) });
    let workers: Vec<_> = (0..2)
        .map(|worker| {
            let config = Arc::clone(&config);
            std::thread::spawn(move || serve(&config, worker, requests))
        })
        .collect();

    println!("{}", workers.into_iter().map(|worker| worker.join().unwrap()).sum::<u64>());
}
