//! Specs drawn from a number, leaning towards the edges of what is allowed. Nearly every one fits: `proof` says
//! which may not.

mod arranged;
pub mod flows;
mod handmade;
mod looks;
pub mod plans;
mod plot;
mod props;

pub use handmade::handmade;
pub use looks::dress;
pub use plot::plotted;
pub use props::furnish;

use crate::spec::{Agent, Corridors, Spec, Split, Walls};

/// SplitMix64: written out so that a failing spec's number means the same for good.
pub struct Dice(pub u64);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// Both ends are included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.roll() % (high - low + 1) as u64) as i64
    }

    pub fn chance(&mut self, percent: i64) -> bool {
        self.between(1, 100) <= percent
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.roll() as usize % options.len()]
    }

    /// In (0, 1).
    pub fn share(&mut self) -> f64 {
        ((self.roll() >> 32) as f64 + 0.5) / 2f64.powi(32)
    }

    /// As `between`, but often one of the ends.
    fn edgy(&mut self, low: i64, high: i64) -> i64 {
        let any = self.between(low, high);
        self.pick(&[low, high, any, any, any, any])
    }
}

/// A spec with no feature tables.
pub fn floors(number: u64) -> Spec {
    let dice = &mut Dice(number);
    let mut spec = Spec { min_size: dice.between(1, 7), ..Spec::default().seeded(number) };
    lay_out(dice, &mut spec, 0, 7);
    restyle(dice, &mut spec);
    spec
}

/// A spec with corridors, and often walls, ceilings and a navmesh.
pub fn connected(number: u64) -> Spec {
    let dice = &mut Dice(number);
    let mut spec = with_corridors(dice, number);
    lay_out(dice, &mut spec, 1, 7);
    restyle(dice, &mut spec);
    enclose(dice, &mut spec);
    spec
}

fn with_corridors(dice: &mut Dice, number: u64) -> Spec {
    let width = dice.pick(&[1, 1, 2, 2, 2, 3, 4, 5]);
    Spec {
        min_size: width + 2 + dice.pick(&[0, 0, 0, 1, 2, 5]),
        corridors: Some(Corridors { width, loops: dice.edgy(0, 100), ..Corridors::default() }),
        ..Spec::default().seeded(number)
    }
}

/// Any mix of the feature tables, most often with corridors.
pub fn any(number: u64) -> Spec {
    let mut spec = match number % 8 {
        0 => unconnected(number),
        1 | 2 => connected(number),
        _ => plotted(number),
    };
    let dice = &mut Dice(number.rotate_left(32));
    if dice.chance(60) {
        furnish(dice, &mut spec);
        props::add_options(dice, &mut spec);
        arranged::arrange(dice, &mut spec);
    }
    if dice.chance(67) {
        dress(dice, &mut spec);
    }
    spec
}

/// A furnished spec whose every rule is required, whether or not there is space for it.
pub fn crowded(number: u64) -> Spec {
    let (mut spec, dice) = (plotted(number), &mut Dice(number.rotate_left(32)));
    furnish(dice, &mut spec);
    for rule in &mut spec.props {
        rule.count[0] = rule.count[1].min(dice.pick(&[1, 1, 2]));
    }
    spec
}

fn unconnected(number: u64) -> Spec {
    let mut spec = floors(number);
    if !spec.offset.contains(&0) {
        enclose(&mut Dice(!number), &mut spec);
    }
    spec
}

