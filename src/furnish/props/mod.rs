//! Props, the spawn and the keys: everything that stands in a room or a corridor.
//!
//! Each space is furnished on its own, from streams of its own, so a change in one moves nothing in another. Only
//! a `total` joins them: see [`totals`].

mod block;
mod clearance;
mod doors;
mod fill;
mod lights;
mod refusals;
mod search;
mod shape;
mod site;
mod slips;
mod totals;
mod zones;

use fill::Filling;
pub(crate) use shape::{Fitting, Shape, THINNEST};
use site::Site;
pub(crate) use slips::{as_released_warnings, warnings};

use totals::Share;

use super::{Furnished, Space, SpaceId};
use crate::{
    geom::{Area, Point, X, Z, sin_cos, turned, under},
    ids::{DoorId, KeyId, RuleId, TiSlice, TiVec, ti_vec},
    layout::Door,
    miss::Failure,
    rng::Rng,
    spec::{MAX_PROPS, PropPlace, PropRule, Quantity},
};

#[derive(Debug)]
pub(crate) struct Prop {
    pub space: SpaceId,
    pub rule: RuleId,
    /// Among those of its rule and space.
    pub number: usize,
    /// An index into its rule's shapes, and models.
    pub shape: usize,
    pub position: Point,
    pub degrees: f64,
    /// Bounds in the world: of what is seen, and of what collides.
    pub body: Area,
    pub footprint: Area,
    /// The door that it is on.
    pub door: Option<DoorId>,
    /// The key that it is on, or that opens its door.
    pub key: Option<KeyId>,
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

pub(super) fn contents(level: &Furnished, work: &mut usize) -> Result<Contents, Failure> {
    let (spec, layout) = (&level.spec, &level.layout);
    let shapes: TiVec<RuleId, _> =
        spec.props.iter().map(|rule| Shape::all(rule, spec, &level.assets, level.fitting)).collect();
    spec.props.iter().zip(&shapes).try_for_each(|(rule, shapes)| shape::check(rule, shapes, spec, &level.assets))?;
    let order = order(&spec.props, &shapes);
    let rules_of =
        |space: SpaceId| order.iter().copied().filter(move |&id| suits(level, &spec.props[id], &level.spaces[space]));
    let has_spot =
        |space: &Space| space.id.room().is_some_and(|id| id == layout.start() || layout.rooms[id].key.is_some());
    let spaces = level.spaces.iter().filter(|space| rules_of(space.id).next().is_some() || has_spot(space));
    let asked = refusals::within_limit(
        level,
        spaces.clone().flat_map(|space| rules_of(space.id).map(move |rule| (space, rule))),
    )?;
    *work += asked;

    let mut contents = Contents {
        keys: ti_vec![[0.0; 3]; layout.keys.len()],
        props: Vec::with_capacity(asked),
        ..Contents::default()
    };
    // Adds one space's props to `contents`. After a failure, some of them may be left at its end.
    let fill = |space: &Space, shares: &[Share], contents: &mut Contents| {
        let (site, rules) = (Site::new(level, space), rules_of(space.id).collect::<Vec<_>>());
        let first = contents.props.len();
        Filling { level, space, site: &site, shapes: &shapes, shares, insists: true, contents, first }.run(&rules)
    };
    let shares = totals::deal(level);
    for space in spaces {
        fill(space, shares.get(&space.id).map_or(&[], Vec::as_slice), &mut contents)?;
    }
    totals::make_up(level, &order, &mut contents, fill)?;
    if let Some(prop) = contents.props.get(MAX_PROPS) {
        return Err(refusals::too_many(&spec.props[prop.rule]).into());
    }
    Ok(Contents { shapes, ..contents })
}

fn suits(level: &Furnished, rule: &PropRule, space: &Space) -> bool {
    space.id.room().map_or(rule.in_corridors, |room| rule.suits(level.layout.roles[room]))
}

/// Whether `door` is one that props of this place go on.
fn has_door_for(place: PropPlace, door: &Door) -> bool {
    place == PropPlace::Door || door.gate.key().is_some()
}

/// A rule's `count` in one space, if it has one. A corridor is halfway between its rooms.
fn count_in(level: &Furnished, rule: &PropRule, space: SpaceId) -> Option<[usize; 2]> {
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
    let index = match space {
        SpaceId::Room(room) => [0, room.index()],
        SpaceId::Corridor(corridor) => [1, corridor.index()],
    };
    Rng::named(&level.layout.seed, &["prop ", &rule.name], index)
}

/// The rules with the least choice go first, and of those the solid and the large.
fn order(rules: &TiSlice<RuleId, PropRule>, shapes: &TiSlice<RuleId, Vec<Shape>>) -> Vec<RuleId> {
    let rank = |rule: &PropRule| match (rule.place, rule.quantity) {
        (PropPlace::Center, _) => 0,
        (PropPlace::Door | PropPlace::Lock | PropPlace::Key, _) => 1,
        (PropPlace::Grid, _) => 2,
        (PropPlace::Corner, _) => 3,
        (PropPlace::Wall, Quantity::Spacing(_)) => 4,
        (PropPlace::Wall, _) => 5,
        (PropPlace::Floor, _) => 6,
    };
    let size = |id: RuleId| shapes[id].iter().map(|s| s.footprint.side(X) * s.footprint.side(Z)).fold(0.0, f64::max);
    let mut order: Vec<_> = rules.keys().collect();
    order.sort_by_cached_key(|&id| (rank(&rules[id]), !rules[id].solid, std::cmp::Reverse(size(id).to_bits())));
    order
}
