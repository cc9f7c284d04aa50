//! Makes the props in `configs/models`: `cargo run --example make_models`.
//!
//! They are in metres, with +Y up, +Z the front and the origin at the middle of the base. All curves come from `libm`,
//! so the bytes don't depend on the platform.

mod fire;
mod glb;
mod mine;
mod paint;
mod pieces;
mod prison;
mod shape;
mod temple;
#[cfg(test)]
mod tests;
mod things;

use std::{error::Error, fs, path::PathBuf};

use glb::Part;

fn models() -> Vec<Part> {
    let fires = [fire::torch(), fire::brazier()];
    let things = [things::barrel(), things::chest(), things::door(), things::key(), things::pillar()];
    fires.into_iter().chain(things).chain(prison::models()).chain(mine::models()).chain(temple::models()).collect()
}

fn path(model: &Part) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(format!("configs/models/{}.glb", model.name))
}

fn main() -> Result<(), Box<dyn Error>> {
    for model in models() {
        fs::write(path(&model), glb::encode(&model)?)?;
    }
    Ok(())
}
