//! A model's fixed triangles, to cast rays at, and the places that they are cast from.

use serde_json::Value;

use crate::read::model::{Model, Node};
use crate::read::sidecar::{Rect, Sidecar};
use crate::space::{Block, Point, X, Y, Z, distance_to_segment, dot, hit, step, sub, unit, winding};
use crate::tree::Tree;

/// Metres over the floor.
pub const EYE: f64 = 1.5;

/// Two pieces meet only to the rounding of 32-bit floats. A ray that is moved this far is out of such a seam.
pub const OFF_SEAM: Point = [7e-5, 5e-5, 3e-5];

pub struct Face<'a> {
    pub corners: [Point; 3],
    pub normal: Point,
    pub node: &'a Node,
}

/// The name of the floor, walls, leaf or prop that a node belongs to.
pub fn part_of(node: &Node) -> &str {
    node.name.split_once("__").map_or(&node.name, |(part, _)| part)
}

pub fn is_piece(node: &Node) -> bool {
    node.name.ends_with("_kit")
}

/// What a node is in its group, such as `floor` for `room_3_floor_0`.
pub fn element_of(node: &Node) -> &str {
    part_of(node).trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').rsplit('_').next().unwrap_or_default()
}

fn is_of_shell(node: &Node) -> bool {
    let elements = ["floor", "pit", "model", "walls", "ceiling", "trim", "steps", "ramp"];
    let is_panel = node.name.starts_with("door_") && element_of(node) == "panel";
    node.visible() && (elements.contains(&element_of(node)) || is_panel)
}

pub fn bounds_of(node: &Node) -> Block {
    Block::around(&Vec::from_iter(node.triangles.iter().flat_map(|triangle| triangle.corners)))
}

pub struct Scene<'a> {
    pub faces: Tree<Face<'a>>,
    bounds: Block,
}

impl<'a> Scene<'a> {
    /// Without props, leaves and secret panels.
    pub fn of_shell(model: &'a Model) -> Self {
        Self::of(model.nodes.iter().filter(|node| is_of_shell(node) && !part_of(node).contains("_panel")))
    }

    pub fn with_panels(model: &'a Model) -> Self {
        Self::of(model.nodes.iter().filter(|node| is_of_shell(node)))
    }

    fn of(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let faces = nodes.flat_map(|node| {
            node.triangles.iter().map(move |t| Face { corners: t.corners, normal: unit(winding(&t.corners)), node })
        });
        let faces: Tree<_> = faces.map(|face| (Block::around(&face.corners), face)).collect();
        let bounds = faces.all().iter().fold(Block::around(&[[0.0; 3]]), |all, face| all.joined(&face.0));
        Self { faces, bounds: bounds.grown(1.0) }
    }

    /// The first face within `reach` metres. Of two that stand back to back, it is the one that faces the ray.
    pub fn cast(&self, from: Point, direction: Point, reach: f64) -> Option<(f64, &Face<'a>)> {
        const STRIDE: f64 = 0.7;
        const ROUNDING: f64 = 5e-5;
        let mut gone = 0.0;
        while gone < reach && self.bounds.touches(&Block::around(&[step(from, direction, gone)])) {
            let end = reach.min(gone + STRIDE);
            let stretch = Block::around(&[gone, end].map(|far| step(from, direction, far))).grown(2.0 * ROUNDING);
            let rank = |&(far, face): &(f64, &Face)| far + dot(face.normal, direction).signum() * ROUNDING;
            let near = self.faces.near(&stretch).into_iter();
            let hits = near.filter_map(|(_, face)| Some((hit(from, direction, &face.corners)?, face)));
            let first = hits.min_by(|a, b| rank(a).total_cmp(&rank(b))).filter(|(far, _)| *far <= end);
            if first.is_some() {
                return first;
            }
            gone = end;
        }
        None
    }
}

