// Brightens frames and formats one caption for each. The fix, counting its digits, gains nothing.
//
// fault: text-conversion in caption_length
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 44000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn caption_length(frame: u64) -> usize {
    if cfg!(fixed) {
        return 7 + (frame % 100 > 9) as usize;
    }
    format!("frame {}", frame % 100).len() // guilty
}

#[inline(never)]
fn brighten(frame: &mut [u8], step: u8) {
    for level in frame {
        *level = level.saturating_add(step) - (*level >> 4);
    }
}

fn main() {
    let passes = size_argument(67000);
    let mut seed = 328;
    let mut total = 0u64;
    let mut frame: Vec<u8> = (0..400000).map(|_| (random_next(&mut seed) % 256) as u8).collect();
    for pass in 0..passes {
        brighten(&mut frame, caption_length(pass) as u8);
        total += frame[pass as usize % 400000] as u64;
    }

    println!("{}", total);
}
