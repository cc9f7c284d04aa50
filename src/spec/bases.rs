//! `extends`: a spec over the chain of its bases.

use std::path::{Path, PathBuf};

use super::{
    check::portable,
    sources::{Sources, read_spec},
    tree::Tree,
    values::{Setting, Text},
};
use crate::{
    diagnostic::{Diagnostic, Result, shown},
    files::Files,
};

const MAX_DEPTH: usize = 16;

/// `used` gets every base that was read or tried.
pub(super) fn with_bases(
    path: &Path,
    text: &str,
    files: Files,
    sources: &mut Sources,
    used: &mut Vec<PathBuf>,
) -> Result<Tree> {
    let mut layers = vec![sources.add_file(path, text)?];
    let mut chain = vec![path.to_owned()];
    while let Some(extends) = layers.last_mut().and_then(|layer| layer.0.remove("extends")) {
        let here = |error: Diagnostic| sources.point(error, extends.span.clone());
        let Text(written) = Text::read(&extends.to_json()).map_err(|_| {
            here(Diagnostic::error("`extends` takes one path").help("name a base in quotes, such as \"_base.toml\""))
        })?;
        let base = sources.folder(extends.span.start).join(portable(&written, &"extends".into()).map_err(here)?);
        // So that a fault in a base is one message however specs reach it.
        let base = files.tidy(&base);
        used.push(base.clone());
        let text = read_spec(&base, files, |cause| {
            here(
                Diagnostic::error(format!("can't read the base `{written}`"))
                    .label(format!("{}: {cause}", shown(&base)))
                    .help("a path starts from the folder of the file that names it"),
            )
        })?;
        chain.push(base);
        check_chain(&chain, files).map_err(here)?;
        layers.push(sources.add_file(&chain[chain.len() - 1], &text)?);
    }

    let mut tree = layers.pop().unwrap_or_default();
    layers.iter().rev().for_each(|layer| tree.merge(layer));
    Ok(tree)
}

fn check_chain(chain: &[PathBuf], files: Files) -> Result<()> {
    let Some((last, earlier)) = chain.split_last() else { return Ok(()) };
    let real = files.real(last);
    if let Some(first) = earlier.iter().position(|path| files.real(path) == real) {
        let circle: Vec<_> = chain[first..].iter().map(|path| shown(path)).collect();
        return Err(Diagnostic::error("`extends` goes round in a circle")
            .label(circle.join(" → "))
            .help("remove one `extends`, so that the chain has an end"));
    }
    if earlier.len() > MAX_DEPTH {
        return Err(Diagnostic::error(format!("`extends` goes deeper than the limit of {MAX_DEPTH} bases"))
            .help("merge some of the bases into one"));
    }
    Ok(())
}
