//! The one type for every error and warning, and its form on a terminal.

use std::{fmt, ops::Range, path::Path, sync::Arc};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

pub(crate) type Result<T> = std::result::Result<T, Diagnostic>;

/// Why a spec was refused, or what is doubtful in it: the cause, its file and line, and what would work.
///
/// `Display` gives the text that the command prints. Its wording may change in any release.
///
/// ```
/// let error = undercroft::Pack::parse("crypt.toml", "[split]\nroms = 12").unwrap_err();
/// let place = error.place().unwrap();
///
/// assert_eq!(error.severity(), undercroft::Severity::Error);
/// assert!(error.message().contains("roms"));
/// assert!(error.help_text().unwrap().contains("rooms"));
/// assert_eq!((place.file, place.line, place.column), ("crypt.toml", Some(2), Some(1)));
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub severity: Severity,
    pub message: String,
    /// Printed under the value that is at fault.
    pub label: Option<String>,
    /// Facts about more than the one level or attempt that the message names.
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// Keys to blame, best first. Stages know keys but not lines; `spec` turns one into `excerpt`.
    pub keys: Vec<Key>,
    /// A path with `/`, or the flag that set the value.
    pub file: Option<String>,
    pub excerpt: Option<Excerpt>,
}

/// Whether a [`Diagnostic`] stopped the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// There is no level.
    Error,
    /// There is a level, but perhaps not the one that was meant.
    Warning,
}

/// What a [`Diagnostic`] points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The path of the spec or of one of its bases, with `/`.
    pub file: &'a str,
    /// From 1. None if the whole file is meant.
    pub line: Option<usize>,
    /// From 1, in characters. None if the whole file is meant.
    pub column: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub text: Arc<str>,
    pub span: Range<usize>,
    /// The text is a command-line flag's, so there is no file to annotate.
    pub from_flag: bool,
}

impl Excerpt {
    /// Both count from 1, and the column in characters.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.text[..self.span.start];
        let line = before.rsplit('\n').next().unwrap_or_default();
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }
}

impl Diagnostic {
    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// More on the cause: what the command prints under the value that is at fault.
    pub fn label_text(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// What to change. It may have several lines.
    pub fn help_text(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// None if no file is at fault.
    pub fn place(&self) -> Option<Place<'_>> {
        let excerpt = self.0.excerpt.as_ref();
        let file = self.0.file.as_deref().filter(|_| !excerpt.is_some_and(|excerpt| excerpt.from_flag))?;
        let (line, column) = excerpt.map(Excerpt::line_and_column).unzip();
        Some(Place { file, line, column })
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            label: None,
            notes: Vec::new(),
            help: None,
            keys: Vec::new(),
            file: None,
            excerpt: None,
        }))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        let mut warning = Self::error(message);
        warning.0.severity = Severity::Warning;
        warning
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Blames `key`, unless a key given earlier is set in the spec.
    pub(crate) fn at(mut self, key: impl Into<Key>) -> Self {
        self.0.keys.push(key.into());
        self
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.0.file = Some(shown(path));
        self
    }

    pub(crate) fn in_text(mut self, name: &str, excerpt: Excerpt) -> Self {
        self.0.file = Some(name.to_owned());
        self.0.excerpt = Some(excerpt);
        self
    }

    /// Says which level of a pack the message is about.
    pub(crate) fn in_level(mut self, name: &str) -> Self {
        self.0.message = format!("{name}: {}", self.0.message);
        self
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub(crate) fn details(&self) -> &Details {
        &self.0
    }

    pub(crate) fn render(&self, color: bool) -> String {
        let Details { severity, message, label, notes, help, file, excerpt, .. } = &*self.0;
        let level = match severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(message));
        if let Some(excerpt) = excerpt {
            let mark = AnnotationKind::Primary.span(excerpt.span.clone()).label(label.as_deref());
            group = group.element(Snippet::source(&*excerpt.text).path(file.as_deref()).annotation(mark));
        } else {
            group = group.elements(file.as_deref().map(Origin::path));
            group = group.elements(label.as_deref().map(|label| Level::NOTE.message(printable(label))));
        }
        group = group.elements(notes.iter().map(|note| Level::NOTE.message(printable(note))));
        group = group.elements(help.as_deref().map(|help| Level::HELP.message(printable(help))));
        if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// The renderer passes notes through as they are, and ours quote users' names.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// The path of a key in a spec, such as `rooms.min_size`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(pub Vec<String>);

impl Key {
    /// The table that it stands in.
    pub fn table(&self) -> Self {
        Self(self.0[..self.0.len().saturating_sub(1)].to_vec())
    }

    pub fn join(&self, name: &str) -> Self {
        Self(self.0.iter().cloned().chain([name.to_owned()]).collect())
    }
}

impl From<&str> for Key {
    fn from(dotted: &str) -> Self {
        Self(dotted.split('.').map(str::to_owned).collect())
    }
}

/// For keys with a user's name in them, which may hold a dot.
impl<const N: usize> From<[&str; N]> for Key {
    fn from(parts: [&str; N]) -> Self {
        Self(parts.map(str::to_owned).into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_bare =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
        let parts: Vec<_> =
            self.0.iter().map(|part| if is_bare(part) { part.clone() } else { toml_string(part) }).collect();
        f.write_str(&parts.join("."))
    }
}

/// Text as a spec would have it. JSON's escapes are TOML's too, while Rust's own would break up words in Hindi or Thai.
pub(crate) fn toml_string(text: &str) -> String {
    let spelled = |c: char| if is_unseen(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
    serde_json::Value::from(text).to_string().chars().map(spelled).collect()
}

/// Controls, soft hyphens, marks of direction and characters of no width, which come along when text is pasted.
pub(crate) fn is_unseen(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// A path as messages give it: with `/` on every platform.
pub(crate) fn shown(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// 65536 as `65,536`.
pub(crate) fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    let sign = usize::from(digits.starts_with('-'));
    let mut at = digits.find('.').unwrap_or(digits.len());
    while at > 3 + sign {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

/// `1 room`, `2 rooms`.
pub(crate) fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The option that `word` is most likely a slip for, if any is close.
pub(crate) fn closest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |option: &str| {
        let option = option.to_lowercase();
        // In a short word, two swapped letters would count for too much.
        let is_swapped = word.len() == option.len()
            && strsim::osa_distance(&word, &option) == 1
            && strsim::hamming(&word, &option) == Ok(2);
        if is_swapped { 0.99 } else { strsim::jaro_winkler(&word, &option) }
    };
    options
        .into_iter()
        .map(|o| (likeness(o), o))
        .filter(|(l, _)| *l > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|b| b.1)
}

/// The help for a name that isn't one of `options`.
pub(crate) fn suggestion(word: &str, options: &[&str]) -> String {
    match closest(word, options.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("use one of `{}`", options.join("`, `")),
    }
}
