// Scores products, and splits each one's tags into a vector of new strings. The fix borrows them.
//
// fault: malloc-churn in tag_weight
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 840000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

const TRAITS: usize = 8704;

#[inline(never)]
fn tag_weight(tags: &[&str]) -> u32 {
    if cfg!(fixed) {
        return tags.iter().map(|tag| tag.len() as u32).sum();
    }
    let owned: Vec<String> = tags.iter().map(|tag| tag.to_string()).collect(); // guilty
    owned.iter().map(|tag| tag.len() as u32).sum()
}

#[inline(never)]
fn affinity(traits: &[u32], taste: u32) -> u32 {
    traits.iter().map(|&strength| strength.min(taste) * 3 + (strength >> 2)).sum()
}

fn main() {
    let passes = size_argument(900000);
    let mut seed = 514;
    let mut total = 0u64;
    let tags = ["garden", "steel", "outdoor", "sale", "hand tools", "green", "gift", "new"];
    let traits: Vec<u32> = (0..TRAITS).map(|_| random_next(&mut seed) % 1000).collect();
    for pass in 0..passes {
        total = total.wrapping_add(affinity(
            &traits,
            tag_weight(&tags[pass as usize % 3..]) + pass as u32 % 500,
        ) as u64);
    }

    println!("{}", total);
}
