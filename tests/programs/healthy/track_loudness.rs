// Measures and fingerprints blocks of audio. Each block takes a parsed setting, a map lookup, an
// Arc, a logarithm and a formatted line of a buffered report.
//
// fault: none
// build: rustc -C opt-level=3

#[path = "../workload.rs"]
mod workload;
use std::collections::HashMap;
use std::io::{sink, BufWriter, Result, Write};
use std::sync::Arc;
use workload::*;

#[inline(never)]
fn energy(samples: &[u32], offset: u32) -> u64 {
    samples.iter().map(|sample| (sample.wrapping_add(offset) >> 18) as u64).map(|s| s * s).sum()
}

#[inline(never)]
fn fingerprint(samples: &[u32], key: u32) -> u32 {
    checksum(samples, key)
}

fn main() -> Result<()> {
    let mut seed = 223;
    let settings = ["left=3", "right=12", "centre=7"];
    let tracks: HashMap<&str, Arc<Vec<u32>>> = ["left", "right", "centre"]
        .map(|name| (name, Arc::new((0..12_000).map(|_| random_next(&mut seed)).collect())))
        .into();
    let mut report = BufWriter::new(sink());
    let mut total = 0;

    for block in 0..size_argument(60_000) as usize {
        let (name, trim) = settings[block % settings.len()].split_once('=').unwrap();
        let offset = block as u32 * trim.parse::<u32>().unwrap();
        let track = Arc::clone(&tracks[name]);
        let decibels = 10.0 * (energy(&track, offset) as f64).log10();
        let print = fingerprint(&track, offset);

        writeln!(report, "{} {:.1} {:08x}", name, decibels, print)?;
        total += print as u64 + decibels as u64;
    }
    println!("{}", total);
    report.flush()
}
