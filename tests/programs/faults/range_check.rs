// Checks sensor frames against limits, and leaves at the first bad value, which keeps the loop
// scalar. The fix looks at the whole frame.
//
// fault: scalar-loop in within_limits
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 6400000

#[path = "../workload.rs"]
mod workload;
use workload::*;

const FRAME: usize = 4096;

#[inline(never)]
fn within_limits(values: &[i16], nominal: &[i16], tolerance: i16) -> bool {
    let mut worst = 0;

    for (value, wanted) in values.iter().zip(nominal) {
        let error = value.wrapping_sub(*wanted).wrapping_abs(); // guilty
        worst |= tolerance.wrapping_sub(error);
        #[cfg(not(fixed))]
        if worst < 0 { // guilty
            break;
        }
    }
    worst >= 0
}

fn main() {
    let frames = size_argument(260000);
    let mut seed = 48;
    let nominal: Vec<i16> = (0..FRAME).map(|_| (random_next(&mut seed) % 9000) as i16).collect();
    let mut values = nominal.clone();
    let mut accepted = 0u64;

    for frame in 0..frames as usize {
        let changed = frame % FRAME;

        values[changed] = nominal[changed] + (random_next(&mut seed) % 50) as i16;
        accepted += within_limits(&values, &nominal, 49 + (frame % 64) as i16) as u64;
    }
    println!("{}", accepted);
}
