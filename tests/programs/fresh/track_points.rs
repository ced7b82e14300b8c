// Reads the points of a track from a File, eight bytes at a time. The fix wraps it in a BufReader.
//
// fault: small-syscalls in read_track
// build: rustc -C opt-level=3
// twin-size: 9100

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::fs::File;
use std::io::{BufReader, Read, Seek};

const POINTS: usize = 20000;

#[inline(never)]
fn read_track(mut source: impl Read) -> u64 {
    let mut point = [0; 8];
    let mut climb = 0;
    for _ in 0..POINTS {
        source.read_exact(&mut point).unwrap(); // guilty
        climb += u64::from_le_bytes(point) >> 52;
    }
    climb
}

fn main() {
    let passes = size_argument(35);
    let mut seed = 812;
    let mut total = 0u64;
    let bytes: Vec<u8> = (0..POINTS * 8).map(|_| (random_next(&mut seed) % 256) as u8).collect();
    std::fs::write("track.bin", bytes).unwrap();
    let mut file = File::open("track.bin").unwrap();
    std::fs::remove_file("track.bin").unwrap();
    for _ in 0..passes {
        file.rewind().unwrap();
        total += if cfg!(fixed) { read_track(BufReader::new(&file)) } else { read_track(&file) };
    }

    println!("{}", total);
}
