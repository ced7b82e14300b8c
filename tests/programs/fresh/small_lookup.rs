// Translates codes through a table that they index at random, but which fits the first cache. The
// fix, sorted codes, gains nothing.
//
// fault: random-access in translate
// build: rustc -C opt-level=3
// twin-size: 120000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn translate(codes: &[u16], table: &[u32; 2048], shift: u32) -> u64 {
    let mut sum = 0;
    for &code in codes {
        sum += (table[code as usize % 2048] >> shift) as u64; // guilty
    }
    sum
}

fn main() {
    let passes = size_argument(180000);
    let mut seed = 930;
    let mut total = 0u64;
    let table = [0; 2048].map(|_| random_next(&mut seed));
    let mut codes: Vec<u16> = (0..6000).map(|_| (random_next(&mut seed) % 2048) as u16).collect();
    if cfg!(fixed) {
        codes.sort_unstable();
    }
    for pass in 0..passes {
        total = total.wrapping_add(translate(&codes, &table, pass as u32 % 8));
    }

    println!("{}", total);
}
