//! All printing: results on stdout, diagnostics and progress on stderr. `println!` would panic on a closed pipe.

use std::{
    io::{self, ErrorKind, IsTerminal, Write},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rustc_hash::FxHashSet;

use super::messages::{Format, Message};
use crate::diagnostic::{Diagnostic, Result};

/// A shorter build shows no bar: it would only flicker.
const BAR_AFTER: Duration = Duration::from_millis(300);

pub(super) struct Console {
    color: ColorChoice,
    quiet: bool,
    format: Format,
}

impl Console {
    pub fn new(color: clap::ColorChoice, quiet: bool, format: Format) -> Self {
        let color = match color {
            _ if format != Format::Human => ColorChoice::Never,
            clap::ColorChoice::Auto => AutoStream::choice(&io::stderr()),
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self { color, quiet, format }
    }

    /// Prints each once: a bad flag gives the same error for every spec.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let mut seen = FxHashSet::default();
        for diagnostic in diagnostics {
            let text = Message::diagnostic(diagnostic, self.color != ColorChoice::Never).render(self.format);
            // For a program that reads them, diagnostics are the result.
            if seen.insert(text.clone()) && (self.format == Format::Human || self.result(&text).is_err()) {
                self.aside(&text);
            }
        }
    }

    /// `--quiet` leaves out the summary.
    pub fn message(&self, message: &Message) -> Result<()> {
        if self.quiet
            && matches!(
                message,
                Message::Summary(_) | Message::Report { .. } | Message::Diff { .. } | Message::File { .. }
            )
        {
            return Ok(());
        }
        self.result(&message.render(self.format))
    }

    /// A reader that has gone, such as `head`, had all that it wanted.
    pub fn result(&self, text: &str) -> Result<()> {
        match writeln!(io::stdout().lock(), "{text}") {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Diagnostic::error(format!("can't write to stdout: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// Tells a person what is going on.
    pub fn status(&self, text: &str) {
        if self.is_chatty() {
            self.aside(text);
        }
    }

    pub fn progress(&self, levels: usize) -> Progress {
        let bar = (self.is_chatty() && io::stderr().is_terminal()).then(|| {
            let style = ProgressStyle::with_template("[{wide_bar}] {human_pos}/{human_len} levels, {eta} left");
            let style = style.expect("the template is valid").progress_chars("=> ");
            ProgressBar::new(levels as u64).with_style(style).with_finish(ProgressFinish::AndClear)
        });
        Progress { bar, unshown: AtomicU64::new(0) }
    }

    fn is_chatty(&self) -> bool {
        !self.quiet && self.format == Format::Human
    }

    fn aside(&self, text: &str) {
        // Nowhere is left to report this failure, and the exit code still tells.
        let _ = AutoStream::new(io::stderr().lock(), self.color).write_all(format!("{text}\n").as_bytes());
    }
}

/// A bar on a terminal, and nothing in a log. Dropping it clears the bar.
pub(super) struct Progress {
    bar: Option<ProgressBar>,
    unshown: AtomicU64,
}

impl Progress {
    /// Prints with the bar out of the way.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.bar.as_ref().filter(|bar| bar.position() > 0) {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn advance(&self) {
        let Some(bar) = &self.bar else { return };
        self.unshown.fetch_add(1, Ordering::Relaxed);
        if bar.elapsed() > BAR_AFTER {
            bar.inc(self.unshown.swap(0, Ordering::Relaxed));
        }
    }
}
