// Adds up the uses of the entries of a boxed search tree that was filled in random order, by
// looking each up. The fix keeps the counts in an array.
//
// fault: pointer-chase in total_uses
// build: rustc -C opt-level=3
// twin-size: 90000

#[path = "../workload.rs"]
mod workload;
use workload::*;

struct Node {
    key: u32,
    uses: u32,
    children: [Option<Box<Node>>; 2],
}
const KEYS: u32 = 1 << 17;

fn insert(mut link: &mut Option<Box<Node>>, key: u32) {
    while let Some(node) = link {
        link = &mut node.children[(key > node.key) as usize];
    }
    *link = Some(Box::new(Node { key, uses: key % 13, children: [None, None] }));
}

#[inline(never)]
fn total_uses(root: &Option<Box<Node>>, flat: &[u32], keys: &[u32]) -> u64 {
    let mut sum = 0;
    for &key in keys {
        if cfg!(fixed) {
            sum += flat[key as usize] as u64;
            continue;
        }
        let mut link = root;
        while let Some(node) = link {
            if node.key == key {
                // guilty
                sum += node.uses as u64;
                break;
            }
            link = &node.children[(key > node.key) as usize]; // guilty
        }
    }
    sum
}

fn main() {
    let passes = size_argument(750);
    let mut seed = 624;
    let mut total = 0u64;
    let mut keys: Vec<u32> = (0..KEYS).collect();
    let flat: Vec<u32> = keys.iter().map(|key| key % 13).collect();
    let mut root = None;
    for i in 1..KEYS {
        let choices = i + 1;
        keys.swap(i as usize, (random_next(&mut seed) % choices) as usize);
    }
    for &key in &keys {
        insert(&mut root, key);
    }
    for pass in 0..passes {
        total = total.wrapping_add(total_uses(
            &root,
            &flat,
            &keys[pass as usize % 32 * 4096..][..4096],
        ));
    }

    println!("{}", total);
}
