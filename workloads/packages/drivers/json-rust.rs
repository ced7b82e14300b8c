mod driver;

fn main() {
    let driver::Arguments {
        job,
        rounds,
        setting,
        text,
    } = driver::arguments();
    let root = json::parse(&text).unwrap();
    let mut output = driver::output(setting);
    for _ in 0..rounds {
        match job.as_str() {
            "parse" => driver::keep(json::parse(&text).unwrap().len()),
            "print" => root.write(&mut output).unwrap(),
            "walk" => driver::keep(
                root.members()
                    .map(|r| r["note"].as_str().unwrap().as_bytes()[0] as usize)
                    .sum(),
            ),
            _ => panic!("unknown job"),
        }
    }
}
