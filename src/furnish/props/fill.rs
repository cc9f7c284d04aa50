//! Filling one space, rule by rule.
//!
//! First every rule gets its drawn count. If one then falls short of its least, the space is started again: every
//! rule gets its least before any gets more. If that fails too, the optional rules wait until the others have theirs.
//! So `optional` changes nothing where everything fits.

use super::{
    Contents, Prop, Shape,
    block::{Block, Heights, WAY},
    clearance::Clearance,
    lights, refusals,
    search::{Search, Spot},
    shape::{Fitting, is_panelling},
    site::Site,
    stream,
};
use crate::{
    furnish::{Furnished, Space, spots::free_spot},
    geom::{Area, X, Z, lifted, under},
    ids::{KeyId, RoomId, RuleId, TiSlice},
    miss::Failure,
    rng::Rng,
    spec::{MAX_PROPS, PropPlace, Quantity},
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
    pub contents: &'c mut Contents,
    /// Where the space's props begin among the level's.
    pub first: usize,
}

impl<'a> Filling<'a, '_> {
    /// `rules` are those for this space, in the order that they choose.
    pub fn run(&mut self, rules: &[RuleId]) -> Result<()> {
        let all = &self.level.spec.props;
        if self.start(rules, Portion::Drawn).is_err()
            && let Err(failure) = self.least_first(rules, |_| false)
        {
            if !rules.iter().any(|&rule| all[rule].can_give_way()) {
                return Err(failure);
            }
            self.least_first(rules, |rule| all[rule].can_give_way())?;
        }
        let props = &mut self.contents.props[self.first..];
        props.sort_by_key(|prop| prop.rule);
        for alike in props.chunk_by_mut(|a, b| a.rule == b.rule) {
            if let Some(light) = &all[alike[0].rule].light {
                lights::spread(alike, light.most);
            }
        }
        Ok(())
    }

    fn least_first(&mut self, rules: &[RuleId], waits: impl Fn(RuleId) -> bool) -> Result<()> {
        let required: Vec<_> = rules.iter().copied().filter(|&rule| !waits(rule)).collect();
        let mut clearance = self.start(&required, Portion::Least)?;
        for &rule in rules {
            self.place(rule, &mut clearance, if waits(rule) { Portion::WhatFits } else { Portion::Rest })?;
        }
        Ok(())
    }

    /// Empties the space, and gives each rule that portion.
    fn start(&mut self, rules: &[RuleId], portion: Portion) -> Result<Clearance<'a>> {
        self.contents.props.truncate(self.first);
        let mut clearance = Clearance::new(self.site);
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
            let mut rng = Rng::new(&level.layout.seed, "key spots", [key.index(), 0]);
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
        let solid = props.iter().find(is_solid).map(|prop| prop.rule);
        let mut obstacles: Vec<_> =
            props.iter().filter(is_in_the_way).map(|prop| prop.body.union(&prop.footprint)).collect();
        obstacles.extend(&site.flights);
        // Next to a room's corners is clear of any flight.
        let corners = [WAY, level.spec.map.cell_size].map(|side| area.grown(-side / 2.0).corners());
        let hints: Vec<_> = corners.into_iter().flatten().chain(site.clear_floor.iter().map(Area::center)).collect();
        for (goal, wish) in spawn.into_iter().chain(key) {
            let (point, space) = free_spot(area, &obstacles, wish, &hints);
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

    fn place(&mut self, id: RuleId, clearance: &mut Clearance<'a>, portion: Portion) -> Result<()> {
        let (level, space, site) = (self.level, self.space, self.site);
        let (rule, shapes) = (&level.spec.props[id], &self.shapes[id]);
        let is_panelling = level.fitting == Fitting::Exact && is_panelling(rule, shapes);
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
            body: pose.body.moved(origin),
            footprint: pose.footprint.moved(origin),
            door: None,
            key: None,
            is_lit: rule.light.is_some(),
        };
        let [fewest, most] = match rule.quantity {
            Quantity::Count(count) => count,
            Quantity::Spacing(spacing) => [usize::from(!site.is_shorter_than(spacing + WAY)), 1],
        };
        let (has, least) = if portion == Portion::Rest { (fewest, 0) } else { (0, fewest) };
        let draw = |search: &mut Search| {
            let more = search.rng.below(most - fewest + 1);
            least + if portion == Portion::Least { 0 } else { more }
        };
        match (rule.place, rule.quantity) {
            (PropPlace::Door | PropPlace::Lock, _) => {
                for (number, door) in
                    space.sockets.iter().map(|socket| &level.layout.doors.all[socket.door]).enumerate()
                {
                    let key = door.gate.key();
                    if (rule.place == PropPlace::Door || key.is_some()) && draw(&mut search) > 0 {
                        let spot = search.on(under(level.door_position(door)), door.inward.degrees());
                        props.push(Prop { door: Some(door.id), key, ..prop((number, spot)) });
                    }
                }
            }
            (PropPlace::Key, _) => {
                let key =
                    space.id.room().and_then(|room| level.layout.rooms[room].key).filter(|_| draw(&mut search) > 0);
                props.extend(key.map(|id| Prop { key, ..prop((0, search.on(under(keys[id]), 0.0))) }));
            }
            (PropPlace::Center, _) => {
                props.extend((draw(&mut search) > 0).then(|| search.center()).flatten().map(|spot| prop((0, spot))));
            }
            (_, Quantity::Spacing(_)) if portion == Portion::Rest => {}
            (_, Quantity::Spacing(spacing)) => props.extend(search.space(spacing).into_iter().enumerate().map(prop)),
            (_, Quantity::Count(_)) => {
                let count = draw(&mut search).min(MAX_PROPS + 1 - before);
                props.extend((has..).zip(search.scatter(least, count)).map(prop));
            }
        }
        if props.len() > MAX_PROPS {
            return Err(refusals::too_many(rule).into());
        }
        if props.len() - before < least && !rule.place.is_exempt() && portion != Portion::WhatFits {
            return Err(self.no_space(id));
        }
        Ok(())
    }

    fn no_space(&self, rule: RuleId) -> Failure {
        refusals::no_space(self.level, self.site, rule, self.shapes, &self.contents.props).into()
    }
}
