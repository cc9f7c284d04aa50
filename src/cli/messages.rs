//! What a command has to say, in the forms of `--message-format`.

use std::{env, path::Path};

use serde::Serialize;

use super::summary::Summary;
use crate::{
    build::{Drift, real},
    diagnostic::{Diagnostic, Severity, counted, shown},
    diff::{Change, Kind, MovedMetric, Side, Tally},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For a terminal or a log
    Human,
    /// One JSON object a line, all on stdout
    Json,
    /// Annotations for GitHub Actions, on stdout
    Github,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Message<'a> {
    Diagnostic(Problem<'a>),
    Drift {
        state: &'static str,
        file: String,
        #[serde(skip)]
        cure: &'a str,
    },
    Summary(Summary),
    Report {
        file: String,
        levels: usize,
        failed: usize,
    },
    Change {
        level: &'a str,
        kinds: &'a [Kind],
        metrics: &'a [MovedMetric],
        #[serde(skip)]
        line: String,
    },
    Failed {
        spec: &'a str,
        side: Side,
    },
    Diff {
        #[serde(flatten)]
        tally: &'a Tally,
        file: Option<String>,
    },
    Address {
        url: String,
    },
    File {
        state: FileState,
        file: String,
    },
}

#[derive(Serialize)]
pub(super) struct Problem<'a> {
    severity: &'static str,
    message: &'a str,
    label: Option<&'a str>,
    notes: &'a [String],
    help: Option<&'a str>,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    /// In place of the three above, for a value from the command line.
    flag: Option<&'a str>,
    rendered: String,
}

impl<'a> Message<'a> {
    pub fn diagnostic(diagnostic: &'a Diagnostic, color: bool) -> Self {
        let details = diagnostic.details();
        let place = diagnostic.place();
        Self::Diagnostic(Problem {
            severity: if details.severity == Severity::Error { "error" } else { "warning" },
            message: &details.message,
            label: details.label.as_deref(),
            notes: &details.notes,
            help: details.help.as_deref(),
            file: place.map(|place| place.file),
            line: place.and_then(|place| place.line),
            column: place.and_then(|place| place.column),
            flag: details.file.as_deref().filter(|_| place.is_none()),
            rendered: diagnostic.render(color),
        })
    }

    pub fn change(change: &'a Change) -> Self {
        let Change { level, kinds, metrics, .. } = change;
        let line = match kinds[..] {
            [kind @ (Kind::Added | Kind::Removed)] => format!("{:<7} {level}", kind.name()),
            _ => format!("changed {level}: {}", change.describe()),
        };
        Self::Change { level, kinds, metrics, line }
    }

    /// `cure` is the command that ends the drift.
    pub fn drift(file: &Path, drift: Drift, cure: &'a str) -> Self {
        let state = match drift {
            Drift::Missing => "missing",
            Drift::Different => "different",
            Drift::Stale => "stale",
        };
        Self::Drift { state, file: shown(file), cure }
    }

    pub fn render(&self, format: Format) -> String {
        match (format, self) {
            (Format::Json, _) => serde_json::to_string(self).expect("a message is plain data"),
            (Format::Human, Self::Diagnostic(problem)) => format!("{}\n", problem.rendered),
            (Format::Human, Self::Drift { state, file, .. }) => format!("{state:<9} {file}"),
            (Format::Human, Self::Summary(summary)) => summary.to_string(),
            (_, Self::Report { file, levels, failed }) => {
                format!("wrote {file}: {}, {} failed", counted(levels, "level"), counted(failed, "spec"))
            }
            (_, Self::Change { line, .. }) => one_line(line),
            (_, Self::Failed { spec, side }) => one_line(&format!("failed  {spec}, {side}")),
            (_, Self::Diff { tally, file: None }) => tally.to_string(),
            (_, Self::Diff { tally, file: Some(file) }) => one_line(&format!("{tally}; wrote {file}")),
            (_, Self::Address { url }) => url.clone(),
            (_, Self::File { state, file }) => format!("{:<7} {file}", <&str>::from(*state)),
            (Format::Github, Self::Diagnostic(Problem { severity, message, file, line, column, rendered, .. })) => {
                let number = |number: &Option<usize>| number.map(|number| number.to_string());
                let (file, title) = (file.map(in_repository), Some(message.to_string()));
                let properties = [("file", file), ("line", number(line)), ("col", number(column)), ("title", title)];
                annotation(severity, properties, rendered)
            }
            (Format::Github, Self::Drift { state, file, cure }) => {
                let text = format!("{file} is {state}: run `{cure}` and commit the result");
                annotation("error", [("file", Some(in_repository(file)))], &text)
            }
            (Format::Github, Self::Summary(summary)) => summary.to_string().replace(['\r', '\n'], " "),
        }
    }
}

/// With a line break of its own, a file's name could start a workflow command.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// A workflow command. It is one line whatever a spec holds, so a spec can't start a command of its own.
fn annotation<const N: usize>(level: &str, properties: [(&str, Option<String>); N], text: &str) -> String {
    let escaped = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |(name, value): (&str, Option<String>)| {
        Some(format!("{name}={}", escaped(&value?).replace(':', "%3A").replace(',', "%2C")))
    };
    let properties: Vec<_> = properties.into_iter().filter_map(property).collect();
    format!("::{level} {}::{}", properties.join(","), escaped(text))
}

/// GitHub finds a file only by its plain path from the top of the repository, wherever the step ran.
fn in_repository(file: &str) -> String {
    let from_top = || {
        let top = Path::new(&env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?;
        Some(shown(real(Path::new(file)).strip_prefix(top).ok()?))
    };
    from_top().unwrap_or_else(|| file.to_owned())
}

/// What became of a file that `init` or `plugin` writes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(into = "&str")]
pub(super) enum FileState {
    Created,
    Updated,
    Current,
    /// It is the user's.
    Kept,
}

impl From<FileState> for &str {
    fn from(state: FileState) -> Self {
        match state {
            FileState::Created => "created",
            FileState::Updated => "updated",
            FileState::Current => "current",
            FileState::Kept => "kept",
        }
    }
}