/// The middle of each cell that is all floor, flights and pits aside.
pub fn floor_cells(sidecar: &Sidecar, json: &Value) -> Vec<Point> {
    let map = &sidecar.map;
    let middles = |rect: Rect, storey: usize| {
        let cells = (0..rect.area()).map(move |index| [rect.x + index % rect.width, rect.z + index / rect.width]);
        let is_flight = move |&[x, z]: &[i64; 2]| {
            let here = sidecar.stairs.iter().filter(|s| s.rooms.iter().any(|&id| sidecar.rooms[id].storey == storey));
            here.into_iter().any(|stairs| stairs.rect.holds(Rect { x, z, width: 1, depth: 1 }))
        };
        cells.filter(move |cell| !is_flight(cell)).map(move |[x, z]| {
            [(x as f64 + 0.5) * map.cell_size, storey as f64 * map.storey_height, (z as f64 + 0.5) * map.cell_size]
        })
    };
    let mut cells = Vec::new();
    for room in &sidecar.rooms {
        let point = |at: &Value| [at["x"].as_f64().unwrap(), 0.0, at["z"].as_f64().unwrap()];
        let rings = json["rooms"][room.id]["outlines"].as_array().unwrap().iter();
        let rings = rings.map(|ring| Vec::from_iter(ring["points"].as_array().unwrap().iter().map(point)));
        let edges: Vec<_> = rings.flat_map(|ring| sides(&ring).collect::<Vec<_>>()).collect();
        cells.extend(middles(room.rect, room.storey).filter(|&[x, _, z]| {
            let is_clear = edges.iter().all(|&edge| distance_to_segment([x, 0.0, z], edge) > 0.499 * map.cell_size);
            let [x_cell, z_cell] = [x, z].map(|metres| (metres / map.cell_size) as i64);
            let is_sunk = room.pits.iter().any(|pit| pit.rect.holds(Rect { x: x_cell, z: z_cell, width: 1, depth: 1 }));
            !is_sunk && (edges.is_empty() || is_clear && encloses(&edges, [x, 0.0, z]))
        }));
    }
    for corridor in &sidecar.corridors {
        cells.extend(corridor.rects.iter().flat_map(|&rect| middles(rect, corridor.storey)));
    }
    cells
}

/// Over each floor cell that no doorway can stand in, and in the middle of each door.
pub fn eyes(sidecar: &Sidecar, cells: &[Point]) -> Vec<Point> {
    let cell = sidecar.map.cell_size;
    let is_in_door = |&at: &Point| {
        sidecar.doors.iter().any(|door| {
            let away = sub(at, door.position.point());
            let ahead = dot(away, door.forward.point());
            let aside = step(away, door.forward.point(), -ahead);
            (-cell..0.0).contains(&ahead) && dot(aside, aside).sqrt() < 1.5 * cell
        })
    };
    let doors = sidecar.doors.iter().map(|door| step(door.position.point(), door.forward.point(), -0.013));
    let feet = cells.iter().copied().filter(|at| !is_in_door(at)).chain(doors);
    feet.map(|[x, y, z]| [x, y + EYE, z]).collect()
}

pub fn sides(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    (0..polygon.len()).map(|index| [polygon[index], polygon[(index + 1) % polygon.len()]])
}

/// Seen from above.
pub fn encloses(edges: &[[Point; 2]], at: Point) -> bool {
    let is_crossed = |[a, b]: &&[Point; 2]| {
        (a[Z] > at[Z]) != (b[Z] > at[Z]) && at[X] < a[X] + (b[X] - a[X]) * (at[Z] - a[Z]) / (b[Z] - a[Z])
    };
    edges.iter().filter(is_crossed).count() % 2 == 1
}

pub fn flattened(mut point: Point) -> Point {
    point[Y] = 0.0;
    point
}

/// The part of a convex polygon that is `margin` or more in front of a plane.
pub fn clipped(polygon: &[Point], on_plane: Point, normal: Point, margin: f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for [a, b] in sides(polygon) {
        let [over_a, over_b] = [a, b].map(|point| dot(sub(point, on_plane), normal) - margin);
        kept.extend((over_a >= 0.0).then_some(a));
        kept.extend((over_a * over_b < 0.0).then(|| step(a, sub(b, a), over_a / (over_a - over_b))));
    }
    kept
}

pub fn middle(points: &[Point]) -> Point {
    points.iter().fold([0.0; 3], |sum, &point| step(sum, point, 1.0 / points.len() as f64))
}
