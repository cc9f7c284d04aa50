//! The real binary, end to end, each test in a temporary folder of its own.

mod bad_specs;
mod clashes;
mod extends;
mod formats;
mod interrupted;
#[cfg(unix)]
mod links;
mod manifest;
mod messages;
mod models;
mod overrides;
mod packs;
mod props;
mod same_bytes;
mod saved_forms;
mod seeds;
mod stale;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;
mod uris;
mod walk;
mod watch;
mod writing;
