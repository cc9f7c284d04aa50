//! Random specs with kits. Each has one dotted key a line, so that a check can read or drop a key as text.

use super::kits::{KITS, entry};
use crate::random::Dice;

/// The text of a key's value.
pub fn value<'a>(spec: &'a str, key: &str) -> Option<&'a str> {
    spec.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "))
}

pub fn without_kits(spec: &str) -> String {
    let is_kit = |line: &str| line.starts_with("kit.") || line.starts_with("styles.other.kit");
    spec.lines().filter(|line| !is_kit(line)).map(|line| format!("{line}\n")).collect()
}

fn is_set(lines: &[String], key: &str) -> bool {
    lines.iter().any(|text| value(text, key).is_some())
}

fn hundredths(number: f64) -> f64 {
    (number * 100.0).ceil() / 100.0
}

pub fn draw(number: u64) -> String {
    let dice = &mut Dice(number ^ 0x6b69_7473_0000);
    let any_cell = hundredths(0.3 + 4.0 * dice.share());
    let cell = dice.pick(&[0.5, 1.0, 1.0, 2.0, 2.0, any_cell, any_cell, any_cell]);
    let width = dice.between(1, if cell > 2.0 { 2 } else { 3 });
    let (has_ceilings, has_storeys, has_styles) = (dice.chance(65), dice.chance(30), dice.chance(50));
    let height: f64 = dice.pick(&[2.4, 3.0, 3.0, 3.7]);
    let [lowest, highest] = dice.pick(&[[height; 2], [height; 2], [2.3, 4.6], [4.2, 4.2], [2.3, 2.3]]);
    let mut lines = vec![
        format!("seed = {number}\nmap.cell_size = {cell:?}\ncorridors.width = {width}"),
        format!("walls.height = {height:?}\nrooms.height = [{lowest:?}, {highest:?}]"),
    ];
    lines.extend(kit(dice, "kit", has_ceilings));
    if has_styles {
        lines.push("styles.other.rooms.materials = \"dirt\"".into());
        match dice.between(0, 3) {
            0 => lines.push("styles.other.kit = false".into()),
            1 => lines.push(ROCK.into()),
            _ => lines.extend(kit(dice, "styles.other.kit", has_ceilings)),
        }
        let order = dice.pick(&["\"first\", \"other\"", "\"other\", \"first\""]);
        lines.push(format!("styles.first.rooms.materials = \"marble\"\nprogression.styles = [{order}]"));
    }
    let has_sides = |table: &str| ["wall", "block"].iter().any(|key| is_set(&lines, &format!("{table}.{key}")));
    // Trim is refused in a table that has a kit's walls too.
    let trim = [("", true), ("styles.other.", has_styles)]
        .into_iter()
        .find(|(table, is_there)| *is_there && !has_sides(&format!("{table}kit")) && dice.chance(60));
    lines.extend(trim.map(|(table, _)| format!("{table}walls.trim = \"marble\"")));
    if has_styles || dice.chance(50) {
        lines.push("progression.locks = 1".into());
    }
    let mut least = width + 2 + dice.between(0, 3);
    if has_storeys {
        // Battlements go up into a ceiling by a fifth of the wall's height.
        let has_battlements = has_ceilings && lines.iter().any(|line| line.contains("battlements"));
        let top = height.max(highest) * if has_battlements { 1.25 } else { 1.0 };
        let storey = hundredths(top + dice.pick(&[0.06, 0.3, 1.0]));
        least = least.max((1.2 * storey / cell).ceil() as i64 + 3);
        lines.push(format!("storeys.count = {}\nstoreys.height = {storey:?}", dice.pick(&[2, 2, 2, 3, 4])));
    }
    let rooms = if has_storeys { 2 } else { dice.between(3, 4) };
    let [across, deep] = [2, if has_storeys { 1 } else { 2 }].map(|leaves| leaves * (least + 2) + dice.between(0, 7));
    lines.push(format!("map.width = {across}\nmap.depth = {deep}\nsplit.rooms = {rooms}\nrooms.min_size = {least}"));
    let radius = hundredths((0.14 * cell * width as f64).min(0.25 * cell).min(0.4));
    let options = [
        (50, "rooms.shapes = [\"l\", \"t\", \"cross\", \"octagon\", \"round\", \"ring\", \"hall\", \"cave\"]".into()),
        (20, "corridors.shapes = [\"plain\", \"tunnel\"]".into()),
        (30, "walls.door_height = 2.2".into()),
        (50, "corridors.loops = 0.5".into()),
        (70, format!("navmesh.agent_radius = {radius:?}\nnavmesh.agent_height = 1.7")),
        (60, TORCHES.into()),
        (60, format!("{CRATES}\nprops.crate.place = \"{}\"", dice.pick(&["wall", "corner", "floor"]))),
        (30, PANELS.into()),
        (30, "export.engine = \"godot\"".into()),
        (50, "export.collision = \"file\"".into()),
    ];
    lines.extend(options.into_iter().filter(|(percent, _)| dice.chance(*percent)).map(|(_, line)| line));
    if has_ceilings {
        lines.push(format!("ceilings.forms = \"{}\"", dice.pick(&["flat", "flat", "beams", "vault"])));
    }
    if rooms == 4 && dice.chance(40) {
        lines.push(SECRET.into());
    }
    lines.join("\n") + "\n"
}

