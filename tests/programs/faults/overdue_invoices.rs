// Scans wide invoice records for one field. The fix keeps that field in a column of its own.
//
// fault: sparse-line-use in count_overdue
// build: rustc -C opt-level=3
// twin-size: 25000

#[path = "../workload.rs"]
mod workload;
use workload::*;

#[allow(dead_code)]
struct Invoice {
    due: i32,
    cents: u32,
    customer: [u8; 32],
    address: [u8; 56],
}

#[cfg(fixed)]
#[inline(never)]
fn count_overdue(due_days: &[i32], today: i32) -> u32 {
    due_days.iter().map(|&due| (due < today) as u32).sum()
}

#[cfg(not(fixed))]
#[inline(never)]
fn count_overdue(invoices: &[Invoice], today: i32) -> u32 {
    invoices.iter().map(|invoice| (invoice.due < today) as u32).sum() // guilty
}

fn main() {
    let days = size_argument(2400);
    let mut seed = 32;
    let invoices: Vec<Invoice> = (0..200_000)
        .map(|cents| Invoice {
            due: (random_next(&mut seed) % 1000) as i32,
            cents,
            customer: [b'c'; 32],
            address: [b'a'; 56],
        })
        .collect();
    #[cfg(fixed)]
    let invoices: Vec<i32> = invoices.iter().map(|invoice| invoice.due).collect();
    let total: u64 = (0..days).map(|day| count_overdue(&invoices, day as i32 % 1000) as u64).sum();

    println!("{}", total);
}
