//! Makes the props in `configs/models` and the kit in `configs/kit`: `cargo run --example make_models`.
//!
//! Props are in metres, with +Y up, +Z the front and the origin at the middle of the base. All curves come from `libm`,
//! so the bytes don't depend on the platform.

mod chapel;
mod fire;
mod glb;
mod kit;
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

fn props() -> Vec<Part> {
    let fires = [fire::torch(), fire::brazier()];
    let things = [things::barrel(), things::chest(), things::door(), things::key(), things::pillar(), chapel::chapel()];
    fires.into_iter().chain(things).chain(prison::models()).chain(mine::models()).chain(temple::models()).collect()
}

/// Each with its file.
fn models() -> Vec<(PathBuf, Part)> {
    let configs = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("configs");
    let within = |folder: &'static str, models: Vec<Part>| {
        let folder = configs.join(folder);
        models.into_iter().map(move |model| (folder.join(format!("{}.glb", model.name)), model))
    };
    within("models", props()).chain(within("kit", kit::pieces())).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    for (path, model) in models() {
        fs::write(path, glb::encode(&model)?)?;
    }
    Ok(())
}
