//! Blocks, which fill each cell that touches a floor, diagonals too.
//!
//! A cell between two floors gets one stack, as high as the higher needs. Beside a space that has other walls, a block
//! draws back behind those; but at its own room's door it stands a hair proud, and hides where they begin.

use rustc_hash::FxHashMap;

use super::{
    Pieces, Placed, Planes, Relief, Stock, best_shift, hair,
    runs::{Slot, count, wall_rows},
    walls::{Depth, Liner},
};
use crate::{
    furnish::{Furnished, Socket, Space, SpaceId, put_runs},
    geom::{Area, Cells, Heading, Metres, Nearby, Rect, Segment, Subcells, lifted, stepped, turn},
    rng::Rng,
    spec::Spec,
};

/// Of a cell: behind any thin wall, and any tunnel's bulge.
const DRAWN_BACK: f64 = 0.47;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    storey: usize,
    at: [i32; 2],
}

pub(super) struct Blocks<'a> {
    level: &'a Furnished,
    /// The cells that still need their blocks, each with the height of the highest space that it touches.
    tops: FxHashMap<Cell, f64>,
    /// For each storey, the rects of the spaces with other walls.
    others: Vec<Nearby<Rect<Cells>>>,
    /// Metres that a side draws back at a door, by its quarter turns.
    at_doors: FxHashMap<(Cell, u8), f64>,
    /// One cell for each corridor. A short one could lose all to its neighbours, and would then get generated walls.
    kept: FxHashMap<Cell, SpaceId>,
    /// The way to the first space that a cell touches.
    facings: FxHashMap<Cell, Heading>,
}

fn has_blocks(space: &Space) -> bool {
    space.lining.as_ref().is_some_and(|lining| lining.has_blocks)
}

fn turns(side: Heading) -> u8 {
    (side.degrees() / 90.0) as u8
}

/// The cell that holds a point.
fn cell_at(point: [f64; 2], cell_size: f64) -> [i32; 2] {
    point.map(|metres| (metres / cell_size).floor() as i32)
}

pub(super) fn slots(length: f64, cell_size: f64) -> Vec<Slot> {
    let count = count(length, cell_size);
    let each = length / count as f64;
    (0..count).map(|index| Slot { size: 0, middle: each * (index as f64 + 0.5), length: each }).collect()
}

/// One cell's blocks.
struct Stack {
    cell: [i32; 2],
    area: Area,
    facing: Heading,
    /// In the world.
    heights: [f64; 2],
}

impl Stack {
    /// Which they are hangs only on the cell, so props can be seated on them beforehand.
    fn place(&self, pieces: &[Stock], spec: &Spec, seed: &str, into: &mut Vec<Placed>) {
        let Self { cell, area, facing, heights } = *self;
        let mut rng = (pieces.len() > 1).then(|| Rng::new(seed, "kit blocks", cell.map(|index| (index + 1) as usize)));
        for (foot, height) in wall_rows(heights, pieces.iter()) {
            let piece = rng.as_mut().map_or(pieces[0], |rng| rng.pick(pieces));
            let size = piece.piece.bounds.size();
            let scale = [
                area.side(facing.axis.other()) / size[0],
                height / piece.wall_height(spec),
                area.side(facing.axis) / size[2],
            ];
            into.push(piece.place(lifted(area.side_facing(facing).center(), foot), facing, scale));
        }
    }
}

fn heights(spec: &Spec, floor: f64, height: f64) -> [f64; 2] {
    [floor - 2.0 * hair(spec), floor + height + 2.0 * hair(spec)]
}

fn area_of(cell: [i32; 2], cell_size: f64) -> Area {
    Rect::<Cells> { min: cell, max: cell.map(|index| index + 1) }.scaled(cell_size)
}

/// The cells behind a wall.
fn behind(edge: Segment<Metres>, cell_size: f64) -> impl Iterator<Item = [i32; 2]> {
    let start = stepped(edge.from, edge.inward(), -cell_size / 2.0);
    slots(edge.length(), cell_size)
        .into_iter()
        .map(move |slot| cell_at(stepped(start, edge.direction(), slot.middle), cell_size))
}