pub const SECRET: &str = r#"flow.main = ["start", 1, "exit"]
flow.stash = ["start", { door = "secret" }, "vault"]"#;

const ROCK: &str = r#"styles.other.kit = false
styles.other.rooms.shapes = "cave"
styles.other.corridors.shapes = "tunnel""#;

pub const TORCHES: &str = r#"props.torch.model = "metres/torch.glb"
props.torch.roles = ["normal", "corridor"]
props.torch.spacing = 4.0
props.torch.elevation = 1.5
props.torch.optional = true"#;

pub const CRATES: &str = r#"props.crate.model = "metres/crate.glb"
props.crate.count = [0, 4]
props.crate.solid = true"#;

const PANELS: &str = r#"props.panel.model = "metres/panel.glb"
props.panel.place = "door"
props.panel.stretch = true"#;

/// Any subset of a kit's parts, but not the empty one.
fn kit(dice: &mut Dice, table: &str, has_ceilings: bool) -> Vec<String> {
    let kit = dice.between(0, 3) as usize;
    let tiles: [&[&str]; 4] = [&["tile"], &["tile", "tile_small"], &["slab"], &["slab", "slab_small"]];
    let walls: [&[&str]; 3] = [&["wall"], &["wall", "wall_half", "wall_plaque"], &["wall_plain"]];
    let blocks: [&[&str]; 2] = [&["block"], &["block_battlements"]];
    let has_blocks = dice.chance(30);
    let doorway = [dice.pick(&["arch", "gate", if has_blocks { "arch_deep" } else { "gate" }])];
    let stairs = [dice.pick(&["stairs", "stairs_banisters"])];
    let mut parts: Vec<(&str, &[&str])> = vec![
        if has_blocks { ("block", dice.pick(&blocks)) } else { ("wall", dice.pick(&walls)) },
        ("floor", dice.pick(&tiles)),
        ("doorway", &doorway),
        ("stairs", &stairs),
    ];
    parts.extend((!has_blocks && dice.chance(70)).then_some(("pillar", &["pillar"][..])));
    parts.extend(has_ceilings.then(|| ("ceiling", dice.pick(&tiles))));
    let kept = parts[dice.between(0, parts.len() as i64 - 1) as usize].0;
    parts.retain(|part| part.0 == kept || dice.chance(70));
    let mut lines = vec![format!("{table}.scale = {:?}", KITS[kit].1)];
    for (key, names) in parts {
        // Other offsets take a piece away from the floor or the ceiling, and open the gap that was asked for.
        let millimetres = match key {
            "wall" if dice.chance(25) => dice.between(1, 60),
            "doorway" if dice.chance(25) => dice.between(-60, 60),
            _ => 0,
        };
        let entries: Vec<_> = names.iter().map(|name| entry(kit, name, millimetres as f64 / 1000.0)).collect();
        lines.push(format!("{table}.{key} = [{}]", entries.join(", ")));
        lines.extend((names == ["gate"]).then(|| format!("{table}.leaf = \"door\"")));
    }
    lines
}
