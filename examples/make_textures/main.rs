//! Draws the built-in textures into `src/assets/textures`: `cargo run --example make_textures`.
//!
//! Each material says what colour and height a point of a square metre has. `bake` lights that, and `indexed` packs it.
//! All chance comes from hashes and all curves from `libm`, so the pixels don't depend on the platform.

mod bake;
mod cave;
mod color;
mod earth;
mod indexed;
mod marble;
mod masonry;
mod noise;
mod shape;
mod wood;

use std::{error::Error, fs, path::Path};

use bake::bake;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/assets/textures");
    let textures = [
        ("flagstone", bake(masonry::flagstone)),
        ("cobblestone", bake(earth::cobblestone())),
        ("brick", bake(masonry::brick)),
        ("planks", bake(wood::planks)),
        ("dirt", bake(earth::dirt)),
        ("marble", bake(marble::marble)),
        ("rock", bake(cave::rock)),
        ("water", bake(cave::water)),
    ];
    for (name, pixels) in textures {
        fs::write(folder.join(format!("{name}.png")), indexed::encode(&pixels)?)?;
    }
    Ok(())
}
