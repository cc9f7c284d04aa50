//! Pieces, doors and props are where they belong.

use super::{
    Case,
    scene::{Face, OFF_SEAM, Scene, bounds_of, clipped, element_of, is_piece, middle, part_of},
};
use crate::Verdict;
use crate::random::Dice;
use crate::read::sidecar::{Door, Prop};
use crate::space::{Block, Point, X, Y, Z, cross, distance, dot, scale, step};
use crate::tree::Tree;

const UP: Point = [0.0, 1.0, 0.0];
/// Metres. Pieces miss each other's planes by up to 4 mm a side, and the sidecar rounds to 1 mm.
const LEEWAY: f64 = 0.01;

pub fn no_piece_is_doubled(case: &Case, _: &Scene) -> Verdict {
    let pieces = case.level.model.nodes.iter().filter(|node| is_piece(node));
    let pieces: Tree<_> = pieces.map(|node| (bounds_of(node), node)).collect();
    for (a, own) in pieces.all() {
        for (b, other) in pieces.near(&a.grown(LEEWAY)) {
            let is_apart = distance(a.min, b.min).max(distance(a.max, b.max)) > LEEWAY;
            ensure!(is_apart || std::ptr::eq(*own, *other), "{} is where {} is", own.name, other.name);
        }
    }
    Ok(())
}

/// A corridor that should be all pieces has no generated wall, which could hide in its neighbours' blocks.
pub fn no_wall_is_doubled(case: &Case, _: &Scene) -> Verdict {
    let has_sides = |table: &str| ["wall", "block"].iter().any(|key| case.value(&format!("{table}.{key}")).is_some());
    for corridor in &case.level.sidecar.corridors {
        let is_other = case.level.json["corridors"][corridor.id]["style"] == "other";
        let inherits = !is_other || case.value("styles.other.kit").is_none();
        let is_of_pieces = inherits && has_sides("kit") || is_other && has_sides("styles.other.kit");
        let name = format!("{}_walls", corridor.node);
        let is_generated = case.level.model.nodes.iter().any(|node| node.name == name && !node.triangles.is_empty());
        ensure!(is_generated != is_of_pieces, "{name} is generated: {is_generated}");
    }
    Ok(())
}

pub fn every_cell_has_floor(case: &Case, scene: &Scene) -> Verdict {
    let (mut dice, cell) = (Dice(3), case.level.sidecar.map.cell_size);
    for &[x, y, z] in &case.cells {
        let at = [x + 0.7 * cell * (dice.share() - 0.5), y, z + 0.7 * cell * (dice.share() - 0.5)];
        let near = scene.faces.near(&Block::around(&[at]).grown(1e-3)).into_iter().map(|(_, face)| face);
        let mut floors =
            near.filter(|face| face.normal[Y] > 0.99 && ["floor", "model"].contains(&element_of(face.node)));
        let is_under =
            floors.any(|face| crate::space::hit(step(at, UP, 1.0), scale(UP, -1.0), &face.corners).is_some());
        ensure!(is_under, "there is no floor at {at:.3?}");
    }
    Ok(())
}

/// As the spec names it for the door's room.
fn doorway_of<'a>(case: &'a Case, door: &Door) -> Option<&'a str> {
    let is_other = case.level.json["rooms"][door.room]["style"] == "other";
    let own = case.value("styles.other.kit").or(case.value("styles.other.kit.doorway")).filter(|_| is_other);
    let is_modelled =
        !case.level.sidecar.rooms[door.room].template.is_empty() && case.value("templates.own.model").is_some();
    own.or(case.value("kit.doorway")).filter(|&doorway| doorway != "false" && !is_modelled && door.kind != "secret")
}

/// The opening is the least that is found at several depths of the wall.
pub fn doors_are_as_told(case: &Case, scene: &Scene) -> Verdict {
    let has_pieces = |door: &Door| {
        let walls = format!("room_{}_walls", door.room);
        case.level.model.nodes.iter().any(|node| is_piece(node) && part_of(node) == walls)
    };
    for door in &case.level.sidecar.doors {
        let (name, forward) = (&door.node, door.forward.point());
        let shape = |list: &str, id: usize| case.level.json[list][id]["shape"].as_str();
        let is_rock = shape("rooms", door.room) == Some("cave") && shape("corridors", door.corridor) == Some("tunnel");
        if is_rock && !has_pieces(door) {
            // No piece has a part in it, and a tunnel may run into a cave with no opening to measure.
            continue;
        }
        let across = cross(UP, forward);
        let waist = step(step(door.position.point(), UP, 1.0), OFF_SEAM, 1.0);
        let reach = |from, direction| scene.cast(from, direction, 9.0).map_or(f64::INFINITY, |(far, _)| far);
        let places = [0.1, 0.45, 0.9].map(|share| step(waist, forward, -share * door.thickness));
        let least = |measure: &dyn Fn(Point) -> f64| places.into_iter().map(measure).fold(f64::INFINITY, f64::min);
        let width_at = |at| reach(at, across) + reach(at, scale(across, -1.0));
        // A panel of blocks is a cell deep, and a corridor's relief may begin within that.
        let is_panel_of_blocks = door.kind == "secret" && door.thickness > case.level.sidecar.map.cell_size / 2.0;
        let width = if is_panel_of_blocks { width_at(places[0]) } else { least(&width_at) };
        // With no doorway it is open to the corridor's top, and a tunnel's rough roof begins inside the wall.
        let is_rough = shape("corridors", door.corridor) == Some("tunnel") && doorway_of(case, door).is_none();
        let height = 1.0 + if is_rough { reach(places[0], UP) } else { least(&|at| reach(at, UP)) };
        // With no ceiling a door may have nothing over it.
        let wall = case.value("walls.height").unwrap().parse::<f64>().unwrap();
        let wall = wall.min(case.level.json["rooms"][door.room]["height"].as_f64().unwrap());
        let is_open = case.value("ceilings.forms").is_none() && (door.height - wall).abs() < LEEWAY;
        let agrees =
            |real: f64, told: f64, may_be_more: bool| real > told - LEEWAY && (may_be_more || real < told + LEEWAY);
        ensure!(agrees(width, door.width, false), "{name} is {width} m wide, and not {}", door.width);
        ensure!(agrees(height, door.height, is_open), "{name} is {height} m high, and not {}", door.height);
        let depth = door.thickness + 0.05;
        ensure!(scene.cast(step(waist, forward, 0.05), scale(forward, -1.0), depth).is_none(), "{name} is shut");
    }
    Ok(())
}

