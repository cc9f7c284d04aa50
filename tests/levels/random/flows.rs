//! Specs with a flow. Its paths are drawn freely, and the judge's own player says which flows are sound.

use super::{Dice, arranged, dress, enclose, furnish, handmade, plans, props, restyle, with_corridors};
use crate::read::sidecar_of;
use crate::spec::{Flow, Role, Rule, Spec, Split, Step, Storeys};
use crate::states::{Maze, Way};

const NAMES: [&str; 8] = ["shop", "hub", "boss", "vault", "비밀 <room> & 'co'", "crypt", "well", "Altar 2"];
const KEYS: [&str; 4] = ["red", "열쇠 <&>", "blue", "Skull"];

struct Writer<'a> {
    dice: &'a mut Dice,
    /// The names and the keys that are in it.
    names: Vec<&'static str>,
    keys: usize,
    most_keys: usize,
    stars_left: usize,
}

/// Any flow that is well formed. Most of those with several paths are unsound.
pub fn any_flow(dice: &mut Dice, paths: usize, most_keys: usize) -> Flow {
    let mut writer = Writer { dice, names: vec!["start", "exit"], keys: 0, most_keys, stars_left: 2 };
    let mut all = vec![("main".to_owned(), writer.path(Step::Name("start"), Some(Step::Name("exit")), 4))];
    for number in 1..paths {
        let (first, is_ring) = (writer.known(), writer.dice.chance(40));
        let last = is_ring.then(|| writer.known());
        all.push((format!("path_{number}"), writer.path(first, last, 2)));
    }
    let keys = writer.keys;
    for key in &KEYS[..keys] {
        for _ in 0..dice.pick(&[1, 1, 1, 2]) {
            add_gate(dice, &mut all, Step::Lock(key));
        }
    }
    for _ in 0..dice.between(0, paths as i64) {
        let gate = dice.pick(&[Step::Secret, Step::OneWay]);
        add_gate(dice, &mut all, gate);
    }
    Flow(all)
}

/// Between two steps that are sure to have a room; with none such, on a path of its own.
fn add_gate(dice: &mut Dice, paths: &mut Vec<(String, Vec<Step>)>, gate: Step) {
    let is_room = |step: &Step| step.gate().is_none() && !matches!(step, Step::Rooms([0, _]));
    let places = paths.iter().enumerate().flat_map(|(path, (_, steps))| {
        (1..steps.len()).filter(move |&at| steps[at - 1..=at].iter().all(is_room)).map(move |at| (path, at))
    });
    match &Vec::from_iter(places)[..] {
        [] => paths.push((format!("spur_{}", paths.len()), vec![Step::Name("start"), gate, Step::Rooms([1, 1])])),
        places => {
            let (path, at) = dice.pick(places);
            paths[path].1.insert(at, gate);
        }
    }
}

impl Writer<'_> {
    fn known(&mut self) -> Step {
        if self.stars_left > 0 && self.dice.chance(35) {
            self.stars_left -= 1;
            return Step::Any;
        }
        Step::Name(self.dice.pick(&self.names))
    }

    fn path(&mut self, first: Step, last: Option<Step>, most: i64) -> Vec<Step> {
        let count = self.dice.between(i64::from(last.is_none()), most);
        let middle: Vec<_> = (0..count).map(|_| self.new_step()).collect();
        [first].into_iter().chain(middle).chain(last).collect()
    }

    fn new_step(&mut self) -> Step {
        let (name, kind) = (NAMES.get(self.names.len() - 2).copied(), self.dice.between(0, 9));
        let name = name.filter(|_| matches!(kind, 0..=2 | 5));
        self.names.extend(name);
        match (kind, name) {
            (3..=5, _) if self.keys < self.most_keys => {
                self.keys += 1;
                Step::Key(KEYS[self.keys - 1], name)
            }
            (_, Some(name)) => Step::Name(name),
            (6, _) => Step::Growing,
            _ => Step::Rooms(self.dice.pick(&[[1, 1], [1, 1], [2, 2], [0, 2], [1, 3], [2, 4], [1, 30]])),
        }
    }
}

