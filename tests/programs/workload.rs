// What the Rust example programs share: their argument and made-up input.
#![allow(dead_code)]

/// The amount of work: the first argument, or `usual` without one.
pub fn size_argument(usual: u64) -> u64 {
    match std::env::args().nth(1) {
        Some(size) => size.parse().expect("the size must be a positive whole number"),
        None => usual,
    }
}

/// Repeatable random bits; `state` is any seed.
pub fn random_next(state: &mut u64) -> u32 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*state >> 32) as u32
}

/// Stands for a program's useful work: a checksum with no fault to find.
pub fn checksum(words: &[u32], key: u32) -> u32 {
    words.iter().fold(0u32, |sum, &word| {
        let mixed = word.wrapping_add(key);
        sum.wrapping_add(mixed ^ mixed << 7 ^ mixed >> 9)
    })
}
