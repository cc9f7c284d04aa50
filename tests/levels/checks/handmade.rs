//! Sized rooms have their size, and a handmade room's triangles, doors and props are those of its plan.

use super::outlines::{each_room, entries};
use super::props::each_prop;
use crate::Verdict;
use crate::barriers::{Reach, sides_of};
use crate::placed::Placed;
use crate::read::sidecar::{Rect, Room};
use crate::space::{Block, Facing, Point, X, Y, Z, area_within, distance, dot, sub, turned, winding};
use crate::spec::{Mark, Template};
use crate::survey::{Survey, raised};

pub fn sizes(level: &Survey) -> Verdict {
    each_room(level, |room, _| {
        let role = level.spec.role(&room.role);
        if let Some([a, b]) = role.and_then(|role| role.size) {
            ensure!([[a, b], [b, a]].contains(&room.rect.size()), "it is {:?}, not {a} × {b}", room.rect.size());
        }
        let names = role.and_then(|role| role.templates.clone()).unwrap_or(vec![""]);
        ensure!(names.contains(&room.template.as_str()), "its template is {:?}, not one of {names:?}", room.template);
        ensure!((room.shape == "template") != room.template.is_empty(), "its shape is {:?}", room.shape);
        ensure!(room.shape == "template" || room.pits.is_empty(), "it has pits and no template");
        ensure!(room.shape != "template" || level.flights_in(room.id).next().is_none(), "a flight stands in it");
        Ok(())
    })
}

fn cells(rect: Rect) -> impl Iterator<Item = [i64; 2]> {
    (0..rect.area()).map(move |index| [rect.x + index % rect.width, rect.z + index / rect.width])
}

/// What the triangles make of one cell: metres under the floor, and the material. A wall has none.
type Seen<'a> = Option<(f64, &'a str)>;

/// The cells of a room's rect, in reading order. Each must be covered whole by one kind of ground, or not at all.
fn ground<'a>(level: &Survey<'a>, room: &Room) -> Result<Vec<Seen<'a>>, String> {
    let nodes = level.floor_nodes(&level.pieces[room.id]);
    let flat = Vec::from_iter(nodes.iter().flat_map(|node| &node.triangles).filter(|t| winding(&t.corners)[Y] > 0.0));
    let (floor, whole) = (level.elevation(room.storey), level.spec.cell_size.powi(2));
    let read = |[x, z]: [i64; 2]| {
        let cell = level.block(Rect { x, z, width: 1, depth: 1 }, room.storey);
        let inner = cell.widened([X, Z], -2.0 * level.tolerance[X]);
        let over = flat.iter().filter(|t| Block::around(&t.corners).spanning(Y, floor, floor).touches(&inner));
        let over = over.map(|triangle| (area_within(&triangle.corners, &inner, [X, Z]), triangle));
        let over = Vec::from_iter(over.filter(|(area, _)| *area > 1e-9 * whole));
        let Some((_, first)) = over.first() else { return Ok(None) };
        let is_alike = over
            .iter()
            .all(|(_, t)| t.material == first.material && t.corners.iter().all(|at| at[Y] == first.corners[0][Y]));
        let covered: f64 = over.iter().map(|(area, _)| area).sum();
        ensure!(
            is_alike && (covered - inner.area([X, Z])).abs() <= 1e-6 * whole,
            "the cell {x}, {z} is not of one piece"
        );
        let material = first.material.map_or("", |index| level.model.materials[index].name.as_str());
        Ok(Some((floor - first.corners[0][Y], material)))
    };
    cells(room.rect).map(read).collect()
}

/// A plan, one way round, over a room.
struct Laid<'a> {
    level: &'a Survey<'a>,
    room: &'a Room,
    template: &'a Template,
    /// Quarter turns, after the plan's x is flipped or not.
    turns: i32,
    is_mirrored: bool,
}

