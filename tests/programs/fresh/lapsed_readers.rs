// Filters the readers who came back lately, about half of them, into a vector. The fix always
// stores and advances by the comparison.
//
// fault: branch-mispredict in active_readers
// build: rustc -C opt-level=3
// twin-size: 2000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn active_readers(last_seen: &[u32], since: u32, active: &mut Vec<u32>) {
    if cfg!(fixed) {
        active.resize(last_seen.len(), 0);
        let mut count = 0;
        for &day in last_seen {
            active[count] = day;
            count += (day >= since) as usize;
        }
        return active.truncate(count);
    }
    active.clear();
    active.extend(last_seen.iter().filter(|&&day| day >= since)); // guilty
}

fn main() {
    let passes = size_argument(920);
    let mut seed = 595;
    let mut total = 0u64;
    let last_seen: Vec<u32> = (0..150000).map(|_| random_next(&mut seed) % 730).collect();
    let mut active = Vec::new();
    for pass in 0..passes {
        active_readers(&last_seen, 350 + pass as u32 % 30, &mut active);
        total += active.len() as u64 + active[7] as u64;
    }

    println!("{}", total);
}
