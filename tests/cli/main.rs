//! The real binary, end to end, each test in a temporary folder of its own.

mod bad_specs;
mod clashes;
mod messages;
mod overrides;
mod saved_forms;
mod seeds;
mod support;
#[cfg(unix)]
mod unix;
mod uris;
mod walk;
mod writing;
