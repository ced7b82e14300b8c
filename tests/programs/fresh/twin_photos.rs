// Compares new photos with the whole library and old ones with a few, and gives one thread all the
// new ones. The fix deals them out in turn.
//
// fault: thread-imbalance in compare_rows or find_twins or differences
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 120

#[path = "../workload.rs"]
mod workload;
use workload::*;

const PHOTOS: usize = 400;

#[inline(never)]
fn differences(a: &[u32], b: &[u32], mask: u32) -> u32 {
    a.iter().zip(b).fold(0, |sum, (x, y)| sum + (((x ^ y) & mask) >> 20)) // guilty
}

#[inline(never)]
fn compare_rows(prints: &[Vec<u32>], worker: usize, mask: u32) -> u64 {
    let mut sum = 0;
    for turn in 0..PHOTOS / 2 {
        let row = if cfg!(fixed) { 2 * turn + worker } else { worker * PHOTOS / 2 + turn }; // guilty
        let rivals = if row < PHOTOS / 2 { PHOTOS } else { 10 };
        for rival in &prints[..rivals] {
            sum += differences(&prints[row], rival, mask) as u64; // guilty
        }
    }
    sum
}

#[inline(never)]
fn find_twins(prints: &[Vec<u32>], mask: u32) -> u64 {
    std::thread::scope(|scope| {
        let other = scope.spawn(|| compare_rows(prints, 1, mask));
        compare_rows(prints, 0, mask) + other.join().unwrap()
    })
}

fn main() {
    let passes = size_argument(130);
    let mut seed = 550;
    let mut total = 0u64;
    let prints: Vec<Vec<u32>> =
        (0..PHOTOS).map(|_| (0..768).map(|_| random_next(&mut seed)).collect()).collect();
    for pass in 0..passes {
        total = total.wrapping_add(find_twins(&prints, !(pass as u32) << 20));
    }

    println!("{}", total);
}
