//! The arguments of the Rust drivers: PROGRAM JOB ROUNDS [SETTING [FILE]].

pub struct Arguments {
    pub job: String,
    pub rounds: usize,
    pub setting: usize,
    pub text: String,
}

pub fn arguments() -> Arguments {
    let word = |index| std::env::args().nth(index);
    let number = |index| word(index).map_or(0, |word: String| word.parse().expect("a number"));
    Arguments {
        job: word(1).expect("a job"),
        rounds: number(2),
        setting: number(3),
        text: word(4).map_or(String::new(), |path| {
            std::fs::read_to_string(path).expect("a file")
        }),
    }
}

/// Standard output behind a buffer of this size alone.
pub fn output(capacity: usize) -> std::io::BufWriter<std::fs::File> {
    use std::os::unix::io::FromRawFd;
    // Nothing else in a driver that calls this uses the descriptor.
    std::io::BufWriter::with_capacity(capacity, unsafe { std::fs::File::from_raw_fd(1) })
}

/// Keeps a result from being optimised away.
pub fn keep(value: usize) {
    unsafe { std::ptr::read_volatile(&value) };
}
