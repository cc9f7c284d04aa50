//! Invariant 6. The checks of floors and ceilings show that both open for a flight, and nowhere else.

use super::seams::Seams;
use crate::Verdict;
use crate::flight::Flight;
use crate::read::model::Node;
use crate::space::{Block, Facing, X, Y, Z, area_within, distance, winding};
use crate::survey::{Survey, raised};

const HEADROOM: f64 = 2.1;

/// As many as asked for between each pair of storeys, as wide as corridors, with a clear cell all round.
pub fn placed(level: &Survey) -> Verdict {
    let (spec, rooms) = (level.spec, &level.sidecar.rooms);
    let mut counts = vec![0; spec.storey_count() - 1];
    for flight @ Flight { stairs, up, .. } in &level.flights {
        let (name, [lower, upper]) = (&stairs.node, stairs.rooms.map(|room| &rooms[room]));
        ensure!(upper.storey == lower.storey + 1, "{name} doesn't climb one storey");
        counts[lower.storey] += 1;
        let width = stairs.rect.size()[usize::from(up.axis == X)];
        ensure!(spec.corridors.as_ref().is_some_and(|c| c.width == width), "{name} is {width} cells wide");
        for (end, stated) in [stairs.bottom, stairs.top].into_iter().enumerate() {
            ensure!(level.same(stated.point(), flight.end(end).0.centre()), "{name} doesn't end at {stated:?}");
        }
        let clear = stairs.rect.grown([1, 1]);
        for room in [lower, upper] {
            ensure!(room.rect.holds(clear), "{name} has no clear cell round it in {}", room.node);
            for (other, _) in level.flights_in(room.id).filter(|(other, _)| other.stairs.id != stairs.id) {
                ensure!(other.stairs.rect.shared(clear) == 0, "{name} is too near {}", other.stairs.node);
            }
        }
    }
    let asked = spec.storeys.map_or(0, |storeys| storeys.stairs);
    ensure!(counts.iter().all(|&count| count == asked), "there are {counts:?} flights, not {asked} a storey");
    Ok(())
}

/// The bounds of the faces that look up, one for each height, from the lowest.
fn treads(level: &Survey, flight: &Flight) -> Result<Vec<Block>, String> {
    let faces = level.flight_part(flight, "steps")?.triangles.iter().filter(|t| winding(&t.corners)[Y] > 0.0);
    let mut faces: Vec<_> = faces.map(|triangle| Block::around(&triangle.corners)).collect();
    faces.sort_by(|a, b| a.min[Y].total_cmp(&b.min[Y]));
    let treads = faces.chunk_by(|a, b| a.min[Y] == b.min[Y]);
    Ok(treads.map(|parts| parts.iter().fold(parts[0], |all, part| all.joined(part))).collect())
}

/// Each step starts where the last one ended, from the lower floor to the upper, and the block is closed.
pub fn steps(level: &Survey) -> Verdict {
    for flight in &level.flights {
        let (name, up, floor) = (&flight.stairs.node, flight.up, flight.well.min[Y]);
        let closed = |face: Block, facing: Facing| {
            ensure!(level.shell.fill(&face, facing), "{name} is open in {face:?}");
            Ok(())
        };
        let meet = |a: Block, b: Block| level.same(a.min, b.min) && level.same(a.max, b.max);
        let mut edge = flight.end(0).0;
        for tread in treads(level, flight)? {
            let (rise, going) = (tread.min[Y] - edge.min[Y], tread.length(up.axis));
            ensure!(meet(raised(&edge, rise), tread.side(up.reversed())), "{name} has a gap before {tread:?}");
            let steepest = (going + level.tolerance[X]) * 40f64.to_radians().tan() + level.tolerance[Y];
            ensure!(rise <= steepest, "{name} is too steep: it rises {rise} m in {going} m");
            // The step height that Godot's agents have by default.
            ensure!(rise <= 0.25, "{name} has a step of {rise} m");
            closed(tread, Facing::UP)?;
            closed(edge.swept(Facing::UP, rise), up.reversed())?;
            for flank in flight.flanks() {
                closed(tread.side(flank).spanning(Y, floor, tread.min[Y]), flank)?;
            }
            edge = tread.side(up);
        }
        ensure!(meet(edge, flight.end(1).0), "{name} ends at {edge:?}, not flush with the upper floor");
        closed(flight.well.side(up), up)?;
        let stray = level.flight_part(flight, "steps")?.triangles.iter().flat_map(|triangle| triangle.corners);
        let well = flight.well.padded(level.tolerance, 1.0);
        ensure!(well.holds(&Block::around(&Vec::from_iter(stray))), "{name} leaves its rectangle");
    }
    Ok(())
}