impl Laid<'_> {
    fn way(&self, [x, _, z]: Point) -> Point {
        turned([if self.is_mirrored { -x } else { x }, 0.0, z], 90.0 * f64::from(self.turns)).map(f64::round)
    }

    /// The plan's character under a point.
    fn at(&self, point: Point) -> char {
        let from_middle = sub(point, self.level.block(self.room.rect, self.room.storey).centre());
        let axes = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]].map(|axis| dot(from_middle, self.way(axis)));
        let size = self.template.size();
        self.template.at([0, 1]
            .map(|i| ((axes[i] / self.level.spec.cell_size + size[i] as f64 / 2.0).floor() as i64).clamp(-1, size[i])))
    }

    fn middle(&self, [x, z]: [i64; 2]) -> Point {
        self.level.block(Rect { x, z, width: 1, depth: 1 }, self.room.storey).centre()
    }

    fn has_its_floor(&self, ground: &[Seen]) -> Verdict {
        let ([a, b], own) = (self.template.size(), self.room.material.as_str());
        ensure!(
            self.room.rect.size() == if self.turns % 2 == 0 { [a, b] } else { [b, a] },
            "its rect is not its plan's"
        );
        for (cell, seen) in cells(self.room.rect).zip(ground) {
            let mark = self.template.mark(self.at(self.middle(cell)));
            let is = |mark: &Mark| match seen {
                None => mark.wall,
                Some((depth, material)) => {
                    let is_as_deep = (depth - mark.pit.unwrap_or(0.0)).abs() <= 2.0 * self.level.tolerance[Y];
                    !mark.wall && is_as_deep && *material == mark.floor.unwrap_or(own)
                }
            };
            ensure!(
                is(&mark) || mark.chance.is_some() && is(&Mark::default()),
                "the cell {cell:?} is {seen:?}, not {mark:?}"
            );
        }
        Ok(())
    }

    fn has_its_doors(&self) -> Verdict {
        for door in self.level.doors_of(self.room.id).filter(|_| self.template.has_sockets()) {
            let is_socket = |cell| self.at(self.middle(cell)) == '+';
            ensure!(
                cells(super::doors::doorstep(self.level, door, -1)).all(is_socket),
                "{} is at no socket",
                door.node
            );
        }
        Ok(())
    }

    fn has_its_props(&self, ground: &[Seen]) -> Verdict {
        let level = self.level;
        let mut left =
            Vec::from_iter(level.props.iter().filter(|p| p.piece == self.room.id && level.spec.is_planned(p.rule)));
        for (cell, seen) in cells(self.room.rect).zip(ground) {
            let (middle, mark) = (self.middle(cell), self.template.mark(self.at(self.middle(cell))));
            let depth = seen.map_or(0.0, |(depth, _)| depth);
            let found = left
                .iter()
                .position(|placed| mark.props.contains(&placed.rule.name) && self.stands(placed, &mark, middle, depth));
            let may_lack = mark.props.is_empty()
                || mark.chance.is_some()
                || level.spec.props.iter().any(|rule| rule.optional && mark.props.contains(&rule.name));
            ensure!(found.is_some() || may_lack, "the cell {cell:?} lacks its {:?}", mark.props);
            found.into_iter().for_each(|index| _ = left.swap_remove(index));
        }
        ensure!(left.is_empty(), "{} is not where its plan has it", left[0].prop.node);
        Ok(())
    }

    /// In a mirrored plan, its box is as far to one side of the cell's middle as it would be to the other.
    fn stands(&self, placed: &Placed, mark: &Mark, middle: Point, depth: f64) -> bool {
        let (level, play) = (self.level, 3.0 * self.level.blur());
        let faces = |front: Point| {
            placed.rule.rotation.is_none_or(|turn| distance(placed.node.forward, turned(front, turn)) < 1e-5)
        };
        let compass = [("south", 0.0), ("east", 90.0), ("north", 180.0), ("west", 270.0)];
        let is_free_to_turn = mark.facing.is_none() && placed.rule.is_at_a_wall();
        let fronts = compass.iter().filter(|(name, _)| is_free_to_turn || *name == mark.facing.unwrap_or("south"));
        let mut fronts =
            fronts.map(|(_, degrees)| self.way(turned([0.0, 0.0, 1.0], *degrees))).filter(|&front| faces(front));
        let (anchor, extent) = (placed.anchor(), Block::around(&placed.points()));
        let (own, actual) = (sub(extent.centre(), anchor), sub(extent.centre(), middle));
        (anchor[Y] - middle[Y] + depth).abs() <= play
            && fronts.any(|front| {
                let (side, cell) = (turned(front, 90.0), level.spec.cell_size);
                let is_wall = |way: Point| {
                    let next = self.template.mark(self.at(crate::space::step(middle, way, cell)));
                    next.wall && next.chance.is_none() && self.at(crate::space::step(middle, way, cell)) != '+'
                };
                let is_backed = placed.rule.is_at_a_wall() && is_wall(front.map(|part| -part));
                let touching = |way: Point| (extent.length(Facing::nearest(way).axis) - cell) / 2.0;
                let aside = dot(own, side) * if self.is_mirrored { -1.0 } else { 1.0 };
                let is_in_corner =
                    is_backed && placed.rule.place == "corner" && (is_wall(side) || is_wall(side.map(|part| -part)));
                let (ahead, across) = (dot(actual, front), dot(actual, side));
                (ahead - if is_backed { touching(front) } else { dot(own, front) }).abs() <= play
                    && if is_in_corner { across.abs() - touching(side).abs() } else { across - aside }.abs() <= play
            })
    }
}

