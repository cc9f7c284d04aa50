//! The navmesh is the floor shrunk by the agent's radius, with a ramp up each flight, in one piece.

use std::collections::BTreeSet;

use super::seams::Seams;
use super::surfaces::{each_triangle, none_overlap};
use crate::Verdict;
use crate::barriers::{Reach, sides_of};
use crate::faces::Faces;
use crate::read::model::{Node, Triangle};
use crate::space::{
    Block, Facing, Point, X, Y, Z, area_within, centroid, distance_to_segment, edges, over, thinness, winding,
};
use crate::survey::Survey;
use crate::tree::Tree;
use crate::ways::{flood, less};

/// Metres beyond the agent's radius that the navmesh may keep from a prop: two cells of Godot's navigation map.
const LEEWAY: f64 = 0.5;

/// The navmesh, from the model or from its own file, and the agent's radius.
fn find<'a>(level: &Survey<'a>) -> Result<Option<(&'a Node, f64)>, String> {
    let Some(agent) = level.spec.navmesh else { return Ok(None) };
    let node = match &level.level.nav {
        None => level.node("navmesh")?,
        Some(file) => {
            let meshes: Vec<_> = file.nodes.iter().filter(|node| !node.triangles.is_empty()).collect();
            ensure!(meshes.len() == 1, "the navmesh's file has {} meshes", meshes.len());
            meshes[0]
        }
    };
    Ok(Some((node, agent.radius)))
}

pub fn whole(level: &Survey) -> Verdict {
    let Some((node, _)) = find(level)? else { return Ok(()) };
    each_triangle(&[node], |triangle| {
        ensure!(winding(&triangle.corners)[Y] > 0.0, "it has no area, or faces down");
        Ok(())
    })?;
    none_overlap(&Faces::new([node], level.tolerance))?;
    let seams = Seams::new(&[node]);
    seams.no_t_junction(level)?;
    seams.one_piece()
}

/// No triangle is so thin that an engine's rounding could turn it over.
pub fn no_slivers(level: &Survey) -> Verdict {
    let Some((node, _)) = find(level)? else { return Ok(()) };
    each_triangle(&[node], |triangle| {
        let width = thinness(&triangle.corners);
        ensure!(width >= level.slack_among(&triangle.corners) / 6.0, "it is a sliver, {width} m wide");
        Ok(())
    })
}

fn is_flat(level: &Survey, corners: &[Point; 3]) -> bool {
    Block::around(corners).length(Y) <= level.tolerance[Y]
}

/// A flat triangle that has a point on the floor and keeps away from its edge lies wholly on it.
pub fn clear_of_walls(level: &Survey) -> Verdict {
    let Some((node, radius)) = find(level)? else { return Ok(()) };
    let mut edges: Vec<_> = level.pieces.iter().flat_map(|piece| piece.outline.walls()).map(|wall| wall.ends).collect();
    for (flight, end) in level.flights.iter().flat_map(|flight| [(flight, 0), (flight, 1)]) {
        let shut = Facing::SIDEWAYS.into_iter().filter(|&side| side != flight.end(end).1);
        edges.extend(shut.map(|side| flight.footprint(end).side(side)).map(|line| [line.min, line.max]));
    }
    let edges = Tree::from_iter(edges.into_iter().map(|ends| (Block::around(&ends), ends)));
    each_triangle(&[node], |triangle| {
        let corners = &triangle.corners;
        if !is_flat(level, corners) {
            return Ok(());
        }
        let middle = centroid(corners);
        let below = level.ground.near(&Block::around(&[middle]).padded(level.tolerance, 1.0)).into_iter();
        let has_it = |&piece: &usize| level.pieces[piece].outline.has_floor(middle, -level.tolerance[X]);
        let piece = below.map(|&(_, (piece, _))| piece).find(has_it).ok_or("it is off the floor")?;
        for (flight, _) in level.flights_in(piece) {
            let inside = area_within(corners, &flight.well.padded(level.tolerance, -1.0), [X, Z]);
            ensure!(inside == 0.0, "it lies flat across {}", flight.stairs.node);
        }
        for solid in level.hurdles_near(&Block::around(corners).widened([X, Z], radius)) {
            let inside = area_within(corners, &solid.widened([X, Z], radius - level.blur()), [X, Z]);
            ensure!(inside == 0.0, "it is not cut round the prop on {solid:?}");
        }
        for (_, line) in edges.near(&Block::around(corners).padded(level.tolerance, 1.0).widened([X, Z], radius)) {
            let crosses = !over(line, corners, level.slack).is_empty();
            let gap = gap(corners, *line);
            ensure!(!crosses && gap >= radius - level.slack, "it comes within {gap} m of the edge {line:?}");
        }
        Ok(())
    })
}

