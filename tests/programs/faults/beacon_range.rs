// Counts the ships that hear a beacon, by its level in decibels: a hypot and a logarithm for each.
// The fix turns the threshold into a squared distance.
//
// fault: math-library in audience or hears
// build: rustc -C opt-level=3
// twin-size: 300000

#[path = "../workload.rs"]
mod workload;
use workload::*;

const RANGE: f64 = 400.25;

fn hears(east: f64, north: f64) -> bool {
    if cfg!(fixed) {
        return east * east + north * north < RANGE * RANGE;
    }
    -20.0 * east.hypot(north).log10() > -20.0 * RANGE.log10() // guilty
}

#[inline(never)]
fn audience(east: &[f64], north: &[f64], beacon: (f64, f64)) -> usize {
    east.iter().zip(north).filter(|&(x, y)| hears(x - beacon.0, y - beacon.1)).count()
}

fn main() {
    let beacons = size_argument(7000);
    let mut seed = 216;
    let mut coordinate = || (random_next(&mut seed) % 1000) as f64;
    let east: Vec<f64> = (0..2000).map(|_| coordinate()).collect();
    let north: Vec<f64> = (0..2000).map(|_| coordinate()).collect();
    let total: usize =
        (0..beacons).map(|_| audience(&east, &north, (coordinate(), coordinate()))).sum();

    println!("{}", total);
}
