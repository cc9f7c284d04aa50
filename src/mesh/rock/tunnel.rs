//! A tunnel: sections about a metre apart along a corridor's plain floor.
//!
//! At a bend the section runs from the inner corner to the outer. At a framed door it narrows to the door's rectangle, and
//! at a cave's mouth it is the cave's own.

use super::{Foot, Heights, Mounts, Section, above_roof, join, mouth, tunnel_thickness};
use crate::{
    furnish::{Furnished, Space},
    geom::{Area, Metres, Segment, Subcells, lifted, mitre, stepped, under},
    mesh::{Facing, MeshBuilder, doorway::Doorway},
    rng::Rng,
};

/// The most sections on one leg.
const MOST_SECTIONS: f64 = 64.0;
/// Metres, at a scale of 1.
const THIN_LINTEL: f64 = 0.05;

/// For one who walks from the first door to the second.
#[derive(Clone, Copy, PartialEq)]
enum Hand {
    Right,
    Left,
}

#[derive(Clone, Copy, PartialEq)]
enum DoorEnd {
    First,
    Second,
}

const HANDS: [Hand; 2] = [Hand::Right, Hand::Left];
const ENDS: [DoorEnd; 2] = [DoorEnd::First, DoorEnd::Second];

pub(in crate::mesh) struct Tunnel<'a> {
    level: &'a Furnished,
    space: &'a Space,
    /// Each leg's wall, from the first door to the second: those on the right, then those on the left.
    sides: [Vec<Segment<Metres>>; 2],
    doorways: [Doorway; 2],
    sections: Vec<Section>,
}

/// From a wall into the rock.
fn outward(wall: &Segment<Metres>, side: Hand) -> [f64; 2] {
    if side == Hand::Right { wall.outward() } else { wall.inward() }
}

/// The same at the start of a leg's wall, where it may meet the leg before.
fn outward_at_start(walls: &[Segment<Metres>], leg: usize, side: Hand) -> [f64; 2] {
    mitre(outward(&walls[leg.saturating_sub(1)], side), outward(&walls[leg], side))
}

impl<'a> Tunnel<'a> {
    pub fn new(level: &'a Furnished, space: &'a Space) -> Self {
        let cell = level.spec.map.cell_size;
        let corners: Vec<_> = space.outline.points().iter().map(|at| at.map(|n| Subcells::metres(n, cell))).collect();
        let (right, left) = corners.split_at(corners.len() / 2);
        let walls =
            |corners: Vec<[f64; 2]>| corners.windows(2).map(|pair| Segment { from: pair[0], to: pair[1] }).collect();
        let sides = [walls(right.to_vec()), walls(left.iter().rev().copied().collect())];
        let doorways = ENDS.map(|end| Doorway::new(level, &space.sockets[end as usize]));
        let mut tunnel = Self { level, space, sides, doorways, sections: Vec::new() };
        let (floor, rng) = (tunnel.floor(), &mut space.id.stream(&level.layout, "rock"));
        let levels = Heights { floor, eaves: floor + space.eaves(), crown: floor + space.height };
        let feet = tunnel.feet(rng);
        let section =
            |index: usize| Section::new(feet[index], Heights { eaves: tunnel.eaves_at(&feet, index), ..levels }, rng);
        let middle: Vec<_> = (0..feet.len()).map(section).collect();
        tunnel.sections =
            [&[tunnel.end_section(DoorEnd::First)], &middle[..], &[tunnel.end_section(DoorEnd::Second)]].concat();
        tunnel
    }

    fn floor(&self) -> f64 {
        self.level.spec.floor_of(self.space.storey)
    }

    /// In the world. A tunnel begins inside a kit's doorway, and stays over its opening until it is out of it.
    fn eaves_at(&self, feet: &[[Foot; 2]], index: usize) -> f64 {
        let beside = &feet[index.saturating_sub(1)..feet.len().min(index + 2)];
        let ends = self.space.sockets.iter().zip([0, feet.len() - 1]).filter(|(socket, end)| {
            let doorway = socket.span.scaled(self.level.spec.map.cell_size).grown(socket.thickness);
            socket.meeting < socket.thickness
                && (index == *end || beside.iter().flatten().any(|foot| doorway.contains(foot.at)))
        });
        self.floor() + ends.map(|(socket, _)| socket.height).fold(self.space.eaves(), f64::max).min(self.space.height)
    }

