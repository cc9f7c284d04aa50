//! All printing: results on stdout, diagnostics on stderr. `println!` would panic on a closed pipe.

use std::io::{self, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use rustc_hash::FxHashSet;

use crate::diagnostic::{Diagnostic, Result};

pub(super) struct Console {
    color: ColorChoice,
    quiet: bool,
}

impl Console {
    pub fn new(color: clap::ColorChoice, quiet: bool) -> Self {
        let color = match color {
            clap::ColorChoice::Auto => AutoStream::choice(&io::stderr()),
            clap::ColorChoice::Always => ColorChoice::Always,
            clap::ColorChoice::Never => ColorChoice::Never,
        };
        Self { color, quiet }
    }

    /// Prints each once: a bad flag gives the same error for every spec.
    pub fn diagnostics(&self, diagnostics: &[Diagnostic]) {
        let mut stderr = AutoStream::new(io::stderr().lock(), self.color);
        let mut seen = FxHashSet::default();
        for diagnostic in diagnostics {
            let text = diagnostic.render(self.color != ColorChoice::Never) + "\n\n";
            if seen.insert(text.clone()) {
                // Nowhere is left to report this failure, and the exit code still tells.
                let _ = stderr.write_all(text.as_bytes());
            }
        }
    }

    /// Prints the line that ends a command, unless `--quiet`.
    pub fn summary(&self, line: &str) -> Result<()> {
        if self.quiet { Ok(()) } else { self.result(line) }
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
}
