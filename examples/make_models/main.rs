//! Makes the props in `configs/models`: `cargo run --example make_models`.
//!
//! They are in metres, with +Y up, +Z the front and the origin at the middle of the base. All curves come from `libm`,
//! so the bytes don't depend on the platform.

mod fire;
mod glb;
mod paint;
mod shape;
mod things;

use std::{error::Error, fs, path::PathBuf};

use glb::Part;

fn models() -> [Part; 7] {
    [fire::torch(), fire::brazier(), things::barrel(), things::chest(), things::door(), things::key(), things::pillar()]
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

#[test]
fn the_committed_models_are_current() {
    for model in models() {
        let current = fs::read(path(&model)).unwrap() == glb::encode(&model).unwrap();
        assert!(current, "{}.glb is out of date: run `cargo run --example make_models`", model.name);
    }
}
