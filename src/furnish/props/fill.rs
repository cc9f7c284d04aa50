//! Filling one space, rule by rule.
//!
//! First every rule gets its drawn count. If one then falls short of its least, the space is started again: every
//! rule gets its least before any gets more. If that fails too, the optional rules wait until the others have theirs.
//! So `optional` changes nothing where everything fits.
//!
//! A share of a `total` is first taken as that rule's least. If the space can't be filled so, the share gets what is
//! left once the others have their least, and other spaces make up for it.

use super::{
    Contents, Prop, Shape,
    block::{Block, Heights, WAY},
    clearance::Clearance,
    count_in, doors,
    fill_handmade::number_planned,
    headroom::HAIR,
    key_for, lights, refusals,
    search::{Search, Spot},
    shape::{Fitting, is_panelling},
    site::Site,
    stream,
    totals::Share,
};
use crate::{
    furnish::{
        Furnished, Space,
        spots::{Floor, free_spot},
    },
    geom::{Area, X, Z, lifted, under},
    ids::{KeyId, RoomId, RuleId, TiSlice},
    layout::Door,
    miss::Failure,
    rng::Rng,
    spec::{CountRange, MAX_PROPS, PropPlace, PropRule, Quantity},
};

type Result<T> = std::result::Result<T, Failure>;

/// How much of a rule's drawn count to place.
#[derive(Clone, Copy, PartialEq)]
enum Portion {
    Drawn,
    Least,
    /// Those beyond the least.
    Rest,
    /// As many as fit, for an optional rule that had to wait for the others.
    WhatFits,
}

/// A point that a player must be able to stand on.
#[derive(Clone, Copy)]
enum Goal {
    Spawn,
    Key(KeyId),
}

pub(super) struct Filling<'a, 'c> {
    pub level: &'a Furnished,
    pub space: &'a Space,
    pub site: &'a Site,
    pub shapes: &'a TiSlice<RuleId, Vec<Shape>>,
    /// By rule.
    pub shares: &'a [Share],
    /// Whether all of each share has to fit, and not only what is settled. It starts as true.
    pub insists: bool,
    pub contents: &'c mut Contents,
    /// Where the space's props begin among the level's.
    pub first: usize,
}

