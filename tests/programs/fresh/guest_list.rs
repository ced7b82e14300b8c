// Checks arrivals against a guest list with Vec::contains, and logs each to an unbuffered file.
// The fixes are a table of flags and a BufWriter.
//
// fault: linear-search in count_invited
// fault: small-syscalls in log_arrivals
// build: rustc -C opt-level=3
// twin-size: 43000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::fs::File;
use std::io::{BufWriter, Seek, Write};

#[inline(never)]
fn count_invited(guests: &[u32], invited: &[bool], arrivals: &[u32]) -> u64 {
    let mut count = 0;
    for badge in arrivals {
        count += if cfg!(fixed) { invited[*badge as usize] } else { guests.contains(badge) } as u64;
        // guilty
    }
    count
}

#[inline(never)]
fn log_arrivals(mut log: impl Write, arrivals: &[u32]) {
    for badge in arrivals {
        log.write_all(&badge.to_le_bytes()).unwrap(); // guilty
    }
}

fn main() {
    let passes = size_argument(69);
    let mut seed = 949;
    let mut total = 0u64;
    let guests: Vec<u32> = (0..3000).map(|_| random_next(&mut seed) % 20000).collect();
    let arrivals: Vec<u32> = (0..4000).map(|_| random_next(&mut seed) % 20000).collect();
    let mut invited = vec![false; 20000];
    for &guest in &guests {
        invited[guest as usize] = true;
    }
    let mut file = File::create("door.log").unwrap();
    std::fs::remove_file("door.log").unwrap();
    for pass in 0..passes {
        let today = &arrivals[pass as usize % 10..];
        file.rewind().unwrap();
        total += count_invited(&guests, &invited, today);
        if cfg!(fixed) {
            log_arrivals(BufWriter::new(&file), today);
        } else {
            log_arrivals(&file, today);
        }
    }

    println!("{}", total);
}