    /// The walls with both ends moved `by` metres in from their doors.
    fn shortened(&self, side: Hand, by: f64) -> Vec<Segment<Metres>> {
        let mut walls = self.sides[side as usize].clone();
        let last = walls.len() - 1;
        walls[0].from = stepped(walls[0].from, walls[0].direction(), by);
        walls[last].to = stepped(walls[last].to, walls[last].direction(), -by);
        walls
    }

    /// Of every section but those at the doors.
    fn feet(&self, rng: &mut Rng) -> Vec<[Foot; 2]> {
        let spec = &self.level.spec;
        let (sides, pace) = (HANDS.map(|side| self.shortened(side, spec.porch())), spec.ornament_scale().across);
        let (mut feet, mut bends) = (Vec::new(), Vec::new());
        for leg in 0..sides[0].len() {
            let parts = (sides[0][leg].length().min(sides[1][leg].length()) / pace).round().clamp(1.0, MOST_SECTIONS);
            bends.extend((leg > 0).then_some(feet.len()));
            feet.push(HANDS.map(|side| Foot {
                at: sides[side as usize][leg].from,
                bulge: outward_at_start(&sides[side as usize], leg, side),
            }));
            for part in 1..parts as u32 {
                feet.push(HANDS.map(|side| {
                    let (wall, share) = (&sides[side as usize][leg], (f64::from(part) + rng.within(-0.2, 0.2)) / parts);
                    Foot { at: wall.at(share), bulge: outward(wall, side) }
                }));
            }
        }
        let last_leg = sides[0].len() - 1;
        feet.push(HANDS.map(|side| Foot {
            at: sides[side as usize][last_leg].to,
            bulge: outward(&sides[side as usize][last_leg], side),
        }));
        self.limit_bulges(&mut feet, &bends);
        feet
    }

    /// Scales each foot's `bulge` from a direction to metres. `bends` are the indices of those at corners.
    fn limit_bulges(&self, feet: &mut [[Foot; 2]], bends: &[usize]) {
        let (spec, mounts) = (&self.level.spec, Mounts::new(self.level, self.space));
        let (last, last_leg, pace) = (feet.len() - 1, self.sides[0].len() - 1, spec.ornament_scale().across);
        for side in HANDS {
            let doors = [self.sides[side as usize][0].from, self.sides[side as usize][last_leg].to];
            for index in 0..=last {
                let before = index.checked_sub(1).map_or(doors[0], |index| feet[index][side as usize].at);
                let (at, after) = (
                    feet[index][side as usize].at,
                    feet.get(index + 1).map_or(doors[1], |next| next[side as usize].at),
                );
                let mut most = 0.85 * tunnel_thickness(spec).min(0.45 * pace);
                if bends.contains(&index) {
                    // An inner corner bulges along both of its walls, and must not pass the next section.
                    most = [before, after]
                        .into_iter()
                        .fold(most, |most, to| most.min(0.5 * Segment::<Metres> { from: at, to }.length()));
                }
                // Nor may the two walls of that corner bulge into each other.
                for (bend, corner) in [(index.wrapping_sub(1), before), (index + 1, after)] {
                    if bends.contains(&bend) {
                        most = most.min(0.8 * Segment::<Metres> { from: at, to: corner }.length());
                    }
                }
                // Where it begins inside a kit's wall, it must not bulge into the shell that collides there.
                let is_in_wall = |end: DoorEnd| {
                    index == [0, last][end as usize] && self.doorways[end as usize].depth < spec.wall_thickness()
                };
                let is_flat = mounts.lowest_on([before, at, after]).is_some()
                    || is_in_wall(DoorEnd::First)
                    || is_in_wall(DoorEnd::Second);
                feet[index][side as usize].bulge =
                    feet[index][side as usize].bulge.map(|part| if is_flat { 0.0 } else { part * most });
            }
        }
    }

    /// Where a wall's inner face ends, at the first door or the second.
    fn inner_end(&self, end: DoorEnd, side: Hand) -> [f64; 2] {
        let walls = self.shortened(
            side,
            if self.doorways[end as usize].is_seamless { 0.0 } else { self.doorways[end as usize].depth },
        );
        if end == DoorEnd::First { walls[0].from } else { walls[walls.len() - 1].to }
    }

