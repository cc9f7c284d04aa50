//! Props, the spawn and the keys: everything that stands in a room or a corridor.
//!
//! Each space is furnished on its own, from streams of its own, so a change in one moves nothing in another. Only
//! a `total` joins them: see [`totals`]. A space whose required props don't fit is built to its next design.

mod block;
mod clearance;
mod doors;
mod fill;
mod fill_handmade;
mod headroom;
mod lights;
mod planned;
mod refusals;
mod search;
mod seating;
mod shape;
mod site;
mod slips;
mod totals;
mod zones;

use fill::Filling;
pub(crate) use shape::{Fitting, Shape};
use site::Site;
pub(crate) use slips::{as_released_warnings, warnings};

use totals::Share;

use super::{
    Finish, Furnished, Space, SpaceId,
    design::{self, Designer, Needs},
};
use crate::{
    geom::{Area, Point, X, Z, sin_cos, turned, under},
    ids::{DoorId, KeyId, RuleId, TiSlice, TiVec, ti_vec},
    miss::Failure,
    rng::Rng,
    spec::{CountRange, MAX_PROPS, PropPlace, PropRule, Quantity},
};

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub space: SpaceId,
    pub rule: RuleId,
    /// Among those of its rule and space.
    pub number: usize,
    /// An index into its rule's shapes, and models.
    pub shape: usize,
    pub position: Point,
    pub degrees: f64,
    /// Along its own axes, beyond its shape's scale: from a generated door's opening to that of a kit's.
    pub stretch: [f64; 3],
    /// Bounds in the world: of what is seen, and of what collides.
    pub body: Area,
    pub footprint: Area,
    /// The door that it is on.
    pub door: Option<DoorId>,
    /// The key that it is on, or that opens its door.
    pub key: Option<KeyId>,
    /// It carries its rule's light.
    pub is_lit: bool,
    /// A template's legend put it there, and its rule's `count` or `total` doesn't count it.
    pub is_planned: bool,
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
    pub keys: TiVec<KeyId, Point>,
    /// By space, rule and number.
    pub props: Vec<Prop>,
    pub shapes: TiVec<RuleId, Vec<Shape>>,
}

impl Contents {
    pub fn props_in(&self, space: SpaceId) -> &[Prop] {
        let rest = &self.props[self.props.partition_point(|prop| prop.space < space)..];
        &rest[..rest.partition_point(|prop| prop.space == space)]
    }

    pub fn shape_of(&self, prop: &Prop) -> &Shape {
        &self.shapes[prop.rule][prop.shape]
    }
}

/// It also gives each of the level's plain spaces its shape, height and roof.
pub(super) fn contents(
    level: &mut Furnished,
    before: Option<&Furnished>,
    work: &mut usize,
) -> Result<Contents, Failure> {
    let spec = level.spec.clone();
    let shapes: TiVec<RuleId, _> =
        spec.props.iter().map(|rule| Shape::all(rule, &spec, &level.assets, level.fitting)).collect();
    spec.props.iter().zip(&shapes).try_for_each(|(rule, shapes)| shape::check(rule, shapes, &spec, &level.assets))?;
    planned::check_ways(&spec, &shapes)?;
    let rules = Rules { order: order(&spec.props, &shapes), shapes };
    let pairs = level.spaces.iter().flat_map(|space| rules.of(level, space).map(move |rule| (space, rule)));
    let asked = refusals::within_limit(level, pairs)?;
    *work += asked;

    let mut contents = Contents {
        keys: ti_vec![[0.0; 3]; level.layout.keys.len()],
        props: Vec::with_capacity(asked),
        ..Contents::default()
    };
    if let Some(before) = before {
        (contents.spawn, contents.keys) = (before.contents.spawn, before.contents.keys.clone());
    }
    let (shares, mut built) = (totals::deal(level), Vec::new());
    let mut designer = design::is_wanted(&spec).then(|| Designer::new(&spec, &level.layout, &level.assets));
    for plain in level.spaces.iter() {
        if let Some(before) = before.filter(|_| level.kept.has(plain.id)) {
            contents.props.extend_from_slice(before.contents.props_in(plain.id));
            built.extend(designer.is_some().then(|| before.spaces[plain.id].clone()));
            continue;
        }
        let shares = shares.get(&plain.id).map_or(&[][..], Vec::as_slice);
        match &mut designer {
            None => rules.fill(level, plain, shares, &mut contents)?,
            Some(designer) => {
                let corridor = plain.id.corridor().map(|_| design::between(plain, &built, &level.layout));
                built.push(rules.build_and_fill(
                    level,
                    corridor.as_ref().unwrap_or(plain),
                    shares,
                    designer,
                    &mut contents,
                )?);
            }
        }
    }
    built.into_iter().for_each(|space| level.spaces.replace(space));
    totals::make_up(level, &rules.order, &mut contents, |space, shares, contents| {
        rules.fill(level, space, shares, contents)
    })?;
    if let Some(prop) = contents.props.get(MAX_PROPS) {
        return Err(refusals::too_many(&spec.props[prop.rule]).into());
    }
    Ok(Contents { shapes: rules.shapes, ..contents })
}

