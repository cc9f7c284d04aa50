//! A way to end work that a later save has made useless.
//!
//! Whoever hands out a [`Cancel`] drops all that came of the work once it is set. So it never decides a level.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

/// Its clones are one flag.
#[derive(Clone, Default)]
pub(crate) struct Cancel {
    flag: Arc<AtomicBool>,
    #[cfg(test)]
    checks: Arc<tests::Checks>,
}

impl Cancel {
    /// For work that always runs to its end.
    pub fn never() -> Self {
        Self::default()
    }

    pub fn set(&self) {
        self.flag.store(true, Ordering::SeqCst);
    }

    /// Only once the work that it ended has returned.
    pub fn clear(&self) {
        self.flag.store(false, Ordering::SeqCst);
    }

    pub fn is_set(&self) -> bool {
        #[cfg(test)]
        self.note_check();
        self.flag.load(Ordering::SeqCst)
    }
}

/// A save that comes at a chosen moment, with no thread and no clock.
#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::Cancel;

    #[derive(Default)]
    pub(super) struct Checks {
        count: AtomicUsize,
        set_after: Option<usize>,
    }

    impl Cancel {
        /// It is set once it has been checked so many times.
        pub fn after(checks: usize) -> Self {
            Self { checks: Checks { set_after: Some(checks), ..Checks::default() }.into(), ..Self::default() }
        }

        /// How often it has been checked. A search checks it once before each attempt.
        pub fn checks(&self) -> usize {
            self.checks.count.load(Ordering::SeqCst)
        }

        pub(super) fn note_check(&self) {
            if Some(self.checks.count.fetch_add(1, Ordering::SeqCst)) == self.checks.set_after {
                self.set();
            }
        }
    }
}
