mod driver;

fn main() {
    let driver::Arguments {
        job, rounds, text, ..
    } = driver::arguments();
    let lines: Vec<&str> = text.lines().collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    for _ in 0..rounds {
        driver::keep(match job.as_str() {
            "lines" => lines
                .windows(2)
                .map(|p| strsim::levenshtein(p[0], p[1]))
                .sum(),
            "words" => words
                .windows(2)
                .map(|p| strsim::osa_distance(p[0], p[1]))
                .sum(),
            _ => panic!("unknown job"),
        });
    }
}
