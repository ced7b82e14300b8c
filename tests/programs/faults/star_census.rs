// Counts the bright pixels of a noisy sky image in each tile. The fix adds 0 or 1 every time.
//
// fault: branch-mispredict in count_bright
// build: rustc -C opt-level=2
// twin-size: 5500

#[path = "../workload.rs"]
mod workload;
use workload::*;

const TILES: usize = 1024;

struct Pixel {
    tile: u16,
    level: u16,
}

#[inline(never)]
fn count_bright(sky: &[Pixel], background: u16, census: &mut [u32; TILES]) {
    for pixel in sky {
        let tile = pixel.tile as usize % TILES;
        #[cfg(fixed)]
        {
            census[tile] += (pixel.level > background) as u32;
        }
        #[cfg(not(fixed))]
        if pixel.level > background { // guilty
            census[tile] += 1;
        }
    }
}

fn main() {
    let exposures = size_argument(780);
    let mut seed = 13;
    let sky: Vec<Pixel> = (0..200_000)
        .map(|i| Pixel { tile: (i % TILES) as u16, level: (random_next(&mut seed) >> 22) as u16 })
        .collect();
    let mut census = [0; TILES];

    for exposure in 0..exposures {
        count_bright(&sky, 600 + (exposure % 100) as u16, &mut census);
    }
    println!("{}", census.iter().max().unwrap());
}
