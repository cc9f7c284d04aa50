//! Stale files: the warning that names them, and `--prune`, the only thing that deletes an output.

use super::{manifest::File, output::OutputFolder};
use crate::diagnostic::{Diagnostic, counted, grouped, shown};

const MOST_NAMES: usize = 10;

pub(super) fn warning(stale: &[File], output: &OutputFolder, prune_command: &str) -> Option<Diagnostic> {
    let warning = || Diagnostic::warning(format!("{} that no spec makes now", counted(stale.len(), "stale file")));
    (!stale.is_empty())
        .then(|| warning().label(list(stale, output)).help(format!("to delete stale files, run `{prune_command}`")))
}

/// Deletes the files that are still as we wrote them, and counts them. The rest stay in `stale`.
pub(super) fn prune(stale: &mut Vec<File>, output: &OutputFolder, diagnostics: &mut Vec<Diagnostic>) -> usize {
    let (count, mut edited) = (stale.len(), Vec::new());
    stale.retain(|file| {
        let path = output.path(&file.path);
        let is_ours = if output.link_on_way_to(&file.path).is_some() { Ok(false) } else { file.matches(&path) };
        match is_ours.and_then(|is_ours| if is_ours { output.delete(&file.path).map(|()| true) } else { Ok(false) }) {
            Ok(true) => return false,
            Ok(false) => edited.push(file.clone()),
            Err(cause) => diagnostics.push(
                Diagnostic::error(format!("can't delete `{}`: {cause}", shown(&path)))
                    .help("close any program that has it open, check that you may write there, and prune again"),
            ),
        }
        true
    });
    if !edited.is_empty() {
        let files = counted(edited.len(), "stale file");
        diagnostics.push(
            Diagnostic::warning(format!("kept {files} that someone has edited or put behind a link"))
                .label(list(&edited, output))
                .help("move out what you want to keep, and delete the rest yourself"),
        );
    }
    count - stale.len()
}

fn list(files: &[File], output: &OutputFolder) -> String {
    let names = files.iter().take(MOST_NAMES).map(|file| shown(&output.path(&file.path)));
    let rest = files.len().saturating_sub(MOST_NAMES);
    let more = (rest > 0).then(|| format!("and {} more, under `stale` in the manifest", grouped(rest)));
    names.chain(more).collect::<Vec<_>>().join("\n")
}