/// Some one way round, its floor, its doors and its props are all as drawn.
pub fn as_drawn(level: &Survey) -> Verdict {
    each_room(level, |room, _| {
        let Some(template) = level.spec.template(&room.template) else { return Ok(()) };
        let (ground, mut furthest) = (ground(level, room)?, None);
        for way in 0..if template.turn { 8 } else { 1 } {
            let laid = Laid { level, room, template, turns: way % 4, is_mirrored: way >= 4 };
            let steps = [&|| laid.has_its_floor(&ground), &|| laid.has_its_doors(), &|| laid.has_its_props(&ground)]
                as [&dyn Fn() -> Verdict; 3];
            match steps.iter().enumerate().find_map(|(step, check)| Some((step, check().err()?))) {
                None => return Ok(()),
                fault => furthest = furthest.max(fault),
            }
        }
        Err(furthest.map(|(_, fault)| fault).unwrap_or_default())
    })
}

/// The sidecar lists the cells that are sunk. Their sides are closed, and so is the top of each pillar.
pub fn pits(level: &Survey) -> Verdict {
    each_room(level, |room, piece| {
        let ground = if room.shape == "template" { ground(level, room)? } else { Vec::new() };
        let seen = |at: [i64; 2]| cells(room.rect).position(|cell| cell == at).and_then(|index| ground[index]);
        for ([x, z], own) in cells(room.rect).zip(&ground) {
            let (rect, blur) = (Rect { x, z, width: 1, depth: 1 }, 2.0 * level.tolerance[Y]);
            let (cell, listed) =
                (level.block(rect, room.storey), Vec::from_iter(room.pits.iter().filter(|pit| pit.rect.holds(rect))));
            let Some((depth, material)) = own.filter(|(depth, _)| *depth > blur) else {
                ensure!(listed.is_empty(), "a pit is listed at {x}, {z}, and none is there");
                let is_pillar = piece.outline.rings[1..].iter().any(|ring| {
                    ring.iter().filter(|side| crate::outline::crosses_ray(side.ends, cell.centre())).count() % 2 == 1
                });
                let is_capped = || level.shell.fill(&raised(&cell, piece.height), Facing::UP);
                ensure!(!is_pillar || level.spec.walls.is_none() || is_capped(), "the pillar at {x}, {z} has no top");
                continue;
            };
            let is_listed =
                matches!(listed[..], [pit] if (pit.depth - depth).abs() <= blur && pit.material == material);
            ensure!(is_listed, "the pit at {x}, {z} is listed as {listed:?}");
            for side in Facing::SIDEWAYS {
                let [dx, _, dz] = side.vector().map(|part| part as i64);
                let beyond = seen([x + dx, z + dz]).map_or(0.0, |(depth, _)| depth);
                let face = cell.side(side).spanning(Y, cell.min[Y] - depth, cell.min[Y] - beyond);
                ensure!(
                    beyond >= depth || level.shell.fill(&face, side.reversed()),
                    "the pit at {x}, {z} has an open side"
                );
            }
        }
        Ok(())
    })
}

/// Only a legend puts a prop over a pit.
pub fn props_off_pits(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        let is_free = level.spec.is_planned(placed.rule) || placed.rule.is_exempt();
        let core = Block::around(&placed.points()).widened([X, Z], -level.blur()).spanning(Y, f64::MIN, f64::MAX);
        ensure!(is_free || level.pits_in(placed.piece).iter().all(|pit| !pit.touches(&core)), "it is over a pit");
        Ok(())
    })
}

/// A way as wide as a metre, or as a narrower corridor, joins its doors, its key and its spawn.
pub fn ways(level: &Survey) -> Verdict {
    let Some(corridors) = &level.spec.corridors else { return Ok(()) };
    let way = (corridors.width as f64 * level.spec.cell_size).min(1.0);
    // The generator lets a gap pass that is this much too narrow.
    let half = way / 2.0 - (0.0004 * way).max(level.spec.cell_size / 30_000.0) - level.blur();
    each_room(level, |room, _| {
        if room.shape != "template" || half <= 0.0 {
            return Ok(());
        }
        let sidecar = level.sidecar;
        let keys = sidecar.keys.iter().map(|key| (key.node.as_str(), key.room, key.position));
        let spots = keys.chain([("the spawn", sidecar.start(), sidecar.spawn)]).filter(|spot| spot.1 == room.id);
        let solids = level.solids_near(&level.block(room.rect, room.storey)).into_iter().flat_map(sides_of);
        let lines = Vec::from_iter(level.pieces[room.id].outline.sides().map(|side| side.ends).chain(solids));
        let places = Vec::from_iter(
            entries(level, room.id, way / 2.0).into_iter().chain(spots.map(|(name, _, at)| (name, at.point()))),
        );
        let reach = Reach::new(lines, half, &Vec::from_iter(places.iter().map(|place| place.1)));
        match (0..places.len()).find(|&index| !reach.joins(0, index)) {
            Some(index) => Err(format!("no way {way} m wide leads from {} to {}", places[0].0, places[index].0)),
            None => Ok(()),
        }
    })
}
