// Counts the lines of a buffered stream through its bytes() iterator. The fix counts in each
// buffer.
//
// fault: stream-overhead in count_lines
// build: rustc -C opt-level=3
// twin-size: 40000

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::io::{BufRead, BufReader, Read};

#[inline(never)]
fn count_lines(source: &mut dyn BufRead) -> u64 {
    let mut lines = 0;
    if cfg!(fixed) {
        loop {
            let block = source.fill_buf().unwrap();
            let length = block.len();
            if length == 0 {
                return lines;
            }
            lines += block.iter().map(|&byte| (byte == b'\n') as u16).sum::<u16>() as u64;
            source.consume(length);
        }
    }
    for byte in source.bytes() {
        // guilty
        lines += (byte.unwrap() == b'\n') as u64;
    }
    lines
}

fn main() {
    let passes = size_argument(520);
    let mut seed = 955;
    let mut total = 0u64;
    let text: Vec<u8> = (0..150000).map(|_| 8 + (random_next(&mut seed) % 90) as u8).collect();
    for pass in 0..passes {
        total = total.wrapping_add(count_lines(&mut BufReader::new(&text[pass as usize % 100..])));
    }

    println!("{}", total);
}
