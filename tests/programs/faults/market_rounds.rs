// Simulates a market in rounds with 128 threads for each processor, which meet after each round.
// The fix runs one for each.
//
// fault: oversubscription in trade
// build: rustc -C opt-level=3
// twin-size: 1000

#[path = "../workload.rs"]
mod workload;
use std::sync::Barrier;
use std::thread;
use workload::*;

const TRADERS: usize = 1024;

#[inline(never)]
fn trade(first: usize, stride: usize, rounds: u64, prices: &[u32], bell: &Barrier) -> u64 {
    let mut profit = 0;

    for round in 0..rounds as usize {
        for trader in (first..TRADERS).step_by(stride) {
            profit += checksum(prices, (round * TRADERS + trader) as u32) as u64;
        }
        bell.wait(); // guilty
    }
    profit
}

fn main() {
    let rounds = size_argument(250);
    let processors = thread::available_parallelism().map_or(1, usize::from);
    let threads = if cfg!(fixed) { processors } else { 128 * processors }; // guilty
    let mut seed = 220;
    let prices: Vec<u32> = (0..2048).map(|_| random_next(&mut seed)).collect();
    let (prices, bell) = (&prices, &Barrier::new(threads));
    let profit: u64 = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || trade(first, threads, rounds, prices, bell)))
            .collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });

    println!("{}", profit);
}
