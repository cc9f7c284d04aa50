//! The props of a template's legend. They stand where they are drawn, and all others make way for them.
//!
//! A prop is first stood on the plan as it is drawn. Its box is then turned and mirrored with the plan, and the model is
//! put back into the box. So what fits one way round fits every way.

use super::{Shape, refusals::leave_out, shape::Pose};
use crate::{
    diagnostic::{Diagnostic, Result},
    furnish::handmade::{Handmade, Ways},
    geom::{Area, Cells, Heading, Rect, X, Z, dot, round_to_cm, stepped},
    ids::{RuleId, TiSlice},
    miss::Miss,
    spec::{Mark, PropPlace, PropRule, Rotation, Spec, Template, WallSpan},
};

/// How a prop stands: in metres, from the plan's low corner or in the world.
pub(super) struct Stand {
    pub origin: [f64; 2],
    pub pose: Pose,
    pub facing: Heading,
    /// The line that its back is against, if it is.
    pub wall: Option<f64>,
}

/// What one would be in, if it can't be placed.
#[derive(Clone, Copy)]
pub(super) enum Misfit {
    Wall,
    Ceiling,
    Kit,
    Prop,
}

impl Stand {
    /// `turn` is its rule's rotation, as drawn.
    pub fn new(template: &Template, cell: [i32; 2], rule: &PropRule, shape: &Shape, turn: f64, cell_size: f64) -> Self {
        let is_hung = matches!(rule.place, PropPlace::Wall | PropPlace::Corner);
        let has_wall = |side: Heading| {
            let next = Rect::cell(side.step(cell, 1));
            template.cells.at(next.min).is_none()
                && template.sockets.iter().all(|socket| !socket.cells(-1).overlaps(&next))
        };
        let off_a_wall = || Heading::ALL.into_iter().find(|way| is_hung && has_wall(way.back()));
        let facing = template.mark_at(cell).and_then(|mark| mark.facing).or_else(off_a_wall).unwrap_or(Heading::ALL[0]);
        let (area, pose) = (Rect::cell(cell).scaled(cell_size), shape.pose(facing.degrees() + turn));
        let behind = (is_hung && has_wall(facing.back())).then_some(facing.back());
        let beside = [facing.left(), facing.right()].into_iter().find(|&side| has_wall(side));
        let mut origin = area.center();
        for side in behind.into_iter().chain(beside.filter(|_| behind.is_some() && rule.place == PropPlace::Corner)) {
            origin[side.axis] = area.edge(side) - pose.body.edge(side);
        }
        Self { origin: stepped(origin, pose.shift, 1.0), pose, facing, wall: behind.map(|side| area.edge(side)) }
    }

    /// From the plan to the world.
    pub fn laid(&self, room: &Handmade, template: &Template, shape: &Shape, cell_size: f64) -> Self {
        let (orientation, middle) = (room.stamp.orientation, room.rect.scaled(cell_size).center());
        let plan_middle = template.cells.size.map(|cells| f64::from(cells) * cell_size / 2.0);
        let in_world = |point: [f64; 2]| stepped(middle, orientation.vector(stepped(point, plan_middle, -1.0)), 1.0);
        let facing = orientation.heading(self.facing);
        let pose = shape.pose(self.pose.degrees - self.facing.degrees() + facing.degrees());
        let origin = stepped(in_world(stepped(self.origin, self.pose.body.center(), 1.0)), pose.body.center(), -1.0);
        // The wall is on a whole cell, and must be the very same number as the room's.
        let on_cells = |metres: f64| (metres / cell_size).round() * cell_size;
        Self { origin, pose, facing, wall: self.wall.map(|line| on_cells(in_world([line; 2])[facing.axis])) }
    }
}

/// Refuses a plan whose solid props can close the way between its doors.
pub(super) fn check_ways(spec: &Spec, shapes: &TiSlice<RuleId, Vec<Shape>>) -> Result<()> {
    for template in spec.templates.iter().filter(|template| !template.doorways.is_empty()) {
        let is_solid = |mark: &Mark| mark.chance > 0.0 && mark.props.iter().any(|&rule| spec.props[rule].is_obstacle());
        if template.marks.iter().any(is_solid) {
            let cells = template
                .cells
                .iter()
                .map(|(cell, _)| cell)
                .filter(|&cell| template.mark_at(cell).is_some_and(is_solid));
            let solids: Vec<_> = cells.map(|cell| (cell, most_taken(template, cell, spec, shapes))).collect();
            check_way(template, &solids, spec)?;
        }
    }
    Ok(())
}