/// The distance between a triangle and a line that doesn't cross it.
fn gap(corners: &[Point; 3], line: [Point; 2]) -> f64 {
    let from_corners = corners.iter().map(|&corner| distance_to_segment(corner, line));
    let from_ends = edges(corners).into_iter().flat_map(|edge| line.map(|end| distance_to_segment(end, edge)));
    from_corners.chain(from_ends).fold(f64::INFINITY, f64::min)
}

/// Every triangle that slopes lies on a flight, and they cover each flight up to the radius from its sides.
pub fn ramps(level: &Survey) -> Verdict {
    let Some((node, radius)) = find(level)? else { return Ok(()) };
    let mut sloped: Vec<_> = node.triangles.iter().map(|t| &t.corners).filter(|c| !is_flat(level, c)).collect();
    for flight in &level.flights {
        let across = flight.flanks()[0].axis;
        let lane = flight.well.spanning(across, flight.well.min[across] + radius, flight.well.max[across] - radius);
        let on_it = |corners: &mut &[Point; 3]| {
            lane.padded(level.tolerance, 1.0).holds(&Block::around(*corners))
                && corners.iter().all(|&corner| flight.over_slope(corner).abs() <= level.slack)
        };
        let area: f64 = sloped.extract_if(.., on_it).map(|corners| winding(corners)[Y] / 2.0).sum();
        let whole = area >= lane.padded(level.tolerance, -1.0).area([X, Z]);
        ensure!(whole, "it doesn't run up all of {}", flight.stairs.node);
    }
    ensure!(sloped.is_empty(), "{:?} slopes, and is on no flight", sloped[0]);
    Ok(())
}

/// It covers all ground up to the radius from edges and obstacles, pockets aside, and reaches doors, keys and spawn.
pub fn reaches_everywhere(level: &Survey) -> Verdict {
    let Some((node, radius)) = find(level)? else { return Ok(()) };
    let (faces, sidecar) = (Faces::new([node], level.tolerance), level.sidecar);
    let touched = |place: &Block| faces.intruder(&place.padded(level.tolerance, 2.0)).is_some();
    for &(ground, (piece, _)) in level.ground.all() {
        if level.pieces[piece].is_carved() {
            covers_carved_room(level, piece, radius, |point| touched(&Block::around(&[point])))?;
            continue;
        }
        let flights =
            level.flights_in(piece).map(|(flight, _)| flight.well.widened([X, Z], radius + level.tolerance[X]));
        let reach = radius + LEEWAY + level.blur();
        let solids = level.possible_hurdles_near(&ground.widened([X, Z], reach));
        let obstacles = flights.chain(solids.iter().map(|solid| solid.widened([X, Z], reach)));
        let mut free = less(&[ground.widened([X, Z], -radius)], obstacles);
        // A short leg of a corridor has no middle of its own.
        free.retain(|part| part.length(X) > 0.0 && part.length(Z) > 0.0);
        let mut covered = free.is_empty() || !solids.is_empty();
        while let Some(part) = free.first() {
            let region = flood(free.clone(), part);
            free.retain(|part| !region.contains(part));
            let holes = region.iter().filter(|part| !faces.fill(part, Facing::UP)).count();
            let is_pocket = !region.iter().any(|part| touched(&part.widened([X, Z], -2.0 * level.tolerance[X])));
            ensure!(holes == 0 || is_pocket, "it leaves out part of {}", level.pieces[piece].node);
            covered |= holes == 0;
        }
        ensure!(covered, "it leaves out all of {}", level.pieces[piece].node);
    }
    for door in &sidecar.doors {
        let spot = Block::around(&[door.position.point()]).widened([X, Z], 1.5 * level.tolerance[X]);
        // With a prop beside it, a door may be passed off its middle.
        let is_crowded = !level.possible_hurdles_near(&spot.widened([X, Z], radius + LEEWAY)).is_empty();
        ensure!(is_crowded || faces.fill(&spot, Facing::UP), "it doesn't reach {}", door.node);
    }
    let keys = sidecar.keys.iter().map(|key| (key.node.as_str(), key.position));
    for (name, position) in keys.chain([("the spawn", sidecar.spawn)]) {
        ensure!(touched(&Block::around(&[position.point()]).widened([X, Z], radius)), "it doesn't reach {name}");
    }
    Ok(())
}

