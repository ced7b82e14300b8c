// Counts doubled letters with chars().nth(i), which decodes the text from its start each time. The
// fix walks it once.
//
// fault: repeated-work in doubled_letters
// build: rustc -C opt-level=3
// twin-size: 210000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn doubled_letters(text: &str) -> u64 {
    let (mut count, mut last) = (0, ' ');
    if cfg!(fixed) {
        for letter in text.chars() {
            count += (letter == last) as u64;
            last = letter;
        }
        return count;
    }
    for i in 0..text.chars().count() {
        let letter = text.chars().nth(i).unwrap(); // guilty
        count += (letter == last) as u64;
        last = letter;
    }
    count
}

fn main() {
    let passes = size_argument(330);
    let mut seed = 565;
    let mut total = 0u64;
    let text: String =
        (0..2500).map(|_| (b'a' + (random_next(&mut seed) % 26) as u8) as char).collect();
    for pass in 0..passes {
        total = total.wrapping_add(doubled_letters(&text[pass as usize % 20..]));
    }

    println!("{}", total);
}
