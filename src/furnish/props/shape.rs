//! The space that a rule's prop takes, and what is wrong with it in any room.

use std::sync::Arc;

use super::{
    block::{Heights, PLAY},
    doors::Opening,
};
use crate::{
    assets::{Assets, Extent, Model},
    diagnostic::{Diagnostic, Result},
    geom::{Area, Axis, Heading, Point, X, Z, dot, round_to_cm, sin_cos, stepped, tidy, turned, under},
    spec::{PropPlace, PropRule, Quantity, Rotation, Spec, Walls},
};

/// Metres: the height of a marker, and the footprint of a solid one with no `size`.
const MARKER: f64 = 1.0;
/// Metres. A flat model's collider still needs a volume.
const THINNEST: f64 = 0.02;

/// How props are fitted into a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fitting {
    Exact,
    /// With the faults of the first release, for a stored spec that builds no other way. It measured models with their
    /// helper meshes and without their instances, skins and morphs, and it let no panels touch.
    AsReleased,
}

/// In metres, in the prop's frame.
#[derive(Debug)]
pub(crate) struct Shape {
    pub model: Option<Arc<Model>>,
    /// Of its model and the members of its set together, if it has any, before `scale`.
    set: Option<Extent>,
    /// Of the model, along its own axes.
    pub scale: [f64; 3],
    /// From its place to its origin, elevation included.
    pub offset: Point,
    /// Points round the model and its `size`. A bare marker has none.
    outline: Vec<[f64; 2]>,
    pub footprint: Area,
    /// From the prop's origin.
    pub heights: [f64; 2],
    /// Metres over the floor that a ceiling must leave it, its collider and its light.
    pub top: f64,
}

/// A shape turned in the world, with its origin at zero.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub degrees: f64,
    /// The shape's offset.
    pub shift: [f64; 2],
    pub body: Area,
    pub footprint: Area,
}

impl Shape {
    /// One for each of the rule's models, or one for a marker.
    pub(super) fn all(rule: &PropRule, spec: &Spec, assets: &Assets, fitting: Fitting) -> Vec<Self> {
        let shape = |model| {
            let shape = Self::new(rule, model, set_extent(rule, model, assets), fitting);
            let shape = match Opening::of(spec).filter(|_| rule.stretch) {
                Some(opening) => shape.stretched(rule, opening, fitting),
                None => shape,
            };
            let own = if rule.is_marker() && !rule.solid { 0.0 } else { shape.heights[1] };
            let top = shape.offset[1] + rule.light.iter().map(|light| light.offset[1]).fold(own, f64::max);
            // What is over every ceiling has been refused, cut short or warned of.
            Self { top: overhead(spec).map_or(top, |overhead| top.min(overhead.height)), ..shape }
        };
        if rule.models.is_empty() {
            return vec![shape(None)];
        }
        rule.models.iter().map(|file| shape(Some(assets.model(file)))).collect()
    }

    fn new(rule: &PropRule, model: Option<&Arc<Model>>, set: Option<Extent>, fitting: Fitting) -> Self {
        let extent = set.as_ref().or(model.map(|model| fitting.extent_of(model)));
        let points = extent.iter().flat_map(|extent| &extent.outline);
        let mut outline: Vec<_> = points.map(|point| point.map(|n| n * rule.scale)).collect();
        let mut footprint = Area::around(outline.iter().copied());
        if let Some(size) = rule.size.or((rule.solid && extent.is_none()).then_some([MARKER; 2])) {
            let mut center = footprint.center();
            // From the side that is on the wall, so that a larger size doesn't hold the model off it.
            if let Some(back) = back(rule).filter(|_| extent.is_some()) {
                center[back.axis] = footprint.edge(back) - back.sign() * size[back.axis] / 2.0;
            }
            footprint = Area::point(center).inset(size.map(|side| -side / 2.0));
            outline.extend(footprint.corners());
        }
        let heights = extent.map_or([0.0, MARKER], |extent| extent.heights.map(|y| y * rule.scale));
        Self {
            model: model.cloned(),
            set,
            scale: [rule.scale; 3],
            offset: rule.offset,
            outline,
            footprint,
            heights,
            top: 0.0,
        }
    }

