//! `undercroft diff`: what a change to the specs does to every level.

use std::{
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

use super::{
    Status,
    build::DEFAULT_OUT,
    console::Console,
    jobs::Jobs,
    messages::Message,
    overrides::Overrides,
    replace::{self, Scratch, ends_in, replace},
};
use crate::{
    build::{self, Selection},
    diagnostic::{Diagnostic, Result, shown},
    diff::{self, Finding, Html, Markdown, Pairs, Sides, Tally},
};

const AFTER_HELP: &str = "\
Examples:
  undercroft diff ../main/configs                   from another checkout's specs to configs
  undercroft diff before after -o changes.html      each changed level, before and after
  undercroft diff before after -o changes.md        a summary for a pull request

Exits with 0 when no level changed, with 1 when some did, and with 2 after any error.";

/// Say what a change to the specs does to every level
///
/// Both sides are generated, and no level is written. A level is added, removed, or changed in its layout (rects and
/// links), its progression (roles, keys and gates), its props (what is placed where), or else its looks.
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Arguments {
    /// The folder of specs as it was
    #[arg(value_name = "OLD")]
    old: PathBuf,

    /// The folder of specs as it is
    #[arg(value_name = "NEW", default_value = build::DEFAULT_FOLDER)]
    new: PathBuf,

    /// Also write a summary (.md), or a page with the plans (.html)
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    jobs: Jobs,

    #[command(flatten)]
    overrides: Overrides,
}

pub(super) fn run(Arguments { old, new, out, jobs, overrides }: Arguments, console: &Console) -> Result<Status> {
    let folders = Sides { old, new };
    if let Some(out) = out.as_deref().filter(|out| !ends_in(out, &["md", "html", "htm"])) {
        return Err(
            unwritable(out, "its name doesn't end in .md or .html").help("name one that does, as in --out changes.md")
        );
    }
    jobs.start_threads()?;
    let loaded = Sides { old: load(&folders.old, &overrides)?, new: load(&folders.new, &overrides)? };
    if loaded.old.sources.is_empty() || loaded.new.sources.is_empty() {
        let empty = [loaded.old, loaded.new].into_iter().filter(|side| side.sources.is_empty());
        console.diagnostics(&Vec::from_iter(empty.flat_map(|side| side.diagnostics)));
        return Ok(Status::Failed);
    }

    let pairs = Pairs::new(loaded);
    let mut document = out.as_deref().map(Document::start).transpose()?;
    let (mut tally, mut errors) = (Tally::default(), pairs.errors.clone());
    let progress = console.progress(pairs.level_count());
    diff::run(&pairs, document.as_ref().is_some_and(Document::has_plans), |finding| {
        tally.count(&finding);
        progress.advance();
        match &finding {
            Finding::Same => {}
            Finding::Changed(change) => progress.aside(|| console.message(&Message::change(change)))?,
            Finding::Failed(failure) => {
                errors.extend_from_slice(&failure.errors);
                progress.aside(|| console.message(&Message::Failed { spec: &failure.spec, side: failure.side }))?;
            }
        }
        document.as_mut().map_or(Ok(()), |document| document.add(&finding))
    })?;
    drop(progress);

    console.diagnostics(&errors);
    document.map(|document| document.finish(&folders, &tally, &errors)).transpose()?;
    console.message(&Message::Diff { tally: &tally, file: out.as_deref().map(shown) })?;
    Ok(match (errors.is_empty(), tally.differing()) {
        (false, _) => Status::Failed,
        (_, 0) => Status::Done,
        _ => Status::Differs,
    })
}

/// Levels are named from the folder itself, wherever it lies, so that the two sides' names agree.
fn load(path: &Path, overrides: &Overrides) -> Result<build::Loaded> {
    let folder =
        if path.is_file() { Path::new(".").join(path).parent().map(Path::to_owned) } else { Some(path.into()) };
    let (paths, overrides) = (vec![path.to_owned()], overrides.parse()?);
    Ok(build::load(&Selection { paths, root: folder, skipped: DEFAULT_OUT.into(), overrides }))
}

/// The file that `--out` names, in the making.
struct Document<'a> {
    path: &'a Path,
    form: Form,
}

enum Form {
    Markdown(Markdown),
    Html(Html<Scratch>),
}

impl<'a> Document<'a> {
    fn start(path: &'a Path) -> Result<Self> {
        let form = match ends_in(path, &["md"]) {
            true => Form::Markdown(Markdown::default()),
            false => Form::Html(Html::new(Scratch::beside(path, "-levels").map_err(failed_write(path))?)),
        };
        Ok(Self { path, form })
    }

    fn has_plans(&self) -> bool {
        matches!(self.form, Form::Html(_))
    }

    fn add(&mut self, finding: &Finding) -> Result<()> {
        match &mut self.form {
            Form::Markdown(markdown) => markdown.add(finding),
            Form::Html(html) => html.add(finding).map_err(failed_write(self.path))?,
        }
        Ok(())
    }

    fn finish(self, folders: &Sides<PathBuf>, tally: &Tally, errors: &[Diagnostic]) -> Result<()> {
        let written = match self.form {
            Form::Markdown(markdown) => replace(self.path, markdown.finish(tally, errors).as_bytes()),
            Form::Html(html) => {
                html.finish(folders.as_ref().map(|folder| shown(folder)), tally, errors).and_then(|(head, mut body)| {
                    body.file.rewind()?;
                    replace(self.path, head.as_bytes().chain(&body.file))
                })
            }
        };
        written.map_err(failed_write(self.path))
    }
}

fn failed_write(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| unwritable(path, &error.to_string()).help(replace::ADVICE)
}

fn unwritable(path: &Path, cause: &str) -> Diagnostic {
    Diagnostic::error(format!("can't write the diff to `{}`: {cause}", shown(path)))
}
