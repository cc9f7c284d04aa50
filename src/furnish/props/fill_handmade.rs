//! What filling a handmade room adds: its legend's props go first, and its spawn and key stay where its doors lead.

use super::{
    Prop,
    clearance::Clearance,
    fill::Filling,
    planned::{self, Stand},
    refusals,
    search::Search,
};
use crate::{
    furnish::handmade::{Handmade, Planned, Ways},
    geom::{Metres, Nearby, Segment, X, Z, lifted},
    miss::Failure,
    spec::{MAX_PROPS, Rotation, WallSpan},
};

/// The most points along each side of a room that are tried for a spawn or a key.
const MOST_POINTS: i32 = 64;

type Edges = Nearby<Segment<Metres>>;

impl<'a> Filling<'a, '_> {
    pub(super) fn place_planned(&mut self, room: &Handmade, clearance: &mut Clearance<'a>) -> Result<(), Failure> {
        let (level, spec, space) = (self.level, &self.level.spec, self.space);
        let (template, cell_size) = (&spec.templates[room.stamp.template], spec.map.cell_size);
        let rng = &mut space.id.stream(&level.layout, "planned props");
        // An optional prop never takes the place of one that is required.
        let (optional, required): (Vec<&Planned>, _) = room.props.iter().partition(|own| spec.props[own.rule].optional);
        for &Planned { cell, rule: id } in required.into_iter().chain(optional) {
            let (rule, shapes) = (&spec.props[id], &self.shapes[id]);
            let (shape, random) = (rng.below(shapes.len()), rng.below(360) as f64);
            let turn = if let Rotation::Degrees(degrees) = rule.rotation { degrees } else { random };
            let stand = Stand::new(template, cell, rule, &shapes[shape], turn, cell_size);
            let stand = stand.laid(room, template, &shapes[shape], cell_size);
            let depth = template.mark_at(cell).and_then(|mark| mark.pit).unwrap_or(0.0);
            let mut search =
                Search { id, rule, shapes, is_panelling: false, site: self.site, clearance, rng: rng.fork() };
            let origin = match search.drawn(shape, &stand, depth) {
                Ok(spot) => spot.origin,
                Err(_) if rule.optional => continue,
                Err(misfit) => return Err(planned::refusal(template, cell, rule, &shapes[shape], misfit).into()),
            };
            if self.contents.props.len() >= MAX_PROPS {
                return Err(refusals::too_many(rule).into());
            }
            self.contents.props.push(Prop {
                space: space.id,
                rule: id,
                number: 0,
                shape,
                position: lifted(origin, spec.floor_of(space.storey) - depth + shapes[shape].offset[1]),
                degrees: stand.pose.degrees,
                stretch: [1.0; 3],
                body: stand.pose.body.moved(origin),
                footprint: stand.pose.footprint.moved(origin),
                door: None,
                key: None,
                is_lit: rule.light.is_some(),
                is_planned: true,
            });
        }
        Ok(())
    }

    /// The edge of the ground that a player can get to among the props so far, and points all over it.
    pub(super) fn reach(&self, room: &Handmade) -> Option<(Edges, Vec<[f64; 2]>)> {
        let (level, spec) = (self.level, &self.level.spec);
        let solids = self.contents.props[self.first..].iter().filter(|prop| spec.props[prop.rule].is_obstacle());
        let mut ways = Ways::new(spec, room.rect, &room.barred, solids.map(|prop| prop.body.union(&prop.footprint)));
        let doors = self.space.sockets.iter().map(|socket| &level.layout.doors.all[socket.door]);
        let doors = doors.map(|door| WallSpan { line: door.gap, outward: door.inward.back() });
        let piece = (0..ways.pieces.len()).find(|&piece| doors.clone().all(|door| ways.leads_to(&door, piece)))?;
        let edges = ways.pieces.swap_remove(piece);
        // On half cells, as the middle of a way lies along a cell or between two.
        let line = |axis| {
            let halves = (2 * room.rect.min[axis] + 1..2 * room.rect.max[axis])
                .step_by((2 * room.rect.side(axis) / MOST_POINTS) as usize | 1);
            halves.map(|halves| f64::from(halves) * spec.map.cell_size / 2.0)
        };
        let mut points: Vec<_> = line(X).flat_map(|x| line(Z).map(move |z| [x, z])).collect();
        points.retain(|&point| edges.surround(point));
        Some((edges, points))
    }
}

/// Numbers one rule's props in one room: those of the plan come first.
pub(super) fn number_planned(alike: &mut [Prop]) {
    let (planned, others) = alike.split_at_mut(alike.partition_point(|prop| prop.is_planned));
    planned.iter_mut().enumerate().for_each(|(number, prop)| prop.number = number);
    others.iter_mut().for_each(|prop| prop.number += planned.len());
}
