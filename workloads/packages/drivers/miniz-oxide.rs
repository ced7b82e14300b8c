mod driver;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec};

fn main() {
    let driver::Arguments {
        job,
        rounds,
        setting,
        text,
    } = driver::arguments();
    let packed = compress_to_vec(text.as_bytes(), 1);
    for _ in 0..rounds {
        driver::keep(match job.as_str() {
            "pack" => compress_to_vec(text.as_bytes(), setting as u8).len(),
            "unpack" => decompress_to_vec(&packed).unwrap().len(),
            "messages" => text
                .lines()
                .take(20)
                .map(|l| compress_to_vec(l.as_bytes(), 1).len())
                .sum(),
            _ => panic!("unknown job"),
        });
    }
}