/// Of a lattice of points that are well clear of everything, those that hang together are all covered, or are a pocket.
fn covers_carved_room(level: &Survey, room: usize, radius: f64, is_covered: impl Fn(Point) -> bool) -> Verdict {
    const LINES: i32 = 9;
    let (piece, rect) = (&level.pieces[room], level.blocks(room)[0]);
    // Along a slanted wall it is mitred, and loses its shortest edges.
    let loss = if piece.outline.is_rectilinear() { 0.0 } else { radius / 2.0 + 0.4 * level.spec.cell_size.min(1.0) };
    let solids = level.possible_hurdles_near(&rect).into_iter().map(|solid| solid.widened([X, Z], LEEWAY));
    let obstacles = Vec::from_iter(solids.chain(level.flights_in(room).map(|(flight, end)| flight.footprint(end))));
    let at = |axis: usize, line: i32| rect.min[axis] + rect.length(axis) * (f64::from(line) + 0.47) / f64::from(LINES);
    let lattice = (0..LINES * LINES).map(|index| [at(X, index / LINES), rect.min[Y], at(Z, index % LINES)]);
    let is_in_obstacle = |point: Point| obstacles.iter().any(|block| block.touches(&Block::around(&[point])));
    let points = Vec::from_iter(lattice.filter(|&point| piece.outline.surrounds(point) && !is_in_obstacle(point)));
    let lines = piece.outline.sides().map(|side| side.ends).chain(obstacles.iter().copied().flat_map(sides_of));
    let reach = Reach::new(lines, radius + loss + 2.0 * level.blur(), &points);
    let free = (0..points.len()).filter(|&index| reach.joins(index, index));
    let (covered, bare): (Vec<_>, Vec<_>) = free.partition(|&index| is_covered(points[index]));
    for &index in &bare {
        let is_pocket =
            covered.iter().all(|&other| !reach.joins(index, other)) && !(covered.is_empty() && obstacles.is_empty());
        ensure!(is_pocket, "it leaves out {:?} in {}", points[index], piece.node);
    }
    Ok(())
}

/// Within each room and corridor that has solid props it still joins all the doors, whatever loops lead round.
pub fn leads_past_props(level: &Survey) -> Verdict {
    let Some((node, _)) = find(level)? else { return Ok(()) };
    let all: Tree<_> = node.triangles.iter().map(|triangle| (Block::around(&triangle.corners), triangle)).collect();
    let cluttered = BTreeSet::from_iter(level.props.iter().filter(|p| p.rule.is_obstacle()).map(|p| p.piece));
    for piece in cluttered {
        let ground: Vec<_> = level.blocks(piece).iter().map(|block| block.padded(level.tolerance, 2.0)).collect();
        let bounds = ground.iter().fold(ground[0], |bounds, block| bounds.joined(block));
        let meets = |triangle: &Triangle, block: &Block| area_within(&triangle.corners, block, [X, Z]) > 0.0;
        let near = all.near(&bounds).into_iter().map(|&(_, triangle)| triangle);
        let triangles = near.filter(|triangle| ground.iter().any(|block| meets(triangle, block))).cloned().collect();
        let here = Node { triangles, ..Node::default() };
        let labels = Seams::new(&[&here]).pieces();
        let mut common = BTreeSet::from_iter(labels.iter().copied());
        for door in level.doors_of(piece) {
            let line = level.threshold(door).0.padded(level.tolerance, 1.0);
            let at_door = here.triangles.iter().zip(&labels).filter(|(triangle, _)| meets(triangle, &line));
            common = &common & &at_door.map(|(_, &label)| label).collect();
            ensure!(!common.is_empty(), "it doesn't lead through {} to {}", level.pieces[piece].node, door.node);
        }
    }
    Ok(())
}
