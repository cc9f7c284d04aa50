//! Small modular kits made of boxes. Each folder has the same pieces, with other units, origins and turns.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::json;

use crate::random::Dice;
use crate::space::{Block, Point, X, Y, Z, scale, sub, turned};

/// A folder, and the `scale` that brings its pieces to their size.
pub const KITS: [(&str, f64); 4] = [("metres", 1.0), ("centimetres", 0.01), ("halves", 2.0), ("feet", 0.3048)];

/// Where the specs pretend to be.
pub static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("modular");
    for (kit, (folder, unit)) in KITS.into_iter().enumerate() {
        std::fs::create_dir_all(root.join(folder)).unwrap();
        for (name, nodes) in pieces() {
            let mut dice = habits(kit, name);
            let is_prop = ["torch", "crate", "panel"].contains(&name);
            let degrees = 90.0 * dice.between(0, 3) as f64;
            let origin = [(); 3].map(|()| 6.0 * dice.share() - 3.0);
            let bytes = if is_prop { glb(&nodes, 1.0, 0.0, [0.0; 3]) } else { glb(&nodes, unit, degrees, origin) };
            // Renamed into place, because a long run may be reading it.
            let draft = tempfile::NamedTempFile::new_in(&root).unwrap();
            std::fs::write(draft.path(), bytes).unwrap();
            draft.persist(root.join(folder).join(format!("{name}.glb"))).unwrap();
        }
    }
    root
});

