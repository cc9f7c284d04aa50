//! Art that builds, but won't look the same in a level as it does in its editor.

use super::{Assets, Model};
use crate::{
    diagnostic::Diagnostic,
    spec::{FileRef, Spec},
};

impl Assets {
    /// About the files that `spec` names, which must have been loaded.
    pub fn warnings(&self, spec: &Spec) -> Vec<Diagnostic> {
        let models = spec.props.iter().flat_map(|rule| &rule.models);
        models.filter_map(|file| left_out(file, self.model(file))).collect()
    }
}

fn left_out(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let left_out: Vec<_> = model.left_out.iter().map(String::as_str).collect();
    (!left_out.is_empty()).then(|| {
        Diagnostic::warning(format!("part of the model `{}` is left out", file.written))
            .label(format!("the level won't have {}", left_out.join(" or ")))
            .help("to keep it whole, place a marker and swap it for the model in your game")
            .at(file.key.clone())
    })
}