pub fn leaves_are_on_gates(case: &Case, _: &Scene) -> Verdict {
    for door in &case.level.sidecar.doors {
        let is_gate = doorway_of(case, door).is_some_and(|doorway| doorway.contains("gate.glb"));
        let name = format!("{}_leaf", door.node);
        let nodes = case.level.model.nodes.iter().filter(|node| part_of(node) == name && is_piece(node));
        let corners: Vec<_> = nodes.flat_map(|node| &node.triangles).flat_map(|triangle| triangle.corners).collect();
        ensure!(corners.is_empty() != (is_gate && door.kind != "open"), "{name} has {} corners", corners.len());
        if !corners.is_empty() {
            let (leaf, along) = (Block::around(&corners), if door.forward.x == 0.0 { X } else { Z });
            let off = [
                leaf.length(along) - door.width,
                leaf.max[Y] - door.position.y - door.height,
                leaf.centre()[along] - door.position.point()[along],
            ];
            ensure!(off.iter().all(|metres| metres.abs() < LEEWAY), "{name} misses its opening by {off:?}");
        }
    }
    Ok(())
}

fn corners_of(case: &Case, prop: &Prop) -> Vec<Point> {
    let stem = prop.node.trim_end_matches("_prop");
    let nodes = case.level.model.nodes.iter().filter(|node| node.visible() && part_of(node) == stem);
    nodes.flat_map(|node| &node.triangles).flat_map(|triangle| triangle.corners).collect()
}

/// The faces that reach into a prop's box, when its sides are `inset` and its back is moved out by `behind`.
fn faces_in<'a>(case: &Case, scene: &'a Scene, prop: &Prop, inset: f64, behind: f64) -> Vec<&'a Face<'a>> {
    let (corners, forward) = (corners_of(case, prop), prop.forward.point());
    let ways = [forward, UP, cross(UP, forward)].into_iter().flat_map(|way| [way, scale(way, -1.0)]);
    let least = |way: Point| corners.iter().map(|&corner| dot(corner, way)).fold(f64::INFINITY, f64::min);
    let planes = Vec::from_iter(ways.map(|way| (way, least(way) + if way == forward { -behind } else { inset })));
    let inside =
        |face: &Face| planes.iter().fold(face.corners.to_vec(), |rest, &(way, at)| clipped(&rest, [0.0; 3], way, at));
    let near = scene.faces.near(&Block::around(&corners).grown(2.0 * behind.abs()));
    near.into_iter().map(|(_, face)| face).filter(|face| !inside(face).is_empty()).collect()
}

/// Those in front of a piece. The other checks judge generated walls.
pub fn torches_touch_walls(case: &Case, scene: &Scene) -> Verdict {
    for prop in case.level.sidecar.props.iter().filter(|prop| prop.name == "torch") {
        let (centre, back) = (middle(&corners_of(case, prop)), scale(prop.forward.point(), -1.0));
        let (_, wall) =
            scene.cast(step(centre, OFF_SEAM, 1.0), back, 9.0).ok_or(format!("{} has nothing behind it", prop.node))?;
        let touches = !faces_in(case, scene, prop, 0.0, LEEWAY).is_empty();
        ensure!(touches || !is_piece(wall.node), "{} hangs clear of {} at {centre:.3?}", prop.node, wall.node.name);
    }
    Ok(())
}

/// A plan's wall may begin right at a door, and what fills that door then reaches into its plinth.
pub fn no_prop_is_in_a_piece(case: &Case, scene: &Scene) -> Verdict {
    let sidecar = &case.level.sidecar;
    let fills_drawn_door = |prop: &Prop| prop.door >= 0 && !sidecar.rooms[prop.room as usize].template.is_empty();
    for prop in sidecar.props.iter().filter(|prop| !fills_drawn_door(prop)) {
        if let Some(face) = faces_in(case, scene, prop, LEEWAY, -LEEWAY).into_iter().find(|face| is_piece(face.node)) {
            return Err(format!("{} at {:.3?} is in {}", prop.node, prop.position.point(), face.node.name));
        }
    }
    Ok(())
}
