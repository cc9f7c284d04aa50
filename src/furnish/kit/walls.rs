//! The walls and pillars of one space. A wall's main face lies on the floor's edge, and its body outside.

use rustc_hash::FxHashSet;

use super::{
    Lining, Pieces, Placed, Relief, Stock, blocks, gap_over_walls, hair,
    planes::{Planes, best_shift, most_shift},
    runs::{Sizes, rows, wall_rows},
};
use crate::{
    assets::Traits,
    furnish::{CORNICE_DEPTH, FRAME_DEPTH, Run, SKIRTING_DEPTH, Socket, Space, SpaceShape, put_runs},
    geom::{Area, Heading, Metres, Segment, Subcells, X, Z, lifted, mitre, stepped, turn},
    layout::Layout,
    rng::Rng,
    spec::{PieceKind, RoomShape, Spec},
};

/// Of a cell: the most that a wall reaches either way from its face, so that two fit in one cell. A pillar may take more.
const WALL_REACH: f64 = 0.46;
const PILLAR_REACH: f64 = 0.495;
/// Of half a pillar's width: the least of its shaft that stands out of a corner.
const SHAFT_SHOWN: f64 = 0.15;

/// Of a cell: the length of the wall that is the jamb of a flush door.
const SHOULDER: f64 = 0.4;

/// Stands pieces along lines.
#[derive(Clone)]
pub(super) struct Panelling<'a> {
    pub spec: &'a Spec,
    pub sizes: &'a Sizes<'a>,
    pub rng: Rng,
}

/// How deep a wall or a doorway stands, in metres.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth {
    /// For each of its units.
    pub scale: f64,
    /// In front of the floor's edge: to its main face, and to its bound.
    pub forward: f64,
    pub relief: f64,
    /// Behind it, to its main face there, and to its bound.
    pub thickness: f64,
    pub back: f64,
}

impl Depth {
    /// As the kit has it, or thinner if it would reach more than `most` metres either way.
    pub fn within(piece: &Stock, most: f64) -> Self {
        let (bounds, forward) = (piece.piece.bounds, piece.entry.offset[2] / piece.scale);
        Self::at_scale(piece, piece.scale.min(most / (bounds.max[2] + forward).max(-bounds.min[2] - forward)))
    }

    pub fn of_thin(piece: &Stock, spec: &Spec) -> Self {
        Self::within(piece, WALL_REACH * spec.map.cell_size)
    }

    pub fn at_scale(piece: &Stock, scale: f64) -> Self {
        let (bounds, forward) = (piece.piece.bounds, piece.forward(scale));
        let [relief, thickness, back] =
            [bounds.max[2] * scale + forward, piece.thickness() * scale - forward, -bounds.min[2] * scale - forward]
                .map(|metres| metres.max(0.0));
        Self { scale, forward, relief, thickness, back }
    }

    /// Of a wall, or of a block, which is a cell deep.
    pub fn of_side(piece: &Stock, spec: &Spec) -> Self {
        match piece.entry.kind {
            PieceKind::Block => Self::at_scale(piece, spec.map.cell_size / piece.thickness()),
            _ => Self::of_thin(piece, spec),
        }
    }
}

impl Panelling<'_> {
    /// Between two heights in the world.
    pub fn fill(
        &mut self,
        line: Segment<Metres>,
        heights: [f64; 2],
        depth: impl Fn(&Stock) -> Depth,
        into: &mut Vec<Placed>,
    ) {
        let facing = line.heading().expect("a kit's walls follow cells").left();
        let slots = match self.sizes.0[0][0].entry.kind {
            PieceKind::Block => blocks::slots(line.length(), self.spec.map.cell_size),
            _ => self.sizes.divide(line.length(), 0),
        };
        for (foot, height) in wall_rows(heights, self.sizes.0.iter().flatten()) {
            for slot in &slots {
                let (piece, at) =
                    (self.rng.pick(&self.sizes.0[slot.size]), stepped(line.from, line.direction(), slot.middle));
                let size = piece.piece.bounds.size();
                into.push(piece.place(
                    lifted(at, foot),
                    facing,
                    [slot.length / size[0], height / piece.wall_height(self.spec), depth(&piece).scale],
                ));
            }
        }
    }
}

