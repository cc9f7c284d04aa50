//! A level built out of a user's modular kit: which piece stands where, and how far it is stretched.
//!
//! A space's walls are settled with its design, as props must mind them (`walls`, `doorways`). Tiles, blocks and stairs
//! are laid once every space is settled (`tiles`, `blocks`, `stairs`).
//!
//! No two faces may lie in one plane where pieces cross. So walls along x stand a few millimetres higher than those along
//! z, and where two meet, each ends that far inside the other.

mod blocks;
mod checks;
mod doorways;
mod idle;
mod planes;
mod runs;
mod stairs;
mod stretch;
mod tiles;
mod walls;

use std::collections::BTreeMap;

pub(super) use checks::{check, counted, within_limit};
use glam::{DAffine3, DMat3};
pub(crate) use planes::{Planes, best_shift};
use runs::Sizes;
pub(crate) use stairs::walkway;
pub(super) use walls::line;

use super::{Furnished, Space, SpaceId, design::styling};
use crate::{
    assets::{Assets, Piece, Traits, turn_about_y},
    diagnostic::Diagnostic,
    geom::{Area, Heading, Point, sin_cos, stepped, turned, under},
    ids::{DoorId, PieceId, RoomId},
    layout::{Flight, Layout},
    spec::{Kit, PieceKind, PieceRef, Spec},
};

/// A piece in its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub piece: PieceId,
    /// Where its origin is.
    pub at: Point,
    /// Its own +Z.
    pub facing: Heading,
    /// Metres for each of its units, along its own axes.
    pub scale: [f64; 3],
}

impl Placed {
    /// From the piece's frame to the world.
    pub fn transform(&self) -> DAffine3 {
        let turn = turn_about_y(self.facing.degrees());
        DAffine3::from_mat3_translation(turn * DMat3::from_diagonal(self.scale.into()), self.at.into())
    }
}

/// The pieces on the edge of one space, and the floor that they take.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lining {
    /// Pieces stand in place of all of its generated walls.
    pub has_walls: bool,
    /// Blocks are laid for the whole level, and `panels` only show where their fronts will be.
    pub has_blocks: bool,
    /// Walls that reach from the floor up.
    pub panels: Vec<Placed>,
    /// Pillars, doorways, and the wall over doors.
    pub fittings: Vec<Placed>,
    /// The doorways of its gated doors, for those that have a leaf.
    pub gates: Vec<(DoorId, Placed)>,
    /// The walls that fill its secret doors.
    pub secrets: Vec<(DoorId, Placed)>,
    pub reliefs: Vec<Relief>,
    /// Metres along a wall from a corner to where it is free.
    pub corner: f64,
}

impl Lining {
    /// Those that are drawn as they are here.
    pub fn pieces(&self) -> impl Iterator<Item = &Placed> {
        self.panels.iter().filter(|_| !self.has_blocks).chain(&self.fittings)
    }
}

/// Floor that a piece stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Relief {
    pub area: Area,
    /// For the plinth of a wall, which a prop may stand against. A pillar or a jamb has none.
    pub facing: Option<Heading>,
}

/// The pieces that are laid last.
#[derive(Debug, Default)]
pub(crate) struct Laid {
    pub spaces: BTreeMap<SpaceId, LaidIn>,
    /// By its lower room and its first cell.
    pub flights: BTreeMap<(RoomId, [i32; 2]), LaidFlight>,
}

impl Laid {
    pub fn of_flight(&self, flight: &Flight) -> Option<&LaidFlight> {
        self.flights.get(&(flight.lower, flight.rect.min))
    }
}

#[derive(Debug, Default)]
pub(crate) struct LaidIn {
    pub floor: Vec<Placed>,
    pub ceiling: Vec<Placed>,
    pub blocks: Vec<Placed>,
}

#[derive(Debug, Default)]
pub(crate) struct LaidFlight {
    pub steps: Option<Placed>,
    pub shaft: Vec<Placed>,
    /// Metres that the shaft's pieces stand out over the flight.
    pub relief: f64,
    /// Metres that a generated shaft stands inside the well, to miss the planes of the tiles' edges.
    pub inset: f64,
}

/// An entry of a kit, with its measurements.
#[derive(Clone, Copy)]
struct Stock<'a> {
    entry: &'a PieceRef,
    id: PieceId,
    piece: &'a Piece,
    /// Metres for each of its units, before any stretch.
    scale: f64,
    /// The same for all of a spec's pieces.
    hair: f64,
}

impl<'a> Stock<'a> {
    fn new(entry: &'a PieceRef, spec: &Spec, assets: &'a Assets) -> Self {
        let id = assets.piece_id(entry);
        Self { entry, id, piece: &assets.pieces[id], scale: entry.scale, hair: hair(spec) }
    }

    /// Metres, before any stretch.
    fn size(&self) -> [f64; 3] {
        self.piece.bounds.size().map(|side| side * self.scale)
    }

    /// Of a wall, a block or a doorway, in its own units.
    fn thickness(&self) -> f64 {
        match self.piece.traits {
            Traits::Wall { thickness, .. } | Traits::Doorway { thickness, .. } => thickness,
            Traits::Plain | Traits::Pillar { .. } | Traits::Stairs { .. } => 0.0,
        }
    }

    fn battlements(&self) -> Option<f64> {
        if let Traits::Wall { battlements, .. } = self.piece.traits { battlements } else { None }
    }

