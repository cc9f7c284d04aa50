//! What a wing must keep: the limits on each of its rooms, the rules of the whole level, and the error if it can't.

use super::Wing;
use crate::{
    diagnostic::{Diagnostic, counted, grouped},
    geom::{Cells, Rect, X, Z, tidy},
    ids::{RoleId, RoomId},
    layout::{
        Gate, Layout,
        attempts::{Rule, missed_ranges},
        roles,
        stairs::is_central,
    },
    metrics::Metric,
    spec::{Reroll, RolePlace, Spec},
};

/// Why an attempt won't do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rejection {
    /// No room or corridor could be anywhere else.
    Unmoved,
    /// The way to the exit, or to a room of the flow, got shorter, or a lock is met from behind.
    Ways,
    Role(RoleId),
    /// An index into [`Spec::requirements`].
    Require(usize),
}

/// What can be asked of one room or corridor as it is drawn. Few attempts would pass [`check`] without them.
pub(super) struct Limits {
    /// Cells: rooms whose role's place is `largest` are to have as many, and other rooms no more.
    largest_threshold: Option<i64>,
    /// Metres.
    longest_corridor: f64,
}

fn is_largest(spec: &Spec, layout: &Layout, room: RoomId) -> bool {
    spec.roles[layout.roles[room]].rule.is_some_and(|rule| rule.place == RolePlace::Largest)
}

impl Limits {
    pub fn new(spec: &Spec, layout: &Layout, wing: &Wing) -> Self {
        let cells_of = |are_largest: bool| {
            let rooms = layout.rooms.keys().filter(move |&room| is_largest(spec, layout, room) == are_largest);
            rooms.map(|room| layout.rooms[room].rect.cells())
        };
        let largest_threshold = cells_of(true).min().map(|least| {
            let runner_up = cells_of(false).filter(|&cells| cells <= least).max().unwrap_or(0);
            // The gap between the two goes to the rooms that are drawn again.
            match wing.rooms.iter().filter(|&&room| is_largest(spec, layout, room)).count() {
                0 => least,
                count if count == wing.rooms.len() => runner_up,
                _ => least.midpoint(runner_up),
            }
        });
        let longest = spec.requirements.iter().find(|rule| rule.metric == Metric::LongestCorridor);
        Self { largest_threshold, longest_corridor: longest.map_or(f64::INFINITY, |rule| rule.max) }
    }

    /// The floor that a room must keep: its flights, and what they had of two metres all round.
    pub fn landing(spec: &Spec, layout: &Layout, room: RoomId) -> Option<Rect<Cells>> {
        let flights = layout.flights_of(room).map(|(flight, _)| flight.rect).reduce(|all, rect| all.union(&rect))?;
        Some(flights.inset([-spec.storeys.as_ref()?.two_metres; 2]).intersection(&layout.rooms[room].rect))
    }

    pub fn allow(&self, spec: &Spec, layout: &Layout, room: RoomId, rect: Rect<Cells>) -> bool {
        let (role, old) = (layout.roles[room], layout.rooms[room].rect);
        let in_flow = spec.flow.as_ref().and_then(|flow| flow.min_sizes.get(&role).copied());
        let min_size = spec.roles[role].rule.map(|rule| rule.min_size).or(in_flow).unwrap_or(0);
        let keeps_its_rank = self.largest_threshold.is_none_or(|cells| match is_largest(spec, layout, room) {
            true => rect.cells() >= cells,
            false => rect.cells() <= cells.max(old.cells()),
        });
        // Props and the spawn like to be at a room's centre.
        let is_blocked = |rect: &Rect<Cells>| {
            let storeys = spec.storeys.as_ref();
            layout.flights_of(room).any(|(flight, _)| storeys.is_some_and(|spec| is_central(spec, flight.rect, rect)))
        };
        rect.side(X).min(rect.side(Z)) >= min_size && keeps_its_rank && (is_blocked(&old) || !is_blocked(&rect))
    }

    pub fn allow_length(&self, spec: &Spec, half_cells: i32) -> bool {
        tidy(f64::from(half_cells) * spec.map.cell_size / 2.0) <= self.longest_corridor
    }
}

pub(super) fn check(spec: &Spec, first: &Layout, layout: &Layout, wing: &Wing) -> Result<(), Rejection> {
    let has_moved = wing.rooms.iter().any(|&room| first.rooms[room].rect != layout.rooms[room].rect)
        || first.corridors.iter().zip(&layout.corridors).any(|(old, new)| old.route.points() != new.route.points());
    // Sized rooms may have nowhere to go, and still get new shapes, chances and props.
    if !has_moved && wing.rooms.iter().any(|&room| layout.rooms[room].reserved.is_none()) {
        return Err(Rejection::Unmoved);
    }
    let is_nearer = |&room: &RoomId| layout.distances[room] < first.distances[room];
    let mut locks = layout.graph.links.iter().filter(|link| matches!(link.gate, Gate::Lock(_)) && spec.flow.is_none());
    if layout.main_path.last().into_iter().chain(&layout.flow_rooms).any(is_nearer)
        || locks.any(|lock| layout.distances[lock.from] > layout.distances[lock.to])
    {
        return Err(Rejection::Ways);
    }
    if let Some(role) = roles::misplaced(spec, layout) {
        return Err(Rejection::Role(role));
    }
    match missed_ranges(spec, layout, |_| true).next().map(|shortfall| shortfall.rule) {
        Some(Rule::Require(index)) => Err(Rejection::Require(index)),
        _ => Ok(()),
    }
}

/// For a wing whose every attempt met one of `rejections`.
pub(crate) fn refusal(
    spec: &Spec,
    layout: &Layout,
    reroll: &Reroll,
    wing: &Wing,
    rejections: &mut [Rejection],
) -> Diagnostic {
    rejections.sort_unstable();
    let most = rejections.chunk_by(|a, b| a == b).max_by_key(|alike| alike.len()).expect("there were attempts");
    let times = format!("in {} of {}", grouped(most.len()), counted(rejections.len(), "attempt"));
    let (cause, cure) = match most[0] {
        Rejection::Unmoved => {
            let (rect, flights) =
                (layout.partition[wing.part].rect, wing.rooms.iter().flat_map(|&id| layout.flights_of(id)));
            let leaving = layout
                .corridors
                .iter()
                .filter(|corridor| wing.has_any(&corridor.rooms[..1]) != wing.has_any(&corridor.rooms[1..]));
            let cause = format!(
                "its {} × {} cells hold {}, {} and {} to the rest in only one way",
                rect.side(X),
                rect.side(Z),
                counted(wing.rooms.len(), "room"),
                counted(flights.count(), "flight"),
                counted(leaving.count(), "corridor")
            );
            (cause, "draw the whole level from another `seed`".into())
        }
        Rejection::Ways => (format!("a way through it would get shorter, {times}"), "give it another `seed`".into()),
        Rejection::Role(role) => {
            let name = &spec.roles[role].name;
            (
                format!("the role `{name}` lost its place {times}"),
                format!("give `{name}` a `place` that more rooms suit"),
            )
        }
        Rejection::Require(index) => {
            let key = format!("`require.{}`", spec.requirements[index].metric.name());
            (format!("{key} failed {times}"), format!("widen {key}"))
        }
    };
    let is_whole = wing.rooms.len() == spec.split.leaves.count();
    let wider = if is_whole { "" } else { "list a room beside the wing too, for a larger one, or " };
    Diagnostic::error(format!("the wing of [{}] can't be drawn again", reroll.key().table()))
        .label(cause)
        .help(format!("{wider}{cure}"))
        .at(reroll.key())
}
