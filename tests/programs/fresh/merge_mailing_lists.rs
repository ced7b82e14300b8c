// Counts the subscribers that two sorted lists share, with a match on each comparison. The fix
// advances by arithmetic.
//
// fault: branch-mispredict in count_shared
// build: rustc -C opt-level=3
// twin-size: 1

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[inline(never)]
fn count_shared(left: &[u32], right: &[u32], shared: &mut Vec<u32>) -> u64 {
    let (mut i, mut j) = (0, 0);
    shared.clear();
    while i < left.len() && j < right.len() {
        let (a, b) = (left[i], right[j]);
        if cfg!(fixed) {
            if a == b {
                shared.push(a);
            }
            i += (a <= b) as usize;
            j += (b <= a) as usize;
        } else {
            match a.cmp(&b) {
                // guilty
                std::cmp::Ordering::Less => i += 1,
                std::cmp::Ordering::Greater => j += 1,
                std::cmp::Ordering::Equal => {
                    shared.push(a);
                    i += 1;
                    j += 1;
                }
            }
        }
    }
    shared.len() as u64
}

fn main() {
    let passes = size_argument(1);
    let mut seed = 773;
    let mut total = 0u64;
    let mut list = || {
        let mut id = 0;
        (0..60000)
            .map(|_| {
                id += 1 + random_next(&mut seed) % 400;
                id
            })
            .collect::<Vec<u32>>()
    };
    let (left, right) = (list(), list());
    let mut shared = Vec::new();
    for pass in 0..passes {
        total = total.wrapping_add(count_shared(&left[pass as usize % 50..], &right, &mut shared));
    }

    println!("{}", total);
}