    /// Of a wall or a block, in its own units. Battlements go up into a ceiling, which they would otherwise leave open.
    fn wall_height(&self, spec: &Spec) -> f64 {
        self.battlements().filter(|_| spec.has_ceilings).unwrap_or(self.piece.bounds.max[1])
    }

    /// Metres that its `offset` moves it along its own +Z, where each of its units is `depth` metres that way.
    fn forward(&self, depth: f64) -> f64 {
        let asked = self.entry.offset[2];
        if asked == 0.0 || !matches!(self.piece.traits, Traits::Wall { .. } | Traits::Doorway { .. }) {
            return asked;
        }
        // It shrinks with a piece that is made thinner, which would else leave its place altogether. But it clears the
        // planes that other pieces have within two hairs of the floor's edge.
        (asked.abs() * (depth / self.scale).min(1.0)).max(3.0 * self.hair).copysign(asked)
    }

    fn place(&self, at: Point, facing: Heading, scale: [f64; 3]) -> Placed {
        let offset = [self.entry.offset[0], self.forward(scale[2])];
        let [x, z] = stepped(under(at), turned(offset, sin_cos(facing.degrees())), 1.0);
        Placed { piece: self.id, at: [x, at[1] + self.entry.offset[1], z], facing, scale }
    }
}

/// The pieces that one space draws from. A part that has none is generated.
pub(super) struct Pieces<'a> {
    sides: Vec<Stock<'a>>,
    pillars: Vec<Stock<'a>>,
    floors: Vec<Stock<'a>>,
    ceilings: Vec<Stock<'a>>,
    doorways: Vec<Stock<'a>>,
    stairs: Vec<Stock<'a>>,
    /// `sides` again. A block is always a cell long, so all blocks are of one size.
    side_sizes: Sizes<'a>,
    assets: &'a Assets,
}

impl<'a> Pieces<'a> {
    pub fn of(spec: &'a Spec, assets: &'a Assets, layout: &Layout, space: SpaceId) -> Self {
        let (styling, is_modelled) = (styling(spec, layout, space), layout.is_modelled(spec, space.room()));
        let stock = |part: fn(&Kit) -> &Option<Vec<PieceRef>>| {
            styling
                .get(|look| part(&look.kit))
                .filter(|_| !is_modelled)
                .into_iter()
                .flatten()
                .map(|entry| Stock::new(entry, spec, assets))
                .collect()
        };
        let mut pieces = Self {
            sides: stock(|kit| &kit.sides),
            pillars: stock(|kit| &kit.pillar),
            floors: stock(|kit| &kit.floor),
            ceilings: if spec.has_ceilings { stock(|kit| &kit.ceiling) } else { Vec::new() },
            doorways: if space.room().is_some() { stock(|kit| &kit.doorway) } else { Vec::new() },
            stairs: stock(|kit| &kit.stairs),
            side_sizes: Sizes(Vec::new()),
            assets,
        };
        if pieces.has_blocks() {
            pieces.pillars.clear();
        }
        pieces.side_sizes = Sizes::new(&pieces.sides, if pieces.has_blocks() { &[] } else { &[0] });
        pieces
    }

    fn has_blocks(&self) -> bool {
        self.sides.first().is_some_and(|side| side.entry.kind == PieceKind::Block)
    }

    pub fn has_walls(&self) -> bool {
        !self.sides.is_empty()
    }

    /// Whether a space must follow whole cells, as no piece can be cut to a slant. A tunnel's floor does already.
    pub fn need_cells(&self, space: SpaceId) -> bool {
        let has_tiles = space.room().is_some() && !self.floors.is_empty();
        has_tiles || self.has_walls() || !self.pillars.is_empty() || !self.ceilings.is_empty()
    }
}

/// Metres by which pieces miss each other's planes: too little to see, and enough for a depth buffer.
pub(crate) fn hair(spec: &Spec) -> f64 {
    let scale = spec.ornament_scale();
    // Half a hair is the least gap, and cells of half a metre need it as much as larger ones.
    0.002 * scale.up.min(2.0 * scale.across)
}

/// Metres from the highest wall to the floor above.
fn gap_over_walls(spec: &Spec) -> f64 {
    if spec.storey_count() > 1 { spec.floor_of(1) - spec.highest_room() } else { f64::INFINITY }
}

pub(crate) fn warnings(spec: &Spec, assets: &Assets) -> Vec<Diagnostic> {
    if spec.has_kit() {
        stretch::warning(spec, assets)
            .into_iter()
            .chain(checks::holes(spec, assets))
            .chain(idle::warnings(spec))
            .collect()
    } else {
        vec![]
    }
}

/// Tiles, blocks and stairs, for a level whose spaces are settled.
pub(super) fn lay(level: &Furnished) -> Laid {
    let mut laid = Laid::default();
    let pieces_of = |space: &Space| Pieces::of(&level.spec, &level.assets, &level.layout, space.id);
    let mut blocks = blocks::Blocks::new(level);
    for (id, flight) in level.layout.flights.iter_enumerated() {
        laid.flights.insert(
            (flight.lower, flight.rect.min),
            stairs::lay(level, id, &pieces_of(&level.spaces.rooms[flight.lower])),
        );
    }
    for space in level.spaces.iter() {
        let pieces = pieces_of(space);
        let [floor, ceiling] = tiles::lay(level, space, &pieces, &laid);
        laid.spaces.insert(space.id, LaidIn { floor, ceiling, blocks: blocks.lay(space, &pieces) });
    }
    laid
}
