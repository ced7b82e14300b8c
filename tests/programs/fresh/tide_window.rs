// Keeps a day of tide readings in a Vec and removes the oldest from its front, then rates the day
// against two levels. The fix lets old readings pile up and drops them together.
//
// fault: redundant-copy in slide
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 61000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

const KEPT: usize = 40000;

#[inline(never)]
fn slide(readings: &mut Vec<i32>, latest: i32) {
    readings.push(latest);
    if !cfg!(fixed) {
        readings.remove(0); // guilty
    } else if readings.len() == 2 * KEPT {
        readings.drain(..KEPT);
    }
}

#[inline(never)]
fn roughness(recent: &[i32], level: i32) -> u32 {
    recent.iter().fold(0u32, |sum, &height| {
        let gap = height - level;
        sum.wrapping_add((gap * gap >> 4) as u32 * gap.unsigned_abs() >> 6)
    })
}

fn main() {
    let passes = size_argument(65000);
    let mut seed = 200;
    let mut total = 0u64;
    let mut readings: Vec<i32> = (0..KEPT).map(|_| (random_next(&mut seed) % 900) as i32).collect();
    for _ in 0..passes {
        slide(&mut readings, (random_next(&mut seed) % 900) as i32);
        for level in [300, 600] {
            total += roughness(&readings[readings.len() - KEPT..], level) as u64;
        }
    }

    println!("{}", total);
}