/// Metres in front of the floor's edge, for each face that these walls have along it, and for `others`.
pub(super) fn planes_along(walls: &[Stock], others: &[f64], spec: &Spec) -> Planes {
    let of_pieces = walls.iter().flat_map(|wall| {
        let depth = Depth::of_side(wall, spec);
        wall.piece.planes[2].iter().map(move |plane| depth.forward + plane * depth.scale)
    });
    Planes::new(of_pieces.chain(others.iter().copied()), spec)
}

/// Metres that a wall is let into the floor. It passes the ceiling by the rest of four hairs.
pub(super) fn sinking(facing: Heading, spec: &Spec) -> f64 {
    hair(spec) * if facing.axis == Z { 1.0 } else { 3.0 }
}

pub(super) struct Liner<'a> {
    pub spec: &'a Spec,
    pub layout: &'a Layout,
    pub pieces: &'a Pieces<'a>,
    pub panelling: Panelling<'a>,
    pub lining: Lining,
    /// The height of the space's floor, and of its walls over that.
    pub floor: f64,
    pub height: f64,
    /// The most that any of its walls has of each, but the least thickness.
    pub depth: Depth,
    /// Of its own walls, and of the trim on generated ones.
    pub wall_planes: Planes,
    /// Those that have a pillar.
    corners: FxHashSet<[i32; 2]>,
}

/// Gives `space` its lining, if its kit has any piece for its edge, and a room's sockets their openings.
pub(in crate::furnish) fn line(spec: &Spec, layout: &Layout, pieces: &Pieces, space: &mut Space) {
    if !pieces.has_walls() && pieces.pillars.is_empty() && pieces.doorways.is_empty() {
        return;
    }
    let deepest = |a: Depth, b: Depth| Depth {
        scale: a.scale,
        forward: a.forward.max(b.forward),
        relief: a.relief.max(b.relief),
        thickness: a.thickness.min(b.thickness),
        back: a.back.max(b.back),
    };
    let generated =
        Depth { scale: 1.0, thickness: spec.wall_thickness(), back: spec.wall_thickness(), ..Depth::default() };
    let depth = pieces.sides.iter().map(|piece| Depth::of_side(piece, spec)).reduce(deepest).unwrap_or(generated);
    let mut faces = vec![0.0, -depth.thickness];
    if space.finish.trim.is_some() && !pieces.has_walls() {
        faces.extend([SKIRTING_DEPTH, FRAME_DEPTH, CORNICE_DEPTH].map(|metres| metres * spec.ornament_scale().across));
    }
    let rng = space.id.stream(layout, "kit walls");
    let mut liner = Liner {
        spec,
        layout,
        pieces,
        panelling: Panelling { spec, sizes: &pieces.side_sizes, rng },
        lining: Lining { has_walls: pieces.has_walls(), has_blocks: pieces.has_blocks(), ..Lining::default() },
        floor: spec.floor_of(space.storey),
        height: space.height,
        depth,
        wall_planes: planes_along(&pieces.sides, &faces, spec),
        corners: FxHashSet::default(),
    };
    liner.lining.corner = liner.depth.relief;
    if space.id.room().is_some() {
        space.sockets.iter_mut().for_each(|socket| liner.doorway(socket));
    }
    let mut runs = Vec::new();
    put_runs(&space.outline, &space.sockets, &mut runs);
    for ring in runs.chunk_by(|a, b| a.ring == b.ring) {
        let is_pillar =
            space.shape == SpaceShape::Room(RoomShape::Hall) && ring[0].ring > 0 && !pieces.pillars.is_empty();
        if is_pillar && pieces.has_walls() {
            liner.lone_pillar(ring[0].line.bounds().union(&ring[2].line.bounds()).scaled(spec.map.cell_size));
        } else if !is_pillar {
            liner.ring(ring, space);
        }
    }
    if liner.lining.has_walls && !liner.lining.has_blocks {
        space.sockets.iter().for_each(|socket| liner.shoulders(socket));
    }
    space.lining = Some(Box::new(liner.lining));
}