impl<'a> Filling<'a, '_> {
    /// `rules` are those for this space, in the order that they choose.
    pub fn run(&mut self, rules: &[RuleId]) -> Result<()> {
        let all = &self.level.spec.props;
        let has_any = |rule: &RuleId| !all[*rule].has_total() || self.share(*rule).is_some();
        let rules: Vec<_> = rules.iter().copied().filter(has_any).collect();
        if self.start(&rules, Portion::Drawn).is_err()
            && let Err(failure) = self.least_first(&rules, |_| false)
        {
            self.give_way(&rules, failure)?;
        }
        let props = &mut self.contents.props[self.first..];
        props.sort_by_key(|prop| prop.rule);
        for alike in props.chunk_by_mut(|a, b| a.rule == b.rule) {
            number_planned(alike);
            if let Some(light) = &all[alike[0].rule].light {
                lights::spread(alike, light.most);
            }
        }
        Ok(())
    }

    fn share(&self, rule: RuleId) -> Option<Share> {
        Some(self.shares[self.shares.binary_search_by_key(&rule, |share| share.rule).ok()?])
    }

    /// Tries again without what may be left out: first the optional rules, and then the shares that aren't settled.
    fn give_way(&mut self, rules: &[RuleId], mut failure: Failure) -> Result<()> {
        let (all, shares) = (&self.level.spec.props, self.shares);
        // Other spaces count on what is settled here, even of an optional rule.
        let is_settled = |rule| shares.iter().any(|share| share.rule == rule && share.settled > 0);
        let waits = |rule: RuleId| all[rule].can_give_way() && !is_settled(rule);
        if rules.iter().any(|&rule| waits(rule)) {
            let Err(again) = self.least_first(rules, waits) else { return Ok(()) };
            failure = again;
        }
        if shares.is_empty() {
            return Err(failure);
        }
        self.insists = false;
        self.least_first(rules, waits)
    }

    fn least_first(&mut self, rules: &[RuleId], waits: impl Fn(RuleId) -> bool) -> Result<()> {
        let all = &self.level.spec.props;
        let mut required: Vec<_> = rules.iter().copied().filter(|&rule| !waits(rule)).collect();
        // A grid needs only one of its points, so it takes those that the others leave.
        required.sort_by_key(|&rule| all[rule].place == PropPlace::Grid);
        let mut clearance = self.start(&required, Portion::Least)?;
        let mut rules = rules.to_vec();
        rules.sort_by_key(|&rule| !all[rule].has_total() || waits(rule));
        for rule in rules {
            self.place(rule, &mut clearance, if waits(rule) { Portion::WhatFits } else { Portion::Rest })?;
        }
        Ok(())
    }

    /// Empties the space, and gives each rule that portion.
    fn start(&mut self, rules: &[RuleId], portion: Portion) -> Result<Clearance<'a>> {
        self.contents.props.truncate(self.first);
        let mut clearance = Clearance::new(self.site);
        if let Some(room) = &self.space.handmade {
            self.place_planned(room, &mut clearance)?;
        }
        // The spawn and a key give way to what is at the centre, and everything else to them.
        let (central, others) =
            rules.split_at(rules.partition_point(|&rule| self.level.spec.props[rule].place == PropPlace::Center));
        central.iter().try_for_each(|&rule| self.place(rule, &mut clearance, portion))?;
        if let Some(room) = self.space.id.room() {
            self.place_goals(room, &mut clearance)?;
        }
        others.iter().try_for_each(|&rule| self.place(rule, &mut clearance, portion))?;
        Ok(clearance)
    }

    fn place_goals(&mut self, room: RoomId, clearance: &mut Clearance) -> Result<()> {
        let (level, site, area) = (self.level, self.site, self.site.floors[0]);
        let spawn = (room == level.layout.start()).then_some((Goal::Spawn, site.center));
        let key = level.layout.rooms[room].key.map(|key| {
            let mut rng = Rng::new(level.layout.seed_of(&[room]), "key spots", [key.index(), 0]);
            (Goal::Key(key), [X, Z].map(|axis| area.min[axis] + area.side(axis) * rng.pick(&[0.3, 0.7])))
        });
        if spawn.or(key).is_none() {
            return Ok(());
        }
        let props = &self.contents.props[self.first..];
        let is_solid = |prop: &&Prop| level.spec.props[prop.rule].solid;
        let is_in_the_way = |prop: &&Prop| {
            is_solid(prop) || self.shapes[prop.rule][prop.shape].heights_over_floor().overlap(Heights::IN_THE_WAY)
        };
        let solid = props.iter().filter(|prop| !prop.is_planned).find(is_solid).map(|prop| prop.rule);
        let mut obstacles: Vec<_> =
            props.iter().filter(is_in_the_way).map(|prop| prop.body.union(&prop.footprint)).collect();
        obstacles.extend(&site.flights);
        obstacles.extend(self.space.lining.iter().flat_map(|lining| &lining.reliefs).map(|relief| relief.area));
        // Next to a room's corners is clear of any flight.
        let corners = [WAY, level.spec.map.cell_size].map(|side| area.grown(-side / 2.0).corners());
        let mut hints: Vec<_> = corners
            .into_iter()
            .flatten()
            .chain(site.clear_floor.iter().map(Area::center))
            .chain(site.is_carved().then_some(site.center))
            .collect();
        let handmade = self.space.handmade.as_deref();
        obstacles.extend(
            handmade.iter().flat_map(|room| room.pits()).map(|(cells, _)| cells.scaled(level.spec.map.cell_size)),
        );
        let (reach, points) = handmade.and_then(|room| self.reach(room)).unzip();
        hints.extend(points.into_iter().flatten());
        let floor = Floor { reach: reach.as_ref(), ..site.floor() };
        for (goal, wish) in spawn.into_iter().chain(key) {
            let (point, space) = free_spot(&floor, &obstacles, wish, &hints);
            if let Some(rule) = solid.filter(|_| space < WAY / 2.0) {
                return Err(self.no_space(rule));
            }
            match goal {
                Goal::Spawn => self.contents.spawn = level.on_floor(room, point),
                Goal::Key(key) => self.contents.keys[key] = level.on_floor(room, point),
            }
            obstacles.push(Area::point(point));
            clearance.add(Block::way(Area::point(point).grown(WAY / 2.0)));
        }
        Ok(())
    }

    /// How many of a rule's props go here, or on each door.
    fn range_of(&self, id: RuleId) -> CountRange {
        let rule = &self.level.spec.props[id];
        match (rule.quantity, self.share(id)) {
            // What is on a door or a key always fits.
            (_, Some(share)) if self.insists || rule.place.is_exempt() => CountRange::exactly(share.wanted),
            (_, Some(share)) => CountRange { least: share.settled, most: share.wanted },
            (Quantity::Spacing(spacing), _) => {
                CountRange { least: usize::from(!self.site.is_shorter_than(spacing + WAY)), most: 1 }
            }
            _ => count_in(self.level, rule, self.space.id).unwrap_or(CountRange::exactly(1)),
        }
    }

    fn place(&mut self, id: RuleId, clearance: &mut Clearance<'a>, portion: Portion) -> Result<()> {
        let (level, space, site) = (self.level, self.space, self.site);
        let (rule, shapes) = (&level.spec.props[id], &self.shapes[id]);
        let CountRange { least: fewest, most } = self.range_of(id);
        let is_panelling =
            rule.place == PropPlace::Grid || level.fitting == Fitting::Exact && is_panelling(rule, shapes);
        let mut search = Search { id, rule, shapes, is_panelling, site, clearance, rng: stream(level, rule, space.id) };
        let Contents { keys, props, .. } = &mut *self.contents;
        let (floor, before) = (level.spec.floor_of(space.storey), props.len());
        let prop = |(number, Spot { shape, origin, pose }): (usize, Spot)| Prop {
            space: space.id,
            rule: id,
            number,
            shape,
            position: lifted(origin, floor + shapes[shape].offset[1]),
            degrees: pose.degrees,
            stretch: [1.0; 3],
            body: pose.body.moved(origin),
            footprint: pose.footprint.moved(origin),
            door: None,
            key: None,
            is_lit: rule.light.is_some(),
            is_planned: false,
        };
        let (has, least) = if portion == Portion::Rest { (fewest, 0) } else { (0, fewest) };
        let draw = |search: &mut Search| {
            let drawn = search.rng.below(most - fewest + 1);
            let more = if rule.has_total() { most - fewest } else { drawn };
            least + if portion == Portion::Least { 0 } else { more }
        };
        match (rule.place, rule.quantity) {
            (PropPlace::Door | PropPlace::Lock | PropPlace::Secret | PropPlace::OneWay, _) => {
                for (number, door) in doors_for(level, space, rule, most, &mut search.rng) {
                    if draw(&mut search) > 0 {
                        let spot = search.on(under(level.door_position(door)), door.inward.degrees());
                        let prop = Prop { door: Some(door.id), key: door.gate.key(), ..prop((number, spot)) };
                        props.push(if rule.stretch {
                            doors::refitted(prop, rule, &space.sockets[number], &level.spec, floor)
                        } else {
                            prop
                        });
                    }
                }
            }
            (PropPlace::Key, _) => {
                let key = key_for(level, rule, space.id).filter(|_| draw(&mut search) > 0);
                props.extend(key.map(|id| Prop { key, ..prop((0, search.on(under(keys[id]), 0.0))) }));
            }
            (PropPlace::Center, _) => {
                props.extend((draw(&mut search) > 0).then(|| search.center()).flatten().map(|spot| prop((0, spot))));
            }
            (_, Quantity::Spacing(_) | Quantity::Grid(_)) if portion == Portion::Rest => {}
            (_, Quantity::Grid(spacing)) => props.extend(search.grid(spacing).into_iter().enumerate().map(prop)),
            (_, Quantity::Spacing(spacing)) => props.extend(search.space(spacing).into_iter().enumerate().map(prop)),
            (_, Quantity::Count(_) | Quantity::Total { .. }) => {
                let count = draw(&mut search).min(MAX_PROPS + 1 - before);
                props.extend((has..).zip(search.scatter(least, count)).map(prop));
            }
        }
        self.check_placed(id, before, if portion == Portion::WhatFits { 0 } else { least })
    }

    /// Of a rule's props, which are those from index `first` on.
    fn check_placed(&self, id: RuleId, first: usize, least: usize) -> Result<()> {
        let (level, site, props) = (self.level, self.site, &self.contents.props);
        let (rule, shapes) = (&level.spec.props[id], &self.shapes[id]);
        if props.len() > MAX_PROPS {
            return Err(refusals::too_many(rule).into());
        }
        // One on a door or a key has no other place to go.
        let is_too_tall = |prop: &Prop| {
            let top = shapes[prop.shape].top;
            (prop.door.is_none() || top > level.spec.door_height() + HAIR) && !site.headroom.allows(prop.body, top)
        };
        let placed = &props[first..];
        let has_failed = if rule.place.is_exempt() { placed.iter().any(is_too_tall) } else { placed.len() < least };
        if has_failed { Err(self.no_space(id)) } else { Ok(()) }
    }

    fn no_space(&self, rule: RuleId) -> Failure {
        refusals::no_space(self.level, self.site, rule, self.shapes, &self.contents.props).into()
    }
}

/// The doors that may get a rule's prop, each with its place among the space's sockets. A `total` takes `most` at random.
fn doors_for<'l>(
    level: &'l Furnished,
    space: &Space,
    rule: &PropRule,
    most: usize,
    rng: &mut Rng,
) -> Vec<(usize, &'l Door)> {
    let doors = space.sockets.iter().map(|socket| &level.layout.doors.all[socket.door]).enumerate();
    let mut doors: Vec<_> = doors.filter(|(_, door)| rule.suits_gate(door.gate)).collect();
    if rule.has_total() {
        rng.shuffle(&mut doors);
        doors.truncate(most);
        doors.sort_by_key(|&(number, _)| number);
    }
    doors
}