/// Those that touch a space's floor, each with the way to it. Some come twice.
fn cells_round(space: &Space) -> Vec<(Cell, Heading)> {
    let (mut cells, mut runs) = (Vec::new(), Vec::new());
    put_runs(&space.outline, &space.sockets, &mut runs);
    for ring in runs.chunk_by(|a, b| a.ring == b.ring) {
        for (run, next) in ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(run, _)| run.socket.is_none()) {
            let (edge, facing) = (run.line.scaled(1.0), run.line.heading().expect("a kit's walls follow cells").left());
            let is_corner = next.socket.is_none() && turn(run.line.from, run.line.to, next.line.to) > 0;
            let corner = is_corner.then(|| cell_at(stepped(facing.step(edge.to, -0.5), edge.direction(), 0.5), 1.0));
            cells.extend(behind(edge, 1.0).chain(corner).map(|at| (Cell { storey: space.storey, at }, facing)));
        }
    }
    for socket in &space.sockets {
        let beside =
            socket.flush_ends().map(|(end, away)| beside_door(end.map(|at| Subcells::metres(at, 1.0)), away, socket));
        cells.extend(beside.map(|at| (Cell { storey: space.storey, at }, socket.inward)));
    }
    cells
}

/// The cell outside the room that is the jamb at one `end` of a door, in cells.
fn beside_door(end: [f64; 2], away: Heading, socket: &Socket) -> [i32; 2] {
    cell_at(away.step(socket.inward.step(end, -0.5), 0.5), 1.0)
}

/// Metres behind the edge of a room with other walls, where a corridor's blocks begin. They overlap its doorway, so their
/// faces keep out of that one's planes.
fn start_behind(level: &Furnished, room: &Space, socket: &Socket, corridor: &Space) -> f64 {
    let (spec, axis) = (&level.spec, socket.inward.axis);
    let cell = spec.map.cell_size;
    let doorways =
        room.lining.iter().flat_map(|lining| &lining.fittings).filter(|placed| Some(placed.piece) == socket.doorway);
    let planes = &Planes::of_pieces(doorways, spec, &level.assets)[axis.in_space()];
    let blocks = Pieces::of(spec, &level.assets, &level.layout, corridor.id).sides;
    // From 0 to 1 through a block, whichever way it is turned.
    let shares = blocks.iter().flat_map(|block| [0, 2].map(|own| (block.piece, own))).flat_map(|(piece, own)| {
        let share = move |plane: &f64| (plane - piece.bounds.min[own]) / piece.bounds.size()[own];
        piece.planes[own].iter().map(share).flat_map(|share| [share, 1.0 - share])
    });
    let edge = socket.span.scaled(cell).min[axis];
    let faces =
        |start: f64| shares.clone().map(move |share| edge - socket.inward.sign() * (start + share * (cell - start)));
    socket.meeting - best_shift(0, spec, |by| planes.hits(faces(socket.meeting - by))).min(socket.meeting / 2.0)
}

/// Notes the blocks that will stand along one wall.
pub(super) fn fronts(liner: &mut Liner, edge: Segment<Metres>) {
    let (spec, facing) = (liner.spec, edge.heading().expect("a kit's walls follow cells").left());
    for cell in behind(edge, spec.map.cell_size) {
        let (area, heights) = (area_of(cell, spec.map.cell_size), heights(spec, liner.floor, liner.height));
        Stack { cell, area, facing, heights }.place(
            &liner.pieces.sides,
            spec,
            &liner.layout.seed,
            &mut liner.lining.panels,
        );
    }
    let relief = liner.pieces.sides.iter().map(|piece| Depth::of_side(piece, spec).relief).fold(0.0, f64::max);
    let area = edge.bounds().union(&edge.bounds().moved(facing.step([0.0; 2], relief)));
    liner.lining.reliefs.extend((relief > 1e-9).then_some(Relief { area, facing: Some(facing) }));
}

