//! Reads back the TOML that a `Spec` prints, so that a drawn spec can be kept as text.

use toml::{Table, Value};

use super::{
    Agent, Corridors, Flow, Lamp, Look, Mark, Member, Percent, PropRule, Role, Rule, Spec, Split, Storeys, Template,
    Total, Walls,
};

impl Spec {
    /// Panics on text that a `Spec` would print otherwise, as the judge would then miss a part of it.
    pub fn parse(toml: &str) -> Self {
        let table: Table = toml.parse().unwrap();
        // A spec's names are `&'static str`.
        let root: &'static Value = Box::leak(Box::new(table.clone().into()));
        let mut spec = spec(root);
        spec.keep_props_out_of_bare_rooms();
        assert_eq!(spec.to_string().parse::<Table>().unwrap(), table, "the judge can't read all of this spec");
        spec
    }
}

fn spec(root: &'static Value) -> Spec {
    let (map, split, rooms, export) = (&root["map"], &root["split"], &root["rooms"], &root["export"]);
    let table = |key: &str| root.get(key).filter(|value| value.is_table());
    let styles = |key: &str| root.get(key)?.get("styles").map(names);
    Spec {
        look: Look { floors: None, corridor_floors: None, walls: None, ceilings: None, ..look(root) },
        styles: named(root, "styles", |name, table| (name, look(table))),
        stage_styles: styles("progression"),
        storey_styles: styles("storeys"),
        flow: root.get("flow").map(Flow::read),
        rerolls: Vec::new(),
        is_downward: root.get("progression").is_some_and(|table| table.get("direction").is_some()),
        templates: named(root, "templates", template),
        name: Spec::default().name,
        seed: text(&root["seed"]).into(),
        attempts: root.get("attempts").map(size),
        retry: root.get("retry").is_some_and(flag),
        music: root.get("extras").map(|extras| text(&extras["music"])),
        map: [whole(&map["width"]), whole(&map["depth"])],
        cell_size: number(&map["cell_size"]),
        split: match split.get("rooms") {
            Some(rooms) => Split::Rooms(whole(rooms)),
            None => Split::Iterations(whole(&split["iterations"]) as u32),
        },
        ratio: several(&split["ratio"], percent),
        offset: several(&rooms["offset"], whole),
        corner_weight: percent(&rooms["corner_weight"]),
        size_weight: percent(&rooms["size_weight"]),
        min_size: whole(&rooms["min_size"]),
        floors: names(&rooms["materials"]),
        tile_sizes: named(root, "materials", |name, table| (name, number(&table["tile_size"]))),
        format: text(&export["format"]),
        textures: text(&export["textures"]),
        engine: export.get("engine").map_or("generic", text),
        collision: export.get("collision").is_none_or(flag),
        plan: flag(&export["plan"]),
        split_lines: flag(&export["split_lines"]),
        corridors: table("corridors").map(|table| Corridors {
            width: whole(&table["width"]),
            loops: percent(&table["loops"]),
            materials: names(&table["materials"]),
        }),
        walls: table("walls").map(|table| Walls {
            height: number(&table["height"]),
            thickness: table.get("thickness").map(number),
            door_height: table.get("door_height").map(number),
            materials: names(&table["materials"]),
        }),
        ceilings: table("ceilings").map(|table| names(&table["materials"])),
        navmesh: root
            .get("navmesh")
            .map(|table| Agent { radius: number(&table["agent_radius"]), height: number(&table["agent_height"]) }),
        storeys: root.get("storeys").map(|table| Storeys {
            count: size(&table["count"]),
            height: number(&table["height"]),
            stairs: size(&table["stairs"]),
        }),
        locks: root.get("progression").map(|table| size(&table["locks"])),
        roles: named(root, "roles", role),
        props: named(root, "props", prop_rule),
        require: named(root, "require", |metric, table| Rule {
            metric,
            min: table.get("min").map(number),
            max: table.get("max").map(number),
        }),
    }
}

fn look(root: &'static Value) -> Look {
    let get = |table: &str, key: &str| root.get(table)?.get(key);
    let list =
        |table: &str, key: &str| get(table, key).map(|list| if list.is_bool() { Vec::new() } else { names(list) });
    Look {
        room_shapes: list("rooms", "shapes"),
        height: get("rooms", "height").map(|height| several(height, number)),
        floors: list("rooms", "materials"),
        corridor_shapes: list("corridors", "shapes"),
        corridor_floors: list("corridors", "materials"),
        trim: list("walls", "trim"),
        walls: list("walls", "materials"),
        forms: list("ceilings", "forms"),
        ceilings: list("ceilings", "materials"),
    }
}

