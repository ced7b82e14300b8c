// Shades a scene's faces in one thread, cloning the Arc of each face's material.
// The fix borrows it.
//
// fault: atomic-churn in shade or material
// build: rustc -C opt-level=3
// twin-size: 40000

#[path = "../workload.rs"]
mod workload;
use std::sync::Arc;
use workload::*;

struct Material {
    layers: [u32; 16],
}

struct Face {
    material: Arc<Material>,
    light: u32,
}

impl Face {
    #[cfg(fixed)]
    fn material(&self) -> &Material {
        &self.material
    }

    #[cfg(not(fixed))]
    fn material(&self) -> Arc<Material> {
        Arc::clone(&self.material) // guilty
    }
}

#[inline(never)]
fn shade(faces: &[Face], frame: u32) -> u64 {
    let mut total = 0;

    for face in faces {
        let material = face.material(); // guilty
        total += checksum(&material.layers, face.light ^ frame) as u64;
    }
    total
}

fn main() {
    let frames = size_argument(18000);
    let mut seed = 217;
    let materials: Vec<_> = (0..32)
        .map(|_| Arc::new(Material { layers: [0; 16].map(|_| random_next(&mut seed)) }))
        .collect();
    let faces: Vec<_> = (0..2000)
        .map(|i| Face { material: materials[i % 32].clone(), light: random_next(&mut seed) })
        .collect();

    println!("{}", (0..frames).map(|frame| shade(&faces, frame as u32)).sum::<u64>());
}
