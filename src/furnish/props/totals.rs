//! Rules with a `total`: how many of their props each space gets.
//!
//! Before anything is placed, a total is dealt evenly over the rule's spaces, in a drawn order. A space that has no
//! room for its share keeps what fits. What is then missing is offered to the spaces lap by lap, the emptiest first,
//! and a space that takes more is filled again from the start. One that can't take one more gets no further offer.

use std::collections::BTreeMap;

use super::{Contents, Prop, count_in, key_for, refusals};
use crate::{
    furnish::{Furnished, Space, SpaceId},
    ids::RuleId,
    miss::Failure,
    rng::Rng,
    spec::{CountRange, MAX_PROPS, PropPlace, PropRule, Quantity},
};

/// What one space is to hold of one rule's total.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub rule: RuleId,
    /// Those that it is known to have room for, and must keep.
    pub settled: usize,
    pub wanted: usize,
}

/// A space that a rule suits.
struct Host<'a> {
    space: &'a Space,
    has: usize,
    most: usize,
    /// The most to offer it at once.
    step: usize,
}

/// The number that the level is to have, if the rule has a `total`.
pub(super) fn drawn(level: &Furnished, rule: &PropRule) -> Option<usize> {
    let Quantity::Total { total: CountRange { least, most }, .. } = rule.quantity else { return None };
    Some(least + Rng::named(&level.layout.seed, &["total of ", &rule.name], [0, 0]).below(most - least + 1))
}

/// In the order in which they are dealt to.
fn hosts<'a>(level: &'a Furnished, rule: &PropRule) -> Vec<Host<'a>> {
    let host = |space: &'a Space| {
        let places = match rule.place {
            PropPlace::Center => 1,
            PropPlace::Key => usize::from(key_for(level, rule, space.id).is_some()),
            place if place.is_on_door() => {
                space.sockets.iter().filter(|socket| rule.suits_gate(level.layout.doors.all[socket.door].gate)).count()
            }
            _ => MAX_PROPS,
        };
        let most = count_in(level, rule, space.id).map_or(places, |count| count.most.min(places));
        Host { space, has: 0, most, step: MAX_PROPS }
    };
    let suited = level.spaces.iter().filter(|space| super::suits(level, rule, space) && !level.kept.has(space.id));
    let mut hosts: Vec<_> = suited.map(host).filter(|host| host.most > 0).collect();
    Rng::named(&level.layout.seed, &["total of ", &rule.name], [1, 0]).shuffle(&mut hosts);
    hosts
}

/// Offers `missing` props to the hosts, and gives the number that none took. `take` is asked whether a host can hold a
/// number, and gives what it holds then.
fn offer(mut hosts: Vec<Host>, mut missing: usize, mut take: impl FnMut(&Space, usize) -> usize) -> usize {
    while missing > 0 {
        hosts.retain(|host| host.has < host.most);
        if hosts.is_empty() {
            break;
        }
        // Rounded down, so that the odd ones go round in a lap of their own.
        let each = (missing / hosts.len()).max(1);
        for host in &mut hosts {
            let wanted = host.most.min(host.has + each.min(host.step).min(missing));
            if wanted == host.has {
                break;
            }
            let has = take(host.space, wanted);
            missing -= has - host.has;
            // A space that was short of many may still have room for one more, if that chooses before smaller props.
            (host.most, host.step) =
                if has < wanted { (wanted - 1, 1) } else { (host.most, MAX_PROPS.min(2 * host.step)) };
            host.has = has;
        }
    }
    missing
}

/// Each space's shares, by rule, if every one fits.
pub(super) fn deal(level: &Furnished) -> BTreeMap<SpaceId, Vec<Share>> {
    let mut shares: BTreeMap<_, Vec<Share>> = BTreeMap::new();
    for (id, rule) in level.spec.props.iter_enumerated() {
        let Some(total) = drawn(level, rule) else { continue };
        offer(hosts(level, rule), total - level.kept.count(id), |space, wanted| {
            let own = shares.entry(space.id).or_default();
            own.pop_if(|share| share.rule == id);
            own.push(Share { rule: id, settled: 0, wanted });
            wanted
        });
    }
    shares
}