    /// As wide and as high as the opening, and in the middle of it. Its depth stays.
    fn stretched(mut self, rule: &PropRule, opening: Opening, fitting: Fitting) -> Self {
        let across = across_door(rule);
        let seen = self.extent(fitting).map_or(self.footprint, |extent| {
            Area::around(extent.outline.iter().map(|point| point.map(|n| n * rule.scale)))
        });
        // A model that is flat that way can't be stretched; the warning for a prop that leaves a gap says so.
        let factor = |wanted: f64, own: f64| if own > 1e-6 { wanted / own } else { 1.0 };
        if seen.side(across) <= 1e-6 {
            return self;
        }
        let wider = factor(opening.width, seen.side(across));
        let middle = seen.center()[across] * wider;
        self.footprint = self.footprint.with_span(across, middle - opening.width / 2.0, middle + opening.width / 2.0);
        self.outline = self
            .footprint
            .union(&seen)
            .with_span(across, self.footprint.min[across], self.footprint.max[across])
            .corners()
            .into();
        (self.scale[across.in_space()], self.offset[across.in_space()]) = (rule.scale * wider, -middle);
        if let Some(height) = opening.height {
            let higher = factor(height, self.heights[1] - self.heights[0]);
            self.heights = self.heights.map(|y| y * higher);
            (self.scale[1], self.offset[1]) = (rule.scale * higher, -self.heights[0]);
        }
        if rule.is_marker() {
            // What the game puts in a marker's place keeps its own size.
            self.scale = [rule.scale; 3];
        }
        self
    }

    /// Of all that is drawn, before `scale`. A marker has none.
    pub fn extent(&self, fitting: Fitting) -> Option<&Extent> {
        self.set.as_ref().or(self.model.as_ref().map(|model| fitting.extent_of(model)))
    }

    /// It has neither a model nor a size.
    pub fn is_point(&self) -> bool {
        self.outline.is_empty()
    }

    /// Its lowest and its highest point.
    pub fn heights_over_floor(&self) -> Heights {
        let [low, high] = self.heights.map(|y| y + self.offset[1]);
        Heights { low, high }
    }

    /// Whether it would fit in just the same places.
    pub(super) fn takes_the_space_of(&self, other: &Self) -> bool {
        (&self.outline, self.footprint, self.heights, self.offset, self.top)
            == (&other.outline, other.footprint, other.heights, other.offset, other.top)
    }

    pub(super) fn pose(&self, degrees: f64) -> Pose {
        let turn = sin_cos(degrees);
        let around = |points: &[[f64; 2]]| Area::around(points.iter().map(|&point| turned(point, turn)));
        let (body, footprint) = (around(&self.outline), around(&self.footprint.corners()));
        Pose { degrees: degrees.rem_euclid(360.0), shift: turned(under(self.offset), turn), body, footprint }
    }

    /// The heights of the box that collides, from the prop's origin. It stays between the floor and what is overhead.
    pub fn collider_heights(&self, spec: &Spec) -> [f64; 2] {
        let floor = -self.offset[1];
        let ceiling = overhead(spec).map_or(f64::INFINITY, |overhead| floor + overhead.height);
        // A flat one grows downwards, as its own room may be lower than the highest and have no space over it.
        let high = self.heights[1].min(ceiling).max(floor + THINNEST);
        [self.heights[0].min(high - THINNEST).max(floor), high]
    }

    /// In its own frame.
    pub fn collider_area(&self) -> Area {
        self.footprint.union(&Area::point(self.footprint.center()).grown(THINNEST / 2.0))
    }

    /// As in "1.2 × 0.8 m".
    pub(super) fn measures(&self) -> String {
        let area = Area::around(self.outline.iter().copied());
        format!("{} × {} m", round_to_cm(area.side(X)), round_to_cm(area.side(Z)))
    }
}

