//! Where a plan's doors may be, and whether a player can get from each to all the others.
//!
//! The way is a square of whole cells that is pushed over the floor, with every wall and pit that chance may bring.

use crate::{
    diagnostic::{Diagnostic, Result, counted},
    geom::{Cells, Grid, Heading, Rect, X, Z, tidy},
    spec::{Mark, Spec, Template, WallSpan},
};

fn bounds(template: &Template) -> Rect<Cells> {
    Rect { min: [0, 0], max: template.cells.size }
}

/// Every cell's edge on the plan's rect, side after side.
fn edges(template: &Template) -> impl Iterator<Item = WallSpan> {
    let rect = bounds(template);
    Heading::ALL.into_iter().flat_map(move |outward| {
        let (side, along) = (rect.side_facing(outward), outward.axis.other());
        (0..rect.side(along)).map(move |at| WallSpan { line: side.with_span(along, at, at + 1), outward })
    })
}

/// Makes one of those that follow each other.
fn joined(edges: impl Iterator<Item = WallSpan>) -> Vec<WallSpan> {
    let mut runs: Vec<WallSpan> = Vec::new();
    for edge in edges {
        match runs.last_mut().filter(|last| last.outward == edge.outward && last.line.touches(&edge.line)) {
            Some(last) => last.line = last.line.union(&edge.line),
            None => runs.push(edge),
        }
    }
    runs
}

/// The runs of `pluses`, which are in reading order.
pub(super) fn sockets(template: &Template, pluses: &[[i32; 2]]) -> Result<Vec<WallSpan>> {
    let (rect, name) = (bounds(template), &template.name);
    for cell in pluses.iter().map(|&at| Rect::<Cells>::cell(at)) {
        let inside =
            Heading::ALL.into_iter().map(|way| cell.moved(way.step([0; 2], 1))).find(|next| rect.overlaps(next));
        let error = match inside.filter(|_| !rect.overlaps(&cell)) {
            None => Diagnostic::error(format!("a + of the template `{name}` isn't beside its rect"))
                .label("doors are on the edge of the least rectangle that holds all the floor")
                .help("lead the floor out to that edge with . and draw the + beyond it, or use # here"),
            Some(inside) if !template.mark_at(inside.min).is_some_and(Mark::is_sure_floor) => {
                Diagnostic::error(format!("a + of the template `{name}` has no floor before it"))
                    .label("the cell inside is a wall or a pit, or may be one")
                    .help("use . for that cell, or # here")
            }
            Some(_) => continue,
        };
        return Err(template.text.point(cell, error));
    }
    let is_drawn = |[x, z]: [i32; 2]| pluses.binary_search_by_key(&[z, x], |&[x, z]| [z, x]).is_ok();
    Ok(joined(edges(template).filter(|edge| is_drawn(edge.cells(-1).min))))
}

/// For each cell, the piece that the square is in when its low corner is there.
struct Ways {
    side: i32,
    pieces: Grid<Option<u32>>,
}

