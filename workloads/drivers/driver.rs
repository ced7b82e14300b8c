//! Runs one instance of a Rust template: sets it up, repeats its step and prints SECONDS UNITS.
//! The generator appends the instances' modules and `INSTANCES` to this file.
mod prelude;

use prelude::*;
use std::os::unix::io::AsFd;
use std::{env, panic, process};

/// The clock is read about this often, so that reading it takes no noticeable time.
const BATCH: Duration = Duration::from_micros(200);

fn repeat(step: &mut Step, wanted: Duration) -> (Duration, u64) {
    let (start, mut elapsed, mut units, mut batch) = (Instant::now(), Duration::ZERO, 0, 1);
    while units == 0 || elapsed < wanted {
        for _ in 0..batch {
            keep(&step());
        }
        units += batch;
        let before = mem::replace(&mut elapsed, start.elapsed());
        if elapsed - before < BATCH / 2 {
            batch *= 2;
        }
    }
    (elapsed, units)
}

fn main() {
    let index = env::args().nth(1).and_then(|word| word.parse::<usize>().ok());
    let setup = index.and_then(|index| INSTANCES.get(index)).unwrap_or_else(|| {
        eprintln!("usage: program INSTANCE, a number below {}", INSTANCES.len());
        process::exit(2)
    });
    let seconds = env::var("ADVISE_SECONDS").map_or(1.0, |text| text.parse().unwrap());
    // A template may redirect the standard output.
    let mut report = File::from(io::stdout().as_fd().try_clone_to_owned().unwrap());

    panic::set_hook(Box::new(|_| {})); // some templates panic thousands of times a second
    let timed = catch_unwind(|| {
        let mut step = setup();
        keep(&step()); // maps the pages that only the step touches
        let timed = repeat(&mut step, Duration::from_secs_f64(seconds));
        mem::forget(step); // freeing its data would delay the exit
        timed
    });
    remove_scratch_paths();
    match timed {
        Ok((elapsed, units)) => writeln!(report, "\n{:.9} {}", elapsed.as_secs_f64(), units).unwrap(),
        Err(cause) => {
            eprintln!("the template panicked: {:?}", cause.downcast_ref::<String>());
            process::exit(1)
        }
    }
}
