//! Compiles TOML dungeon specs into glTF levels with a JSON sidecar.
//!
//! Load a spec, generate a level, and export it to bytes:
//!
//! ```
//! let pack = undercroft::Pack::parse("crypt.toml", "seed = 42\nsplit.rooms = 12")?;
//! let level = pack.generate(0)?;
//! let files = level.export()?;
//!
//! assert_eq!(files[0].path, "crypt.glb");
//! assert!(files[0].bytes.starts_with(b"glTF"));
//! assert_eq!(files[1].path, "crypt.meta.json");
//! # Ok::<(), undercroft::Diagnostic>(())
//! ```

mod assets;
mod build;
mod cli;
mod diagnostic;
mod export;
mod furnish;
mod geom;
mod groups;
mod ids;
mod layout;
mod mesh;
mod metrics;
mod miss;
mod pipeline;
mod preview;
mod rng;
mod shell;
mod spec;
mod sync;

#[doc(hidden)]
pub use cli::run as run_command_line;
pub use diagnostic::Diagnostic;
pub use export::{File, sidecar::types as sidecar};
pub use pipeline::{Level, Pack};
