//! Props, the spawn and the keys: everything that stands in a room or a corridor.

mod clearance;
mod doors;
mod lights;
mod refusals;
mod search;
mod shape;
mod site;
mod slips;

use clearance::Clearance;
use search::{Search, Spot};
pub(crate) use shape::{Shape, Sizes, THINNEST};
use site::{Block, IN_THE_WAY, Kind, Site, WAY};
pub(crate) use slips::{former_size_warnings, warnings};

use super::{Level, spots::free_spot};
use crate::{
    geom::{Area, Point, X, Z, lifted, sin_cos, turned, under},
    miss::Failure,
    rng::Rng,
    spec::{MAX_PROPS, PropPlace, PropRule, Quantity},
};

type Result<T> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Host {
    Room(usize),
    Corridor(usize),
}

#[derive(Debug)]
pub(crate) struct Prop {
    pub host: Host,
    pub rule: usize,
    /// Among those of its rule and host.
    pub number: usize,
    /// An index into its rule's shapes, and models.
    pub shape: usize,
    pub position: Point,
    pub degrees: f64,
    /// Bounds in the world: of what is seen, and of what collides.
    pub body: Area,
    pub footprint: Area,
    /// The door that it is on, and the key that it is on or that opens that door.
    pub door: Option<usize>,
    pub key: Option<usize>,
    /// It carries its rule's light.
    pub is_lit: bool,
}

impl Prop {
    /// Bounds in the world of ground points in its own frame.
    pub fn bounds_of(&self, points: impl Iterator<Item = [f64; 2]>) -> Area {
        let turn = sin_cos(self.degrees);
        Area::around(points.map(|point| turned(point, turn))).moved(under(self.position))
    }
}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub spawn: Point,
    pub keys: Vec<Point>,
    /// By host, rule and number.
    pub props: Vec<Prop>,
    /// For each rule.
    pub shapes: Vec<Vec<Shape>>,
}

impl Contents {
    pub fn props_in(&self, host: Host) -> &[Prop] {
        let rest = &self.props[self.props.partition_point(|prop| prop.host < host)..];
        &rest[..rest.partition_point(|prop| prop.host == host)]
    }

    pub fn shape_of(&self, prop: &Prop) -> &Shape {
        &self.shapes[prop.rule][prop.shape]
    }
}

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

struct Furnisher<'a> {
    level: &'a Level,
    contents: Contents,
}

pub(super) fn contents(level: &Level, work: &mut usize) -> Result<Contents> {
    let (spec, layout) = (&level.spec, &level.layout);
    let shapes: Vec<_> = spec.props.iter().map(|rule| Shape::all(rule, spec, &level.assets, level.sizes)).collect();
    spec.props.iter().zip(&shapes).try_for_each(|(rule, shapes)| shape::check(rule, shapes, spec))?;
    let order = order(&spec.props, &shapes);
    let rules_of = |host: Host| {
        order.iter().copied().filter(move |&rule| match host {
            Host::Room(id) => spec.props[rule].suits(layout.roles[id]),
            Host::Corridor(_) => spec.props[rule].in_corridors,
        })
    };
    let has_spot = |id: usize| id == layout.start() || layout.key_in(id).is_some();
    let hosts = (0..layout.rooms.len()).map(Host::Room).chain((0..layout.corridors.len()).map(Host::Corridor));
    let hosts = hosts.filter(|&host| rules_of(host).next().is_some() || matches!(host, Host::Room(id) if has_spot(id)));
    *work +=
        refusals::within_limit(level, hosts.clone().flat_map(|host| rules_of(host).map(move |rule| (host, rule))))?;
    let contents = Contents { keys: vec![[0.0; 3]; layout.keys.len()], shapes, ..Contents::default() };
    let mut furnisher = Furnisher { level, contents };
    hosts.into_iter().try_for_each(|host| furnisher.site(&Site::new(level, host), rules_of(host)))?;
    Ok(furnisher.contents)
}

