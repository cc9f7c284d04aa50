//! A diff as Markdown, short enough for a comment on a pull request: each list stops at a fixed length.

use super::{Finding, Tally};
use crate::diagnostic::{Diagnostic, grouped};

/// With these, the longest text is well under GitHub's limit of 65,536 characters.
const MOST_LEVELS: usize = 40;
const MOST_FAILURES: usize = 10;
const LONGEST_TEXT: usize = 200;

#[derive(Default)]
pub(crate) struct Markdown {
    levels: Vec<String>,
    failures: Vec<String>,
}

impl Markdown {
    pub fn add(&mut self, finding: &Finding) {
        match finding {
            Finding::Changed(change) if self.levels.len() < MOST_LEVELS => {
                self.levels.push(format!("{}: {}", code(&change.level), change.describe()));
            }
            Finding::Failed(failure) if self.failures.len() < MOST_FAILURES => {
                self.failures.push(format!("{} fails {}", code(&failure.spec), failure.side));
            }
            _ => {}
        }
    }

    pub fn finish(self, tally: &Tally, errors: &[Diagnostic]) -> String {
        let error = |error: &Diagnostic| match error.place() {
            Some(place) => {
                let line = place.line.map_or(String::new(), |line| format!(", line {line}"));
                format!("{}{line}: {}", code(place.file), code(error.message()))
            }
            None => code(error.message()),
        };
        let first_errors: Vec<_> = errors.iter().take(MOST_FAILURES).map(error).collect();
        [
            format!("## Levels\n\n{tally}.\n"),
            list("Specs that fail", &self.failures, tally.failed),
            list("Errors", &first_errors, errors.len()),
            list("Changes", &self.levels, tally.differing()),
        ]
        .concat()
    }
}

/// `items` are the first of `count`.
fn list(title: &str, items: &[String], count: usize) -> String {
    if items.is_empty() {
        return String::new();
    }
    let rest = (count > items.len()).then(|| format!("and {} more", grouped(count - items.len())));
    let lines: String = items.iter().chain(&rest).map(|item| format!("- {item}\n")).collect();
    format!("\n### {title}\n\n{lines}")
}

/// A user's text as a code span. Escapes wouldn't do: GitHub makes `@name` and `#12` into links after it reads them.
fn code(text: &str) -> String {
    let mut shown: String =
        text.chars().take(LONGEST_TEXT).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    shown.extend(text.chars().nth(LONGEST_TEXT).map(|_| '…'));
    let longest_run = shown.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    // A span loses one space at each end, which lets its text begin or end with a backtick.
    let space = if longest_run > 0 { " " } else { "" };
    format!("{fence}{space}{shown}{space}{fence}")
}
