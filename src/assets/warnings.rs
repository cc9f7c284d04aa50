//! Art that builds, but won't look the same in a level as it does in its editor.

use super::{Assets, Baked, Model, model::SPECULAR_GLOSSINESS};
use crate::{
    diagnostic::Diagnostic,
    spec::{FileRef, PropRule, Spec},
};

impl Assets {
    /// About the files that `spec` names, which must have been loaded.
    pub fn warnings(&self, spec: &Spec) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for rule in &spec.props {
            for (file, model) in rule.files().map(|file| (file, self.model(file))) {
                let all = [
                    left_out(rule, file, model),
                    unanimated(rule, file, model),
                    unposed(file, model),
                    uneven_look(file, model),
                    unseen(file, model),
                    lost_collider(rule, file, model),
                ];
                warnings.extend(all.into_iter().flatten().map(|warning| warning.at(file.key.clone())));
            }
        }
        for (file, model) in spec.pieces().map(|piece| (&piece.file, self.model(&piece.file))) {
            let all = [left_out_of_piece(file, model), unposed(file, model), uneven_look(file, model)];
            warnings.extend(all.into_iter().flatten().map(|warning| warning.at(file.key.clone())));
        }
        for (file, model) in spec.room_models().map(|file| (file, self.model(file))) {
            let all = [left_out_of_room(file, model), unposed(file, model), uneven_look(file, model)];
            warnings.extend(all.into_iter().flatten().map(|warning| warning.at(file.key.clone())));
        }
        warnings
    }
}

fn left_out_of_piece(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    Some(lost_in_baking("piece", file, model)?.help("a kit's pieces are fixed triangles: place what moves as a prop"))
}

fn left_out_of_room(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let help = "a room's model is fixed triangles: put lights and what moves in its legend, as props";
    Some(lost_in_baking("model", file, model)?.help(help))
}

fn lost_in_baking(kind: &str, file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let motion = (!model.clips.all.is_empty() || model.clips.is_partial).then_some("its animations");
    let others = (!Baked::can_hold(model)).then_some("its lines, points or further vertex attributes");
    let left_out: Vec<_> =
        motion.into_iter().chain(others).chain(model.shortcomings.left_out.iter().map(String::as_str)).collect();
    (!left_out.is_empty()).then(|| {
        Diagnostic::warning(format!("part of the {kind} `{}` is left out", file.written))
            .label(format!("the level won't have {}", left_out.join(" or ")))
    })
}

fn left_out(rule: &PropRule, file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let motion = match model.clips.all.is_empty() {
        true => "its animations",
        false => "what its animations do to joints, morph weights or materials",
    };
    let motion = (rule.animations && model.clips.is_partial).then_some(motion);
    let left_out: Vec<_> = motion.into_iter().chain(model.shortcomings.left_out.iter().map(String::as_str)).collect();
    (!left_out.is_empty()).then(|| {
        Diagnostic::warning(format!("part of the model `{}` is left out", file.written))
            .label(format!("the level won't have {}", left_out.join(" or ")))
            .help("to keep it whole, place a marker and swap it for the model in your game")
    })
}

fn unanimated(rule: &PropRule, file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let fault = model.shortcomings.unanimated.as_ref().filter(|_| rule.animations)?;
    let warning = Diagnostic::warning(format!("the model `{}` is placed without its animations", file.written));
    Some(warning.label(&fault.cause).help(format!(
        "{},\nor use animations = false under [{}]",
        fault.help,
        rule.table()
    )))
}

fn unposed(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let fault = model.shortcomings.unposed.as_ref()?;
    let message = format!("the model `{}` is drawn without its pose or its instances", file.written);
    Some(Diagnostic::warning(message).label(&fault.cause).help(&fault.help))
}

fn uneven_look(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let names = &model.shortcomings.unevenly_read;
    let help = if names.iter().any(|name| name == SPECULAR_GLOSSINESS) {
        "convert it with `npx @gltf-transform/cli metalrough OLD.glb NEW.glb`"
    } else {
        "export it without, or if it looks right in your engine, take that off its `extensionsRequired`"
    };
    (!names.is_empty()).then(|| {
        Diagnostic::warning(format!("the model `{}` won't look the same in every importer", file.written))
            .label(format!("its materials need {}, which some importers ignore", names.join(" and ")))
            .help(help)
    })
}

fn unseen(file: &FileRef, model: &Model) -> Option<Diagnostic> {
    model.geometry.meshes.is_empty().then(|| {
        Diagnostic::warning(format!("nothing of the model `{}` is drawn", file.written))
            .label("each of its meshes is hidden, or has a helper's name such as `hull-colonly`")
            .help("rename or show one, or for a prop that is only a footprint, use `size` in place of `model`")
    })
}

fn lost_collider(rule: &PropRule, file: &FileRef, model: &Model) -> Option<Diagnostic> {
    let part = model.shortcomings.collider.as_ref().filter(|_| !rule.solid)?;
    let warning = Diagnostic::warning(format!("the model `{}` of `{}` won't collide", file.written, rule.name))
        .label(format!(
            "its part `{}` is named as a collider, and a level doesn't keep such hints",
            part.escape_debug()
        ))
        .help("add `solid = true`, or rename that part");
    Some(warning)
}
