//! The floor of a handmade room: a patch for each piece of one material and depth, and the sides of its pits.
//!
//! A patch has a vertex wherever the ground beside it changes, and at each end of a door. So patches share their
//! vertices with each other and with the corridors.

use std::collections::BTreeMap;

use super::{Element, Facing, FloatGrid, Purpose, SceneBuilder};
use crate::{
    furnish::{Furnished, Ground, Handmade, Placed, Run, Space, kit::hair},
    geom::{Cells, Pinch, Polygon, Segment, Steps, Subcells, X, Z, lifted},
    ids::MaterialId,
};

struct Patch {
    /// In cells of the room's ground.
    outline: Polygon<Cells>,
    ground: Ground,
}

pub(super) struct Floor<'a> {
    space: &'a Space,
    room: &'a Handmade,
    patches: Vec<Patch>,
}

/// One thing to draw.
#[derive(Clone, Copy)]
enum Faces<'a> {
    Flat(&'a Patch),
    Sides(&'a Patch),
}

impl<'a> Floor<'a> {
    pub fn new(space: &'a Space, room: &'a Handmade) -> Self {
        let ends = space.sockets.iter().flat_map(|socket| [socket.span.min, socket.span.max]);
        let ends: Vec<_> = ends.map(|end| [X, Z].map(|a| end[a] / Subcells::PER_CELL - room.rect.min[a])).collect();
        let is_kept = |[x, z]: [i32; 2]| {
            let [a, b, c, d] = [[x - 1, z - 1], [x, z - 1], [x - 1, z], [x, z]].map(|cell| room.ground.at(cell));
            !(a == b && c == d || a == c && b == d) || ends.contains(&[x, z])
        };
        let patches = room
            .ground
            .outlines(Pinch::PartsOutside, is_kept)
            .into_iter()
            .map(|(outline, ground)| Patch { outline, ground });
        Self { space, room, patches: patches.collect() }
    }

    fn faces(&self) -> impl Iterator<Item = Faces<'_>> {
        let pits = self.patches.iter().filter(|patch| patch.ground.depth > 0.0);
        self.patches.iter().map(Faces::Flat).chain(pits.map(Faces::Sides))
    }
}

/// Under a point of the map, in subcells.
fn ground_at(room: &Handmade, point: [i32; 2]) -> Option<Ground> {
    room.ground.at([X, Z].map(|axis| point[axis].div_euclid(Subcells::PER_CELL) - room.rect.min[axis]))
}

/// The ground of a corridor at whose door two patches meet, with a vertex there.
pub(super) fn beside_patches(
    level: &Furnished,
    space: &Space,
    runs: &[Run],
    grid: FloatGrid,
) -> Option<Polygon<Steps>> {
    if level.spec.templates.is_empty() || space.id.room().is_some() {
        return None;
    }
    let mut corners = Vec::new();
    for run in runs {
        corners.push(run.line.from);
        let Some(socket) = run.socket else { continue };
        let Some(room) = &level.spaces.rooms[level.layout.doors.all[socket.door].room].handmade else { continue };
        let (along, cells) = (socket.inward.right(), socket.span.side(socket.inward.axis.other()) / Subcells::PER_CELL);
        let ground_beside =
            |point: [i32; 2], side: i32| ground_at(room, socket.inward.step(along.step(point, side), -1));
        let points = (1..cells).map(|cell| along.step(run.line.from, cell * Subcells::PER_CELL));
        corners.extend(points.filter(|&point| ground_beside(point, -1) != ground_beside(point, 1)));
    }
    let in_steps = |point: [i32; 2]| point.map(|subcells| grid.steps_of_subcells(subcells, level.spec.map.cell_size));
    Some(Polygon::new(corners.into_iter().map(in_steps)))
}