/// Whether any choice of lengths up to 3 more than the least, for the stretches that `*`s stand for, gives a sound level.
pub fn is_sound(flow: &Flow) -> bool {
    let steps = flow.0.iter().enumerate().flat_map(|(path, (_, steps))| steps.iter().map(move |&step| (path, step)));
    let steps: Vec<_> = steps.collect();
    let range = |step| match step {
        Step::Rooms([least, most]) => [least, most.min(least + 3)],
        Step::Growing => [1, 4],
        Step::Key(_, None) => [1, 1],
        _ => [0, 0],
    };
    let mut options = vec![(Vec::from_iter(steps.iter().map(|&(_, step)| range(step)[0])), Vec::new())];
    for &(own, _) in steps.iter().filter(|(_, step)| *step == Step::Any) {
        let mut wider = Vec::new();
        for (host, &(_, step)) in steps.iter().enumerate().filter(|(_, (path, _))| *path != own) {
            for (lengths, hosts) in &options {
                for length in lengths[host]..=range(step)[1] {
                    let mut lengths: Vec<usize> = lengths.clone();
                    lengths[host] = length;
                    wider.extend((0..length).map(|at| (lengths.clone(), [&hosts[..], &[(host, at)]].concat())));
                }
            }
        }
        options = wider;
    }
    options
        .iter()
        .filter_map(|(lengths, hosts)| maze(flow, &steps, lengths, hosts))
        .any(|maze| maze.soundness().is_ok())
}

/// None if two rooms would be linked twice, or one to itself. Each host is a step, and which of its rooms.
fn maze(flow: &Flow, steps: &[(usize, Step)], lengths: &[usize], hosts: &[(usize, usize)]) -> Option<Maze> {
    let (names, keys) = (Vec::from_iter(flow.names()), flow.keys());
    let named = |name| names.iter().position(|&other| other == name).unwrap();
    let bit = |key| 1 << keys.iter().position(|&other| other == key).unwrap();
    let first_of = |step: usize| names.len() + lengths[..step].iter().sum::<usize>();
    let mut maze =
        Maze { keys: vec![0; first_of(steps.len())], ways: Vec::new(), start: named("start"), exit: named("exit") };
    let (mut before, mut gate, mut hosts) = (None, None, hosts.iter());
    for (index, &(path, step)) in steps.iter().enumerate() {
        gate = step.gate().map(|_| step).or(gate);
        let (first, length) = match step.role() {
            Some(name) => (named(name), 1),
            None if step == Step::Any => hosts.next().map(|&(host, at)| (first_of(host) + at, 1)).unwrap(),
            None => (first_of(index), lengths[index]),
        };
        if let Step::Key(key, _) = step {
            maze.keys[first] |= bit(key);
        }
        for to in first..first + length {
            let Some((_, from)) = before.replace((path, to)).filter(|&(own, _)| own == path) else { continue };
            if from == to || maze.ways.iter().any(|way| [[from, to], [to, from]].contains(&[way.from, way.to])) {
                return None;
            }
            let gate = gate.take();
            let needs = if let Some(Step::Lock(key)) = gate { bit(key) } else { 0 };
            let way = Way { from, to, needs, is_secret: gate == Some(Step::Secret) };
            maze.ways.push(way);
            maze.ways.extend((gate != Some(Step::OneWay)).then_some(Way { from: to, to: from, ..way }));
        }
    }
    Some(maze)
}

/// A sound flow on a map with rooms to spare, and nothing else. It may not fit.
pub fn bare(number: u64) -> Spec {
    let dice = &mut Dice(number ^ 0x666c_6f77_0000_0000);
    let mut spec = with_corridors(dice, number);
    let (paths, most_keys) = (dice.pick(&[1, 2, 2, 3, 3, 4, 4, 5]), dice.pick(&[0, 0, 1, 2, 4]));
    let has_normal_room = |flow: &Flow| flow.least_rooms() > flow.names().len();
    let flow = std::iter::repeat_with(|| any_flow(dice, paths, most_keys))
        .find(|flow| has_normal_room(flow) && is_sound(flow))
        .unwrap();
    spec.storeys = dice.chance(30).then(|| Storeys {
        count: dice.pick(&[1, 2, 2, 2, 3, 4]),
        height: dice.pick(&[2.2, 3.356, 4.0, 4.0]),
        stairs: dice.pick(&[1, 1, 2, 3]),
    });
    spec.is_downward = dice.chance(40);
    spec.cell_size = dice.pick(&[1.0, 1.0, 1.0, 0.5, 0.7, 1.37, 2.0, 17.77]);
    spec.offset = [0; 2].map(|_| dice.pick(&[1, 1, 1, 2, 3]));
    if dice.chance(50) {
        let low = dice.edgy(25, 50);
        (spec.ratio, spec.corner_weight, spec.size_weight) = ([low, 100 - low], dice.edgy(0, 100), dice.edgy(0, 100));
    }
    if let Some(storeys) = spec.storeys.filter(|storeys| storeys.count > 1) {
        spec.min_size = spec.min_size.max(storeys.run(spec.cell_size) + 2);
    }
    let least = flow.least_rooms() as i64;
    let rooms = (least + least / 3 + dice.pick(&[1, 2, 4, 8, 20])).max(4) * 2 / (spec.storey_count() as i64 + 1);
    let across = (rooms as f64).sqrt().ceil() as i64 + dice.pick(&[0, 0, 1]);
    let grid = [across, (rooms.max(4) + across - 1) / across].map(|leaves| leaves.max(2));
    spec.split = Split::Rooms(rooms.max(4));
    let looseness = dice.pick(&[0, 20, 50, 100, 100]);
    spec.map = [0, 1].map(|axis| grid[axis] * spec.leaf()[axis] * (100 + dice.between(looseness / 2, looseness)) / 100);
    spec.locks = Some(if flow.keys().is_empty() { dice.pick(&[0, 1, 1, 2, 3]) } else { 0 });
    if dice.chance(30) {
        size_rooms(dice, &mut spec, &flow);
    }
    Spec { flow: Some(flow), ..spec }
}

