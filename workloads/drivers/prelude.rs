//! What Rust templates may use besides the standard library.
pub use std::cell::{Cell, RefCell};
pub use std::cmp::Reverse;
pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
pub use std::fmt::Write as _;
pub use std::fs::{self, File};
pub use std::hash::{Hash, Hasher};
pub use std::io::{self, prelude::*, BufReader, BufWriter, Cursor, SeekFrom};
pub use std::os::unix::{fs::FileExt, net::UnixStream};
pub use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};
pub use std::rc::Rc;
pub use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, AtomicUsize, Ordering::*};
pub use std::sync::{mpsc, Arc, Barrier, Condvar, Mutex, RwLock};
pub use std::time::{Duration, Instant, SystemTime};
pub use std::{hint, iter, mem, thread};

use std::arch::asm;
use std::os::unix::io::AsRawFd;
use std::path::PathBuf;

pub type Step = Box<dyn FnMut() -> usize>;

/// Makes the compiler compute and store the value.
#[inline(always)]
pub fn keep<T>(value: &T) {
    unsafe { asm!("/* {0} */", in(reg) value, options(nostack, preserves_flags)) }
}

/// The value, of which the compiler then knows nothing. Rust 1.63 has no `black_box`.
#[inline(always)]
pub fn opaque<T>(mut value: T) -> T {
    unsafe { asm!("/* {0} */", in(reg) &mut value, options(nostack, preserves_flags)) }
    value
}

/// Like `opaque`, for a number that stays in its register.
#[inline(always)]
pub fn held(mut value: usize) -> usize {
    unsafe { asm!("/* {0} */", inout(reg) value, options(nomem, nostack, preserves_flags)) }
    value
}

#[inline]
pub fn scramble(x: usize) -> usize {
    let x = (x ^ x >> 30).wrapping_mul(0xbf58476d1ce4e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d049bb133111eb);
    x ^ x >> 31
}

/// Healthy work of a few cycles a round. The result is below 256.
#[inline]
pub fn crunch(seed: usize, rounds: usize) -> usize {
    let (mut a, mut b, mut c, mut d) = (seed, 1usize, 2usize, 3usize);
    for round in 0..rounds {
        a = held(a.wrapping_add(round ^ d >> 3));
        b = b.rotate_left(7) ^ round.wrapping_mul(41);
        c = c.wrapping_add(a & b);
        d ^= (round | 5).wrapping_add(seed) << 2;
    }
    (a ^ b ^ c ^ d) & 255
}

/// The same sequence in every run.
pub fn rnd() -> usize {
    thread_local!(static STATE: Cell<usize> = Cell::new(0));
    STATE.with(|state| {
        state.set(state.get().wrapping_add(0x9e3779b97f4a7c15));
        scramble(state.get())
    })
}

pub fn below(limit: usize) -> usize {
    (rnd() as u128 * limit as u128 >> 64) as usize
}

/// Above 0, and at most 1.
pub fn real() -> f64 {
    (below(1 << 53) + 1) as f64 / (1u64 << 53) as f64
}

pub fn make<T>(n: usize, element: impl FnMut(usize) -> T) -> Vec<T> {
    opaque((0..n).map(element).collect())
}

pub fn ints(n: usize, limit: usize) -> Vec<usize> {
    make(n, |_| below(limit))
}

pub fn bytes(n: usize) -> Vec<u8> {
    make(n, |_| rnd() as u8)
}

pub fn reals(n: usize) -> Vec<f64> {
    make(n, |_| real())
}

pub fn floats(n: usize) -> Vec<f32> {
    make(n, |_| real() as f32)
}

/// The numbers below n, in random order.
pub fn shuffled(n: usize) -> Vec<usize> {
    let mut order = make(n, |i| i);
    for left in (1..n).rev() {
        order.swap(left, below(left + 1));
    }
    order
}

/// Three to ten lower-case letters.
pub fn word() -> String {
    (0..3 + below(8)).map(|_| (b'a' + below(26) as u8) as char).collect()
}

pub fn words(n: usize) -> Vec<String> {
    make(n, |_| word())
}

fn in_lines(items: Vec<String>) -> String {
    items.chunks(8).map(|line| line.join(" ") + "\n").collect()
}

/// So many words, eight to a line.
pub fn text(n: usize) -> String {
    in_lines(words(n))
}

/// So many integers, eight to a line.
pub fn numbers(n: usize) -> String {
    in_lines(make(n, |_| below(1_000_000).to_string()))
}

/// Lines of a word, an integer and a real number, with commas between.
pub fn table(rows: usize) -> String {
    make(rows, |_| format!("{},{},{:.3}\n", word(), below(100_000), real() * 100.0)).concat()
}

static SCRATCH_PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn new_file(contents: &[u8]) -> (PathBuf, File) {
    let name = format!("advise-workload-{}-{:x}", std::process::id(), rnd());
    let path = std::env::temp_dir().join(name);
    let mut file = File::options().read(true).write(true).create_new(true).open(&path).unwrap();
    file.write_all(contents).unwrap();
    (path, file)
}

/// An open temporary file that has no name.
pub fn scratch(contents: impl AsRef<[u8]>) -> File {
    let (path, file) = new_file(contents.as_ref());
    fs::remove_file(path).unwrap();
    file
}

/// A temporary file that the driver removes at the end.
pub fn scratch_path(contents: impl AsRef<[u8]>) -> PathBuf {
    let (path, _) = new_file(contents.as_ref());
    SCRATCH_PATHS.lock().unwrap().push(path.clone());
    path
}

pub fn remove_scratch_paths() {
    for path in SCRATCH_PATHS.lock().unwrap().drain(..) {
        fs::remove_file(path).unwrap();
    }
}

/// Makes a temporary file the standard input (0) or output (1).
pub fn redirect(stream: i32, contents: impl AsRef<[u8]>) -> File {
    extern "C" {
        fn dup2(old: i32, new: i32) -> i32;
    }
    let file = scratch(contents);
    assert_eq!(unsafe { dup2(file.as_raw_fd(), stream) }, stream);
    file
}

pub fn rewind(mut file: &File) -> &File {
    file.rewind().unwrap();
    file
}

/// A function that runs `job` once on each of so many lasting threads, the caller being number 0.
pub fn team(threads: usize, job: impl Fn(usize) -> usize + Send + Sync + 'static) -> impl Fn() -> usize {
    let (job, gate) = (Arc::new(job), Arc::new(Barrier::new(threads)));
    let turn = move |id| {
        gate.wait();
        job(id)
    };
    for id in 1..threads {
        let turn = turn.clone();
        thread::spawn(move || loop {
            keep(&turn(id));
        });
    }
    move || turn(0)
}
