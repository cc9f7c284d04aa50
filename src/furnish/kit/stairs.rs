//! A flight from a kit: one piece stretched to it, and thin wall round its shaft.

use super::{
    LaidFlight, Pieces, Placed, Planes, Stock, best_shift, hair,
    walls::{Depth, Panelling},
};
use crate::{
    assets::Traits,
    furnish::Furnished,
    geom::{Metres, Polygon, Rect, Subcells, X, Z, lifted, stepped},
    ids::{FlightId, RoomId},
    layout::Flight,
    rng::Rng,
};

impl Stock<'_> {
    /// To the top tread of stairs, in its own units.
    pub(super) fn rise(&self) -> f64 {
        let Traits::Stairs { rise, .. } = self.piece.traits else { unreachable!("only stairs are asked") };
        rise
    }
}

pub(super) fn lay(level: &Furnished, id: FlightId, pieces: &Pieces) -> LaidFlight {
    let (spec, flight) = (&level.spec, &level.layout.flights[id]);
    let (area, room) = (flight.rect.scaled(spec.map.cell_size), &level.spaces.rooms[flight.lower]);
    let (floor, mut rng) = (spec.floor_of(room.storey), Rng::new(&level.layout.seed, "kit stairs", [id.index(), 0]));
    let steps = (!pieces.stairs.is_empty()).then(|| {
        let piece = rng.pick(&pieces.stairs);
        let size = piece.piece.bounds.size();
        let scale = [
            area.side(flight.up.axis.other()) / size[0],
            spec.floor_of(1) / piece.rise(),
            area.side(flight.up.axis) / size[2],
        ];
        piece.place(lifted(area.center(), floor), flight.up, scale)
    });
    let (mut shaft, mut relief) = (Vec::new(), 0.0);
    // Battlements would leave the shaft open, or stand through the floor above.
    if pieces.has_walls() && pieces.sides.iter().all(|piece| piece.battlements().is_none()) {
        let (mut panelling, hair) = (Panelling { spec, sizes: &pieces.side_sizes, rng }, hair(spec));
        // It must leave the flight its width.
        let flattened = |piece: &Stock| Depth::within(piece, 0.06 * spec.ornament_scale().across);
        relief = pieces.sides.iter().map(|piece| flattened(piece).relief).fold(0.0, f64::max);
        let of_steps = planes_of_steps(level, flight, steps.as_ref());
        // Each is a hair inside the well, and so clear of the planes of the tiles' edges and the sides of the steps.
        for mut side in Polygon::<Metres>::of_rect(area.grown(-hair)).edges() {
            let facing = side.heading().expect("a flight is square").left();
            let lower = hair * if facing.axis == flight.up.axis { 1.0 } else { 2.0 };
            // It passes the floor above, as a slit under that would let the light through.
            let mut top = floor + spec.floor_of(1) + lower;
            if facing == flight.up.back() {
                top -= 2.0 * lower;
                // The head of the flight is against this one.
                (side.from, side.to) =
                    (stepped(side.from, side.inward(), -2.0 * hair), stepped(side.to, side.inward(), -2.0 * hair));
            }
            let heights = [floor + room.height - lower, top];
            // The relief of the two long sides stands over the steps, so each grows at its foot until it misses their planes.
            let grown = |down: f64, back: f64| {
                let mut line = side;
                let foot = if side.heading() == Some(flight.up) { &mut line.from } else { &mut line.to };
                *foot = flight.up.step(*foot, -back);
                (line, [heights[0] - down, heights[1]])
            };
            let hits = |axis: usize, (line, heights)| {
                let mut trial = Vec::new();
                panelling.clone().fill(line, heights, flattened, &mut trial);
                of_steps[axis].shared_with(&Planes::of_pieces(trial.iter(), spec, &level.assets)[axis])
            };
            let (line, heights) = if facing.axis == flight.up.axis {
                (side, heights)
            } else {
                let down = best_shift(0, spec, |by| hits(1, grown(by, 0.0)));
                grown(down, best_shift(0, spec, |by| hits(flight.up.axis.in_space(), grown(down, by))))
            };
            panelling.fill(line, heights, flattened, &mut shaft);
        }
    }
    let has_tiles = |room: RoomId| {
        let pieces = Pieces::of(spec, &level.assets, &level.layout, level.spaces.rooms[room].id);
        !pieces.floors.is_empty() || !pieces.ceilings.is_empty()
    };
    let inset = if has_tiles(flight.lower) || has_tiles(flight.upper) { hair(spec) } else { 0.0 };
    LaidFlight { steps, shaft, relief, inset }
}

/// Where treads and risers lie, along the world's x, y and z. Without a kit's `steps` they are generated.
fn planes_of_steps(level: &Furnished, flight: &Flight, steps: Option<&Placed>) -> [Planes; 3] {
    let spec = &level.spec;
    if let Some(steps) = steps {
        return Planes::of_pieces([steps].into_iter(), spec, &level.assets);
    }
    let (area, count) = (flight.rect.scaled(spec.map.cell_size), spec.step_count());
    let floor = spec.floor_of(level.spaces.rooms[flight.lower].storey);
    let evenly = |from: f64, length: f64| {
        Planes::new((0..=count).map(|step| from + length * f64::from(step) / f64::from(count)), spec)
    };
    [evenly(area.min[X], area.side(X)), evenly(floor, spec.floor_of(1)), evenly(area.min[Z], area.side(Z))]
}

/// The part of a flight that is between its banisters, and clear of the relief of its shaft.
pub(crate) fn walkway(level: &Furnished, flight: &Flight) -> Rect<Subcells> {
    let (rect, across) = (flight.rect.in_subcells(), flight.up.turned());
    let Some(laid) = level.laid.of_flight(flight) else { return rect };
    let banister = match laid.steps.map(|steps| &level.assets.pieces[steps.piece].traits) {
        Some(Traits::Stairs { treads, .. }) => (1.0 - treads) / 2.0,
        _ => 0.0,
    };
    let share = banister.max(laid.relief / flight.rect.scaled(level.spec.map.cell_size).side(across.axis));
    rect.inset(across.step([0; 2], (f64::from(rect.side(across.axis)) * share).ceil() as i32))
}
