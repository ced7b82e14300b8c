// Encodes blocks, and sums the same 16-word key again for each. The fix, one sum, gains nothing.
//
// fault: repeated-work in encode_blocks
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 180000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn key_sum(key: &[u32]) -> u32 {
    key.iter().fold(0, |sum, &word| sum.wrapping_add(word))
}

#[inline(never)]
fn encode_blocks(data: &mut [u32], key: &[u32]) {
    let once = key_sum(key);
    for block in data.chunks_mut(4096) {
        let mask = if cfg!(fixed) { once } else { key_sum(key) }; // guilty
        for word in block {
            *word = (*word ^ mask).rotate_left(5).wrapping_mul(2654435761);
        }
    }
}

fn main() {
    let passes = size_argument(270000);
    let mut seed = 233;
    let mut total = 0u64;
    let mut data: Vec<u32> = (0..32768).map(|_| random_next(&mut seed)).collect();
    let key = data[..16].to_vec();
    for pass in 0..passes {
        encode_blocks(&mut data, &key);
        total += data[pass as usize % 32768] as u64;
    }

    println!("{}", total);
}
