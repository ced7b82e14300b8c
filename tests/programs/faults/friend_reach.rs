// Adds up the followers behind every link of a social graph, in the order the links were made.
// The fix numbers the links by account, so that the accounts are read in order.
//
// fault: random-access in reach
// build: rustc -C opt-level=3
// twin-size: 60

#[path = "../workload.rs"]
mod workload;
use workload::*;

const ACCOUNTS: usize = 1 << 23;

#[inline(never)]
fn reach(links: &[u32], followers: &[u64]) -> u64 {
    let mut total = 0;

    for &account in links {
        total += followers[account as usize].min(5000); // guilty
    }
    total
}

fn main() {
    let rounds = size_argument(5);
    let mut followers: Vec<u64> = (0..ACCOUNTS as u64).map(|id| id % 7919).collect();
    let account_of = |link: u32| {
        if cfg!(fixed) {
            return link;
        }
        let mixed = link.wrapping_mul(0x9e3779b1) % ACCOUNTS as u32;
        (mixed ^ mixed >> 11).wrapping_mul(0x85ebca6b) % ACCOUNTS as u32
    };
    let links: Vec<u32> = (0..ACCOUNTS as u32).map(account_of).collect();
    let mut total = 0;

    for round in 0..rounds as usize {
        followers[round % ACCOUNTS] += 1;
        total += reach(&links, &followers);
    }
    println!("{total}");
}
