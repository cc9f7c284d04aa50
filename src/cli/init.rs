//! `undercroft init`: starter specs, with their models and their schema.

use std::{fs, path::PathBuf};

use super::{Status, console::Console, overrides::ENGINES, project::Project, schema::Kind};
use crate::diagnostic::{Diagnostic, Result};

const STARTERS: &[(&str, &[u8])] = &[
    ("configs/crypt.toml", include_bytes!("starter/crypt.toml")),
    ("configs/abbey.toml", include_bytes!("starter/abbey.toml")),
    ("configs/depths.toml", include_bytes!("starter/depths.toml")),
    ("configs/tower.toml", include_bytes!("starter/tower.toml")),
    ("configs/models/barrel.glb", include_bytes!("../../configs/models/barrel.glb")),
    ("configs/models/brazier.glb", include_bytes!("../../configs/models/brazier.glb")),
    ("configs/models/chest.glb", include_bytes!("../../configs/models/chest.glb")),
    ("configs/models/door.glb", include_bytes!("../../configs/models/door.glb")),
    ("configs/models/key.glb", include_bytes!("../../configs/models/key.glb")),
    ("configs/models/pillar.glb", include_bytes!("../../configs/models/pillar.glb")),
    ("configs/models/portcullis.glb", include_bytes!("../../configs/models/portcullis.glb")),
    ("configs/models/torch.glb", include_bytes!("../../configs/models/torch.glb")),
];
const BASE: &str = "configs/_dungeon.toml";
const SCHEMA: &str = "configs/spec.schema.json";
const ATTRIBUTES: &str = ".gitattributes";
const ATTRIBUTE: &str = "out/** -text";

/// Write starter specs
///
/// Writes four specs and their base into DIR/configs, with the models that they use and a schema for editors, and a
/// .gitattributes into DIR. A file that exists is kept as it is.
#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Your project's folder, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,

    /// The engine that the specs are set to build for
    #[arg(long, default_value = "generic", value_parser = ENGINES)]
    engine: String,
}

pub(super) fn run(Arguments { folder, engine }: Arguments, console: &Console) -> Result<Status> {
    let help = "name a folder that you can write to, as in `undercroft init my_game`";
    let project = Project { folder: &folder, console, help };
    let schema = Kind::Spec.text() + "\n";
    let attributes =
        format!("# `undercroft build --check` compares bytes, so Git must keep line endings.\n{ATTRIBUTE}\n");
    let base = include_str!("starter/_dungeon.toml").replace("engine = \"generic\"", &format!("engine = \"{engine}\""));
    let made = [(BASE, base.as_bytes()), (SCHEMA, schema.as_bytes()), (ATTRIBUTES, attributes.as_bytes())];
    for &(name, bytes) in STARTERS.iter().chain(&made) {
        project.add(name, bytes)?;
    }
    if !fs::read_to_string(project.path(ATTRIBUTES)).is_ok_and(|text| text.lines().any(|line| line.trim() == ATTRIBUTE))
    {
        let warning =
            Diagnostic::warning("Git may change the line endings of built levels, and `--check` would then fail");
        console.diagnostics(&[warning.in_file(&project.path(ATTRIBUTES)).help(format!("add the line `{ATTRIBUTE}`"))]);
    }
    project.suggest("`undercroft preview` shows the levels, and `undercroft build` writes them");
    Ok(Status::Done)
}
