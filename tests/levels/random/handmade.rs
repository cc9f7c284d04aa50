//! Specs with sized and handmade rooms, at every place. The map is made large enough for them.

use super::{Dice, dress, enclose, furnish, materials, plans, props, restyle};
use crate::spec::{Lamp, PropRule, Role, Spec, Split, Storeys};

pub fn handmade(number: u64) -> Spec {
    let dice = &mut Dice(number ^ 0x706c_616e_0000);
    let mut spec = super::with_corridors(dice, number);
    spec.cell_size = dice.pick(&[1.0, 1.0, 1.0, 1.0, 2.0, 0.5, 0.7, 1.37, 0.3, 3.3, 17.77, 0.1]);
    spec.offset = [0; 2].map(|_| dice.pick(&[1, 1, 1, 1, 2, 4]));
    let rooms = dice.pick(&[2, 4, 6, 8, 8, 11, 16, 16, 23]);
    spec.split =
        if rooms % 4 == 0 && dice.chance(50) { Split::Iterations(i64::ilog2(rooms)) } else { Split::Rooms(rooms) };
    if dice.chance(30) {
        let low = dice.between(10, 50);
        (spec.ratio, spec.corner_weight, spec.size_weight) =
            ([low, dice.between(low, 90)], dice.edgy(0, 100), dice.edgy(0, 100));
    }
    if dice.chance(30) && spec.cell_size >= 0.5 && rooms > 2 {
        let storeys = Storeys {
            count: dice.pick(&[2, 2, 3, 5]),
            height: dice.pick(&[4.0, 5.55]),
            stairs: dice.pick(&[1, 1, 1, 2]),
        };
        (spec.storeys, spec.min_size) = (Some(storeys), spec.min_size.max(storeys.run(spec.cell_size) + 2));
    }
    spec.locks = dice.chance(75).then(|| usize::from(rooms > 4 && dice.chance(50)));
    if spec.storeys.is_none() && dice.chance(8) {
        (spec.corridors, spec.locks) = (None, None);
    }
    let taken = cast(dice, &mut spec);
    let plain = rooms * spec.leaf()[0] * spec.leaf()[1] * dice.pick(&[2, 3, 5]);
    let cells = plain + 2 * taken.iter().map(|side| side * side).sum::<i64>();
    let least = taken.iter().max().unwrap_or(&0) + spec.leaf()[0].max(spec.leaf()[1]);
    let width = (cells * dice.pick(&[10, 10, 6, 16]) / 10).isqrt().max(least);
    spec.map = [width, (cells / width).max(least)];
    restyle(dice, &mut spec);
    enclose(dice, &mut spec);
    if dice.chance(60) {
        furnish(dice, &mut spec);
        props::add_options(dice, &mut spec);
        super::arranged::arrange(dice, &mut spec);
        spec.props.iter_mut().for_each(|rule| rule.optional |= !rule.is_exempt() || rule.total.is_some());
    }
    plan_props(dice, &mut spec);
    if dice.chance(60) {
        dress(dice, &mut spec);
    }
    settle(&mut spec);
    spec
}

