// Generates a ChaCha-style key stream, sixteen blocks side by side.
//
// fault: none
// build: rustc -C opt-level=3 -C target-cpu=native

#[path = "../workload.rs"]
mod workload;
use workload::*;

type State = [[u32; 16]; 16];

#[inline(always)]
fn quarter_round(state: &mut State, a: usize, b: usize, c: usize, d: usize) {
    for (sum, added, mixed, turn) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        let (mut sums, addends, mut mix) = (state[sum], state[added], state[mixed]);

        for lane in 0..16 {
            sums[lane] = sums[lane].wrapping_add(addends[lane]);
            mix[lane] = (mix[lane] ^ sums[lane]).rotate_left(turn);
        }
        state[sum] = sums;
        state[mixed] = mix;
    }
}

#[inline(never)]
fn scramble(state: &mut State) {
    for _ in 0..10 {
        quarter_round(state, 0, 4, 8, 12);
        quarter_round(state, 1, 5, 9, 13);
        quarter_round(state, 2, 6, 10, 14);
        quarter_round(state, 3, 7, 11, 15);
        quarter_round(state, 0, 5, 10, 15);
        quarter_round(state, 1, 6, 11, 12);
        quarter_round(state, 2, 7, 8, 13);
        quarter_round(state, 3, 4, 9, 14);
    }
}

fn main() {
    let mut seed = 68;
    let mut state: State = [[0; 16]; 16].map(|row| row.map(|_| random_next(&mut seed)));

    for _ in 0..size_argument(310000) {
        scramble(&mut state);
    }
    println!("{:x}", checksum(&state[0], 0));
}