/// A rule's own, in each host. Its first draw is the count.
fn stream(level: &Level, rule: &PropRule, host: Host) -> Rng {
    let index = match host {
        Host::Room(room) => [0, room],
        Host::Corridor(corridor) => [1, corridor],
    };
    Rng::new(&level.layout.seed, &["prop ", &rule.name].concat(), index)
}

/// The rules with the least choice go first, and of those the solid and the large.
fn order(rules: &[PropRule], shapes: &[Vec<Shape>]) -> Vec<usize> {
    let rank = |rule: &PropRule| match (rule.place, rule.quantity) {
        (PropPlace::Center, _) => 0,
        (PropPlace::Door | PropPlace::Lock | PropPlace::Key, _) => 1,
        (PropPlace::Corner, _) => 2,
        (PropPlace::Wall, Quantity::Spacing(_)) => 3,
        (PropPlace::Wall, Quantity::Count(_)) => 4,
        (PropPlace::Floor, _) => 5,
    };
    let size = |id: usize| shapes[id].iter().map(|s| s.footprint.side(X) * s.footprint.side(Z)).fold(0.0, f64::max);
    let mut order: Vec<_> = (0..rules.len()).collect();
    order.sort_by_cached_key(|&id| (rank(&rules[id]), !rules[id].solid, std::cmp::Reverse(size(id).to_bits())));
    order
}

