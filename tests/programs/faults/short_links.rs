// Spells link numbers in an alphabet whose length is known only at run time.
// The fix gives the alphabet a fixed length.
//
// fault: division in spell
// build: rustc -C opt-level=3
// twin-size: 175000

#[path = "../workload.rs"]
mod workload;
use workload::*;

const LETTERS: &str = "0123456789abcdefghjkmnpqrstvwxyz";

#[cfg(fixed)]
type Alphabet = [u8; 32];
#[cfg(not(fixed))]
type Alphabet = [u8];

#[inline(never)]
fn spell(numbers: &[u64], alphabet: &Alphabet, links: &mut [[u8; 12]]) {
    let radix = alphabet.len() as u64;

    for (number, link) in numbers.iter().zip(links) {
        let mut rest = *number;
        for letter in link {
            *letter = alphabet[(rest % radix) as usize]; // guilty
            rest /= radix; // guilty
        }
    }
}

fn main() {
    let batches = size_argument(28000);
    let mut seed = 402;
    let mut numbers: Vec<u64> = (0..800).map(|_| (random_next(&mut seed) as u64) << 27).collect();
    let mut links = vec![[0; 12]; numbers.len()];
    let letters = std::env::var("LINK_ALPHABET").unwrap_or_else(|_| LETTERS.to_string());
    let alphabet: &Alphabet = letters.as_bytes().try_into().expect("32 letters");
    let mut total = 0u64;

    for batch in 0..batches as usize {
        numbers[batch % 800] += batch as u64;
        spell(&numbers, alphabet, &mut links);
        total += links[batch % 800][batch % 12] as u64;
    }
    println!("{}", total);
}
