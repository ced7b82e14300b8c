// Paints spans on one thread, and clones and locks an Arc of the palette for each. The fix locks
// it once.
//
// fault: atomic-churn in paint
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 1600000
// least-gain: 1.15

#[path = "../workload.rs"]
mod workload;
use workload::*;

use std::sync::{Arc, Mutex};

const SPAN: usize = 128;

#[inline(never)]
fn tint(span: &mut [u32], colour: u32) {
    for pixel in span {
        *pixel = (*pixel >> 1 & 0x7f7f7f) + (colour >> 1 & 0x7f7f7f);
    }
}

#[inline(never)]
fn paint(canvas: &mut [u32], palette: &Arc<Mutex<[u32; 16]>>, frame: usize) {
    if cfg!(fixed) {
        let colours = palette.lock().unwrap();
        for (row, span) in canvas.chunks_mut(SPAN).enumerate() {
            tint(span, colours[(row + frame) % 16]);
        }
        return;
    }
    for (row, span) in canvas.chunks_mut(SPAN).enumerate() {
        let colour = Arc::clone(palette).lock().unwrap()[(row + frame) % 16]; // guilty
        tint(span, colour);
    }
}

fn main() {
    let passes = size_argument(2300000);
    let mut seed = 681;
    let mut total = 0u64;
    let palette = Arc::new(Mutex::new([0; 16].map(|_| random_next(&mut seed))));
    let mut canvas = vec![0; SPAN * 24];
    for pass in 0..passes {
        paint(&mut canvas, &palette, pass as usize);
        total += canvas[SPAN] as u64;
    }

    println!("{}", total);
}