fn role(name: &'static str, table: &'static Value) -> Role {
    Role {
        name,
        count: table.get("count").map_or([0, 0], |count| several(count, size)),
        place: table.get("place").map_or("any", text),
        min_size: table.get("min_size").map(whole),
        materials: table.get("materials").map(names),
        style: table.get("style").map(text),
        size: table.get("size").map(|size| several(size, whole)),
        templates: table.get("templates").map(names),
        loot: loot(table),
    }
}

fn template(name: &'static str, table: &'static Value) -> Template {
    let mark = |character: &str, table: &'static Value| {
        let mark = Mark {
            wall: table.get("wall").is_some_and(flag),
            chance: table.get("chance").map(number),
            pit: table.get("pit").map(number),
            floor: table.get("floor").map(text),
            props: table.get("prop").map(names).unwrap_or_default(),
            facing: table.get("facing").map(text),
        };
        (character.parse().unwrap(), mark)
    };
    // The floor's rect begins a cell after the indentation, and one more cell ends each row.
    let lines = text(&table["plan"]).lines().map(|line| Vec::from_iter(line.chars()));
    let columns = lines.clone().flat_map(|row| (0..row.len()).filter(move |&x| !"#+ ".contains(row[x])));
    let (indent, end) = (columns.clone().min().unwrap() - 1, columns.max().unwrap() + 2);
    let rows = lines.map(|row| (indent..end).map(|x| row.get(x).copied().unwrap_or(' ')).collect()).collect();
    let (turn, furnish) = (flag(&table["turn"]), flag(&table["furnish"]));
    Template { name, rows, legend: named(table, "legend", mark), turn, furnish, indent }
}

fn prop_rule(name: &'static str, table: &'static Value) -> PropRule {
    let (spacing, is_grid) = (table.get("spacing"), text(&table["place"]) == "grid");
    let member = |table: &'static Value| Member {
        model: text(&table["model"]),
        scale: number(&table["scale"]),
        elevation: number(&table["elevation"]),
        offset: several(&table["offset"], number),
        rotation: number(&table["rotation"]),
    };
    let is_capped = table.get("count").is_some();
    PropRule {
        name,
        place: text(&table["place"]),
        count: table.get("count").map_or([1, 1], |count| several(count, size)),
        spacing: spacing.filter(|_| !is_grid).map(number),
        grid: spacing.filter(|_| is_grid).map(|spacing| several(spacing, number)),
        count_at_exit: table.get("count_at_exit").map(|count| several(count, size)),
        total: table.get("total").map(|total| Total { range: several(total, size), is_capped }),
        with: table.get("with").and_then(Value::as_array).into_iter().flatten().map(member).collect(),
        has_drops: table.get("extras").is_some_and(|extras| extras.get("drops").is_some()),
        roles: table.get("roles").map(names),
        key: table.get("key").cloned(),
        kept_distances: Default::default(),
        kept_out_of: Vec::new(),
        styles: table.get("styles").map(names),
        models: table.get("model").map(names).unwrap_or_default(),
        scale: number(&table["scale"]),
        elevation: number(&table["elevation"]),
        offset: several(&table["offset"], number),
        rotation: (!table["rotation"].is_str()).then(|| number(&table["rotation"])),
        solid: flag(&table["solid"]),
        optional: table.get("optional").is_some_and(flag),
        stretch: table.get("stretch").is_some_and(flag),
        size: table.get("size").map(|size| several(size, number)),
        light: table.get("light").map(|light| Lamp {
            brightness: number(&light["brightness"]),
            range: number(&light["range"]),
            offset: several(&light["offset"], number),
            most: light.get("most").map(size),
        }),
        loot: loot(table),
    }
}

/// Each `[key.NAME]` table.
fn named<T>(root: &'static Value, key: &str, read: impl Fn(&'static str, &'static Value) -> T) -> Vec<T> {
    let tables = root.get(key).and_then(Value::as_table).into_iter().flatten();
    tables.map(|(name, table)| read(name, table)).collect()
}

/// A list of `N`, or one value that stands for them all.
fn several<T, const N: usize>(value: &Value, read: fn(&Value) -> T) -> [T; N] {
    std::array::from_fn(|index| read(value.as_array().map_or(value, |list| &list[index])))
}

fn names(value: &'static Value) -> Vec<&'static str> {
    value.as_array().map_or_else(|| vec![text(value)], |list| list.iter().map(text).collect())
}

fn loot(table: &Value) -> Option<i64> {
    table.get("extras")?.get("loot").map(whole)
}

fn text(value: &'static Value) -> &'static str {
    value.as_str().unwrap()
}

fn flag(value: &Value) -> bool {
    value.as_bool().unwrap()
}

fn whole(value: &Value) -> i64 {
    value.as_integer().unwrap()
}

fn size(value: &Value) -> usize {
    whole(value) as usize
}

fn number(value: &Value) -> f64 {
    value.as_float().unwrap_or_else(|| whole(value) as f64)
}

fn percent(value: &Value) -> Percent {
    (number(value) * 100.0).round() as Percent
}
