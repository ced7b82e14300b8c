// Spawns scoped threads for each tick of a small simulation. The fix steps it in the caller.
//
// fault: thread-churn in tick
// build: rustc -C opt-level=3
// twin-size: 540000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn drift(part: &mut [i32], pull: i32) {
    for place in part {
        *place += pull - (*place >> 6);
    }
}

#[inline(never)]
fn tick(places: &mut [i32], pull: i32) {
    if cfg!(fixed) {
        return drift(places, pull);
    }
    std::thread::scope(|scope| {
        for part in places.chunks_mut(4000) {
            scope.spawn(move || drift(part, pull)); // guilty
        }
    });
}

fn main() {
    let passes = size_argument(8000);
    let mut seed = 626;
    let mut total = 0u64;
    let mut places: Vec<i32> = (0..8000).map(|_| (random_next(&mut seed) % 10000) as i32).collect();
    for pass in 0..passes {
        tick(&mut places, pass as i32 % 100);
        total += places[pass as usize % 8000] as u64;
    }

    println!("{}", total);
}
