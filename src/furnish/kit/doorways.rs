//! The doors of a room that has a kit: the doorway across the corridor's width, and the wall over it.

use super::{
    Pieces, Placed, Relief, Stock, blocks, hair,
    planes::best_shift,
    runs::count,
    walls::{Depth, Liner, planes_along, sinking},
};
use crate::{
    assets::{Opening, Traits},
    furnish::{Socket, SpaceId},
    geom::{Area, Metres, Segment, lifted, stepped, tidy},
    spec::{Gate, Spec},
};

/// Metres. A doorway that is lower than the wall is stretched up by rows until its opening is this high.
const HEADROOM: f64 = 2.1;

fn millimetres(metres: f64) -> f64 {
    tidy((metres * 1000.0).round() / 1000.0).max(metres.min(0.001))
}

impl Stock<'_> {
    pub(super) fn opening(&self) -> &Opening {
        let Traits::Doorway { opening, .. } = &self.piece.traits else { unreachable!("only a doorway is asked") };
        opening
    }

    /// Metres to the top of a doorway in a wall of this height. Its opening stays under the corridor's ceiling.
    pub(super) fn doorway_height(&self, wall: f64, spec: &Spec) -> f64 {
        let (rows, open_share) = (count(wall, self.size()[1]), self.opening().heights[0] / self.piece.bounds.max[1]);
        let row = wall / rows as f64;
        let wanted = (HEADROOM / open_share / row).ceil().clamp(1.0, rows as f64) * row;
        let most = (spec.wall_height() - 4.0 * hair(spec)) / open_share;
        // A strip of wall that is only a hand high would be squashed past knowing.
        let height = if wanted <= most { wanted } else { most.min(wall - 0.2 * row) };
        // One that is set back needs wall over it, whose underside closes the recess.
        let is_set_back = spec.has_ceilings && self.entry.offset[2] < 0.0;
        if is_set_back { height.min(spec.wall_height() - 20.0 * hair(spec)) } else { height }
    }
}

