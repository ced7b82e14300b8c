// Drops mail from blocked senders, who are kept in a Vec. The fix keeps them in a HashSet.
//
// fault: linear-search in deliver
// build: rustc -C opt-level=3
// twin-size: 700

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[cfg(fixed)]
type Senders = std::collections::HashSet<u64>;
#[cfg(not(fixed))]
type Senders = Vec<u64>;

#[inline(never)]
fn deliver(inbox: &[u64], blocked: &Senders, body: &[u32], day: u32) -> u64 {
    inbox
        .iter()
        .filter(|sender| !blocked.contains(sender)) // guilty
        .map(|&sender| checksum(body, sender as u32 ^ day) as u64)
        .sum()
}

fn main() {
    let days = size_argument(85);
    let mut seed = 203;
    let mut account = || (random_next(&mut seed) % 200_000) as u64;
    let blocked: Senders = (0..3000).map(|_| account()).collect();
    let inbox: Vec<u64> = (0..3000).map(|_| account()).collect();
    let body: Vec<u32> = (0..512).map(|_| random_next(&mut seed)).collect();
    let total: u64 = (0..days).map(|day| deliver(&inbox, &blocked, &body, day as u32)).sum();

    println!("{}", total);
}
