//! Props on doors, beside the opening that they stand in: how one is stretched to fill it, and whether one fits.

use super::{
    Prop,
    block::Heights,
    shape::{Fitting, Shape, across_door},
};
use crate::{
    assets::Assets,
    diagnostic::Diagnostic,
    furnish::Socket,
    geom::{Area, X, Z, round_to_cm},
    miss::setting,
    spec::{PieceKind, PieceRef, PropPlace, PropRule, Rotation, Spec},
};

/// Metres that a prop may reach into the wall round its opening: a hinge or a sill.
const OVERLAP: f64 = 0.05;
/// Metres: a gap beside or under a gate that a body could get through.
const GAP: f64 = 0.3;
/// Metres: a gate that is lower can be jumped.
const JUMP: f64 = 1.5;

/// A doorway, in metres.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub width: f64,
    /// None without walls.
    pub height: Option<f64>,
}

impl Opening {
    pub fn of(spec: &Spec) -> Option<Self> {
        let width = f64::from(spec.corridors.as_ref()?.width) * spec.map.cell_size;
        Some(Self { width, height: spec.walls.as_ref().map(|walls| walls.door_height.unwrap_or(walls.height)) })
    }

    fn measures(self) -> String {
        let width = round_to_cm(self.width);
        self.height.map_or(format!("{width} m wide"), |height| format!("{width} × {} m", round_to_cm(height)))
    }
}

/// A prop that was stretched to a generated door, stretched again to the opening that a kit gave this one.
pub(super) fn refitted(mut prop: Prop, rule: &PropRule, socket: &Socket, spec: &Spec, floor: f64) -> Prop {
    let Some(Opening { width, height: Some(height) }) = Opening::of(spec).filter(|_| spec.has_kit()) else {
        return prop;
    };
    let (wider, higher, axis) = (socket.width / width, socket.height / height, socket.inward.axis.other());
    let middle = socket.span.scaled(spec.map.cell_size).center()[axis];
    let moved = |at: f64| middle + (at - middle) * wider;
    (prop.stretch[across_door(rule).in_space()], prop.stretch[1]) = (wider, higher);
    prop.position[axis.in_space()] = moved(prop.position[axis.in_space()]);
    prop.position[1] = floor + (prop.position[1] - floor) * higher;
    for area in [&mut prop.body, &mut prop.footprint] {
        *area = area.with_span(axis, moved(area.min[axis]), moved(area.max[axis]));
    }
    prop
}

/// A prop as it is seen through its door: x across from the opening's middle, and height from the floor in z's place.
fn elevation(shape: &Shape, degrees: f64) -> Area {
    let pose = shape.pose(degrees);
    let Heights { low, high } = shape.heights_over_floor();
    pose.body.moved(pose.shift).with_span(Z, low, high)
}

fn leaves_a_way(prop: Area, opening: Opening) -> bool {
    let beside = (prop.min[X] + opening.width / 2.0).max(opening.width / 2.0 - prop.max[X]);
    let can_be_jumped = opening.height.is_some_and(|height| prop.max[Z] < JUMP.min(height - GAP));
    beside > GAP || prop.min[Z] > GAP || can_be_jumped
}

/// What hangs over the door or stands beside it isn't in the opening at all.
fn is_too_large(prop: Area, opening: Opening) -> bool {
    let Some(height) = opening.height else { return false };
    let hole = Area { min: [-opening.width / 2.0, 0.0], max: [opening.width / 2.0, height] };
    let reach = hole.grown(OVERLAP);
    prop.overlaps(&hole) && (prop.min[X] < reach.min[X] || prop.max[X] > reach.max[X] || prop.max[Z] > reach.max[Z])
}