/// Adds the roles, and gives the side of a square that holds each of their rooms with corridors round it.
fn cast(dice: &mut Dice, spec: &mut Spec) -> Vec<i64> {
    let (width, mut taken) = (spec.corridors.as_ref().map_or(0, |corridors| corridors.width), Vec::new());
    let mut places = vec![("arena", "any"), ("방 <&>", "any"), ("hall", "largest")];
    places.extend(spec.corridors.iter().map(|_| ("vault", "dead_end")));
    let on_the_path =
        [("start", "any"), ("exit", "any"), ("boss", "before_exit"), ("gate", "main_path"), ("nook", "off_path")];
    places.extend(spec.locks.iter().flat_map(|_| on_the_path));
    // Half of a storey is left to the flights, the ends, and the way between.
    let mut spare = spec.split.rooms() / 2;
    places.sort_by_cached_key(|_| dice.between(0, 999));
    let is_small = spec.split.rooms() < 6;
    for (name, place) in
        places.into_iter().filter(|place| !is_small || place.1 == "any").take(dice.between(1, 5) as usize)
    {
        let least = if matches!(name, "start" | "exit") { 1 } else { dice.pick(&[1, 1, 1, 2, 0]) };
        if least > spare || spec.split.rooms() == 2 && spec.locks.is_some() && !matches!(name, "start" | "exit") {
            continue;
        }
        spare -= least;
        let mut role = Role::new(name, place, [least, least + dice.pick(&[0, 0, 0, 1, 3])].map(|count| count as usize));
        // The other rooms shrink to the largest, and must still hold a flight.
        let narrowest = if place == "largest" { spec.min_size + 1 } else { width + 2 };
        let mut sides = Vec::new();
        if dice.chance(35) {
            role.size = Some([0; 2].map(|_| narrowest + dice.pick(&[0, 0, 1, 3, 7, 12, 25])));
            sides.extend(role.size.iter().flatten());
        } else {
            for _ in 0..dice.between(1, 2) {
                let name = ["crypt", "옛 'shrine'", "pen", "d", "e", "f", "g", "h", "i", "j"][spec.templates.len()];
                let floor = materials(dice, spec)[0];
                let template =
                    plans::plan(dice, spec, name, narrowest, floor, matches!(place, "main_path" | "before_exit"));
                sides.extend(template.size());
                role.templates.get_or_insert_default().push(name);
                spec.templates.push(template);
            }
        }
        let margin = (width + 1).max(spec.offset[0]).max(spec.offset[1]);
        taken.extend(sides.iter().max().iter().flat_map(|&side| vec![side + 2 * margin; least.max(1) as usize]));
        spec.roles.push(role);
    }
    if spare > 1 && dice.chance(30) {
        spec.roles.push(Role::new("shop", "any", [1, 2]));
    }
    taken
}

/// The rules that `plans` names. Those that are required fit in a cell.
pub fn plan_props(dice: &mut Dice, spec: &mut Spec) {
    let scale = (0.6 * spec.cell_size).min(0.6);
    let rule = |name, place, models: &[_]| PropRule {
        scale: if models.is_empty() { 1.0 } else { scale },
        ..PropRule::new(name, place, models)
    };
    let rules = [
        PropRule {
            solid: true,
            rotation: dice.pick(&[Some(0.0), Some(90.0), Some(30.0), None]),
            ..rule("altar", "plan", &["crate.glb"])
        },
        PropRule { light: Some(Lamp::default()), ..rule("priest", "plan", &[]) },
        PropRule { optional: true, scale: 1.0, offset: [0.2, 0.0, 0.1], ..rule("hoard", "plan", &["old chest.glb"]) },
        PropRule { count: [0, 0], elevation: 0.1, ..rule("flag", dice.pick(&["wall", "corner"]), &["banner.glb"]) },
    ];
    let named = Vec::from_iter(rules.into_iter().filter(|rule| spec.is_planned(rule)));
    spec.props.extend(named);
}

/// Keeps what was drawn for plain rooms within what handmade ones allow.
pub fn settle(spec: &mut Spec) {
    spec.keep_props_out_of_bare_rooms();
    for index in 0..spec.props.len() {
        let is_planned = spec.is_planned(&spec.props[index]);
        let rule = &mut spec.props[index];
        rule.styles.take_if(|_| is_planned);
        // A flag may be wider than its wall, or hang where a door came to be.
        rule.optional |= is_planned && rule.is_at_a_wall();
    }
    if let Some(agent) = spec.navmesh.as_mut().filter(|_| !spec.templates.is_empty()) {
        agent.radius = agent.radius.min(0.45);
    }
    if let Some(storeys) = spec.storeys.filter(|storeys| storeys.count > 1) {
        let highest = spec.room_heights().map(|[_, high]| high).fold(spec.wall_height().max(2.1), f64::max);
        let deepest = ((storeys.height - highest) * 900.0).floor() / 1000.0;
        let marks = spec.templates.iter_mut().flat_map(|template| &mut template.legend);
        marks.for_each(|(_, mark)| mark.pit = mark.pit.map(|depth| depth.min(deepest)));
        // With no ceiling between them, a prop must stay under the pits of the storey above.
        let marks = spec.templates.iter().flat_map(|template| &template.legend);
        if let Some(pit) = marks.filter_map(|(_, mark)| mark.pit).reduce(f64::max).filter(|_| spec.ceilings.is_none()) {
            for rule in &mut spec.props {
                let over = crate::proof::top(rule) - (storeys.height - pit);
                if over > 0.0 {
                    rule.elevation = ((rule.elevation - over) * 100.0).floor().max(0.0) / 100.0;
                }
            }
        }
    }
}
