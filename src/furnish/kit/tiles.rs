//! Floor and ceiling tiles. An outline is cut into rectangles, and each gets large tiles with small ones along its edges.

use std::collections::BTreeSet;

use super::{
    Laid, Pieces, Placed, Planes, Stock, best_shift, gap_over_walls, hair,
    runs::{Sizes, count},
};
use crate::{
    furnish::{Furnished, Ground, Space, SpaceShape},
    geom::{Area, Heading, Rect, Segment, Subcells, X, Z, lifted},
    layout::End,
    rng::Rng,
    spec::{RoomShape, Spec},
};

/// Those of the floor, and those of the ceiling.
pub(super) fn lay(level: &Furnished, space: &Space, pieces: &Pieces, laid: &Laid) -> [Vec<Placed>; 2] {
    let (spec, floor) = (&level.spec, level.spec.floor_of(space.storey));
    let sides = [
        (&pieces.floors, "kit floors", floor, End::Upper),
        (&pieces.ceilings, "kit ceilings", floor + space.height, End::Lower),
    ];
    sides.map(|(tiles, stream, y, open_end)| {
        if tiles.is_empty() {
            return Vec::new();
        }
        let flights = space.id.room().into_iter().flat_map(|room| level.layout.flights_of(room));
        let flights: Vec<_> = flights.filter(|(_, end)| *end == open_end).map(|(flight, _)| flight).collect();
        let wells = flights.iter().map(|flight| flight.rect.in_subcells());
        let shafts = flights.iter().filter_map(|flight| laid.of_flight(flight)).flat_map(|flight| &flight.shaft);
        let [_, ledges, _] = Planes::of_pieces(shafts, spec, &level.assets);
        // Tiles run on under a hall's pillars, which may be round.
        let rings =
            space.outline.rings().take(if space.shape == SpaceShape::Room(RoomShape::Hall) { 1 } else { usize::MAX });
        let mut edges: Vec<_> = rings.flat_map(Segment::<Subcells>::round).map(|edge| edge.bounds()).collect();
        edges.extend(wells.flat_map(|well| Heading::ALL.map(|side| well.side_facing(side))));
        let mut tiler = Tiler {
            spec,
            ledges,
            sizes: Sizes::new(tiles, &[0, 2]),
            y,
            thickest: 0.45 * gap_over_walls(spec),
            rng: space.id.stream(&level.layout, stream),
            placed: Vec::new(),
        };
        let rects = match space.handmade.as_ref().filter(|_| open_end == End::Upper) {
            Some(room) => room
                .rectangles()
                .filter(|(_, ground)| *ground == Ground::PLAIN)
                .map(|(cells, _)| cells.in_subcells())
                .collect(),
            None => rectangles(edges),
        };
        for area in rects.into_iter().map(|rect| rect.scaled(spec.map.cell_size)) {
            let is_corridors_ceiling = open_end == End::Lower && space.id.corridor().is_some();
            tiler.cover(if is_corridors_ceiling { off_lintels(level, space, area) } else { area });
        }
        tiler.placed
    })
}

/// Part of a corridor's ceiling, with its edge out of the plane of the wall over a higher room's door. It ends inside a
/// lintel, and with none it stands proud.
fn off_lintels(level: &Furnished, corridor: &Space, mut area: Area) -> Area {
    let (spec, whole) = (&level.spec, area);
    for socket in &corridor.sockets {
        let (room, side) = (&level.spaces.rooms[level.layout.doors.all[socket.door].room], socket.inward.back());
        let (door, edge) = (socket.span.scaled(spec.map.cell_size), whole.side_facing(side));
        if room.height > corridor.height && door.union(&edge) == door {
            let has_lintel = level.socket_of(socket.door).height < corridor.height;
            let end = if side.forward { &mut area.max[side.axis] } else { &mut area.min[side.axis] };
            *end += side.sign() * hair(spec) * if has_lintel { -1.0 } else { 1.0 };
        }
    }
    area
}