/// The spec's rules, measured.
struct Rules {
    shapes: TiVec<RuleId, Vec<Shape>>,
    /// In which they choose.
    order: Vec<RuleId>,
}

impl Rules {
    fn of(&self, level: &Furnished, space: &Space) -> impl Iterator<Item = RuleId> + Clone {
        self.order.iter().copied().filter(move |&id| suits(level, &level.spec.props[id], space))
    }

    /// Adds one space's props to `contents`. After a failure, some of them may be left at its end.
    fn fill(&self, level: &Furnished, space: &Space, shares: &[Share], contents: &mut Contents) -> Result<(), Failure> {
        let (rules, layout): (Vec<_>, _) = (self.of(level, space).collect(), &level.layout);
        let has_goal = space.id.room().is_some_and(|id| id == layout.start() || layout.rooms[id].key.is_some());
        if rules.is_empty() && !has_goal && space.handmade.is_none() {
            return Ok(());
        }
        let first = contents.props.len();
        let mut fill = |site: Site| {
            Filling { level, space, site: &site, shapes: &self.shapes, shares, insists: true, contents, first }
                .run(&rules)
        };
        match fill(Site::new(level, space)) {
            // Trim fails no level: where nothing else will do, a prop may stand against a door's frame.
            Err(Failure::Missed(_)) if space.finish.trim.is_some() && space.outline.is_rect() => {
                fill(Site::new(level, &Space { finish: Finish { trim: None, ..space.finish }, ..space.clone() }))
            }
            result => result,
        }
    }

    /// Gives the first design of `plain` that takes its props and its shares of required totals, or else the first that
    /// takes its props. The error is that of the last.
    fn build_and_fill(
        &self,
        level: &Furnished,
        plain: &Space,
        shares: &[Share],
        designer: &mut Designer,
        contents: &mut Contents,
    ) -> Result<Space, Failure> {
        let (first, mut failure, mut short) = (contents.props.len(), None, None);
        for design in designer.designs(plain.id, self.needs(level, plain, shares, designer.heights(plain.id).drawn)) {
            let Some(space) = designer.build(plain, design) else { continue };
            contents.props.truncate(first);
            match self.fill(level, &space, shares, contents) {
                Ok(()) if totals::are_met(level, shares, &contents.props[first..]) => return Ok(space),
                Ok(()) => short = short.or(Some(space)),
                Err(miss @ Failure::Missed(_)) => failure = Some(miss),
                Err(refusal) => return Err(refusal),
            }
        }
        let space = short.ok_or_else(|| failure.expect("one design suits any space"))?;
        contents.props.truncate(first);
        self.fill(level, &space, shares, contents).map(|()| space)
    }