/// `most` is the most leaves along a side of a block of them.
fn lay_out(dice: &mut Dice, spec: &mut Spec, least_offset: i64, most: i64) {
    let offset = |dice: &mut Dice| least_offset + dice.pick(&[0, 0, 0, 1, 1, 2, 4]);
    spec.offset = if dice.chance(30) { [offset(dice), offset(dice)] } else { [offset(dice); 2] };
    if dice.chance(70) {
        let low = dice.edgy(5, 95);
        spec.ratio = [low, dice.edgy(low, 95)];
        spec.corner_weight = dice.edgy(0, 100);
        spec.size_weight = dice.edgy(0, 100);
    }
    if dice.chance(50) {
        spec.cell_size = dice.pick(&[0.001, 0.1, 0.3, 0.333, 0.5, 0.7, 1.1, 1.37, 2.0, 3.3, 17.77, 1000.0]);
    }

    // The map starts as a grid of the smallest leaves: one, a row or a block of them.
    let row = dice.between(2, 3 * most - 1);
    let block = [dice.between(2, most), dice.between(2, most)];
    let grid = dice.pick(&[[1, 1], [row, 1], [1, row], block, block, block, block, block, block, block]);
    spec.map = [0, 1].map(|axis| grid[axis] * spec.leaf()[axis]);
    let by_count = dice.chance(50);
    spec.split = if by_count { Split::Rooms(1) } else { Split::Iterations(0) };
    let most = spec.capacity(spec.map);
    let rooms = if dice.chance(70) { most } else { dice.between(1, most) };
    spec.split = if by_count { Split::Rooms(rooms) } else { Split::Iterations(rooms.ilog2()) };

    // Then it stays tight, gains less than a leaf, or becomes roomy.
    let looseness = dice.pick(&[0, 0, 1, 1, 2, 2, 2, 3]);
    for axis in 0..2 {
        let (side, leaf) = (spec.map[axis], spec.leaf()[axis]);
        spec.map[axis] += dice.between(0, [0, leaf - 1, 2 * side, 10 * side][looseness]);
    }
}

fn materials(dice: &mut Dice, spec: &mut Spec) -> Vec<&'static str> {
    let names =
        ["flagstone", "cobblestone", "brick", "planks", "dirt", "marble", "rock", "water", "tinted", "bumpy", "molten"];
    let list: Vec<_> = (0..dice.between(1, 3)).map(|_| dice.pick(&names)).collect();
    for &name in &list {
        let wanted = dice.chance(40) || matches!(name, "tinted" | "bumpy" | "molten");
        if wanted && spec.tile_sizes.iter().all(|(defined, _)| *defined != name) {
            spec.tile_sizes.push((name, dice.pick(&[0.25, 0.7, 1.0, 2.0, 3.3])));
        }
    }
    list
}

/// Draws the floors' looks and the form of the files.
pub fn restyle(dice: &mut Dice, spec: &mut Spec) {
    spec.floors = materials(dice, spec);
    if let Some(corridors) = spec.corridors.take() {
        spec.corridors = Some(Corridors { materials: materials(dice, spec), ..corridors });
    }
    spec.music = dice.chance(20).then_some("drone <&> 'low'");
    spec.format = dice.pick(&["glb", "glb", "glb", "gltf"]);
    spec.textures = dice.pick(&["embed", "shared"]);
    spec.plan = dice.chance(20);
    spec.split_lines = dice.chance(20);
}

/// Draws walls, ceilings, navmesh and engine.
pub fn enclose(dice: &mut Dice, spec: &mut Spec) {
    // In whole micrometres, as the sidecar holds them, and within what a spec takes for a length.
    let part = |whole: f64, percent: i64| (whole * percent as f64 * 1e4).round().clamp(1e2, 1e9) / 1e6;
    let mut height: f64 = dice.pick(&[2.0, 2.7, 3.0, 3.0, 4.15, 10.0]);
    if let Some(storeys) = spec.storeys {
        height = height.clamp(2.1, part(storeys.height, 99));
    }
    spec.walls = dice.chance(80).then(|| Walls {
        height,
        thickness: dice.chance(60).then(|| part(spec.cell_size, dice.edgy(5, 49))),
        door_height: dice.chance(60).then(|| part(height, dice.edgy(50, 100))),
        materials: materials(dice, spec),
    });
    spec.ceilings = (spec.walls.is_some() && dice.chance(60)).then(|| materials(dice, spec));
    let headroom = if spec.walls.is_some() { spec.door_height() } else { height };
    // Only one cell is sure to be clear round a flight.
    let narrowest = |width: i64| if spec.storey_count() > 1 { 1.0 } else { width as f64 };
    spec.navmesh = spec.corridors.as_ref().filter(|_| dice.chance(60)).map(|corridors| Agent {
        radius: part(narrowest(corridors.width) * spec.cell_size, dice.edgy(5, 48)),
        height: part(headroom, dice.edgy(30, 99)),
    });
    spec.engine = dice.pick(&["generic", "godot", "godot", "unity", "blender"]);
    spec.collision = dice.chance(80);
}