/// The ground inside `edges`, which are square to the axes. A line is swept along z, and a rectangle grows for as long as
/// its two sides go on.
fn rectangles(mut edges: Vec<Rect<Subcells>>) -> Vec<Rect<Subcells>> {
    edges.retain(|edge| edge.side(Z) == 0);
    edges.sort_unstable_by_key(|edge| edge.min[Z]);
    let (mut sides, mut growing, mut done) = (BTreeSet::new(), Vec::<Rect<Subcells>>::new(), Vec::new());
    for level in edges.chunk_by(|a, b| a.min[Z] == b.min[Z]) {
        let z = level[0].min[Z];
        for x in level.iter().flat_map(|edge| [edge.min[X], edge.max[X]]) {
            if !sides.remove(&x) {
                sides.insert(x);
            }
        }
        let sides: Vec<_> = sides.iter().copied().collect();
        let mut spans = sides.as_chunks::<2>().0.to_vec();
        growing.iter_mut().for_each(|rect| rect.max[Z] = z);
        done.extend(growing.extract_if(.., |rect| !spans.contains(&[rect.min[X], rect.max[X]])));
        spans.retain(|span| growing.iter().all(|rect| rect.min[X] != span[0]));
        growing.extend(spans.into_iter().map(|[from, to]| Rect { min: [from, z], max: [to, z] }));
    }
    done
}

struct Tiler<'a> {
    spec: &'a Spec,
    /// The heights of the level faces of the shafts that pass through the tiles.
    ledges: Planes,
    sizes: Sizes<'a>,
    y: f64,
    /// Metres that a tile may reach behind its surface, short of the next storey's.
    thickest: f64,
    rng: Rng,
    placed: Vec<Placed>,
}

impl Tiler<'_> {
    fn cover(&mut self, area: Area) {
        let [columns, rows] = [X, Z].map(|axis| self.sizes.divide(area.side(axis), axis.in_space()));
        for (column, row) in rows.iter().flat_map(|row| columns.iter().map(move |column| (column, row))) {
            let size = column.size.max(row.size);
            let own = self.sizes.0[size][0].size();
            let (counts, lengths) =
                ([count(column.length, own[0]), count(row.length, own[2])], [column.length, row.length]);
            let first =
                [area.min[X] + column.middle - column.length / 2.0, area.min[Z] + row.middle - row.length / 2.0];
            let each = [X, Z].map(|axis| lengths[axis] / counts[axis] as f64);
            for index in (0..counts[Z]).flat_map(|z| (0..counts[X]).map(move |x| [x, z])) {
                let piece = self.rng.pick(&self.sizes.0[size]);
                self.tile(piece, [X, Z].map(|axis| first[axis] + each[axis] * (index[axis] as f64 + 0.5)), each);
            }
        }
    }

    /// It is a little thinner if its underside would lie in the plane of a shaft's ledge.
    fn upward_scale(&self, piece: &Stock) -> f64 {
        let bounds = piece.piece.bounds;
        let scale = piece.scale.min(self.thickest / bounds.size()[1]);
        let under = -bounds.min[1] * scale;
        let thinner = best_shift(0, self.spec, |by| self.ledges.hits([self.y + piece.entry.offset[1] - under + by]));
        if thinner < under / 2.0 { scale * (1.0 - thinner / under) } else { scale }
    }

    /// It is turned at random, so that its pattern doesn't repeat: by quarters if it is square.
    fn tile(&mut self, piece: Stock, middle: [f64; 2], sides: [f64; 2]) {
        let size = piece.piece.bounds.size();
        let is_square = (size[0] / size[2] - 1.0).abs() < 0.03;
        let facing = Heading::ALL[self.rng.below(4) & if is_square { 3 } else { 2 }];
        let scale = [sides[facing.axis.other()] / size[0], self.upward_scale(&piece), sides[facing.axis] / size[2]];
        self.placed.push(piece.place(lifted(middle, self.y), facing, scale));
    }
}