/// Finds places for the props that had none in the space that they were dealt to. `order` is that in which rules
/// choose, and `fill` puts one space's props into contents that have no others.
pub(super) fn make_up(
    level: &Furnished,
    order: &[RuleId],
    contents: &mut Contents,
    mut fill: impl FnMut(&Space, &[Share], &mut Contents) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let rules = &level.spec.props;
    let mut totals: Vec<_> = order.iter().filter_map(|&id| Some((id, drawn(level, &rules[id])?))).collect();
    if totals.is_empty() {
        return Ok(());
    }
    totals.sort_by_key(|&(id, _)| rules[id].optional);
    let mut placed = vec![0; rules.len()];
    contents.props.iter().filter(|prop| !prop.is_planned).for_each(|prop| placed[prop.rule.index()] += 1);
    if totals.iter().all(|&(id, total)| placed[id.index()] == total) {
        return Ok(());
    }
    let mut by_space: BTreeMap<SpaceId, Vec<Prop>> = BTreeMap::new();
    std::mem::take(&mut contents.props).into_iter().for_each(|prop| by_space.entry(prop.space).or_default().push(prop));

    for (id, total) in totals {
        let (rule, mut hosts) = (&rules[id], hosts(level, &rules[id]));
        let places = hosts.iter().fold(level.kept.count(id), |sum, host| host.most.saturating_add(sum));
        for host in &mut hosts {
            host.has = by_space.get(&host.space.id).map_or(0, |props| count_of(id, props));
        }
        hosts.sort_by_key(|host| host.has);
        let missing = total - level.kept.count(id) - hosts.iter().map(|host| host.has).sum::<usize>();
        let missing = offer(hosts, missing, |space, wanted| {
            let props = by_space.entry(space.id).or_default();
            let key = space.id.room().and_then(|room| level.layout.rooms[room].key);
            let (spawn, key) = (contents.spawn, key.map(|key| (key, contents.keys[key])));
            let is_filled = fill(space, &raised(level, props, id, wanted), contents).is_ok();
            let again = std::mem::take(&mut contents.props);
            if is_filled && count_of(id, &again) > count_of(id, props) {
                *props = again;
            } else {
                contents.spawn = spawn;
                key.into_iter().for_each(|(key, point)| contents.keys[key] = point);
            }
            count_of(id, props)
        });
        if !rule.optional && total - missing < rule.quantity.fewest() {
            return Err(refusals::short_of_total(level, id, total - missing, places).into());
        }
    }
    contents.props = by_space.into_values().flatten().collect();
    Ok(())
}

/// Whether a space with these props has all of its shares, but for those of optional rules.
pub(super) fn are_met(level: &Furnished, shares: &[Share], props: &[Prop]) -> bool {
    shares.iter().all(|share| level.spec.props[share.rule].optional || count_of(share.rule, props) == share.wanted)
}

/// `props` are by rule, with those of a legend first.
fn count_of(rule: RuleId, props: &[Prop]) -> usize {
    let first = props.partition_point(|prop| prop.rule < rule || prop.rule == rule && prop.is_planned);
    props.partition_point(|prop| prop.rule <= rule) - first
}

/// The shares of a space that holds `props`, if it is to have `wanted` of one rule.
fn raised(level: &Furnished, props: &[Prop], rule: RuleId, wanted: usize) -> Vec<Share> {
    let held = props.chunk_by(|a, b| a.rule == b.rule).map(|alike| (alike[0].rule, count_of(alike[0].rule, alike)));
    let others = held.filter(|&(id, _)| id != rule && level.spec.props[id].has_total());
    let mut shares: Vec<_> = others.map(|(rule, count)| Share { rule, settled: count, wanted: count }).collect();
    shares.push(Share { rule, settled: count_of(rule, props), wanted });
    shares.sort_by_key(|share| share.rule);
    shares
}