impl Liner<'_> {
    fn ring(&mut self, ring: &[Run], space: &Space) {
        for (index, run) in ring.iter().enumerate().filter(|(_, run)| run.socket.is_none()) {
            let (before, after) = (&ring[(index + ring.len() - 1) % ring.len()], &ring[(index + 1) % ring.len()]);
            let edge = run.line.scaled(self.spec.map.cell_size);
            // Where two walls of a plan touch by a corner, one pillar serves both.
            if before.socket.is_none() && !self.pieces.pillars.is_empty() && self.corners.insert(run.line.from) {
                self.pillar(before.line.scaled(self.spec.map.cell_size), edge);
            }
            if self.pieces.has_walls() {
                let beyond = [(before, bend(before, run)), (after, bend(run, after))]
                    .map(|(other, bend)| self.overrun(edge, other, bend, space));
                self.wall(edge, beyond);
            }
        }
    }

    /// A short wall beside each flush end of a door. It is hidden but for its end, which is the jamb as at any door.
    fn shoulders(&mut self, socket: &Socket) {
        let (cell, overrun) = (self.spec.map.cell_size, 2.0 * hair(self.spec));
        for (end, away) in socket.flush_ends() {
            let end = end.map(|subcells| Subcells::metres(subcells, cell));
            let far = away.step(end, SHOULDER * cell);
            match away == socket.inward.right() {
                true => self.wall(Segment { from: end, to: far }, [overrun, 0.0]),
                false => self.wall(Segment { from: far, to: end }, [0.0, overrun]),
            }
        }
    }

    /// Metres that a wall goes on past the end of its run, where it meets `other`.
    fn overrun(&self, edge: Segment<Metres>, other: &Run, bend: i64, space: &Space) -> f64 {
        let hair = 2.0 * hair(self.spec);
        match other.socket {
            Some(socket) if space.id.corridor().is_some() => -socket.meeting,
            // Its end hides where the corridor's wall begins. It is the jamb, or lies inside the doorway's.
            Some(_) => hair,
            // If both stopped short, they would leave a chink with no floor or ceiling.
            None if bend < 0 && self.pieces.pillars.is_empty() => {
                self.depth.forward + if edge.axis() == Some(X) { hair } else { -hair }
            }
            None if bend < 0 => -hair,
            None if self.pieces.pillars.is_empty() => (self.depth.thickness - hair).max(0.0),
            None => 0.0,
        }
    }

    fn wall(&mut self, edge: Segment<Metres>, [before, after]: [f64; 2]) {
        let (spec, facing) = (self.spec, edge.heading().expect("a kit's walls follow cells").left());
        if self.lining.has_blocks {
            return blocks::fronts(self, edge);
        }
        let line = Segment {
            from: stepped(edge.from, edge.direction(), -before),
            to: stepped(edge.to, edge.direction(), after),
        };
        let heights = [0.0, self.height].map(|y| self.on_wall(y, facing));
        self.panelling.fill(line, heights, |piece| Depth::of_side(piece, spec), &mut self.lining.panels);
        // Past its run it is on the floor only as far as the next wall stands forward.
        let [before, after] = [before, after].map(|beyond| beyond.min(self.depth.forward.max(0.0)));
        let on_floor = Segment::<Metres> {
            from: stepped(edge.from, edge.direction(), -before),
            to: stepped(edge.to, edge.direction(), after),
        };
        let area = on_floor.bounds().union(&on_floor.bounds().moved(facing.step([0.0; 2], self.depth.relief)));
        self.lining.reliefs.extend((self.depth.relief > 0.0).then_some(Relief { area, facing: Some(facing) }));
    }

    /// The height in the world of what is `y` metres up a wall.
    pub fn on_wall(&self, y: f64, facing: Heading) -> f64 {
        self.floor - sinking(facing, self.spec) + y * (1.0 + 4.0 * hair(self.spec) / self.height)
    }

    /// On the corner between two walls. It is a little wider and higher than they are, so that it hides their ends.
    fn pillar(&mut self, before: Segment<Metres>, after: Segment<Metres>) {
        let (spec, depth, piece) = (self.spec, self.depth, self.panelling.rng.pick(&self.pieces.pillars));
        let (cell, margin) = (spec.map.cell_size, 0.025 * (depth.relief + depth.back) + 2.0 * hair(spec));
        let thinning = self.pieces.sides.first().map_or(1.0, |wall| depth.scale / wall.scale);
        let half = thinning * piece.size()[0].max(piece.size()[2]) / 2.0;
        let most_inward =
            (0.3 * f64::from(self.layout.corridor_width.max(1))).min(PILLAR_REACH) * cell - most_shift(spec);
        let outward = (half + depth.thickness / 2.0).max(depth.back + margin).min(PILLAR_REACH * cell);
        // Thick walls would swallow a slim shaft, and leave only the tip of its base in sight.
        let waist =
            if let Traits::Pillar { waist } = piece.piece.traits { (waist - SHAFT_SHOWN).max(0.0) } else { 1.0 };
        let showing = outward * (1.0 - waist) / (1.0 + waist);
        let inward = (half - depth.thickness / 2.0).max(showing).min(most_inward).max(depth.relief + margin);
        let inward = inward + self.off_walls(piece, inward, outward);
        let middle = stepped(after.from, mitre(before.inward(), after.inward()), (inward - outward) / 2.0);
        self.stand(piece, Area::point(middle).grown((inward + outward) / 2.0));
        self.lining.corner = self.lining.corner.max(inward);
    }

    /// Metres that a pillar grows inward, to keep the faces of its shaft out of the planes of walls and trim.
    fn off_walls(&self, piece: Stock, inward: f64, outward: f64) -> f64 {
        let size = piece.piece.bounds.size();
        // From -0.5 to 0.5 of its width. Either side may look into the room.
        let shares =
            [0, 2].into_iter().flat_map(|axis| piece.piece.planes[axis].iter().map(move |plane| plane / size[axis]));
        let faces = |inward: f64| shares.clone().map(move |share| (0.5 + share.abs()) * (inward + outward) - outward);
        best_shift(0, self.spec, |by| self.wall_planes.hits(faces(inward + by)))
    }

    fn lone_pillar(&mut self, area: Area) {
        let piece = self.panelling.rng.pick(&self.pieces.pillars);
        self.stand(piece, area);
    }

    fn stand(&mut self, piece: Stock, area: Area) {
        let (size, hair) = (piece.piece.bounds.size(), hair(self.spec));
        let cap = (0.01 * self.height).min(0.4 * gap_over_walls(self.spec)).max(5.0 * hair);
        for (foot, height) in rows([self.floor - 5.0 * hair, self.floor + self.height + cap], piece.size()[1]) {
            let scale = [area.side(X) / size[0], height / size[1], area.side(Z) / size[2]];
            self.lining.fittings.push(piece.place(lifted(area.center(), foot), Heading::ALL[0], scale));
        }
        let offset = [piece.entry.offset[0], piece.entry.offset[2]];
        self.lining.reliefs.push(Relief { area: area.moved(offset), facing: None });
    }
}

/// Positive at a corner of the room, and negative where a wall juts into it.
fn bend(before: &Run, after: &Run) -> i64 {
    let Segment::<Subcells> { from, to } = before.line;
    turn(from, to, after.line.to)
}