pub(super) fn warnings(spec: &Spec, assets: &Assets) -> Vec<Diagnostic> {
    // A kit's openings differ from room to room.
    let has_own_doors =
        |piece: &PieceRef| matches!(piece.kind, PieceKind::Wall | PieceKind::Block | PieceKind::Doorway);
    let Some(opening) = Opening::of(spec).filter(|_| !spec.pieces().any(has_own_doors)) else { return Vec::new() };
    let mut gates = Vec::new();
    for rule in spec.props.iter().filter(|rule| rule.place.is_on_door()) {
        let degrees = match rule.rotation {
            Rotation::Degrees(degrees) => degrees,
            Rotation::Random => 0.0,
        };
        let shapes = Shape::all(rule, spec, assets, Fitting::Exact);
        let views = shapes.iter().filter(|shape| !shape.is_point()).map(|shape| elevation(shape, degrees));
        gates.push((rule, views.collect::<Vec<_>>()));
    }
    // A padlock on a gate needn't fill the opening, as the gate does.
    // An arch fills it too, but only a solid gate stops a player.
    let is_shut_by = |own: &PropRule| {
        gates.iter().any(|(rule, views)| {
            let is_everywhere = rule.roles.is_none() && !rule.has_total() && rule.quantity.fewest() > 0;
            let is_beside = [rule.place, own.place].contains(&PropPlace::Door) || rule.place == own.place;
            let fills = !views.is_empty() && views.iter().all(|&view| !leaves_a_way(view, opening));
            is_everywhere
                && is_beside
                && rule.place != PropPlace::Secret
                && rule.only_key.is_none_or(|key| own.only_key == Some(key))
                && fills
                && (rule.solid || !own.solid)
        })
    };
    let warning = |(rule, views): &(&PropRule, Vec<Area>)| {
        // A secret door has its panel.
        let is_meant_to = rule.solid && rule.place != PropPlace::Secret || rule.place == PropPlace::Lock;
        let must_shut = is_meant_to && !is_shut_by(rule);
        let (view, fault) = views.iter().find_map(|&view| {
            let fault = if is_too_large(view, opening) {
                "doesn't fit its opening"
            } else if must_shut && leaves_a_way(view, opening) {
                "leaves a way past it"
            } else {
                return None;
            };
            Some((view, fault))
        })?;
        let shapes = Shape::all(rule, spec, assets, Fitting::Exact);
        Some(misfit(rule, view, opening, fault).help(cure(rule, &shapes[0], view)))
    };
    gates.iter().filter_map(warning).collect()
}

fn misfit(rule: &PropRule, view: Area, opening: Opening, fault: &str) -> Diagnostic {
    let [width, height] = [X, Z].map(|axis| round_to_cm(view.side(axis)));
    let off_middle = round_to_cm(view.center()[X].abs());
    let aside = if off_middle > 0.0 { format!(" and {off_middle} m off the middle") } else { String::new() };
    Diagnostic::warning(format!("the prop `{}` {fault}", rule.name))
        .label(format!("it is {width} × {height} m{aside}, and the doorway is {}", opening.measures()))
        .at(rule.key("model"))
        .at(rule.key("size"))
        .at(rule.key("place"))
}

fn cure(rule: &PropRule, shape: &Shape, view: Area) -> String {
    let turns = rule.rotation.quarter_turns();
    let body = shape.pose(f64::from(90 * turns.unwrap_or(0))).body;
    // Stretched as it stands, a door that is turned sideways would become a block.
    let is_sideways = 2.0 * body.side(X) < body.side(Z);
    let degrees = (90 * (turns.unwrap_or(0) + i32::from(is_sideways)) % 360).to_string();
    let turn = (is_sideways || turns.is_none()).then(|| setting(&rule.key("rotation"), &degrees));
    let stretch = (!rule.stretch).then(|| setting(&rule.key("stretch"), "true"));
    match Vec::from_iter(turn.into_iter().chain(stretch)).join(" and ") {
        settings if settings.is_empty() || view.side(Z) == 0.0 => "it lies flat: stand its model upright".into(),
        settings => format!("use {settings} to fit it to the doorway"),
    }
}
