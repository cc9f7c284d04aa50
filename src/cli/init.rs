//! `undercroft init`: starter specs, with their models and their schema.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::{Status, console::Console, messages::Message, overrides::ENGINES, replace::create, schema::Kind};
use crate::diagnostic::{Diagnostic, Result, shown};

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
    let is_here = folder == Path::new(".");
    let within = |name: &str| if is_here { PathBuf::from(name) } else { folder.join(name) };
    let schema = Kind::Spec.text() + "\n";
    let attributes =
        format!("# `undercroft build --check` compares bytes, so Git must keep line endings.\n{ATTRIBUTE}\n");
    let base = include_str!("starter/_dungeon.toml").replace("engine = \"generic\"", &format!("engine = \"{engine}\""));
    let made = [(BASE, base.as_bytes()), (SCHEMA, schema.as_bytes()), (ATTRIBUTES, attributes.as_bytes())];
    for &(name, bytes) in STARTERS.iter().chain(&made) {
        let path = within(name);
        let is_new = create(&path, bytes).map_err(|error| {
            Diagnostic::error(format!("can't write `{}`: {error}", shown(&path)))
                .help("name a folder that you can write to, as in `undercroft init my_game`")
        })?;
        console.message(&Message::File { state: if is_new { "created" } else { "kept" }, file: shown(&path) })?;
    }
    if !fs::read_to_string(within(ATTRIBUTES)).is_ok_and(|text| text.lines().any(|line| line.trim() == ATTRIBUTE)) {
        let warning =
            Diagnostic::warning("Git may change the line endings of built levels, and `--check` would then fail");
        console.diagnostics(&[warning.in_file(&within(ATTRIBUTES)).help(format!("add the line `{ATTRIBUTE}`"))]);
    }
    let place = if is_here { String::new() } else { format!(", in {}", shown(&folder)) };
    console
        .status(&format!("\nnext{place}: `undercroft preview` shows the levels, and `undercroft build` writes them"));
    Ok(Status::Done)
}
