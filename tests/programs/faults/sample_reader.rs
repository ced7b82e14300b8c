// Reads 32-byte samples straight from a File. The fix reads a whole block at a time.
//
// fault: small-syscalls in load_block
// build: rustc -C opt-level=2
// twin-size: 10000

#[path = "../workload.rs"]
mod workload;
use std::fs::File;
use std::io::{Read, Result, Seek};
use workload::*;

const BLOCK: usize = 1 << 16;
#[cfg(fixed)]
const READ_SIZE: usize = BLOCK;
#[cfg(not(fixed))]
const READ_SIZE: usize = 32;

#[inline(never)]
fn load_block(file: &mut File, block: &mut [u8]) -> Result<()> {
    file.rewind()?;
    for sample in block.chunks_mut(READ_SIZE) {
        file.read_exact(sample)?; // guilty
    }
    Ok(())
}

fn main() -> Result<()> {
    let passes = size_argument(630);
    let path = std::env::temp_dir().join(format!("samples-{}", std::process::id()));
    let mut seed = 22;
    let mut block: Vec<u8> = (0..BLOCK).map(|_| random_next(&mut seed) as u8).collect();
    let mut levels = vec![0; BLOCK];
    let mut total = 0u64;

    File::options().write(true).create_new(true).open(&path)?;
    std::fs::write(&path, &block)?;
    let mut file = File::open(&path)?;
    std::fs::remove_file(&path)?;
    for pass in 0..passes {
        load_block(&mut file, &mut block)?;
        levels.iter_mut().zip(&block).for_each(|(level, &byte)| *level = byte as u32);
        total += (0..4).map(|key| checksum(&levels, pass as u32 + key) as u64).sum::<u64>();
    }
    println!("{}", total);
    Ok(())
}