impl Furnisher<'_> {
    fn site(&mut self, site: &Site, rules: impl Iterator<Item = usize> + Clone) -> Result<()> {
        let (first, all) = (self.contents.props.len(), &self.level.spec.props);
        // Props that one rule could do without may have taken the space that another needs. Optional rules give way
        // last, so that the key changes nothing where everything fits.
        if self.fill(site, rules.clone(), Portion::Drawn).is_err()
            && let Err(failure) = self.fill_least_first(site, first, rules.clone(), |_| false)
        {
            if !rules.clone().any(|rule| all[rule].can_give_way()) {
                return Err(failure);
            }
            self.fill_least_first(site, first, rules, |rule| all[rule].can_give_way())?;
        }
        let props = &mut self.contents.props[first..];
        props.sort_by_key(|prop| prop.rule);
        for alike in props.chunk_by_mut(|a, b| a.rule == b.rule) {
            if let Some(light) = &all[alike[0].rule].light {
                lights::spread(alike, light.most);
            }
        }
        Ok(())
    }

    /// Starts the site again from its `first` prop. Every rule gets its least, but for those that `wait`, before any
    /// gets more.
    fn fill_least_first(
        &mut self,
        site: &Site,
        first: usize,
        rules: impl Iterator<Item = usize> + Clone,
        waits: impl Fn(usize) -> bool + Copy,
    ) -> Result<()> {
        self.contents.props.truncate(first);
        let mut clearance = self.fill(site, rules.clone().filter(|&rule| !waits(rule)), Portion::Least)?;
        for rule in rules {
            self.rule(rule, site, &mut clearance, if waits(rule) { Portion::WhatFits } else { Portion::Rest })?;
        }
        Ok(())
    }

    fn fill<'s>(
        &mut self,
        site: &'s Site,
        rules: impl Iterator<Item = usize> + Clone,
        portion: Portion,
    ) -> Result<Clearance<'s>> {
        let (mut clearance, first) = (Clearance::new(site), self.contents.props.len());
        let is_central = |&rule: &usize| self.level.spec.props[rule].place == PropPlace::Center;
        // The spawn and a key give way to what is at the centre, and everything else to them.
        rules.clone().take_while(is_central).try_for_each(|rule| self.rule(rule, site, &mut clearance, portion))?;
        if let Host::Room(id) = site.host {
            self.spots(id, site, first, &mut clearance)?;
        }
        rules.skip_while(is_central).try_for_each(|rule| self.rule(rule, site, &mut clearance, portion))?;
        Ok(clearance)
    }

    /// `first` is the first of the room's props.
    fn spots(&mut self, id: usize, site: &Site, first: usize, clearance: &mut Clearance) -> Result<()> {
        let (level, area, contents) = (self.level, site.floors[0], &self.contents);
        let key = level.layout.key_in(id).map(|key| {
            let mut rng = Rng::new(&level.layout.seed, "key spots", [key, 0]);
            (Some(key), [X, Z].map(|axis| area.min[axis] + area.side(axis) * rng.pick(&[0.3, 0.7])))
        });
        let spawn = (id == level.layout.start()).then_some((None, site.center));
        if spawn.or(key).is_none() {
            return Ok(());
        }
        let is_in_the_way = |prop: &&Prop| {
            let rule = &level.spec.props[prop.rule];
            let [low, high] = contents.shape_of(prop).heights_over_floor();
            rule.solid || low < IN_THE_WAY[1] && high > IN_THE_WAY[0]
        };
        let props = contents.props[first..].iter().filter(is_in_the_way).map(|prop| prop.body.union(&prop.footprint));
        let flights = site.blocks.iter().filter(|block| block.kind == Kind::Flight).map(|block| block.area);
        let mut obstacles: Vec<_> = props.chain(flights).collect();
        let solid = contents.props[first..].iter().map(|prop| prop.rule).find(|&rule| level.spec.props[rule].solid);
        let aprons = site.blocks.iter().filter(|block| block.kind == Kind::Way).map(|block| block.area.center());
        // Next to a room's corners is clear of any flight.
        let corners = [WAY, level.spec.map.cell_size].map(|side| area.grown(-side / 2.0).corners());
        let hints: Vec<_> = corners.into_iter().flatten().chain(aprons).collect();
        for (key, wish) in spawn.into_iter().chain(key) {
            let (point, space) = free_spot(area, &obstacles, wish, &hints);
            if let Some(rule) = solid.filter(|_| space < WAY / 2.0) {
                return Err(refusals::no_space(level, site, rule, &self.contents.shapes, &self.contents.props).into());
            }
            *key.map_or(&mut self.contents.spawn, |key| &mut self.contents.keys[key]) = level.on_floor(id, point);
            obstacles.push(Area::point(point));
            clearance.add(Block::new(Area::point(point).grown(WAY / 2.0), IN_THE_WAY, Kind::Way));
        }
        Ok(())
    }

    fn rule(&mut self, id: usize, site: &Site, clearance: &mut Clearance, portion: Portion) -> Result<()> {
        let (level, layout, rule) = (self.level, &self.level.layout, &self.level.spec.props[id]);
        let room = match site.host {
            Host::Room(room) => room,
            Host::Corridor(corridor) => layout.corridors[corridor].rooms[0],
        };
        let rng = stream(level, rule, site.host);
        let Contents { shapes, keys, props, .. } = &mut self.contents;
        let mut search = Search { id, rule, shapes: &shapes[id], site, clearance, rng };
        let (floor, before) = (level.on_floor(room, [0.0; 2])[1], props.len());
        let prop = |(number, Spot { shape, origin, pose }): (usize, Spot)| Prop {
            host: site.host,
            rule: id,
            number,
            shape,
            position: lifted(origin, floor + shapes[id][shape].offset[1]),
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
                let doors = layout.doors_of(room).enumerate();
                for (number, door) in doors.filter(|(_, door)| rule.place == PropPlace::Door || door.key.is_some()) {
                    if draw(&mut search) > 0 {
                        let spot = search.on(under(level.door_position(&door)), door.inward.degrees());
                        props.push(Prop { door: Some(door.id), key: door.key, ..prop((number, spot)) });
                    }
                }
            }
            (PropPlace::Key, _) => {
                let key = layout.key_in(room).filter(|_| draw(&mut search) > 0);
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
            return Err(refusals::no_space(level, site, id, shapes, props).into());
        }
        Ok(())
    }
}
