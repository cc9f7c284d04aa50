//! Random specs with kits, and with handmade rooms among them: drawn ones that take the kit, and modelled ones.

use super::kits::{FOLDER, glb};
use super::specs::{self, value};
use crate::{
    random::{Dice, plans::plan},
    space::{Block, X, Z},
    spec::{Corridors, Spec, Template},
};

pub fn draw(number: u64) -> String {
    let (dice, spec) = (&mut Dice(number ^ 0x6d6f_6465_0000), specs::draw(number));
    let read = |key| value(&spec, key).map_or(0.0, |text| text.parse::<f64>().unwrap());
    let (cell_size, width) = (read("map.cell_size"), read("corridors.width") as i64);
    let corridors = Some(Corridors { width, ..Corridors::default() });
    let mut template = plan(dice, &Spec { cell_size, corridors, ..Spec::default() }, "own", width + 2, "water", false);
    let is_modelled = template.has_sockets() && dice.chance(35);
    let (kept, is_deep) = (if is_modelled { "#+ ." } else { "#+ .o~=" }, read("storeys.count") == 0.0);
    for character in template.rows.iter_mut().flatten() {
        *character = match *character {
            'o' if is_modelled => '#',
            own if kept.contains(own) && (own != '~' || is_deep) => own,
            _ => '.',
        };
    }
    let (pits, mut depths) = (template.rows.iter_mut().flatten().filter(|own| **own == '~'), Dice(number));
    pits.for_each(|pit| *pit = depths.pick(&['~', '~', '_']));
    let rows = Vec::from_iter(template.rows.iter().map(String::from_iter));
    let mut lines = vec![format!("roles.own.templates = \"own\"\ntemplates.own.plan = {:?}", rows.join("\n"))];
    if is_modelled {
        let thickness = cell_size * dice.pick(&[0.1, 0.25, 0.3]);
        let bytes =
            glb(&vec![("room", model(&template, cell_size, thickness, dice.pick(&[2.25, 2.3])))], 1.0, 0.0, [0.0; 3]);
        let draft = tempfile::NamedTempFile::new_in(&*FOLDER).unwrap();
        std::fs::write(draft.path(), bytes).unwrap();
        draft.persist(FOLDER.join(format!("room_{number}.glb"))).unwrap();
        lines.push(format!("templates.own.model = \"room_{number}.glb\"\ntemplates.own.furnish = false"));
    } else {
        lines.push(LEGEND.into());
    }
    // A strip of the map for it, with space to go round.
    let side = template.size().into_iter().max().unwrap_or(0) + 2 * width + 2;
    let grown = |line: &str| match line.split_once(" = ") {
        Some(("map.width", _)) => format!("map.width = {}", read("map.width") as i64 + side),
        Some(("map.depth", _)) => format!("map.depth = {}", side.max(read("map.depth") as i64)),
        Some(("split.rooms", _)) => format!("split.rooms = {}", read("split.rooms") + 1.0),
        // The kit's relief takes from a way that may be only a cell wide.
        Some(("navmesh.agent_radius", _)) => {
            format!("navmesh.agent_radius = {:?}", (2.0 * cell_size.min(1.0)).ceil() / 200.0)
        }
        _ => line.into(),
    };
    spec.lines().map(grown).chain(lines).map(|line| line + "\n").collect()
}

const LEGEND: &str = r#"templates.own.legend.o = { wall = true, chance = 0.5 }
templates.own.legend."~" = { pit = 0.5, floor = "water" }
templates.own.legend._ = { pit = 0.3, floor = "water" }
templates.own.legend."=" = { floor = "dirt" }"#;

/// A slab under and over each cell of floor, and a wall round it. `opening` is the height of each socket's.
fn model(template: &Template, cell_size: f64, thickness: f64, opening: f64) -> Vec<Block> {
    const HEIGHT: f64 = 2.3;
    let (size, mut boxes) = (template.size(), Vec::new());
    let metres = |axis: usize, cells: i64| (cells as f64 - size[axis] as f64 / 2.0) * cell_size;
    for [x, z] in (-1..=size[1]).flat_map(|z| (-1..=size[0]).map(move |x| [x, z])) {
        let [low, high] = match template.at([x, z]) {
            '.' => [-0.01, 0.0],
            '+' => [opening, HEIGHT + 0.01],
            _ => [-0.01, HEIGHT + 0.01],
        };
        let mut block =
            Block { min: [metres(0, x), low, metres(1, z)], max: [metres(0, x + 1), high, metres(1, z + 1)] };
        for (axis, index) in [(X, 0), (Z, 1)] {
            block.min[axis] = block.min[axis].max(metres(index, 0) - thickness);
            block.max[axis] = block.max[axis].min(metres(index, size[index]) + thickness);
        }
        boxes.push(block);
        boxes.extend((high == 0.0).then(|| block.spanning(1, HEIGHT, HEIGHT + 0.01)));
    }
    boxes
}
