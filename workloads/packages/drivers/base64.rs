mod driver;
use std::io::Write;

fn main() {
    let driver::Arguments {
        job,
        rounds,
        setting,
        text,
    } = driver::arguments();
    let encoded = base64::encode(&text);
    let mut stream = base64::write::EncoderWriter::new(driver::output(1 << 16), base64::STANDARD);
    for _ in 0..rounds {
        match job.as_str() {
            "decode" => driver::keep(base64::decode(&encoded).unwrap().len()),
            "stream" => text
                .as_bytes()
                .chunks(setting)
                .for_each(|c| stream.write_all(c).unwrap()),
            _ => panic!("unknown job"),
        }
    }
}
