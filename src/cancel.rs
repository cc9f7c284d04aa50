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
    looks: Arc<tests::Looks>,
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
        self.note_look();
        self.flag.load(Ordering::SeqCst)
    }
}

/// A save that comes at a chosen moment, with no thread and no clock.
#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::Cancel;

    #[derive(Default)]
    pub(super) struct Looks {
        count: AtomicUsize,
        set_after: Option<usize>,
    }

    impl Cancel {
        /// It is set once it has been looked at so many times.
        pub fn after(looks: usize) -> Self {
            Self { looks: Looks { set_after: Some(looks), ..Looks::default() }.into(), ..Self::default() }
        }

        /// How often it has been looked at. A search looks once before each attempt.
        pub fn looks(&self) -> usize {
            self.looks.count.load(Ordering::SeqCst)
        }

        pub(super) fn note_look(&self) {
            if Some(self.looks.count.fetch_add(1, Ordering::SeqCst)) == self.looks.set_after {
                self.set();
            }
        }
    }
}
