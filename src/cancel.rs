//! A way to end work that a later save has made useless.
//!
//! Whoever hands out a [`Cancel`] drops all that came of the work once it is set. So it never decides a level.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// Its clones are one flag.
#[derive(Clone, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// For work that always runs to its end.
    pub fn never() -> Self {
        Self::default()
    }

    pub fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Only once the work that it ended has returned.
    pub fn clear(&self) {
        self.0.store(false, Ordering::SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}
