//! The texts that a spec was merged from, and the way from a value back to its line.

use std::{
    io,
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use toml::de::DeTable;

use super::tree::Tree;
use crate::{
    diagnostic::{Diagnostic, Excerpt, Result, shown},
    files::Files,
};

const MAX_SPEC_BYTES: u64 = 1 << 20;

/// Laid end to end, so that one offset names both a text and a place in it.
#[derive(Debug, Default)]
pub(super) struct Sources(Vec<Source>);

#[derive(Debug)]
struct Source {
    name: String,
    text: Arc<str>,
    start: usize,
    /// What its paths are relative to. A flag has none.
    folder: Option<PathBuf>,
}

impl Sources {
    pub fn add_file(&mut self, path: &Path, text: &str) -> Result<Tree> {
        if text.len() as u64 > MAX_SPEC_BYTES {
            return Err(too_large(path));
        }
        // Git may change a spec's line ends, and TOML would keep them in a string of several lines.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        self.add(shown(path), &text, Some(path.parent().unwrap_or(Path::new("")).to_owned()))
    }

    pub fn add_flag(&mut self, flag: &str, text: &str) -> Result<Tree> {
        self.add(flag.to_owned(), text, None)
    }

    fn add(&mut self, name: String, text: &str, folder: Option<PathBuf>) -> Result<Tree> {
        let start = self.0.last().map_or(0, |last| last.start + last.text.len() + 1);
        self.0.push(Source { name, text: text.into(), start, folder });
        let table = DeTable::parse(text).map_err(|error| self.syntax_error(&error, start))?.into_inner();

        Ok(Tree::new(&table, start))
    }

    fn syntax_error(&self, error: &toml::de::Error, start: usize) -> Diagnostic {
        let span = error.span().unwrap_or(0..0);
        let text = &self.holding(start).text;
        let line = text[text[..span.start].rfind('\n').map_or(0, |at| at + 1)..].lines().next().unwrap_or_default();
        let help = if error.message().contains("duplicate") {
            "a key or a table may stand only once: merge the two, or remove one"
        } else if line.contains('\r') {
            "its lines end in CR alone: save the file with LF or CRLF line ends"
        } else if line.starts_with("```") {
            "remove the ``` lines, which are Markdown's"
        } else if line.contains('\\') {
            "write paths with /, or in 'single quotes'"
        } else if line.contains(['“', '”', '‘', '’', '„', '«']) {
            "use straight quotes: \"…\""
        } else if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
            "this line has a space that isn't a plain one: type it again"
        } else {
            "write `key = value` or `[table]`, with text in \"quotes\" and decimals as 0.5"
        };
        let error = Diagnostic::error("this isn't valid TOML").label(error.message()).help(help);
        self.point(error, span.start + start..span.end + start)
    }

    fn holding(&self, offset: usize) -> &Source {
        &self.0[self.0.partition_point(|source| source.start <= offset) - 1]
    }

    pub fn point(&self, diagnostic: Diagnostic, span: Range<usize>) -> Diagnostic {
        let source = self.holding(span.start);
        let span = span.start - source.start..span.end - source.start;
        diagnostic
            .in_text(&source.name, Excerpt { text: source.text.clone(), span, from_flag: source.folder.is_none() })
    }

    pub fn text(&self, span: Range<usize>) -> &str {
        let source = self.holding(span.start);
        &source.text[span.start - source.start..span.end - source.start]
    }

    /// As opposed to a base or a flag: the spec is read first.
    pub fn is_in_spec(&self, offset: usize) -> bool {
        self.holding(offset).start == 0
    }

    pub fn are_in_one_text(&self, offset: usize, other: usize) -> bool {
        self.holding(offset).start == self.holding(other).start
    }

    /// The name of the flag that holds `offset`, unless a file does.
    pub fn flag_at(&self, offset: usize) -> Option<&str> {
        Some(self.holding(offset)).filter(|source| source.folder.is_none()).map(|source| source.name.as_str())
    }

    /// The folder of the file that holds `offset`; for a flag, the working directory.
    pub fn folder(&self, offset: usize) -> &Path {
        self.holding(offset).folder.as_deref().unwrap_or(Path::new(""))
    }
}

/// `unreadable` words the error for a file that can't be opened, which depends on who named it.
pub(super) fn read_spec(path: &Path, files: Files, unreadable: impl FnOnce(io::Error) -> Diagnostic) -> Result<String> {
    let bytes = files.read(path, MAX_SPEC_BYTES).map_err(unreadable)?.ok_or_else(|| too_large(path))?;
    String::from_utf8(bytes).map_err(|error| {
        let at = error.utf8_error().valid_up_to();
        let excerpt =
            Excerpt { text: String::from_utf8_lossy(error.as_bytes()).into(), span: at..at, from_flag: false };
        Diagnostic::error("this spec isn't UTF-8 text")
            .label("the first byte that isn't")
            .help("save the file with the encoding UTF-8")
            .in_text(&shown(path), excerpt)
    })
}

fn too_large(path: &Path) -> Diagnostic {
    Diagnostic::error("this spec is larger than the limit of 1 MiB")
        .help("shorten it, or if it isn't a spec, start its name with _ so that it is passed over")
        .in_file(path)
}
