//! From a level's decisions to its nodes and triangles.

pub(crate) mod names;
mod scene;
mod surface;

use scene::ROOT;
pub(crate) use scene::{Node, Scene, Tags};
pub(crate) use surface::{Facing, Mesh};
use surface::{Grain, Surface};

use crate::{furnish::Level, geom::lifted};

pub(crate) fn build(level: &Level) -> Scene {
    let spec = &level.spec;
    let far = spec.map.size.map(|cells| f64::from(cells + 1) * spec.map.cell_size);
    let grain = Grain::new(lifted(far, 1.0));
    // One name for every level, so that a game's node paths work throughout a pack.
    let mut scene = Scene::new(Node {
        name: "level".into(),
        tags: Some(Tags::Root { name: level.name.clone(), seed: level.layout.seed.clone() }),
        extras: Some(spec.extras.clone()),
        ..Node::default()
    });
    for (id, room) in level.layout.rooms.iter().enumerate() {
        let (name, center, material) = (names::room(id), level.room_center(id), level.floors[id]);
        let look = Some((material, spec.materials[material].tile_size));
        let mut floor = Surface::new(format!("{name}_floor"), look, center, grain);
        floor.floor(level.room_area(id), 0.0);
        let tags = Some(Tags::Room { id, role: "normal".into(), storey: room.storey });
        let group = scene.add(ROOT, Node { name, position: grain.snap(center), tags, ..Node::default() });
        scene.add_mesh(group, floor.mesh);
    }
    if spec.export.split_lines {
        scene.add_mesh(ROOT, split_lines(level, grain));
    }
    scene
}

fn split_lines(level: &Level, grain: Grain) -> Mesh {
    let mut lines = Surface::new("split_lines".into(), None, [0.0; 3], grain);
    for (_, ends) in level.layout.cuts() {
        for end in ends {
            let end = lifted(end.map(|cells| f64::from(cells) * level.spec.map.cell_size), 0.0);
            let index = lines.vertex(end, Facing::Up);
            lines.mesh.indices.push(index);
        }
    }
    Mesh { lines: true, ..lines.mesh }
}
