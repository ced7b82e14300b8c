// Sums the eastward wind with a sine for each whole degree, and works out the mean speed anew for
// each reading. The fixes are a table and one mean.
//
// fault: math-library in eastward
// fault: repeated-work in count_gusts or mean
// build: rustc -C opt-level=3
// twin-size: 290000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn eastward(degrees: &[u32], speeds: &[u32], sines: &[f64]) -> u64 {
    let mut sum = 0;
    for (&degree, &speed) in degrees.iter().zip(speeds) {
        let sine =
            if cfg!(fixed) { sines[degree as usize] } else { (degree as f64).to_radians().sin() }; // guilty
        sum += (sine * speed as f64) as i32 as i64;
    }
    sum.unsigned_abs()
}

#[inline(never)]
fn mean(speeds: &[u32]) -> u32 {
    speeds.iter().sum::<u32>() / speeds.len() as u32 // guilty
}

#[inline(never)]
fn count_gusts(speeds: &[u32], gusts: &mut Vec<bool>) -> u64 {
    gusts.clear();
    let once = if cfg!(fixed) { mean(speeds) } else { 0 };
    for &speed in speeds {
        gusts.push(speed > if cfg!(fixed) { once } else { mean(speeds) } + 10); // guilty
    }
    gusts.iter().filter(|&&gust| gust).count() as u64
}

fn main() {
    let passes = size_argument(42000);
    let mut seed = 548;
    let mut total = 0u64;
    let degrees: Vec<u32> = (0..360).map(|_| random_next(&mut seed) % 360).collect();
    let mut speeds: Vec<u32> = (0..360).map(|_| random_next(&mut seed) % 60).collect();
    let sines: Vec<f64> = (0..360).map(|degree| (degree as f64).to_radians().sin()).collect();
    let mut gusts = Vec::new();
    for pass in 0..passes {
        speeds[pass as usize % 360] = random_next(&mut seed) % 60;
        total += eastward(&degrees, &speeds, &sines) + count_gusts(&speeds, &mut gusts);
    }

    println!("{}", total);
}
