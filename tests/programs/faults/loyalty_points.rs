// Credits purchases to customers' accounts, which are numbered by a hash of the customer.
// The fix numbers the accounts in the order of the purchase file.
//
// fault: random-access in credit
// build: rustc -C opt-level=3
// twin-size: 45

#[path = "../workload.rs"]
mod workload;
use workload::*;

const CUSTOMERS: u32 = 1 << 22;

fn account_of(customer: u32) -> u32 {
    if cfg!(fixed) {
        return customer;
    }
    let mixed = customer.wrapping_mul(0x9e3779b1) % CUSTOMERS;
    (mixed ^ (mixed >> 11)).wrapping_mul(0x85ebca6b) % CUSTOMERS
}

#[inline(never)]
fn credit(points: &mut [u64], purchases: &[(u32, u32)], percent: u64) -> u64 {
    let mut vouchers = 0;

    for &(account, cents) in purchases {
        let balance = points[account as usize] + cents as u64 * percent / 100; // guilty
        vouchers += balance / 5000;
        points[account as usize] = balance % 5000;
    }
    vouchers
}

fn main() {
    let months = size_argument(10);
    let mut seed = 106;
    let purchases: Vec<(u32, u32)> = (0..CUSTOMERS)
        .map(|customer| (account_of(customer), (random_next(&mut seed) % 20000) as u32))
        .collect();
    let mut points = vec![1u64; CUSTOMERS as usize];
    let mut vouchers = 0;

    for month in 0..months as u64 {
        vouchers += credit(&mut points, &purchases, 2 + month % 5);
    }
    println!("{}", vouchers);
}
