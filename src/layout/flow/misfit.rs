//! Why a partition didn't take the flow, and when to stop trying others.

use std::collections::BTreeMap;

use crate::{
    diagnostic::{Diagnostic, Key, counted, grouped},
    ids::{ChartLinkId, StopId},
    layout::attempts::Rule,
    miss::Miss,
    spec::{Chart, Flow, Spec, Typed},
};

/// The steps that each of `attempts` allows for, while no partition has taken the flow. A step is about 0.1 µs.
const STEPS_AN_ATTEMPT: usize = 3000;
/// Even the largest level gets this many partitions.
const FEWEST_ATTEMPTS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::layout) enum Misfit {
    /// No room had neighbours for all its links.
    Crowded {
        stop: StopId,
        links: usize,
    },
    /// No room was of its `min_size`.
    Small(StopId),
    Link {
        at: Typed,
        stops: [StopId; 2],
        is_on_ring: bool,
    },
    /// It couldn't grow to its length.
    Short(StopId),
    Leftovers,
    Flights,
    /// No draw of the stretches spanned them.
    Storeys,
}

impl Misfit {
    pub fn link(chart: &Chart, link: ChartLinkId, is_on_ring: bool) -> Self {
        let link = &chart.links[link];
        Self::Link { at: link.at, stops: [link.from, link.to].map(|room| chart.rooms[room].stop), is_on_ring }
    }

    pub fn key(self, spec: &Spec) -> Key {
        let flow = flow_of(spec);
        match self {
            Self::Crowded { stop, .. } | Self::Short(stop) => flow.key_of(flow.stops[stop].at),
            Self::Small(stop) => ["roles", &spec.roles[flow.stops[stop].kind.role()].name, "min_size"].into(),
            Self::Link { at, .. } => flow.key_of(at),
            Self::Flights => spec.flights_key(),
            Self::Leftovers | Self::Storeys => "flow.main".into(),
        }
    }

    /// What wouldn't fit, and what to change.
    pub fn words(self, spec: &Spec) -> (String, String) {
        let flow = flow_of(spec);
        let title = |stop: StopId| &flow.stops[stop].title;
        let each = spec.split.leaves.count();
        let more_rooms = format!("use rooms = {} under [split]", each + each.div_ceil(2));
        // More rooms give one room hardly any more neighbours.
        let is_tight =
            3 * flow.shortest.room_count() > 2 * spec.room_count() && !matches!(self, Self::Crowded { links: 7.., .. });
        let (what, change) = match self {
            Self::Crowded { stop, links } => (
                format!("{} found no room with neighbours for its {}", title(stop), counted(links, "link")),
                match links {
                    ..=4 => "put a stretch such as [1, 3] between it and each named room beside it".to_owned(),
                    _ => "give it 4 links at most: begin its other paths with \"*\", or at another room".to_owned(),
                },
            ),
            Self::Small(stop) => {
                let least = flow.min_sizes[&flow.stops[stop].kind.role()];
                let what = format!("{} found no room of {least} × {least} cells", title(stop));
                return (
                    what,
                    format!("use size = {least} in place of its `min_size`, and the partition makes the space"),
                );
            }
            Self::Link { at, stops: [from, to], is_on_ring } => {
                let (path, [from, to]) = (flow.key_of(at).table(), [from, to].map(title));
                let link =
                    if from == to { format!("a link within {to}") } else { format!("the link from {from} to {to}") };
                let change = match is_on_ring {
                    true => {
                        "it is part of a ring: remove one of the paths that form rings, as no two corridors can cross"
                    }
                    false => "put a stretch such as [1, 3] beside this step, or shorten the flow",
                };
                (format!("{link} in `{path}` wouldn't fit"), change.to_owned())
            }
            Self::Short(stop) => {
                let what = format!("{} found too few free rooms in a row", title(stop));
                return (what, format!("{more_rooms}, or make it a range that starts lower"));
            }
            Self::Leftovers => (
                "named rooms cut the leftover rooms off from every normal one".to_owned(),
                "put more normal rooms between the named ones, with a number or \"...\"".to_owned(),
            ),
            Self::Flights => {
                let cells = spec.storeys.as_ref().map_or(0, |table| table.run + 2);
                let what =
                    format!("too few rooms could hold a flight, which needs two of {cells} cells, one above the other");
                return (what, spec.flights_advice());
            }
            Self::Storeys => (
                format!("its stretches didn't span the {}", counted(spec.storey_count(), "storey")),
                "put \"...\" between two steps of `main`".to_owned(),
            ),
        };
        (
            what,
            if is_tight { format!("{more_rooms}, as the flow takes nearly all of them,\nor {change}") } else { change },
        )
    }
}

fn flow_of(spec: &Spec) -> &Flow {
    spec.flow.as_ref().expect("only a flow can misfit")
}

/// What the search for one level has spent on partitions that didn't take its flow.
#[derive(Default)]
pub(crate) struct Effort {
    pub(in crate::layout) steps: usize,
    misfits: BTreeMap<Misfit, usize>,
    attempts: usize,
    has_fitted: bool,
}

impl Effort {
    pub(in crate::layout) fn note(&mut self, missed: Option<Rule>) {
        self.attempts += 1;
        match missed {
            Some(Rule::Flow(misfit)) => *self.misfits.entry(misfit).or_default() += 1,
            Some(Rule::Sized(..)) => {}
            _ => self.has_fitted = true,
        }
    }

    /// Once no partition has taken the flow in all the attempts, or in the steps that they allow for.
    pub fn miss(&self, spec: &Spec) -> Option<Miss> {
        let is_spent = self.attempts >= FEWEST_ATTEMPTS && self.steps / STEPS_AN_ATTEMPT >= spec.attempts;
        if self.has_fitted || !is_spent && self.attempts < spec.attempts {
            return None;
        }
        let (misfit, &count) = self.misfits.iter().max_by_key(|(_, count)| **count)?;
        let ((what, change), key) = (misfit.words(spec), misfit.key(spec));
        let error = Diagnostic::error(format!("no partition took the flow: {what}"))
            .label(format!("in {} of {}", grouped(count), counted(self.attempts, "attempt")))
            .help(change)
            .at(key.clone())
            .at(key.table());
        Some(Miss { rule: "flow".into(), error, limit: None, remedies: Vec::new() })
    }
}
