//! Files that another program has open, which Windows won't replace or delete, and may not let us read.

use std::{io, thread, time::Duration};

const PAUSE: Duration = Duration::from_millis(50);
const PAUSES: usize = 20;

// Windows' error codes.
const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const LOCK_VIOLATION: i32 = 33;

pub(super) fn is_held_open(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION))
}

/// Tries for a second, as virus scanners and importers hold a file only briefly.
pub(super) fn retry_while_locked<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for _ in 0..PAUSES {
        match action() {
            Err(error) if is_held_open(&error) => thread::sleep(PAUSE),
            result => return result,
        }
    }
    action()
}