impl Fitting {
    pub fn extent_of(self, model: &Model) -> &Extent {
        model.former_extent.as_ref().filter(|_| self == Self::AsReleased).unwrap_or(&model.extent)
    }
}

/// None unless the rule has a `with`.
fn set_extent(rule: &PropRule, model: Option<&Arc<Model>>, assets: &Assets) -> Option<Extent> {
    let members = rule.with.iter().map(|member| {
        let offset = member.offset.map(|metres| metres / rule.scale);
        assets.model(&member.model).extent.placed(member.scale, member.degrees, offset)
    });
    let members = members.reduce(Extent::joined)?;
    Some(model.into_iter().fold(members, |set, model| set.joined(model.extent.clone())))
}

/// Whether a rule's props are as wide as their spacing, so that they touch end to end.
pub(super) fn is_panelling(rule: &PropRule, shapes: &[Shape]) -> bool {
    let (Quantity::Spacing(spacing), Rotation::Degrees(degrees)) = (rule.quantity, rule.rotation) else { return false };
    shapes.iter().all(|shape| !shape.is_point() && (shape.pose(degrees).body.side(X) - spacing).abs() <= PLAY)
}

/// The axis of a prop's own frame that runs from one side of its door to the other.
pub(super) fn across_door(rule: &PropRule) -> Axis {
    if rule.rotation.quarter_turns().is_some_and(|turns| turns % 2 == 1) { Z } else { X }
}

/// The side of a prop, in its own frame, that is most nearly towards its wall.
fn back(rule: &PropRule) -> Option<Heading> {
    let (PropPlace::Wall | PropPlace::Corner, Rotation::Degrees(degrees)) = (rule.place, rule.rotation) else {
        return None;
    };
    let towards = turned([0.0, -1.0], sin_cos(-degrees));
    let axis = if towards[X].abs() > towards[Z].abs() + 1e-9 { X } else { Z };
    Some(Heading { axis, forward: towards[axis] > 0.0 })
}

/// What is overhead in the highest room.
pub(super) struct Overhead {
    pub height: f64,
    /// As in "ceiling".
    pub name: &'static str,
    key: &'static str,
}

pub(super) fn overhead(spec: &Spec) -> Option<Overhead> {
    let ceiling = spec.walls.as_ref().filter(|_| spec.has_ceilings);
    let marks = spec.templates.iter().flat_map(|template| &template.marks);
    let storey = (spec.storey_count() > 1).then(|| match marks.filter_map(|mark| mark.pit).reduce(f64::max) {
        Some(pit) => {
            Overhead { height: tidy(spec.floor_of(1) - pit), name: "deepest pit above", key: "storeys.height" }
        }
        None => Overhead { height: spec.floor_of(1), name: "floor above", key: "storeys.height" },
    });
    let key = |walls: &Walls| if walls.highest_room > walls.height { "rooms.height" } else { "walls.height" };
    ceiling.map(|walls| Overhead { height: walls.highest_room, name: "ceiling", key: key(walls) }).or(storey)
}

