//! Locking, for state that stays whole if another thread panics.

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