impl Ways {
    fn new(template: &Template, side: i32) -> Self {
        // The side of the largest square of floor that begins at each cell.
        let mut largest = template.cells.map(|_| 0);
        for z in (0..largest.size[Z]).rev() {
            for x in (0..largest.size[X]).rev() {
                if template.mark_at([x, z]).is_some_and(Mark::is_sure_floor) {
                    let beyond = [[x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|at| largest.get(at).unwrap_or(0));
                    largest.set([x, z], 1 + beyond.into_iter().min().unwrap_or(0));
                }
            }
        }
        Self { side, pieces: largest.map(|largest| (largest >= side).then_some(())).components().0 }
    }

    /// The piece that a door leads to, if the square fits before all of it.
    fn from(&self, door: &WallSpan) -> Option<u32> {
        let porch = door.cells(self.side);
        let corners = Rect::<Cells> { min: porch.min, max: porch.max.map(|end| end - self.side + 1) };
        corners.places().map(|at| self.pieces.at(at)).reduce(Option::and)?
    }
}

/// What is a cell or more from the rect's corners.
fn off_corners(template: &Template, span: &WallSpan) -> WallSpan {
    let middle = bounds(template).inset(span.outward.turned().step([0; 2], 1));
    WallSpan { line: span.line.intersection(&middle), ..*span }
}

pub(super) fn doorways(template: &Template, spec: &Spec) -> Result<Vec<WallSpan>> {
    if spec.corridors.is_none() {
        let is_walkable = template.cells.iter().any(|(at, _)| template.mark_at(at).is_some_and(Mark::is_sure_floor));
        return if is_walkable { Ok(Vec::new()) } else { Err(super::no_floor(&template.key("plan"))) };
    }
    let (ways, width) = (Ways::new(template, spec.way_in_cells()), spec.corridor_width());
    if template.sockets.is_empty() {
        return anywhere(template, &ways, width);
    }
    let (name, way) = (&template.name, tidy(f64::from(ways.side) * spec.map.cell_size).min(1.0));
    let doorways: Vec<_> = template.sockets.iter().map(|socket| off_corners(template, socket)).collect();
    let refuse = |socket: &WallSpan, error: Diagnostic| Err(template.text.point(socket.cells(-1), error));
    for (socket, doorway) in template.sockets.iter().zip(&doorways) {
        if socket.length() < width {
            let error = Diagnostic::error(format!("a socket of the template `{name}` is narrower than a corridor"))
                .label(format!("it is {} wide, and corridors are {width}", counted(socket.length(), "cell")))
                .help(format!("draw {width} + in a row, or use width = {} under [corridors]", socket.length()));
            return refuse(socket, error);
        }
        if doorway.length() < width {
            let error = Diagnostic::error(format!("a socket of the template `{name}` is too near a corner"))
                .label(format!(
                    "a door takes {}, and stays a cell from the corners of the rect",
                    counted(width, "cell")
                ))
                .help("move it along the wall, or widen the room");
            return refuse(socket, error);
        }
    }
    let pieces: Vec<_> = doorways.iter().map(|doorway| ways.from(doorway)).collect();
    let sharing = |index: &usize| pieces[*index].map(|piece| pieces.iter().filter(|&&own| own == Some(piece)).count());
    match (0..pieces.len()).rev().min_by_key(sharing).filter(|index| sharing(index) != Some(pieces.len())) {
        None => Ok(doorways),
        Some(index) => {
            let has_chances = template.marks.iter().any(|mark| mark.chance < 1.0 && !mark.is_sure_floor());
            let when = if has_chances { ", if every wall and pit with a `chance` is there" } else { "" };
            let error = Diagnostic::error(format!("no way {way} m wide joins the doors of the template `{name}`"))
                .label(format!("this one is cut off{when}"))
                .help(format!("clear a way of plain floor to it, {} wide, or use # here", counted(ways.side, "cell")));
            refuse(&template.sockets[index], error)
        }
    }
}

/// With no `+`: wherever a door fits with no prop before it, on the part of the floor that has the most such places.
fn anywhere(template: &Template, ways: &Ways, width: i32) -> Result<Vec<WallSpan>> {
    let is_bare = |at: [i32; 2]| template.mark_at(at).is_some_and(|mark| mark.is_sure_floor() && mark.props.is_empty());
    let is_free =
        |edge: &WallSpan| off_corners(template, edge).length() == 1 && edge.cells(ways.side).places().all(is_bare);
    let runs = joined(edges(template).filter(is_free)).into_iter().filter(|run| run.length() >= width);
    let runs: Vec<_> = runs.map(|run| (ways.from(&run), run)).collect();
    let places = |piece| runs.iter().filter(|(own, _)| *own == piece).map(|(_, run)| run.length()).sum::<i32>();
    let Some(best) = runs.iter().map(|&(piece, _)| piece).max_by_key(|&piece| places(piece)) else {
        let error = Diagnostic::error(format!("no door fits in the template `{}`", template.name))
            .label("a door is on the edge of the floor's rect, and a cell from its corners")
            .help(format!("give one side {} of plain floor in a row, between two other cells", counted(width, "cell")));
        return Err(template.text.point(bounds(template), error));
    };
    Ok(runs.into_iter().filter(|&(piece, _)| piece == best).map(|(_, run)| run).collect())
}