    /// Metres over the floor. The roof may climb from here so steeply that a thin lintel's back would lie in its plane, so
    /// it starts over such a lintel.
    fn roof_at_door(&self, end: DoorEnd) -> f64 {
        let (doorway, socket) = (self.doorways[end as usize], &self.space.sockets[end as usize]);
        let is_generated = doorway.has_soffit && socket.doorway.is_none() && socket.meeting >= socket.thickness;
        let is_thin = doorway.room_height - doorway.height < THIN_LINTEL * self.level.spec.ornament_scale().up;
        let lintel = if is_generated && is_thin { doorway.room_height } else { 0.0 };
        doorway.height.max(lintel).min(self.space.height)
    }

    fn end_section(&self, end: DoorEnd) -> Section {
        if self.doorways[end as usize].is_seamless {
            let mouth = mouth(self.level, &self.space.sockets[end as usize]);
            return if end == DoorEnd::First { mouth } else { mouth.turned_round() };
        }
        let height = if self.level.spec.has_ceilings { self.roof_at_door(end) } else { self.space.height };
        let (floor, across) = (
            self.floor(),
            Segment::<Metres> { from: self.inner_end(end, Hand::Right), to: self.inner_end(end, Hand::Left) },
        );
        let wall = |at| [0.0, 0.26, 0.67, 1.0].map(|share| lifted(at, floor + height * share));
        let roof = [0.2, 0.5, 0.8].map(|share| lifted(across.at(share), floor + height));
        Section { right: wall(across.from), left: wall(across.to), roof }
    }

    pub fn walls(&self, mesh: &mut MeshBuilder) {
        let top = self.floor() + self.space.height;
        for pair in self.sections.windows(2) {
            for (before, after) in [(pair[0].right, pair[1].right), (pair[1].left, pair[0].left)] {
                join(&before, &after, mesh);
                above_roof(before[3], after[3], top, mesh);
            }
        }
        HANDS.into_iter().for_each(|side| self.back(side, mesh));
    }

    pub fn roof(&self, mesh: &mut MeshBuilder) {
        self.sections.windows(2).for_each(|pair| join(&pair[0].overhead(), &pair[1].overhead(), mesh));
        // Within a kit's doorway, where no generated wall closes the way from above.
        for (end, section) in ENDS.into_iter().zip([self.sections[0], self.sections[self.sections.len() - 1]]) {
            if !self.doorways[end as usize].has_soffit && !self.doorways[end as usize].is_seamless {
                let door = self.space.sockets[end as usize].span.scaled(self.level.spec.map.cell_size);
                let threshold = door.union(&Area::spanning(under(section.right[3]), under(section.left[3])));
                mesh.flat(threshold.corners(), section.right[3][1], Facing::DOWN);
            }
        }
    }

    /// The outer faces and the top of one side, which end at the rooms' outer faces.
    fn back(&self, side: Hand, mesh: &mut MeshBuilder) {
        let (spec, floor) = (&self.level.spec, self.floor());
        let (walls, thickness) = (self.shortened(side, spec.wall_thickness()), tunnel_thickness(spec));
        let (last, top) = (walls.len() - 1, floor + self.space.height);
        let mut inner: Vec<_> =
            walls.iter().map(|wall| wall.from).chain([self.inner_end(DoorEnd::Second, side)]).collect();
        inner[0] = self.inner_end(DoorEnd::First, side);
        let starts = (0..=last).map(|leg| stepped(walls[leg].from, outward_at_start(&walls, leg, side), thickness));
        let outer: Vec<_> = starts.chain([stepped(walls[last].to, outward(&walls[last], side), thickness)]).collect();
        for (leg, wall) in walls.iter().enumerate() {
            mesh.upright([outer[leg], outer[leg + 1]], [floor, top], Facing::upright(outward(wall, side)));
            mesh.flat([inner[leg], inner[leg + 1], outer[leg + 1], outer[leg]], top, Facing::UP);
        }
        for (doorway, corner) in self.doorways.into_iter().zip([0, last + 1]) {
            let room_top = floor + doorway.room_height;
            // Of two walls that meet end to end, the higher shows its end.
            if room_top < top || doorway.is_seamless && room_top > top {
                let end = Segment::<Metres> { from: inner[corner], to: outer[corner] };
                let is_tunnel_on_left = (corner == 0) == (side == Hand::Right);
                let is_towards_left = if room_top > top { is_tunnel_on_left } else { !is_tunnel_on_left };
                let facing = Facing::upright(if is_towards_left { end.inward() } else { end.outward() });
                mesh.upright([end.from, end.to], [room_top.min(top), room_top.max(top)], facing);
            }
        }
    }
}
