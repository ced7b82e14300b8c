// Reads the taps of a delay line with a remainder for each, and then shapes a block of sound. The
// fix masks, as the length is a power of two.
//
// fault: division in read_taps
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 340000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

const BLOCK: usize = 10624;

#[inline(never)]
fn read_taps(line: &[i32], taps: &[usize], now: usize) -> i32 {
    let mut echo = 0;
    for &tap in taps {
        let place =
            if cfg!(fixed) { (now + tap) & (line.len() - 1) } else { (now + tap) % line.len() }; // guilty
        echo += line[place];
    }
    echo
}

fn line_length(blocks: u64) -> u64 {
    if blocks < 1 << 30 {
        1024
    } else {
        4096
    }
}

#[inline(never)]
fn shape(block: &mut [i32], echo: i32) {
    for sample in block {
        *sample = (*sample * 7 / 8 + echo).clamp(-30000, 30000);
    }
}

fn main() {
    let passes = size_argument(360000);
    let mut seed = 910;
    let mut total = 0u64;
    let line: Vec<i32> =
        (0..line_length(passes)).map(|_| (random_next(&mut seed) % 21) as i32 - 10).collect();
    let taps: Vec<usize> = (0..256).map(|_| (random_next(&mut seed) % 1000) as usize).collect();
    let mut block = vec![0; BLOCK];
    for pass in 0..passes {
        shape(&mut block, read_taps(&line, &taps, (1 << 40) + pass as usize));
        total += block[pass as usize % BLOCK].unsigned_abs() as u64;
    }

    println!("{}", total);
}