/// Refuses a prop that would be in the ceiling, in its wall, or in the next of its grid.
pub(super) fn check(rule: &PropRule, shapes: &[Shape], spec: &Spec, assets: &Assets) -> Result<()> {
    let name = &rule.name;
    let top = |shape: &Shape| shape.offset[1] + if rule.is_marker() { 0.0 } else { shape.heights[1] };
    let tallest = shapes.iter().max_by(|a, b| top(a).total_cmp(&top(b)));
    // A model made as high as the walls is a hair over in 32 bits.
    if let Some((shape, Overhead { height: limit, name: what, key })) = tallest.zip(overhead(spec))
        && top(shape) > limit + 1e-4
    {
        let rounded_down = |n: f64| (n * 100.0).floor() / 100.0;
        let headroom = limit - rule.offset[1];
        let scale = rounded_down(match rule.with.is_empty() {
            true => rule.scale * headroom / shape.heights[1],
            false => scale_of_set_under(headroom, rule, assets),
        });
        let is_raised = rule.offset[1] >= top(shape) - limit;
        let remedy = if is_raised {
            format!("lower it by {} m, or ", -rounded_down(limit - top(shape)))
        } else if scale > 0.0 {
            format!("use scale = {scale}, or ")
        } else if rule.with.iter().any(|member| member.offset[1] >= headroom) {
            "lower the highest of its `with`, or ".into()
        } else {
            "use a much smaller `scale`, or ".into()
        };
        let keys: &[_] =
            if is_raised { &["elevation", "offset", "model"] } else { &["scale", "with", "model", "elevation"] };
        let error = Diagnostic::error(format!("the prop `{name}` would pierce the {what}"))
            .label(format!("its top is at {} m, and the {what} at {limit} m", round_to_cm(top(shape))))
            .help(format!("{remedy}raise `{key}` to {}", -rounded_down(-top(shape))));
        return Err(keys.iter().fold(error, |error, key| error.at(rule.key(key))));
    }
    if let (PropPlace::Wall | PropPlace::Corner, Rotation::Degrees(degrees)) = (rule.place, rule.rotation)
        && turned(under(rule.offset), sin_cos(degrees))[Z] < -1e-9
    {
        return Err(Diagnostic::error(format!("the offset of `{name}` moves it into the wall"))
            .label("without one, the back of its model already touches the wall")
            .help("move it only along the wall, up, or out into the room")
            .at(rule.key("offset")));
    }
    if let Quantity::Grid(spacing) = rule.quantity {
        check_grid(rule, shapes, spacing)?;
    }
    Ok(())
}

/// The largest `scale` that keeps a set within `headroom` of its origin. It doesn't bring the members' origins down.
fn scale_of_set_under(headroom: f64, rule: &PropRule, assets: &Assets) -> f64 {
    let top = |file| assets.model(file).extent.heights[1];
    let own = rule.models.iter().map(|file| (headroom, top(file)));
    let members = rule.with.iter().map(|member| (headroom - member.offset[1], top(&member.model) * member.scale));
    let largest = |(room, top): (f64, f64)| if room <= 0.0 { 0.0 } else { room / top.max(0.0) };
    own.chain(members).map(largest).fold(rule.scale, f64::min)
}

fn check_grid(rule: &PropRule, shapes: &[Shape], spacing: [f64; 2]) -> Result<()> {
    let reach = |shape: &Shape| {
        let points = shape.outline.iter().copied().chain(shape.footprint.corners().into_iter().filter(|_| rule.solid));
        let points = points.map(|point| stepped(point, under(shape.offset), 1.0));
        match rule.rotation {
            Rotation::Degrees(degrees) => Area::around(points.map(|point| turned(point, sin_cos(degrees)))),
            Rotation::Random => Area::point([0.0; 2]).grown(points.map(|at| dot(at, at).sqrt()).fold(0.0, f64::max)),
        }
    };
    let all = shapes.iter().filter(|shape| !shape.is_point()).map(reach).reduce(|a, b| a.union(&b));
    let Some(all) = all.filter(|all| [X, Z].iter().any(|&axis| all.side(axis) > spacing[axis] + PLAY)) else {
        return Ok(());
    };
    let [width, depth] = [X, Z].map(|axis| ((all.side(axis) - PLAY / 2.0) * 100.0).ceil().max(0.0) / 100.0);
    let turning = if rule.rotation == Rotation::Random { " as it turns" } else { "" };
    Err(Diagnostic::error(format!("the props of the grid `{}` would stand in each other", rule.name))
        .label(format!("each takes {width} × {depth} m{turning}"))
        .help(format!("use spacing = [{}, {}], or more", width.max(spacing[X]), depth.max(spacing[Z])))
        .at(rule.key("spacing")))
}