impl SceneBuilder<'_> {
    /// All of it in one mesh, to collide with.
    pub(super) fn whole_floor(&mut self, floor: &Floor) {
        floor.faces().for_each(|faces| self.draw(floor, faces, 0.0));
    }

    /// A kit's `tiles` stand in for the floor of the room's own material. Each other material is one more surface.
    pub(super) fn handmade_floor(&mut self, floor: &Floor, tiles: &[Placed]) {
        let finish = floor.space.finish;
        if self.is_shell {
            return self.surface(Element::Floor, Purpose::Solid, None, |scene| scene.whole_floor(floor));
        }
        let (mut plain, [mut inlays, mut pits]) = (Vec::new(), [const { BTreeMap::<MaterialId, Vec<_>>::new() }; 2]);
        for faces in floor.faces() {
            match faces {
                Faces::Flat(patch) if patch.ground == Ground::PLAIN => &mut plain,
                Faces::Flat(Patch { ground, .. }) => {
                    let kind = if ground.depth > 0.0 { &mut pits } else { &mut inlays };
                    kind.entry(ground.material.unwrap_or(finish.floor)).or_default()
                }
                Faces::Sides(_) => pits.entry(finish.walls.unwrap_or(finish.floor)).or_default(),
            }
            .push(faces);
        }
        // A pit's side hides the edges of tiles and the feet of walls that are let into the floor, which share a plane.
        let proud = if tiles.is_empty() && !floor.space.has_kit_walls() { 0.0 } else { 1.5 * hair(&self.level.spec) };
        let draw = |scene: &mut Self, all: &[Faces]| all.iter().for_each(|&faces| scene.draw(floor, faces, proud));
        self.part(Element::Floor, Some(finish.floor), tiles.iter(), |_| {}, |scene| draw(scene, &plain));
        for (element, kind) in [(Element::Inlay as fn(u16) -> Element, inlays), (Element::Pit, pits)] {
            for (number, (material, all)) in (0..).zip(kind) {
                self.surface(element(number), Purpose::Solid, Some(material), |scene| draw(scene, &all));
            }
        }
    }

    /// A pit's sides stand `proud` metres inside it.
    fn draw(&mut self, floor: &Floor, faces: Faces, proud: f64) {
        let (spec, grid, room) = (&self.level.spec, self.grid, floor.room);
        let (cell, y) = (spec.map.cell_size, spec.floor_of(floor.space.storey));
        match faces {
            Faces::Flat(patch) => {
                let ground = room.on_map(&patch.outline).map::<Steps>(|at| grid.steps_of_subcells(at, cell));
                self.mesh.triangles(self.triangulator.any(&ground), y - patch.ground.depth, Facing::UP);
            }
            Faces::Sides(patch) => {
                room.on_map(&patch.outline)
                    .edges()
                    .for_each(|edge| self.pit_side(floor, edge, patch.ground.depth, proud));
            }
        }
    }

    /// From the bottom of a pit up to the ground beyond `edge`, if that is higher. A proud one has a ledge on top.
    fn pit_side(&mut self, floor: &Floor, edge: Segment<Subcells>, depth: f64, proud: f64) {
        let (spec, along) = (&self.level.spec, edge.heading().expect("a plan follows cells"));
        let depth_at = |corner: [i32; 2], ahead: i32, outward: i32| {
            ground_at(floor.room, along.right().step(along.step(corner, ahead), outward))
                .map_or(0.0, |ground| ground.depth)
        };
        let beyond = depth_at(edge.from, 1, 1);
        if beyond >= depth {
            return;
        }
        let [low, high] = [depth, beyond].map(|depth| spec.floor_of(floor.space.storey) - depth);
        let line = edge.scaled(spec.map.cell_size);
        // It meets the next side in a mitre if that one is as high, and makes way for a higher one that juts.
        let inside = |corner: [i32; 2], at: [f64; 2], ahead: i32| {
            let [next, diagonal] = [-1, 1].map(|outward| depth_at(corner, ahead, outward));
            let longer = match next > beyond {
                true if diagonal > beyond => proud,
                true if diagonal < beyond => -proud,
                false if next == beyond => -proud,
                _ => 0.0,
            };
            along.step(along.left().step(at, proud), longer * f64::from(ahead))
        };
        let (from, to) = (inside(edge.from, line.from, -1), inside(edge.to, line.to, 1));
        let corners = [lifted(from, low), lifted(to, low), lifted(to, high), lifted(from, high)];
        self.mesh.polygon(&corners, Facing::upright(line.inward()));
        if proud > 0.0 {
            self.mesh.polygon(&[from, to, line.to, line.from].map(|at| lifted(at, high)), Facing::UP);
        }
    }
}
