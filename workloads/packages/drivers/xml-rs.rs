mod driver;
use std::io::{BufReader, Read};

fn count_events(source: impl Read) -> usize {
    xml::EventReader::new(source)
        .into_iter()
        .map(Result::unwrap)
        .count()
}

fn main() {
    let driver::Arguments {
        job,
        rounds,
        setting,
        text,
    } = driver::arguments();
    let open = || std::fs::File::open(std::env::args().nth(4).unwrap()).unwrap();
    for _ in 0..rounds {
        driver::keep(match job.as_str() {
            "memory" => count_events(text.as_bytes()),
            "file" => count_events(BufReader::with_capacity(setting, open())),
            _ => panic!("unknown job"),
        });
    }
}
