//! The error for a flow that has no level, at the step that shows it.

use crate::{
    diagnostic::{Diagnostic, Key, closest, counted, grouped},
    groups::Groups,
    ids::{ChartLinkId, ChartRoomId, StopId},
    spec::{
        Flow, Spec,
        flow::{Chart, ChartLink, Choices, Fault, Gate, Stack, StopKind},
    },
};

/// Why one set of choices gives no level.
pub(super) enum Flaw {
    Clash {
        chart: Chart,
        links: Vec<ChartLinkId>,
    },
    Unsound {
        chart: Chart,
        fault: Fault,
    },
    /// With the rooms that it needs.
    TooLarge(usize),
    CannotSpan,
}

/// The most rooms and gates of a walk that an error lists.
const LONGEST_WALK: usize = 24;

pub(super) fn no_host(flow: &Flow, star: StopId) -> Diagnostic {
    Diagnostic::error("there is no room for `*` to stand for")
        .label("it is any normal room of another path, and those have only named ones")
        .help("use a room's name here, or put a number of rooms in another path")
        .at(flow.key_of(flow.stops[star].at))
}

pub(super) fn explain(flow: &Flow, choices: &Choices, flaw: Flaw, spec: &Spec) -> Diagnostic {
    let is_unsound = matches!(flaw, Flaw::Clash { .. } | Flaw::Unsound { .. });
    let error = match flaw {
        Flaw::Clash { chart, links } => FaultReporter { flow, chart: &chart }.clash(links[0]),
        Flaw::Unsound { chart, fault } => FaultReporter { flow, chart: &chart }.unsound(fault),
        Flaw::TooLarge(rooms) => too_large(flow, choices, rooms, spec),
        Flaw::CannotSpan if spec.storey_count() == 1 => no_normal_room(choices.room_count(), spec),
        Flaw::CannotSpan => FaultReporter { flow, chart: &Chart::new(flow, choices) }.cannot_span(Stack::of(spec)),
    };
    if is_unsound && flow.stars().next().is_some() { error.note("no choice of rooms for `*` mends it") } else { error }
}

/// Points at the step that takes the first room too many.
fn too_large(flow: &Flow, choices: &Choices, rooms: usize, spec: &Spec) -> Diagnostic {
    let mut sum = 0;
    let is_past = |stop: &StopId| {
        sum += choices.lengths[*stop];
        sum > spec.room_count()
    };
    let stop = flow.stops.keys().find(is_past).expect("they are too many");
    // A flow that takes every room seldom fits.
    let enough = (rooms + rooms / 4).div_ceil(spec.storey_count());
    Diagnostic::error(format!(
        "the flow needs {}, and the level has {}",
        counted(rooms, "room"),
        grouped(spec.room_count())
    ))
    .label("there is no room left for this step")
    .help(format!("use rooms = {enough} under [split], or shorten the flow"))
    .at(flow.key_of(flow.stops[stop].at))
}

fn no_normal_room(named: usize, spec: &Spec) -> Diagnostic {
    let left = spec.room_count() - named;
    Diagnostic::error(format!("the flow leaves {} over, with nothing to hang on", counted(left, "room")))
        .label("a named room has only the links that the flow gives it, and every room here is named")
        .help(format!("put \"...\" between two of its steps, or use rooms = {named} under [split]"))
        .at("flow.main")
}

struct FaultReporter<'a> {
    flow: &'a Flow,
    chart: &'a Chart,
}

