// Signs a message with a polynomial hash, one word after another. The fix advances four parts side
// by side.
//
// fault: dependency-chain in signature
// build: rustc -C opt-level=3
// twin-size: 300000

#[path = "../workload.rs"]
mod workload;
use workload::*;

fn step(hash: u64, base: u64, word: u64) -> u64 {
    hash.wrapping_mul(base).wrapping_add(word) // guilty
}

#[inline(never)]
fn signature(words: &[u64], base: u64) -> u64 {
    if cfg!(fixed) {
        let fourth = base.wrapping_pow(4);
        let mut parts = [0; 4];
        for four in words.chunks_exact(4) {
            for k in 0..4 {
                parts[k] = step(parts[k], fourth, four[k]);
            }
        }
        return parts.iter().fold(0, |hash, &part| step(hash, base, part));
    }
    words.iter().fold(0, |hash, &word| step(hash, base, word)) // guilty
}

fn main() {
    let passes = size_argument(150000);
    let mut seed = 446;
    let mut total = 0u64;
    let words: Vec<u64> = (0..3000).map(|_| random_next(&mut seed) as u64).collect();
    for pass in 0..passes {
        total = total.wrapping_add(signature(&words, 1000003 + 2 * pass));
    }

    println!("{}", total);
}
