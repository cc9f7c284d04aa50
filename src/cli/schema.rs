//! `undercroft schema`: the JSON Schema of a file that Undercroft reads or writes.

use super::{Status, console::Console};
use crate::{build, diagnostic::Result, export::sidecar::types::Sidecar, spec::schema};

const AFTER_HELP: &str = "\
An editor with TOML support completes and checks a spec whose first line names the schema:
  undercroft schema spec > configs/spec.schema.json
  #:schema ./spec.schema.json";

/// Print the JSON Schema of specs, sidecars or the manifest
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// Which file it describes
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Kind {
    /// A .toml spec, with each key's default and range
    Spec,
    /// A level's .meta.json
    Sidecar,
    /// manifest.json
    Manifest,
}

impl Kind {
    pub fn text(self) -> String {
        let schema = match self {
            Self::Spec => schema::of_spec(),
            Self::Sidecar => schema::of::<Sidecar>("Undercroft sidecar"),
            Self::Manifest => build::manifest_schema(),
        };
        serde_json::to_string_pretty(&schema).expect("a schema is plain data")
    }
}

pub(super) fn run(Arguments { kind }: Arguments, console: &Console) -> Result<Status> {
    console.result(&kind.text()).map(|()| Status::Done)
}