/// The blocks that fill a door, between the ends of `line`.
pub(super) fn across(liner: &Liner, line: Segment<Metres>, into: &mut Vec<Placed>) {
    let (spec, facing) = (liner.spec, line.heading().expect("a kit's walls follow cells").left());
    let within = line.bounds().inset(facing.step([0.0; 2], spec.map.cell_size).map(|metres| -metres.abs()));
    for cell in behind(line, spec.map.cell_size) {
        let (area, heights) = (area_of(cell, spec.map.cell_size), heights(spec, liner.floor, liner.height));
        let stack = Stack { cell, area: area.intersection(&within), facing, heights };
        stack.place(&liner.pieces.sides, spec, &liner.layout.seed, into);
    }
}

impl<'a> Blocks<'a> {
    pub fn new(level: &'a Furnished) -> Self {
        let (spec, layout) = (&level.spec, &level.layout);
        let mut blocks = Self {
            level,
            tops: FxHashMap::default(),
            others: Vec::new(),
            at_doors: FxHashMap::default(),
            kept: FxHashMap::default(),
            facings: FxHashMap::default(),
        };
        if !level.spaces.iter().any(has_blocks) {
            return blocks;
        }
        for space in level.spaces.iter().filter(|space| has_blocks(space)) {
            let cells = cells_round(space);
            let free = cells.iter().find(|(cell, _)| space.id.corridor().is_some() && !blocks.kept.contains_key(cell));
            blocks.kept.extend(free.map(|&(cell, _)| (cell, space.id)));
            for (cell, facing) in cells {
                blocks.facings.entry(cell).or_insert(facing);
                let top = blocks.tops.entry(cell).or_insert(0.0);
                *top = top.max(space.height);
            }
        }
        let mut others = vec![Vec::new(); spec.storey_count()];
        for space in level.spaces.iter().filter(|space| !has_blocks(space)) {
            match space.id {
                SpaceId::Room(id) => others[space.storey].push(layout.rooms[id].rect),
                SpaceId::Corridor(id) => others[space.storey].extend(layout.corridor_rects(id)),
            }
        }
        blocks.others =
            others.into_iter().map(|rects| rects.into_iter().map(|rect| (rect.scaled(1.0), rect)).collect()).collect();
        for room in &level.spaces.rooms {
            for socket in &room.sockets {
                let corridor = &level.spaces.corridors[layout.doors.all[socket.door].corridor];
                let (line, along) = (socket.line().scaled(1.0), socket.inward.right());
                for (end, away) in [(line.from, along.back()), (line.to, along)] {
                    let cell = Cell { storey: room.storey, at: beside_door(end, away, socket) };
                    match (has_blocks(room), has_blocks(corridor)) {
                        (true, _) => blocks.at_doors.insert((cell, turns(away.back())), -2.0 * hair(spec)),
                        (false, true) => blocks
                            .at_doors
                            .insert((cell, turns(socket.inward)), start_behind(level, room, socket, corridor)),
                        (false, false) => None,
                    };
                }
            }
        }
        blocks
    }

    pub fn lay(&mut self, space: &Space, pieces: &Pieces) -> Vec<Placed> {
        let (level, mut placed) = (self.level, Vec::new());
        for (cell, _) in if has_blocks(space) { cells_round(space) } else { Vec::new() } {
            if self.kept.get(&cell).is_none_or(|&owner| owner == space.id)
                && let Some(height) = self.tops.remove(&cell)
            {
                let heights = heights(&level.spec, level.spec.floor_of(space.storey), height);
                let stack = Stack { cell: cell.at, area: self.ground(cell), facing: self.facings[&cell], heights };
                stack.place(&pieces.sides, &level.spec, &level.layout.seed, &mut placed);
            }
        }
        placed
    }

    /// What a cell's blocks stand on.
    fn ground(&self, cell: Cell) -> Area {
        let cell_size = self.level.spec.map.cell_size;
        let mut area = area_of(cell.at, cell_size);
        for side in Heading::ALL {
            let next = Area::point(side.step(cell.at, 1).map(|index| f64::from(index) + 0.5));
            let is_other = || self.others[cell.storey].find(next, |_| true).is_some();
            let back = self
                .at_doors
                .get(&(cell, turns(side)))
                .copied()
                .or_else(|| is_other().then_some(DRAWN_BACK * cell_size));
            let edge = if side.forward { &mut area.max[side.axis] } else { &mut area.min[side.axis] };
            *edge -= side.sign() * back.unwrap_or(0.0);
        }
        area
    }
}
