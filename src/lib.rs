//! Undercroft.
mod diagnostic;
