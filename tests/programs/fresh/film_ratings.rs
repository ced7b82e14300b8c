// Weighs reviews by their authors' standing, which is looked up all over a large table. The fix
// keeps the reviews in order of author.
//
// fault: random-access in weigh_reviews
// build: rustc -C opt-level=3
// twin-size: 48

#[path = "../workload.rs"]
mod workload;
use workload::*;

const AUTHORS: u32 = 1 << 23;
const REVIEWS: u32 = 1 << 20;

#[inline(never)]
fn weigh_reviews(reviews: &[(u32, u32)], standing: &[u64], bonus: u64) -> u64 {
    let mut sum = 0;
    for &(author, stars) in reviews {
        sum += (standing[author as usize] + bonus) * stars as u64; // guilty
    }
    sum
}

fn main() {
    let passes = size_argument(44);
    let mut seed = 926;
    let mut total = 0u64;
    let standing: Vec<u64> = (0..AUTHORS as u64).map(|author| author % 97).collect();
    let mut reviews: Vec<(u32, u32)> = (0..REVIEWS)
        .map(|_| (random_next(&mut seed) % AUTHORS, 1 + random_next(&mut seed) % 5))
        .collect();
    if cfg!(fixed) {
        reviews.sort_unstable_by_key(|review| review.0);
    }
    for pass in 0..passes {
        total = total.wrapping_add(weigh_reviews(&reviews, &standing, pass % 9));
    }

    println!("{}", total);
}
