//! Whether a template's model lies over its plan.

use crate::{
    assets::{Assets, Baked},
    diagnostic::{Diagnostic, Result},
    geom::{Area, Cells, Rect, X, Z},
    spec::{FileRef, Spec, Template},
};

pub(in crate::furnish) fn check_models(spec: &Spec, assets: &Assets) -> Result<()> {
    spec.templates
        .iter()
        .try_for_each(|template| template.model.iter().try_for_each(|file| check(template, file, spec, assets)))
}

fn check(template: &Template, file: &FileRef, spec: &Spec, assets: &Assets) -> Result<()> {
    let (model, cell) = (assets.model(file), spec.map.cell_size);
    let refuse = |what: &str, label: String, help: String| {
        let error = Diagnostic::error(format!("the model `{}` {what}", file.written));
        Err(error.label(label).help(help).at(file.key.clone()))
    };
    let rounded = |metres: f64| (metres * 100.0).round() / 100.0 + 0.0;
    if !Baked::can_hold(model) {
        let label = "it has points, lines, or attributes other than normals, tangents, colours and two sets of UVs";
        return refuse("can't be joined into a room", label.into(), "export it without those".into());
    }
    let floor = Rect::<Cells> { min: [0, 0], max: template.cells.size }.scaled(cell);
    let (floor, own) =
        (floor.moved(floor.center().map(|metres| -metres)), Area::around(model.extent.outline.iter().copied()));
    let holds = |outer: Area, inner: Area| outer.contains(inner.min) && outer.contains(inner.max);
    if !holds(floor.grown(1.001 * cell), own) || !holds(own, floor.grown(-0.5 * cell)) {
        let [own, floor] = [own, floor].map(|area| {
            let [[left, right], [back, front]] = [X, Z].map(|axis| [area.min[axis], area.max[axis]].map(rounded));
            format!("x = {left} to {right} and z = {back} to {front} m")
        });
        return refuse(
            &format!("doesn't lie over the plan of `{}`", template.name),
            format!("it spans {own}, and the plan's floor {floor}"),
            format!("put its origin in the middle of the floor, and keep its walls within {cell} m of that floor"),
        );
    }
    let ([low, high], storey) = (model.extent.heights, spec.floor_of(1));
    let highest = spec.walls.as_ref().map_or(0.0, |walls| walls.highest_room).max(high);
    if spec.storey_count() > 1 && highest - low.min(0.0) >= storey {
        return refuse(
            "would reach into another storey",
            format!("it spans y = {} to {} m, and storeys are {storey} m apart", rounded(low), rounded(high)),
            format!("use height = {} under [storeys], or a lower model", rounded(highest - low.min(0.0) + 0.1)),
        );
    }
    Ok(())
}
