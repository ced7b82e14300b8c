// Writes a recording's samples to a buffered stream, with a call for each byte.
// The fix encodes a block at a time and writes that.
//
// fault: stream-overhead in export
// build: rustc -C opt-level=3
// twin-size: 20000

#[path = "../workload.rs"]
mod workload;
use std::io::{BufWriter, Result, Write};
use workload::*;

/// Stands for the far end of a connection.
struct Receiver {
    sum: u32,
}

impl Write for Receiver {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.sum = bytes.iter().fold(self.sum, |sum, &byte| sum.wrapping_add(byte as u32));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

fn encode(sample: u32, gain: u32) -> u8 {
    (sample.wrapping_add(gain) >> 12) as u8
}

#[inline(never)]
fn export(out: &mut dyn Write, samples: &[u32], gain: u32) -> Result<()> {
    if cfg!(fixed) {
        let mut block = [0; 4096];
        for chunk in samples.chunks(block.len()) {
            block.iter_mut().zip(chunk).for_each(|(byte, &sample)| *byte = encode(sample, gain));
            out.write_all(&block[..chunk.len()])?;
        }
    } else {
        for &sample in samples {
            out.write_all(&[encode(sample, gain)])?; // guilty
        }
    }
    out.flush()
}

fn main() -> Result<()> {
    let mut seed = 213;
    let samples: Vec<u32> = (0..50_000).map(|_| random_next(&mut seed)).collect();
    let mut out = BufWriter::new(Receiver { sum: 0 });

    for take in 0..size_argument(4000) {
        export(&mut out, &samples, take as u32 * 977)?;
    }
    println!("{}", out.get_ref().sum);
    Ok(())
}