/// The floor that a cell's solid prop takes, whichever is drawn and however it is turned.
fn most_taken(template: &Template, cell: [i32; 2], spec: &Spec, shapes: &TiSlice<RuleId, Vec<Shape>>) -> Area {
    let rules =
        template.mark_at(cell).into_iter().flat_map(|mark| &mark.props).filter(|&&id| spec.props[id].is_obstacle());
    let taken = |rule: &PropRule, shape: &Shape| {
        let turn = if let Rotation::Degrees(degrees) = rule.rotation { degrees } else { 0.0 };
        let Stand { origin, pose, wall, .. } = Stand::new(template, cell, rule, shape, turn, spec.map.cell_size);
        let area = pose.body.union(&pose.footprint);
        if rule.rotation != Rotation::Random {
            return area.moved(origin);
        }
        let radius = area.moved(pose.shift).corners().map(|at| dot(at, at).sqrt()).into_iter().fold(0.0, f64::max);
        Area::point(Rect::cell(cell).scaled(spec.map.cell_size).center())
            .grown(radius * if wall.is_some() { 2.0 } else { 1.0 })
    };
    let areas = rules.flat_map(|&id| shapes[id].iter().map(move |shape| (&spec.props[id], shape)));
    areas.map(|(rule, shape)| taken(rule, shape)).reduce(|a, b| a.union(&b)).expect("the cell has a solid prop")
}

fn check_way(template: &Template, solids: &[([i32; 2], Area)], spec: &Spec) -> Result<()> {
    let (rect, width) = (Rect::<Cells> { min: [0, 0], max: template.cells.size }, spec.corridor_width());
    let barred =
        template.cells.map(|mark| mark.is_none_or(|index| !template.marks[usize::from(index)].is_sure_floor()));
    let barred: Vec<_> = barred.map(|is| is.then_some(())).rectangles().into_iter().map(|(cells, ())| cells).collect();
    let doors = template.doorways.iter().flat_map(|doorway| {
        let (line, along) = (doorway.line, doorway.outward.axis.other());
        (line.min[along]..=line.max[along] - width)
            .map(move |at| WallSpan { line: line.with_span(along, at, at + width), ..*doorway })
    });
    let ways = |count: usize| Ways::new(spec, rect, &barred, solids[..count].iter().map(|&(_, area)| area));
    let is_open = |count: usize| {
        let ways = ways(count);
        (0..ways.pieces.len()).any(|piece| doors.clone().all(|door| ways.leads_to(&door, piece)))
    };
    if is_open(solids.len()) {
        return Ok(());
    }
    // The first prop that closes it, with those before it in reading order.
    let (cell, area) = solids[Vec::from_iter(1..solids.len()).partition_point(|&count| is_open(count))];
    let [width, depth] = [X, Z].map(|axis| round_to_cm(area.side(axis)));
    let sockets =
        if template.sockets.is_empty() { ",\nor draw + where doors may be, as with none they go anywhere" } else { "" };
    let way = round_to_cm(ways(0).width);
    let error = Diagnostic::error(format!("no way {way} m wide joins the doors of the template `{}`", template.name))
        .label(format!("this solid prop closes it, as it can take {width} × {depth} m"))
        .help(format!("move it, use . here, or use solid = false in its rule{sockets}"));
    Err(template.text.point(Rect::cell(cell), error))
}

pub(super) fn refusal(template: &Template, cell: [i32; 2], rule: &PropRule, shape: &Shape, misfit: Misfit) -> Miss {
    let (label, help) = match misfit {
        Misfit::Wall => (
            format!("it takes {}, and reaches into a wall or a door", shape.measures()),
            "move it, or give its rule an `offset`",
        ),
        Misfit::Ceiling => (
            format!("it reaches up {} m, into the ceiling", round_to_cm(shape.top)),
            "give the role a style with a greater `rooms.height`",
        ),
        Misfit::Kit => {
            ("one of the kit's pieces stands there".into(), "move it a cell further from the corner or the wall")
        }
        Misfit::Prop => {
            (format!("it takes {}, and reaches into another prop", shape.measures()), "draw them further apart")
        }
    };
    let error = Diagnostic::error(format!("the prop `{}` doesn't fit in the template `{}`", rule.name, template.name));

    Miss {
        rule: rule.table(),
        error: template.text.point(Rect::cell(cell), error.label(label).help(help)),
        limit: None,
        remedies: vec![leave_out(rule)],
    }
}
