// Signs a message with a polynomial hash modulo a Mersenne prime, one word after another. The fix
// advances four parts side by side.
//
// fault: dependency-chain in signature
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 1

#[path = "../workload.rs"]
mod workload;
use workload::*;

const PRIME: u64 = (1 << 61) - 1;

fn step(hash: u64, base: u64, word: u64) -> u64 {
    let wide = hash as u128 * base as u128;
    let sum = (wide as u64 & PRIME) + (wide >> 61) as u64 + word;
    (sum & PRIME) + (sum >> 61)
}

#[inline(never)]
fn signature(words: &[u32], base: u64) -> u64 {
    if cfg!(fixed) {
        let square = step(base, base, 0);
        let fourth = step(square, square, 0);
        let mut parts = [0; 4];
        for four in words.chunks_exact(4) {
            for k in 0..4 {
                parts[k] = step(parts[k], fourth, four[k] as u64);
            }
        }
        return parts.iter().fold(0, |hash, &part| step(hash, base, part)) % PRIME;
    }
    let mut hash = 0;
    for &word in words {
        hash = step(hash, base, word as u64); // guilty
    }
    hash % PRIME
}

fn main() {
    let passes = size_argument(1);
    let mut seed = 446;
    let mut total = 0u64;
    let words: Vec<u32> = (0..6000).map(|_| random_next(&mut seed)).collect();
    for pass in 0..passes {
        total = total.wrapping_add(signature(&words, 1000003 + pass));
    }

    println!("{}", total);
}