/// Gives one or two named rooms a size or a template, and the map a strip for each.
fn size_rooms(dice: &mut Dice, spec: &mut Spec, flow: &Flow) {
    let (width, mut names) =
        (spec.corridors.as_ref().map_or(0, |corridors| corridors.width), Vec::from_iter(flow.names()));
    names.sort_by_cached_key(|_| dice.between(0, 999));
    for name in names.into_iter().take(dice.between(1, 2) as usize) {
        let sides = flow.0.iter().flat_map(|(_, steps)| steps.windows(2).flatten());
        let (links, mut role) =
            (sides.filter(|step| step.role() == Some(name)).count(), Role::new(name, "any", [1, 1]));
        // A plan is sure of only two sockets.
        let size = if links <= 2 && dice.chance(60) {
            let template = plans::plan(dice, spec, name, width + 2, "water", true);
            role.templates = Some(vec![name]);
            spec.templates.push(template.clone());
            template.size()
        } else {
            *role.size.insert([0; 2].map(|_| spec.min_size + dice.pick(&[0, 1, 3, 7, 12])))
        };
        let side = size[0].max(size[1]) + 2 * (width + 1).max(spec.offset[0]).max(spec.offset[1]);
        spec.map = [spec.map[0] + side, spec.map[1].max(side)];
        spec.roles.push(role);
    }
    handmade::plan_props(dice, spec);
    handmade::settle(spec);
}

/// `bare`, with roles, rules, walls, props and looks. The error is the refusal of the bare spec.
pub fn flowing(number: u64) -> Result<Spec, (Box<Spec>, String)> {
    let (mut spec, dice) = (bare(number), &mut Dice(number.rotate_left(32) ^ 0x666c_6f77));
    let level = sidecar_of(&spec).map_err(|error| (Box::new(spec.clone()), error))?;
    // These are read off that level, so they are sure to fit.
    for name in spec
        .flow
        .iter()
        .flat_map(Flow::names)
        .filter(|name| !spec.is_sized(name) && dice.chance(30))
        .collect::<Vec<_>>()
    {
        spec.roles.push(Role { loot: Some(7), ..Role::new(name, "any", [1, 1]) });
    }
    let free = level.rooms.iter().filter(|room| room.role == "normal");
    let on_main = free.clone().filter(|room| level.main_path.contains(&room.id)).count();
    for (name, place, most) in [("guard", "main_path", on_main), ("treasure", "off_path", free.count() - on_main)] {
        if dice.chance(30) {
            spec.roles.push(Role::new(name, place, [most.min(2), 3]));
        }
    }
    for metric in ["key_distance", "loops", "main_path_rooms"] {
        let value = Some(level.metrics.get(metric).max(0.0));
        spec.require.extend(dice.chance(15).then_some(Rule { metric, min: value, max: value }));
    }
    restyle(dice, &mut spec);
    spec.plan = dice.chance(50);
    enclose(dice, &mut spec);
    let planned = std::mem::take(&mut spec.props);
    if dice.chance(50) {
        furnish(dice, &mut spec);
        props::add_options(dice, &mut spec);
        arranged::arrange(dice, &mut spec);
        if spec.has_sized_rooms() {
            spec.props.iter_mut().for_each(|rule| rule.optional |= !rule.is_exempt() || rule.total.is_some());
        }
        for rule in spec.props.iter_mut().filter(|rule| rule.is_exempt() && rule.total.is_none()) {
            match rule.place {
                "door" | "lock" if dice.chance(50) => rule.place = dice.pick(&["secret", "one_way"]),
                "lock" | "key" if !level.keys.is_empty() => {
                    let key = &level.keys[dice.between(0, level.keys.len() as i64 - 1) as usize];
                    rule.key =
                        Some(if key.name.is_empty() { (key.id as i64).into() } else { key.name.as_str().into() });
                }
                _ => {}
            }
        }
    }
    spec.props.extend(planned);
    if dice.chance(67) {
        dress(dice, &mut spec);
    }
    handmade::settle(&mut spec);
    Ok(spec)
}