impl Liner<'_> {
    /// Sets the socket's opening to the real one.
    pub(super) fn doorway(&mut self, socket: &mut Socket) {
        let (spec, facing) = (self.spec, socket.inward);
        let (door, corridor) = (socket.line().scaled(spec.map.cell_size), spec.wall_height());
        if self.lining.has_walls {
            (socket.height, socket.thickness) = (self.height.min(corridor), self.depth.thickness);
            socket.frame = socket.height;
        }
        let beyond = SpaceId::Corridor(self.layout.doors.all[socket.door].corridor);
        let corridor_pieces = Pieces::of(spec, self.pieces.assets, self.layout, beyond);
        let corridor_walls = &corridor_pieces.sides;
        let mut over_from = self.floor + socket.frame - sinking(facing, spec);
        let is_secret = self.layout.doors.all[socket.door].gate == Gate::Secret;
        if !self.pieces.doorways.is_empty() && !is_secret {
            let piece = self.panelling.rng.pick(&self.pieces.doorways);
            self.stand_doorway(piece, socket, corridor_walls);
            over_from = self.on_wall(socket.frame, facing);
        }
        if !self.lining.has_walls {
            return;
        }
        if socket.doorway.is_none() && !self.lining.has_blocks {
            // The corridor's walls begin inside the room's, so they narrow the door if they stand forward.
            let forward = corridor_walls.iter().map(|wall| Depth::of_side(wall, spec).forward).fold(0.0, f64::max);
            socket.width = millimetres(socket.width - 2.0 * forward).min(socket.width);
        }
        socket.meeting =
            (socket.thickness.min(self.depth.thickness) / 2.0).clamp(2.0 * hair(spec), spec.map.cell_size / 4.0);
        let has_relief =
            !corridor_pieces.has_blocks() && (corridor_pieces.has_walls() || !corridor_pieces.pillars.is_empty());
        // A secret door's depth is its panel's, which a game measures a player's reach from.
        socket.ends_at_meeting = self.lining.has_blocks && socket.doorway.is_none() && has_relief && !is_secret;
        // It closes the end of a corridor that is higher than the room, too.
        let top = if spec.has_ceilings { self.height.max(corridor) } else { self.height };
        if is_secret {
            self.fill_secret_door(socket);
        }
        if top > if is_secret { self.height } else { socket.frame } + spec.least_face() {
            let short = 2.0 * hair(spec);
            let line = Segment {
                from: stepped(door.from, door.direction(), short),
                to: stepped(door.to, door.direction(), -short),
            };
            let heights = [over_from, self.on_wall(top, facing)];
            let mut over = Vec::new();
            self.panelling.fill(line, heights, |piece| Depth::of_side(piece, spec), &mut over);
            // The corridor's ceiling runs through it, and may happen to meet the underside of a moulding.
            if spec.has_ceilings && over.iter().any(|placed| self.has_ledge_at(placed, self.floor + corridor)) {
                over.iter_mut().for_each(|placed| placed.at[1] -= 0.75 * hair(spec));
            }
            self.lining.fittings.extend(over);
        }
    }

    /// With wall, from the floor to the top.
    fn fill_secret_door(&mut self, socket: &Socket) {
        let (spec, door, mut pieces) = (self.spec, socket.line().scaled(self.spec.map.cell_size), Vec::new());
        // The walls on both sides reach this far into it.
        let short = 2.0 * hair(spec);
        let line = Segment {
            from: stepped(door.from, door.direction(), short),
            to: stepped(door.to, door.direction(), -short),
        };
        if self.lining.has_blocks {
            blocks::across(self, line, &mut pieces);
        } else {
            let heights = [0.0, self.height].map(|y| self.on_wall(y, socket.inward));
            self.panelling.fill(line, heights, |piece| Depth::of_side(piece, spec), &mut pieces);
        }
        self.lining.secrets.extend(pieces.into_iter().map(|placed| (socket.door, placed)));
    }

    /// Whether a wall has a level face at a height in the world.
    fn has_ledge_at(&self, placed: &Placed, y: f64) -> bool {
        let piece =
            self.pieces.sides.iter().find(|side| side.id == placed.piece).expect("it was drawn from them").piece;
        let [own, reach] = [y - placed.at[1], 0.3 * hair(self.spec)].map(|metres| metres / placed.scale[1]);
        (0.0..piece.bounds.max[1]).contains(&own) && piece.planes[1].iter().any(|plane| (plane - own).abs() < reach)
    }

    fn stand_doorway(&mut self, piece: Stock, socket: &mut Socket, corridor_walls: &[Stock]) {
        let (spec, facing, bounds) = (self.spec, socket.inward, piece.piece.bounds);
        let (door, cell) = (socket.line().scaled(spec.map.cell_size), spec.map.cell_size);
        // A doorway that is as deep as its kit's blocks takes their cell.
        let block =
            self.pieces.sides.first().filter(|block| self.lining.has_blocks && piece.size()[2] > 0.8 * block.size()[2]);
        let (depth, forward) = match block {
            Some(block) => {
                let units = (block.thickness() * block.scale / piece.scale).min(bounds.size()[2]);
                // Set back, it still ends with that cell, as the next may have a doorway too.
                let deep = cell - (-piece.forward(cell / units)).clamp(0.0, cell / 2.0);
                (Depth::at_scale(&piece, deep / units), -bounds.min[2] * deep / units - deep)
            }
            None => (Depth::of_thin(&piece, spec), 0.0),
        };
        socket.frame = piece.doorway_height(self.height, spec);
        // It overlaps the walls beside it, so its foot and its top must miss theirs.
        let [foot, top] =
            [(0.0, -1.5), (socket.frame, 0.5)].map(|(y, hairs)| self.on_wall(y, facing) + hairs * hair(spec));
        // Its sides are let into the wall, until they and its jambs are out of the planes of the corridor's walls.
        let across = |let_in: f64| (door.length() + 2.0 * let_in) / bounds.size()[0];
        let own_walls = if socket.is_flush.contains(&true) { &self.pieces.sides[..] } else { &[] };
        let (beside, planes) = (planes_along(&[corridor_walls, own_walls].concat(), &[], spec), &piece.piece.planes);
        let inner = planes[0].iter().map(|plane| plane.abs()).filter(|&plane| plane < 0.99 * bounds.max[0]);
        let let_in = best_shift(1, spec, |by| beside.hits(inner.clone().map(|x| door.length() / 2.0 - x * across(by))));
        let scale = [across(let_in), (top - foot) / bounds.max[1], depth.scale];
        // The walls end inside it, so it stands a hair proud of them, or as many as it takes to miss all their faces.

        let faces = planes[2].iter().map(|plane| forward + depth.forward + plane * depth.scale);
        let proud = forward + best_shift(1, spec, |by| self.wall_planes.hits(faces.clone().map(|face| face + by)));
        let placed = piece.place(lifted(facing.step(door.at(0.5), proud), foot), facing, scale);
        self.lining.fittings.push(placed);
        socket.width = millimetres(piece.opening().width * scale[0]).min(tidy(door.length()));
        socket.height = millimetres(placed.at[1] - self.floor + piece.opening().heights[0] * scale[1]);
        socket.thickness =
            millimetres((depth.thickness - forward).max(if self.lining.has_walls { 0.0 } else { socket.thickness }));
        socket.doorway = Some(piece.id);
        let has_leaf = matches!(piece.piece.traits, Traits::Doorway { leaf: Some(_), .. });
        if has_leaf && self.layout.doors.all[socket.door].gate != Gate::Open {
            self.lining.gates.push((socket.door, placed));
        }
        let jamb = (door.length() - socket.width) / 2.0;
        for (end, way) in [(door.from, jamb), (door.to, -jamb)] {
            let side = Segment::<Metres> { from: end, to: stepped(end, door.direction(), way) };
            let area = Area::spanning(
                facing.step(side.from, (depth.relief + proud).max(0.0)),
                facing.step(side.to, forward - depth.back),
            );
            self.lining.reliefs.push(Relief { area, facing: None });
        }
    }
}