fn habits(kit: usize, name: &str) -> Dice {
    Dice(name.bytes().fold(kit as u64, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
}

/// A piece as a spec names it, `forward` metres into the room. Stairs and tiles are left to face any way.
pub fn entry(kit: usize, name: &str, forward: f64) -> String {
    let file = format!("\"{}/{name}.glb\"", KITS[kit].0);
    let rotation = 90 * ((4 - habits(kit, name).between(0, 3)) % 4);
    let may_face_any_way = ["stairs", "tile", "slab"].iter().any(|kind| name.starts_with(kind));
    let turn = if rotation == 0 || may_face_any_way { String::new() } else { format!(", rotation = {rotation}") };
    let offset = if forward == 0.0 { String::new() } else { format!(", offset = [0, 0, {forward}]") };
    if turn.is_empty() && offset.is_empty() { file } else { format!("{{ model = {file}{turn}{offset} }}") }
}

/// Each node after the first is its child.
type Nodes = Vec<(&'static str, Vec<Block>)>;

/// A box about the Y axis.
fn layer(width: f64, [low, high]: [f64; 2], depth: f64) -> Block {
    Block { min: [-width / 2.0, low, -depth / 2.0], max: [width / 2.0, high, depth / 2.0] }
}

fn moulded_wall(length: f64) -> Nodes {
    let mouldings = vec![layer(length, [0.0, 0.3], 0.5), layer(length, [2.8, 3.0], 0.42)];
    vec![("wall", vec![layer(length, [0.3, 2.8], 0.3)]), ("mouldings", mouldings)]
}

fn doorway(depth: f64, has_leaf: bool) -> Nodes {
    let jamb = |from, to| layer(2.0, [0.0, 2.3], depth).spanning(X, from, to);
    let mut nodes = vec![("frame", vec![jamb(-1.0, -0.6), jamb(0.6, 1.0), layer(2.0, [2.3, 3.0], depth)])];
    nodes.extend(has_leaf.then(|| ("door", vec![layer(1.2, [0.0, 2.3], 0.08)])));
    nodes
}

fn stairs(has_banisters: bool) -> Nodes {
    let step = |index: u8, [from, to]: [f64; 2], over: f64| {
        let at = f64::from(index);
        Block { min: [from, 0.0, at / 4.0], max: [to, (at + 1.0) * 0.2 + over, (at + 1.0) / 4.0] }
    };
    let flight = |sides, over| (0..16).map(move |index| step(index, sides, over));
    if !has_banisters {
        return vec![("steps", flight([-1.0, 1.0], 0.0).collect())];
    }
    let banisters = flight([-1.0, -0.8], 0.8).chain(flight([0.8, 1.0], 0.8));
    vec![("steps", flight([-0.8, 0.8], 0.0).collect()), ("banisters", banisters.collect())]
}

fn pieces() -> Vec<(&'static str, Nodes)> {
    let one = |shape| vec![("body", vec![shape])];
    let merlon = |[x, z]: [f64; 2]| Block { min: [x, 2.5, z], max: [x + 0.6, 3.0, z + 0.6] };
    let merlons = [[-1.0, -1.0], [-1.0, 0.4], [0.4, -1.0], [0.4, 0.4]].map(merlon).to_vec();
    let mut variant = moulded_wall(2.0);
    variant.push(("plaque", vec![layer(0.5, [1.2, 1.9], 0.38)]));
    vec![
        ("wall", moulded_wall(2.0)),
        ("wall_half", moulded_wall(1.0)),
        ("wall_plaque", variant),
        ("wall_plain", one(layer(3.0, [0.0, 2.0], 0.2))),
        ("pillar", vec![("shaft", vec![layer(0.6, [0.4, 3.0], 0.6)]), ("base", vec![layer(0.7, [0.0, 0.4], 0.7)])]),
        ("block", one(layer(2.0, [0.0, 2.0], 2.0))),
        ("block_battlements", vec![("body", vec![layer(2.0, [0.0, 2.5], 2.0)]), ("merlons", merlons)]),
        ("tile", one(layer(2.0, [0.0, 0.0], 2.0))),
        ("tile_small", one(layer(1.0, [0.0, 0.0], 1.0))),
        ("slab", one(layer(3.0, [0.0, 0.15], 3.0))),
        ("slab_small", one(layer(1.5, [0.0, 0.15], 1.5))),
        ("arch", doorway(0.3, false)),
        ("gate", doorway(0.4, true)),
        ("arch_deep", doorway(2.0, false)),
        ("stairs", stairs(false)),
        ("stairs_banisters", stairs(true)),
        ("torch", one(layer(0.15, [0.0, 0.4], 0.2))),
        ("crate", one(layer(0.6, [0.0, 0.7], 0.5))),
        ("panel", one(layer(1.0, [0.0, 2.0], 0.06))),
    ]
}

/// The corners of a box's triangles, wound outwards. A flat box has only its top.
fn corners(shape: &Block) -> Vec<Point> {
    let sides = [X, Y, Z].into_iter().flat_map(|axis| [(axis, false), (axis, true)]);
    let side = |(axis, is_high): (usize, bool)| {
        let corner = |[u, v]: [bool; 2]| {
            let mut point = shape.min;
            for (axis, is_high) in [(axis, is_high), ((axis + 1) % 3, u), ((axis + 2) % 3, v)] {
                point[axis] = if is_high { shape.max[axis] } else { shape.min[axis] };
            }
            point
        };
        let [a, b, c, d] = [[false, false], [is_high, !is_high], [true, true], [!is_high, is_high]].map(corner);
        [a, b, c, a, c, d]
    };
    sides.filter(|&side| shape.length(Y) > 0.0 || side == (Y, true)).flat_map(side).collect()
}

/// The root is turned and moved. Each child has a turn, a scale and an origin of its own, which its vertices undo.
pub fn glb(parts: &Nodes, unit: f64, degrees: f64, origin: Point) -> Vec<u8> {
    let (mut data, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    for (index, (name, shapes)) in parts.iter().enumerate() {
        let (at, degrees, size) = if index == 0 { (origin, degrees, 1.0) } else { ([-0.6, 0.25, 0.0], 90.0, 2.0) };
        let stored = |corner| if index == 0 { corner } else { scale(turned(sub(corner, at), -degrees), 1.0 / size) };
        let points: Vec<_> = shapes.iter().flat_map(corners).map(|corner| scale(stored(corner), 1.0 / unit)).collect();
        let [min, max] = [Block::around(&points).min, Block::around(&points).max].map(|end| end.map(|n| n as f32));
        views.push(json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": 12 * points.len() }));
        data.extend(points.iter().flatten().flat_map(|&number| (number as f32).to_le_bytes()));
        accessors.push(json!({
            "bufferView": index, "componentType": 5126, "count": points.len(), "type": "VEC3", "min": min, "max": max,
        }));
        meshes.push(json!({ "name": name, "primitives": [{ "attributes": { "POSITION": index }, "material": 0 }] }));
        let (sin, cos) = (degrees / 2.0_f64).to_radians().sin_cos();
        nodes.push(json!({
            "name": name, "mesh": index, "translation": scale(at, 1.0 / unit), "rotation": [0.0, sin, 0.0, cos],
            "scale": [size, size, size],
        }));
    }
    if parts.len() > 1 {
        nodes[0]["children"] = json!(Vec::from_iter(1..parts.len()));
    }
    let root = json!({
        "asset": { "version": "2.0" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": nodes, "meshes": meshes,
        "accessors": accessors, "bufferViews": views, "buffers": [{ "byteLength": data.len() }],
        "materials": [{ "name": "stone" }],
    });
    let mut text = root.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let [whole, first, second] =
        [28 + text.len() + data.len(), text.len(), data.len()].map(|n| (n as u32).to_le_bytes());
    [b"glTF\x02\0\0\0", &whole[..], &first, b"JSON", &text, &second, b"BIN\0", &data].concat()
}
