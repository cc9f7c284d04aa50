//! A profile that is drawn along walls, and mitred at their corners: a skirting, a cornice or a vault.

use super::{Facing, MeshBuilder};
use crate::{
    furnish::{Run, Socket},
    geom::{Metres, Segment, dot, lifted, mitre, opposite, stepped},
    ids::DoorId,
};

/// Walls that follow each other, with the floor on their left.
pub(super) struct Course {
    lines: Vec<Segment<Metres>>,
    is_closed: bool,
    /// Those of its lines that are secret doors.
    panels: Vec<(Segment<Metres>, DoorId)>,
}

impl Course {
    pub fn closed(mut lines: Vec<Segment<Metres>>) -> Self {
        // The wall between a door and a corner may be shorter than that corner's mitre.
        lines.dedup_by(|next, last| {
            let goes_on = next.direction() == last.direction();
            last.to = if goes_on { next.to } else { last.to };
            goes_on
        });
        Self { lines, is_closed: true, panels: Vec::new() }
    }

    /// One for each ring.
    pub fn round(runs: &[Run], cell_size: f64) -> Vec<Self> {
        let closed = |ring: &[Run]| Self::closed(ring.iter().map(|run| run.line.scaled(cell_size)).collect());
        runs.chunk_by(|a, b| a.ring == b.ring).map(closed).collect()
    }

    /// With a `margin`, they stop that far short of every door.
    pub fn along(runs: &[Run], cell_size: f64, margin: Option<f64>) -> Vec<Self> {
        match margin {
            Some(margin) => Self::between_doors(runs, cell_size, margin, |_| false),
            None => Self::round(runs, cell_size),
        }
    }

    /// They stop `margin` metres short of every door but a secret one.
    pub fn between_doors(runs: &[Run], cell_size: f64, margin: f64, is_secret: impl Fn(&Socket) -> bool) -> Vec<Self> {
        let is_door = |run: &Run| run.socket.is_some_and(|socket| !is_secret(&socket));
        let course = |runs: &[Run], is_closed| Self {
            lines: runs.iter().map(|run| run.line.scaled(cell_size)).collect(),
            panels: runs.iter().filter_map(|run| Some((run.line.scaled(cell_size), run.socket?.door))).collect(),
            is_closed,
        };
        let mut courses = Vec::new();
        for ring in runs.chunk_by(|a, b| a.ring == b.ring) {
            let Some(door) = ring.iter().position(is_door) else {
                let whole = course(ring, true);
                courses.push(if whole.panels.is_empty() { Self::closed(whole.lines) } else { whole });
                continue;
            };
            let from_door = [&ring[door..], &ring[..door]].concat();
            for mut part in from_door.split(is_door).filter(|runs| !runs.is_empty()).map(|runs| course(runs, false)) {
                let (last, lines) = (part.lines.len() - 1, &mut part.lines);
                lines[0].from = stepped(lines[0].from, lines[0].direction(), margin);
                lines[last].to = stepped(lines[last].to, lines[last].direction(), -margin);
                courses.push(part);
            }
        }
        courses
    }

    /// Each wall with the way that it faces. A corner that juts out sharply would get a long spike for a mitre, so a wall
    /// of no length stands across its tip.
    fn bevelled(&self) -> Vec<(Segment<Metres>, [f64; 2])> {
        let mut walls = Vec::with_capacity(self.lines.len());
        let mut before = self.lines.last().filter(|_| self.is_closed);
        for line in &self.lines {
            let is_sharp = |before: &&Segment<Metres>| {
                dot(before.inward(), line.inward()) < -0.01 && dot(before.inward(), line.direction()) < 0.0
            };
            if let Some(before) = before.filter(is_sharp) {
                let across = Segment::<Metres> { from: line.direction(), to: before.direction() }.direction();
                walls.push((Segment { from: line.from, to: line.from }, across));
            }
            walls.push((*line, line.inward()));
            before = Some(line);
        }
        walls
    }

    /// `profile` goes up, and each point is metres from the wall and a height. Its ends are closed.
    pub fn mould(&self, profile: &[[f64; 2]], mesh: &mut MeshBuilder) {
        self.mould_part(profile, None, mesh);
    }

    /// The part across one secret door, or else all the rest.
    pub fn mould_part(&self, profile: &[[f64; 2]], panel: Option<DoorId>, mesh: &mut MeshBuilder) {
        let lines = self.bevelled();
        let (count, mut u_shift) = (lines.len(), 0.0);
        for (index, &(line, inward)) in lines.iter().enumerate() {
            let towards = |other: usize, is_end: bool| {
                if is_end && !self.is_closed { inward } else { mitre(inward, lines[other % count].1) }
            };
            let (start, end) = (towards(index + count - 1, index == 0), towards(index + 1, index + 1 == count));
            let corner = lifted(line.from, 0.0);
            if index > 0 {
                u_shift += Facing::upright(lines[index - 1].1).u_at(corner) - Facing::upright(inward).u_at(corner);
            }
            let own = self
                .panels
                .iter()
                .find(|(door, _)| [door.from, door.to] == [line.from, line.to])
                .map(|&(_, door)| door);
            if own.is_some() && panel.is_none() {
                // These ends show once the panel is gone. In a corner they lie along the mitre.
                let across = |way: [f64; 2]| Segment::<Metres> { from: [0.0; 2], to: way }.inward();
                close(line.from, start, opposite(across(start)), profile, mesh);
                close(line.to, end, across(end), profile, mesh);
            }
            if own != panel {
                continue;
            }
            // The texture goes on up the profile as it would up a wall.
            let mut v = -profile[0][1];
            for pair in profile.windows(2) {
                let [[near, low], [far, high]] = [pair[0], pair[1]];
                let at = |point, way, [out, y]: [f64; 2]| lifted(stepped(point, way, out), y);
                let corners = [
                    at(line.from, start, pair[0]),
                    at(line.from, start, pair[1]),
                    at(line.to, end, pair[1]),
                    at(line.to, end, pair[0]),
                ];
                let slope = Segment::<Metres> { from: [near, low], to: [far, high] };
                let mut facing = Facing::leaning(inward, slope.direction());
                (facing.u_shift, facing.v_shift) = (u_shift, v - facing.v_at(corners[0]));
                mesh.polygon(&corners, facing);
                v -= slope.length();
            }
        }
        if !self.is_closed && panel.is_none() {
            let (first, last) = (lines[0].0, lines[count - 1].0);
            close(first.from, first.inward(), opposite(first.direction()), profile, mesh);
            close(last.to, last.inward(), last.direction(), profile, mesh);
        }
    }
}

/// A fan from the top of the profile's back.
fn close(at: [f64; 2], inward: [f64; 2], facing: [f64; 2], profile: &[[f64; 2]], mesh: &mut MeshBuilder) {
    let back = [profile[profile.len() - 1], profile[0]].map(|[_, y]| [0.0, y]);
    let corners: Vec<_> = back.iter().chain(profile).map(|&[out, y]| lifted(stepped(at, inward, out), y)).collect();
    mesh.polygon(&corners, Facing::upright(facing));
}
