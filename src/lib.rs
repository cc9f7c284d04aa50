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
//!
//! The default feature, `cli`, is the `undercroft` command. With `default-features = false` its dependencies are left
//! out, and the library builds for `wasm32-unknown-unknown` too.

// The stages have helpers that only the command calls. The default build finds what nothing calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod assets;
#[cfg(feature = "cli")]
mod build;
mod cancel;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod export;
mod files;
mod furnish;
mod geom;
mod groups;
mod ids;
mod layout;
mod mesh;
mod metrics;
mod miss;
mod pipeline;
#[cfg(feature = "cli")]
mod preview;
#[cfg(feature = "cli")]
mod quoting;
mod rng;
mod spec;
mod sync;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use diagnostic::{Diagnostic, Place, Severity};
pub use export::{File, sidecar::types as sidecar};
pub use pipeline::{Level, Pack};

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
