// Blurs a line of a scan with iterators, in a debug build. The fix is a release build.
//
// fault: unoptimized-build in blur
// build: rustc -C opt-level=0
// twin-size: 160000
// twin-flags: -C opt-level=3

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn blur(line: &[u32], bias: u32) -> u32 {
    let mut sum = 0u32;
    for three in line.windows(3) {
        // guilty
        sum = sum.wrapping_add((three[0] + 2 * three[1] + three[2] + bias) >> 2);
        // guilty
    }
    sum
}

fn main() {
    let passes = size_argument(2000);
    let mut seed = 442;
    let mut total = 0u64;
    let line: Vec<u32> = (0..5000).map(|_| random_next(&mut seed) % 256).collect();
    for pass in 0..passes {
        total = total.wrapping_add(blur(&line, pass as u32 % 4) as u64);
    }

    println!("{}", total);
}
