// Lays out a chart, and formats each label to learn how wide it is. The fix counts the digits.
//
// fault: text-conversion in printed_width
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 1900000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::fmt::Write;

const POINTS: usize = 5584;

#[inline(never)]
fn printed_width(value: u32, text: &mut String) -> usize {
    if cfg!(fixed) {
        return 5 + [100, 1000, 10000, 100000].iter().filter(|&&ten| value >= ten * 4).count();
    }
    text.clear();
    write!(text, "{:.2}", value as f64 / 4.0).unwrap(); // guilty
    text.len()
}

#[inline(never)]
fn tallest_bar(series: &[u32], scale: u32) -> u32 {
    series.iter().fold(40, |top, &point| top.max(point * scale >> 4))
}

fn main() {
    let passes = size_argument(2000000);
    let mut seed = 153;
    let mut total = 0u64;
    let series: Vec<u32> = (0..POINTS).map(|_| random_next(&mut seed) % 5000).collect();
    let mut text = String::new();
    for pass in 0..passes {
        total = total
            .wrapping_add(
                printed_width(tallest_bar(&series, 1 + pass as u32 % 900), &mut text) as u64
            );
    }

    println!("{}", total);
}
