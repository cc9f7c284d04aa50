//! A room that has a template: its plan as it lies in the level, once its chances have fallen.

mod model;
mod ways;

pub(super) use model::{check_models, openings};
pub(super) use ways::Ways;

use super::{Space, SpaceShape, center::center};
use crate::{
    geom::{Cells, Grid, Heading, Pinch, Polygon, Rect, Subcells, X, Z},
    ids::{MaterialId, RoomId, RuleId},
    layout::{Layout, Stamp},
    rng::Rng,
    spec::{Mark, Spec},
};

#[derive(Debug)]
pub(crate) struct Handmade {
    pub stamp: Stamp,
    pub rect: Rect<Cells>,
    /// From the rect's low corner. A wall has none.
    pub ground: Grid<Option<Ground>>,
    /// The cells of the map, within its rect, that a player can't walk to: walls, pits, and the floor beyond those.
    pub barred: Vec<Rect<Cells>>,
    pub props: Vec<Planned>,
    pub is_modelled: bool,
    pub is_furnished: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ground {
    /// Metres under the room's floor.
    pub depth: f64,
    /// None for that of the room's floor.
    pub material: Option<MaterialId>,
}

/// A prop of the legend.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Planned {
    /// As the plan is drawn.
    pub cell: [i32; 2],
    pub rule: RuleId,
}

impl Ground {
    pub const PLAIN: Self = Self { depth: 0.0, material: None };
}

impl Handmade {
    /// In cells of the map.
    pub fn rectangles(&self) -> impl Iterator<Item = (Rect<Cells>, Ground)> {
        self.ground.rectangles().into_iter().map(|(rect, ground)| (rect.moved(self.rect.min), ground))
    }

    pub fn has_pits(&self) -> bool {
        self.ground.iter().any(|(_, ground)| ground.is_some_and(|ground| ground.depth > 0.0))
    }

    pub fn pits(&self) -> impl Iterator<Item = (Rect<Cells>, Ground)> {
        self.rectangles().filter(|(_, ground)| ground.depth > 0.0)
    }

    /// What trim and a vault follow.
    pub(super) fn inner_outline(&self) -> Polygon<Subcells> {
        self.on_map(&self.ground.map(|ground| ground.map(drop)).outlines(Pinch::PartsInside, |_| false)[0].0)
    }

    /// From cells of its `ground` to subcells of the map.
    pub fn on_map(&self, outline: &Polygon<Cells>) -> Polygon<Subcells> {
        on_map(outline, self.rect)
    }
}

fn on_map(outline: &Polygon<Cells>, rect: Rect<Cells>) -> Polygon<Subcells> {
    outline.moved(rect.min).map(|cells| cells * Subcells::PER_CELL)
}

/// Gives a plain room its template, if it has one.
pub(super) fn stamp(spec: &Spec, layout: &Layout, id: RoomId, space: &mut Space) {
    let room = &layout.rooms[id];
    let Some(stamp) = room.stamp() else { return };
    let (template, rect) = (&spec.templates[stamp.template], room.rect);
    let laid = |cell: [i32; 2]| stamp.orientation.rect(Rect::cell(cell), template.cells.size).min;
    let rng = &mut Rng::new(layout.seed_of(&[id]), "chances", [id.index(), 0]);
    let (mut ground, mut props) = (Grid::new(stamp.orientation.size(template.cells.size), |_| None), Vec::new());
    let (plain, mut sure) = (Mark::PLAIN, None);
    for (cell, drawn) in template.cells.iter().filter_map(|(cell, _)| Some((cell, template.mark_at(cell)?))) {
        let mark = if drawn.chance == 1.0 || rng.within(0.0, 1.0) < drawn.chance { drawn } else { &plain };
        let material = mark.floor.filter(|&material| material != space.finish.floor);
        ground.set(laid(cell), (!mark.is_wall).then_some(Ground { depth: mark.pit.unwrap_or(0.0), material }));
        props.extend((!mark.props.is_empty()).then(|| Planned { cell, rule: rng.pick(&mark.props) }));
        sure = sure.or((!drawn.may_be_wall()).then(|| laid(cell)));
    }
    // A cell that chance left open, but walled in, is wall too.
    let floor = piece_of(&ground.map(|ground| ground.map(drop)), sure);
    let ground = Grid::new(ground.size, |cell| floor.at(cell).and(ground.at(cell)));
    let porch = template.doorways.first().map(|doorway| laid(doorway.cells(1).min));
    let walkable = piece_of(&ground.map(|ground| ground.filter(|ground| ground.depth == 0.0).map(drop)), porch);
    let outline = |cells: &Grid<Option<()>>| on_map(&cells.outlines(Pinch::PartsOutside, |_| false)[0].0, rect);

    (space.shape, space.outline) = (SpaceShape::Template, outline(&floor));
    space.narrowest = narrowest(&floor) * Subcells::PER_CELL;
    space.center = center(&outline(&walkable), space.anchor, spec.map.cell_size);
    for socket in &mut space.sockets {
        let (line, along) = (socket.line(), socket.inward.right());
        socket.is_flush = [(line.from, along.back()), (line.to, along)].map(|(end, away)| {
            let beside = socket.inward.step(away.step(end, 1), 1);
            floor.at([X, Z].map(|axis| beside[axis].div_euclid(Subcells::PER_CELL) - rect.min[axis])).is_none()
        });
    }
    let is_modelled = template.model.is_some();
    if is_modelled {
        space.finish.trim = None;
    }
    let barred = walkable.map(|cell| cell.xor(Some(()))).rectangles();
    let barred = barred.into_iter().map(|(cells, ())| cells.moved(rect.min)).collect();
    let is_furnished = template.is_furnished;
    space.handmade = Some(Handmade { stamp, rect, ground, barred, props, is_modelled, is_furnished }.into());
}

/// The piece that has `cell`, or else the largest.
fn piece_of(cells: &Grid<Option<()>>, cell: Option<[i32; 2]>) -> Grid<Option<()>> {
    let (numbers, pieces) = cells.components();
    let cell = cell.or_else(|| Some(pieces.iter().max_by_key(|piece| piece.cells)?.first));
    let kept = cell.and_then(|cell| numbers.at(cell));
    numbers.map(|number| number.filter(|_| number == kept).map(drop))
}

/// The fewest cells from any wall straight across to another, or from a corner that juts out to the next wall.
fn narrowest(floor: &Grid<Option<()>>) -> i32 {
    let (is_floor, mut least) = (|at| floor.at(at).is_some(), floor.size[X]);
    for (at, way) in
        floor.iter().filter(|(_, cell)| cell.is_some()).flat_map(|(at, _)| Heading::ALL.map(|way| (at, way)))
    {
        let (behind, aside) = (way.step(at, -1), way.left());
        if !is_floor(behind) {
            least = (1..least).find(|&by| !is_floor(way.step(at, by))).unwrap_or(least);
        } else if is_floor(aside.step(at, -1)) && !is_floor(aside.step(behind, -1)) {
            let rim =
                |by| (0..=by).flat_map(move |n| [way.step(aside.step(at, n), by), way.step(aside.step(at, by), n)]);
            least = (1..least).find(|&by| !rim(by).all(is_floor)).unwrap_or(least);
        }
    }
    least
}
