mod driver;
use fixedbitset::FixedBitSet;

fn main() {
    let driver::Arguments {
        job,
        rounds,
        setting: bits,
        ..
    } = driver::arguments();
    let (mut set, mut other) = (
        FixedBitSet::with_capacity(bits),
        FixedBitSet::with_capacity(bits),
    );
    let mut state = 1usize;
    if job == "combine" {
        other.insert_range(..);
    }
    // The same number of bits in all, whatever the size of the sets.
    let steps = if job == "combine" {
        rounds * (1 << 26) / bits
    } else {
        rounds * 100_000
    };
    for _ in 0..steps {
        if job == "combine" {
            set.symmetric_difference_with(&other);
        } else {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            set.toggle((state >> 32) & (bits - 1));
        }
    }
    driver::keep(set.contains(1) as usize);
}
