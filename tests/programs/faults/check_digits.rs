// Computes check digits for account numbers in a radix that is read at run time.
// The fix lets the compiler see the radix.
//
// fault: division in check_digit
// build: rustc -C opt-level=3 -C target-cpu=native
// twin-size: 25000

#[path = "../workload.rs"]
mod workload;
use workload::*;

const DIGITS: u64 = 18;

struct Scheme {
    #[cfg_attr(fixed, allow(dead_code))]
    radix: u64,
    modulus: u64,
}

#[inline(never)]
fn check_digit(scheme: &Scheme, mut number: u64) -> u64 {
    #[cfg(fixed)]
    let radix = 10;
    #[cfg(not(fixed))]
    let radix = scheme.radix;
    let mut sum = 0;

    for weight in 1..=DIGITS {
        sum += number % radix * weight; // guilty
        number /= radix;
    }
    sum & (scheme.modulus - 1)
}

fn main() {
    let batches = size_argument(13000);
    let settings: Vec<u64> = "10 64".split(' ').map(|word| word.parse().unwrap()).collect();
    let scheme = Scheme { radix: settings[0], modulus: settings[1] };
    let (mut seed, mut total) = (19, 0);

    for _ in 0..batches * 1000 {
        random_next(&mut seed);
        total += check_digit(&scheme, seed);
    }
    println!("{}", total);
}
