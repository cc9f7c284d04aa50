//! Whether a template's model lies over its plan, and how high its openings are.

use crate::{
    assets::{Assets, Baked},
    diagnostic::{Diagnostic, Result},
    geom::{Area, Cells, Rect, X, Z, round_to_cm, stepped},
    spec::{FileRef, Spec, Template, WallSpan},
};

/// Metres. What is lower in an opening is a sill or a step.
const SILL: f64 = 0.5;
/// Cells behind the face of a wall at which its opening is measured.
const DEPTHS: [f64; 4] = [0.02, 0.1, 0.25, 0.5];

/// Metres to the top of the model's opening, in the middle of each socket. Infinite where it is open to the sky.
pub(in crate::furnish) fn openings(template: &Template, spec: &Spec, assets: &Assets) -> Vec<f64> {
    let Some(baked) = template.model.as_ref().and_then(|file| assets.baked(assets.model(file))) else {
        return Vec::new();
    };
    let cell = spec.map.cell_size;
    let origin = Rect::<Cells> { min: [0, 0], max: template.cells.size }.scaled(cell).center();
    let height = |socket: &WallSpan| {
        let middle = stepped(socket.line.scaled(cell).center(), origin, -1.0);
        let tops = DEPTHS.iter().filter_map(|depth| baked.lowest_over(socket.outward.step(middle, depth * cell), SILL));
        (tops.fold(f64::INFINITY, f64::min) * 1000.0).round() / 1000.0
    };
    template.sockets.iter().map(height).collect()
}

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
            let [[left, right], [back, front]] = [X, Z].map(|axis| [area.min[axis], area.max[axis]].map(round_to_cm));
            format!("x = {left} to {right} and z = {back} to {front} m")
        });
        return refuse(
            &format!("doesn't lie over the plan of `{}`", template.name),
            format!("it spans {own}, and the plan's floor {floor}"),
            format!("put its origin in the middle of the floor, and keep its walls within {cell} m of that floor"),
        );
    }
    let lowest = openings(template, spec, assets).into_iter().fold(f64::INFINITY, f64::min);
    if let Some(agent) = spec.agent.as_ref().filter(|agent| agent.height > lowest) {
        return refuse(
            &format!("has an opening that is too low for an agent of {} m", agent.height),
            format!("in the middle of a socket it is {lowest} m high"),
            format!("make that opening higher, or use agent_height = {lowest} under [navmesh]"),
        );
    }
    let ([low, high], storey) = (model.extent.heights, spec.floor_of(1));
    let highest = spec.walls.as_ref().map_or(0.0, |walls| walls.highest_room).max(high);
    if spec.storey_count() > 1 && highest - low.min(0.0) >= storey {
        return refuse(
            "would reach into another storey",
            format!("it spans y = {} to {} m, and storeys are {storey} m apart", round_to_cm(low), round_to_cm(high)),
            format!("use height = {} under [storeys], or a lower model", round_to_cm(highest - low.min(0.0) + 0.1)),
        );
    }
    Ok(())
}