/// The top step and the upper floor are one surface.
pub fn welded(level: &Survey) -> Verdict {
    for flight in &level.flights {
        let (steps, (head, _)) = (level.flight_part(flight, "steps")?, flight.end(1));
        let floor = level.part(&level.pieces[flight.stairs.rooms[1]], "floor")?;
        let mut top = Node { triangles: steps.triangles.clone(), ..Node::default() };
        top.triangles.retain(|t| t.corners.iter().all(|corner| corner[Y] >= head.min[Y] - level.tolerance[Y]));
        let seams = Seams::new(&[floor, &top]);
        seams.no_t_junction(level)?;
        let near_head = head.padded(level.tolerance, 1.0);
        let joins = seams.joins.iter().filter(|[a, b]| a.node != b.node && near_head.holds(&Block::around(&a.ends)));
        let width: f64 = joins.map(|[edge, _]| distance(edge.ends[0], edge.ends[1])).sum();
        let whole = width >= distance(head.min, head.max) - 2.0 * level.slack;
        ensure!(whole, "{} shares only {width} m with {}", steps.name, floor.name);
    }
    Ok(())
}

/// Nothing hangs over a step, or over the cell at either end.
pub fn headroom(level: &Survey) -> Verdict {
    for flight in &level.flights {
        let landings = [0, 1].map(|end| flight.end(end)).map(|(line, off)| line.swept(off, level.spec.cell_size));
        for underfoot in treads(level, flight)?.into_iter().chain(landings) {
            if let Some(node) = level.shell.intruder(&underfoot.swept(Facing::UP, HEADROOM)) {
                return Err(format!("{} is less than {HEADROOM} m over {underfoot:?}", node.name));
            }
        }
    }
    Ok(())
}

/// Between the lower walls' top and the upper floor, a wall of the usual thickness goes round the opening.
pub fn shaft(level: &Survey) -> Verdict {
    let (spec, thickness) = (level.spec, level.spec.wall_thickness());
    for flight in level.flights.iter().filter(|_| spec.walls.is_some()) {
        let inner = flight.well.spanning(
            Y,
            flight.well.min[Y] + level.pieces[flight.stairs.rooms[0]].height,
            flight.well.max[Y],
        );
        let (name, outer) = (&flight.stairs.node, inner.widened([X, Z], thickness));
        // The steps themselves fill the head of the shaft.
        let sides = Facing::SIDEWAYS.into_iter().filter(|&side| side != flight.up);
        let inside = sides.map(|side| (inner.side(side), side.reversed()));
        let outside = Facing::SIDEWAYS.map(|side| (outer.side(side), side));
        // A cave's roof slopes away under it, and hides it.
        let is_hidden = spec.ceilings.is_some() && level.pieces[flight.stairs.rooms[0]].is_rock();
        let rims = outer.side(Facing::DOWN).without(&inner, [X, Z]).into_iter().filter(|_| !is_hidden);
        let beneath = rims.map(|rim| (rim, Facing::DOWN));
        for (face, facing) in inside.chain(outside).chain(beneath) {
            ensure!(level.shell.fill(&face, facing), "the shaft of {name} is open in {face:?}");
        }
        let corners = level.flight_part(flight, "walls")?.triangles.iter().flat_map(|triangle| triangle.corners);
        let within = outer.padded(level.tolerance, 1.0).holds(&Block::around(&Vec::from_iter(corners)));
        ensure!(within, "the walls of {name} reach beyond its shaft");
    }
    Ok(())
}

/// Godot collides with the hull of these vertices, which must be the wedge under the even slope.
pub fn ramp(level: &Survey) -> Verdict {
    for flight in level.flights.iter().filter(|_| level.spec.has_colliders()) {
        let (ramp, well) = (level.flight_part(flight, "ramp")?, flight.well.padded(level.tolerance, 1.0));
        let mut covered = 0.0;
        for corners in ramp.triangles.iter().map(|triangle| &triangle.corners) {
            let over = corners.map(|corner| flight.over_slope(corner));
            let under = well.holds(&Block::around(corners)) && over.iter().all(|&over| over <= level.slack);
            ensure!(under, "{} sticks out at {corners:?}", ramp.name);
            if winding(corners)[Y] > 0.0 && over.iter().all(|&over| over >= -level.slack) {
                covered += area_within(corners, &well, [X, Z]);
            }
        }
        let whole = covered >= flight.well.padded(level.tolerance, -1.0).area([X, Z]);
        ensure!(whole, "{} doesn't slope from floor to floor", ramp.name);
    }
    Ok(())
}
