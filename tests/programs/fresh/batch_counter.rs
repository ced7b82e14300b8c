// Two threads grade answer sheets and add each batch to one atomic counter. The fix, a local sum,
// gains nothing.
//
// fault: true-sharing in grade_sheets
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 48000

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::sync::atomic::{AtomicU64, Ordering};

static MARKS: AtomicU64 = AtomicU64::new(0);

#[inline(never)]
fn marks(answers: &[u32], key: u32) -> u32 {
    answers.iter().map(|&answer| (answer ^ key).count_ones()).sum()
}

#[inline(never)]
fn grade_sheets(answers: &[u32], batches: u64) {
    let mut mine = 0;
    for key in 0..batches {
        let batch = marks(answers, key as u32) as u64;
        if cfg!(fixed) {
            mine += batch;
        } else {
            MARKS.fetch_add(batch, Ordering::Relaxed); // guilty
        }
    }
    MARKS.fetch_add(mine, Ordering::Relaxed);
}

fn main() {
    let passes = size_argument(72000);
    let mut seed = 118;
    let answers: Vec<u32> = (0..50000).map(|_| random_next(&mut seed)).collect();
    std::thread::scope(|scope| {
        scope.spawn(|| grade_sheets(&answers, passes));
        grade_sheets(&answers, passes);
    });
    let total = MARKS.load(Ordering::Relaxed);
    println!("{}", total);
}
