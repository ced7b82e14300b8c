// Checks that no greenhouse is too cold. The early exit keeps the loop scalar; the fix takes the
// minimum.
//
// fault: scalar-loop in all_above
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 3100000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn all_above(tenths: &[i16], limit: i16) -> bool {
    if cfg!(fixed) {
        return tenths.iter().fold(i16::MAX, |low, &t| low.min(t)) > limit;
    }
    for &reading in tenths {
        if reading <= limit {
            // guilty
            return false;
        }
    }
    true
}

fn main() {
    let passes = size_argument(140000);
    let mut seed = 726;
    let mut total = 0u64;
    let tenths: Vec<i16> = (0..12000).map(|_| 60 + (random_next(&mut seed) % 200) as i16).collect();
    for pass in 0..passes {
        total = total.wrapping_add(all_above(&tenths, (pass % 50) as i16) as u64);
    }

    println!("{}", total);
}
