//! The real binary, end to end, each test in a temporary folder of its own.

mod advice;
mod arranged;
mod art;
mod bad_specs;
mod clashes;
mod completions;
mod diff;
mod extends;
mod fitting;
mod flows;
mod formats;
mod handmade;
mod init;
mod interrupted;
mod kits;
mod library;
#[cfg(unix)]
mod links;
mod manifest;
mod manual;
mod messages;
mod models;
mod overrides;
mod packs;
mod plugin;
mod preview;
mod props;
mod remedies;
mod report;
mod reroll;
mod retry;
mod same_bytes;
mod saved_forms;
mod seeds;
mod shapes;
mod stable;
mod stale;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;
mod uris;
mod walk;
mod watch;
#[cfg(target_os = "linux")]
mod wine;
mod writing;