    fn needs(&self, level: &Furnished, space: &Space, shares: &[Share], crown: f64) -> Needs {
        let (spec, mut needs) = (&level.spec, Needs::default());
        let planned = space.handmade.iter().flat_map(|room| &room.props).map(|prop| (prop.rule, true));
        for (id, is_planned) in self.of(level, space).map(|id| (id, false)).chain(planned) {
            let (rule, top) = (&spec.props[id], self.shapes[id].iter().map(|shape| shape.top).fold(0.0, f64::max));
            let is_on_wall = matches!(rule.place, PropPlace::Wall | PropPlace::Corner);
            let is_required = match rule.place {
                _ if is_planned => !rule.optional,
                place if place.is_on_door() => top > spec.door_height() + headroom::HAIR,
                PropPlace::Key => true,
                _ if rule.optional => false,
                _ if rule.has_total() => shares.iter().any(|share| share.rule == id && share.wanted > 0),
                _ => count_in(level, rule, space.id).is_none_or(|count| count.least > 0),
            };
            if !spec.has_ceilings {
                // It needs only a wall to hang on.
                needs.required = needs.required.max(if is_on_wall && !rule.is_marker() { rule.offset[1] } else { 0.0 });
            } else if is_required {
                needs.required = needs.required.max(top);
            }
            if is_on_wall && top <= crown - 0.4 * spec.ornament_scale().up {
                needs.wished = needs.wished.max(top);
            }
        }
        needs
    }
}

fn suits(level: &Furnished, rule: &PropRule, space: &Space) -> bool {
    let is_bare = space.handmade.as_ref().is_some_and(|room| !room.is_furnished);
    rule.place != PropPlace::Plan
        && (!is_bare || rule.place.is_exempt())
        && rule.suits_style(space.style)
        && space.id.room().map_or(rule.in_corridors, |room| rule.suits(level.layout.roles[room]))
}

/// The key in a space, if the rule's props go on it.
fn key_for(level: &Furnished, rule: &PropRule, space: SpaceId) -> Option<KeyId> {
    level.layout.rooms[space.room()?].key.filter(|&key| rule.suits_key(key))
}

/// A rule's `count` in one space, if it has one. A corridor is halfway between its rooms.
fn count_in(level: &Furnished, rule: &PropRule, space: SpaceId) -> Option<CountRange> {
    let (Quantity::Count(counts) | Quantity::Total { cap: Some(counts), .. }) = rule.quantity else { return None };
    if counts.at_start == counts.at_exit {
        return Some(counts.at_start);
    }
    let layout = &level.layout;
    let rooms = match space {
        SpaceId::Room(room) => [room; 2],
        SpaceId::Corridor(corridor) => layout.corridors[corridor].rooms,
    };
    let to_exit = layout.main_path.last().map_or(0, |&exit| layout.distances[exit]);
    Some(counts.at(layout.distances[rooms[0]] + layout.distances[rooms[1]], 2 * to_exit))
}

/// A rule's own, in each space. Its first draw is the count.
fn stream(level: &Furnished, rule: &PropRule, space: SpaceId) -> Rng {
    Rng::named(space.seed(&level.layout), &["prop ", &rule.name], space.stream_index())
}

/// The rules with the least choice go first, and of those the solid and the large.
fn order(rules: &TiSlice<RuleId, PropRule>, shapes: &TiSlice<RuleId, Vec<Shape>>) -> Vec<RuleId> {
    let rank = |rule: &PropRule| match (rule.place, rule.quantity) {
        (PropPlace::Center, _) => 0,
        (PropPlace::Door | PropPlace::Lock | PropPlace::Secret | PropPlace::OneWay | PropPlace::Key, _) => 1,
        (PropPlace::Grid, _) => 2,
        (PropPlace::Corner, _) => 3,
        (PropPlace::Wall, Quantity::Spacing(_)) => 4,
        (PropPlace::Wall, _) => 5,
        (PropPlace::Floor | PropPlace::Plan, _) => 6,
    };
    let size = |id: RuleId| shapes[id].iter().map(|s| s.footprint.side(X) * s.footprint.side(Z)).fold(0.0, f64::max);
    let mut order: Vec<_> = rules.keys().collect();
    order.sort_by_cached_key(|&id| (rank(&rules[id]), !rules[id].solid, std::cmp::Reverse(size(id).to_bits())));
    order
}