impl FaultReporter<'_> {
    fn title(&self, room: ChartRoomId) -> &str {
        &self.flow.stops[self.chart.rooms[room].stop].title
    }

    fn path_of(&self, link: &ChartLink) -> Key {
        self.flow.key_of(link.at).table()
    }

    fn at_link(&self, link: ChartLinkId, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.flow.key_of(self.chart.links[link].at))
    }

    fn clash(&self, id: ChartLinkId) -> Diagnostic {
        let link = &self.chart.links[id];
        let (from, to) = (self.title(link.from), self.title(link.to));
        let first = self.chart.rooms[link.from].exits.iter().find(|&&(to, other)| to == link.to && other != id);
        match first {
            _ if link.from == link.to => self
                .at_link(id, format!("{to} is linked to itself"))
                .help("put 2 or more rooms between the two steps, or give one another name"),
            _ if self.chart.is_on_main(id) => self
                .at_link(id, format!("`flow.main` passes {to} twice"))
                .label("a name is one room, wherever it stands")
                .help("write the loop as a path of its own, or give this room another name"),
            first => self
                .at_link(id, format!("{from} and {to} are linked twice"))
                .label(format!(
                    "`{}` links them already",
                    self.path_of(first.map_or(link, |&(_, first)| &self.chart.links[first]))
                ))
                .help("put one more room between them here, or leave this link out"),
        }
    }

    fn unsound(&self, fault: Fault) -> Diagnostic {
        // A mistyped name cuts its path off, with any key in it, so that comes first.
        if let Some(room) = self.first_detached() {
            return self.detached(room);
        }
        match fault {
            Fault::Shut(link) => {
                let (key, home) = self.key_for(link).expect("only a lock stops a player along `main`");
                self.at_link(link, "the flow can't be finished")
                    .label(format!("no player gets the key `{key}` before this lock"))
                    .note(format!("the key lies in `{home}`, out of reach until then"))
                    .help(format!("move the key `{key}` to a path that begins before this lock"))
            }
            Fault::NeedsSecret(link) => {
                let error = self.at_link(link, "the flow can't be finished without a secret door");
                match self.key_for(link) {
                    Some((key, home)) => error
                        .label(format!("the key `{key}` in `{home}` can only be had through one"))
                        .help("remove the secret door on the way to the key, or add another way to it"),
                    None => error
                        .label("every way to the exit passes one")
                        .help("remove this gate, or add a path that goes round it"),
                }
            }
            Fault::Unreached { room, .. } => self.unreached(room),
            Fault::Trap(walk) => self.trap(&walk),
            Fault::Unproven => Diagnostic::error("the flow has too many ways through it to be proved sound")
                .label("its one-way doors let players arrive with too many different sets of keys")
                .help("use fewer keys or one-way doors, or add a way back from behind each such door")
                .at("flow"),
        }
    }

    /// The name of a lock's key, and the path that it lies in.
    fn key_for(&self, link: ChartLinkId) -> Option<(&str, Key)> {
        let key = self.chart.links[link].gate.key()?;
        let home = self.flow.stops.iter().find(|stop| stop.kind.key() == Some(key))?;
        Some((&self.flow.keys[key], self.flow.key_of(home.at).table()))
    }

    fn unreached(&self, room: ChartRoomId) -> Diagnostic {
        let (error, chart) = (self.no_way_to(room), self.chart);
        // The nearest gate, by links of any kind.
        let (mut queue, mut next, mut seen) = (vec![room], 0, vec![false; chart.rooms.len()]);
        while let Some(&near) = queue.get(next) {
            for &(to, id) in &chart.rooms[near].exits {
                match (self.key_for(id), chart.links[id].leads_from(to)) {
                    (Some((key, _)), _) => {
                        return error
                            .label(format!("no player gets to its lock with the key `{key}`"))
                            .help(format!("move the key `{key}` to a room that can be reached before that lock"));
                    }
                    (_, false) => {
                        return error
                            .label("a one-way door leads out of it, and nothing leads in")
                            .help("one-way runs from left to right: turn the path round, or add a way in");
                    }
                    _ => queue.extend((!std::mem::replace(&mut seen[to.index()], true)).then_some(to)),
                }
            }
            next += 1;
        }
        self.detached(room)
    }

    /// The first room that no links join to the start, whatever their gates.
    fn first_detached(&self) -> Option<ChartRoomId> {
        let (chart, mut groups) = (self.chart, Groups::new(self.chart.rooms.len()));
        for link in &chart.links {
            groups.join([link.from, link.to]);
        }
        chart.rooms.keys().find(|&room| !groups.are_joined([room, chart.start()]))
    }

    fn detached(&self, room: ChartRoomId) -> Diagnostic {
        let stop = &self.flow.stops[self.chart.rooms[room].stop];
        let others = self.flow.stops.iter().filter(|other| matches!(other.kind, StopKind::Room { .. }));
        let others = others.filter(|other| other.at.path != stop.at.path && other.title.starts_with('`'));
        let help = match closest(stop.title.trim_matches('`'), others.map(|other| other.title.trim_matches('`'))) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "begin its path with \"*\", or with the name of a room in another path".into(),
        };
        self.no_way_to(room).label("its path doesn't meet `main`").help(help)
    }

    fn no_way_to(&self, room: ChartRoomId) -> Diagnostic {
        let stop = &self.flow.stops[self.chart.rooms[room].stop];
        Diagnostic::error(format!("no player can reach {}", stop.title)).at(self.flow.key_of(stop.at))
    }

    fn trap(&self, walk: &[ChartLinkId]) -> Diagnostic {
        let mut room = self.chart.start();
        let (mut words, mut keys) = (vec![self.title(room).to_owned()], Vec::from_iter(self.chart.rooms[room].key));
        for link in walk.iter().map(|&link| &self.chart.links[link]) {
            room = if room == link.from { link.to } else { link.from };
            words.extend(match link.gate {
                Gate::Open => None,
                Gate::Lock(key) => Some(format!("the lock `{}`", self.flow.keys[key])),
                Gate::Secret => Some("a secret door".into()),
                Gate::OneWay => Some("a one-way door".into()),
            });
            words.push(self.title(room).to_owned());
            keys.extend(self.chart.rooms[room].key);
        }
        words.dedup();
        if words.len() > LONGEST_WALK {
            words.splice(1..words.len() + 2 - LONGEST_WALK, ["…".to_owned()]);
        }
        let lacking = self.flow.keys.iter_enumerated().filter(|(key, _)| !keys.contains(key)).map(|(_, name)| name);
        let lacking: Vec<_> = lacking.take(4).map(|name| format!("`{name}`")).collect();
        let (without, fetch) = match lacking.is_empty() {
            true => (String::new(), ""),
            false => (format!(", without the key {}", lacking.join(" or ")), ", or put the keys on the way to it"),
        };
        self.at_link(walk[walk.len() - 1], "the flow can trap a player")
            .label("from behind this door the exit can't be reached")
            .note(format!("the way there{without}: {}", words.join(" → ")))
            .help(format!("add a path that leads back from behind this door, or remove the door{fetch}"))
    }

    fn cannot_span(&self, stack: Stack) -> Diagnostic {
        let (chart, storeys) = (self.chart, counted(stack.storeys, "storey"));
        let spans = |stack: Stack, chart: &Chart| stack.span(chart, |_| None, Stack::EVEN_LEAN, &mut 200_000).is_some();
        let roomy = (stack.rooms + 1..=chart.rooms.len() + 1).take(8).chain([chart.rooms.len() + 1]);
        let mut changes = Vec::new();
        let rooms = roomy.into_iter().find(|&rooms| spans(Stack { rooms, ..stack }, chart));
        changes.extend(rooms.map(|rooms| format!("use rooms = {} under [split]", rooms + rooms / 4)));
        let flights = (stack.flights + 1..stack.flights + 4).find(|&flights| spans(Stack { flights, ..stack }, chart));
        changes.extend(flights.map(|flights| format!("use stairs = {flights} under [storeys]")));
        let fewer = (1..stack.storeys).rev().take(8).find(|&storeys| spans(Stack { storeys, ..stack }, chart));
        changes.extend(fewer.map(|count| format!("use count = {count} under [storeys]")));

        // A path whose last link closes a ring round a part of `main`.
        let ring = (1..self.flow.paths.len()).take(64).find_map(|path| {
            let link = chart.links.iter().rev().find(|link| link.at.path == path)?;
            let narrows = chart.narrows(|link, _| link.at.path != path);
            (narrows != chart.narrows(|_, _| true)).then_some(link)
        });
        let error = Diagnostic::error(format!("the flow can't span {storeys}"));
        let (error, last_resort) = match ring.filter(|_| rooms.is_none()) {
            Some(link) => (
                error
                    .label("this path goes round a part of `main`, so both would need flights")
                    .at(self.flow.key_of(link.at)),
                format!("remove the path `{}`", self.flow.paths[link.at.path].name),
            ),
            None if rooms.is_some() => (
                error.label(format!("rooms that must share a storey are more than its {}", grouped(stack.rooms))),
                "shorten the flow".into(),
            ),
            None => (
                error.label("each flight needs a link with no gate, and each storey a normal room"),
                "put \"...\" between two steps of `main`".into(),
            ),
        };
        changes.push(last_resort);
        error.help(changes.join(",\nor ")).at("flow.main")
    }
}
