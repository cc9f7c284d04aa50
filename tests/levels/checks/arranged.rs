//! What `with`, `total` and `place = "grid"` promise.

use std::collections::{BTreeMap, BTreeSet};

use super::props::each_prop;
use crate::placed::Placed;
use crate::proof::{self, grid_lines, reach};
use crate::read::model::Node;
use crate::space::{Block, Point, X, Z, distance};
use crate::spec::PropRule;
use crate::survey::Survey;
use crate::{Verdict, kit};

/// Metres: the way that solid props leave and the floor kept clear at a door, and more than any margin on top of it.
const CLEAR: f64 = 1.7;

/// Each member hangs under its prop, with its model's vertices, and shares that model's meshes.
pub fn members(level: &Survey) -> Verdict {
    let mut meshes = BTreeMap::new();
    for placed in level.props.iter().filter(|placed| !placed.prop.model.is_empty()) {
        meshes.insert(placed.prop.model.as_str(), Vec::from_iter(placed.nodes("part").iter().map(|part| part.mesh)));
    }
    let meshes = std::cell::RefCell::new(meshes);
    each_prop(level, |placed| {
        let (members, mut parts) = (placed.nodes("member"), placed.nodes("piece").into_iter());
        ensure!(members.len() == placed.rule.with.len(), "it has {} members", members.len());
        let parent_of = |node: &Node| node.parent.map(|index| &level.model.nodes[index].name);
        for (node, member) in members.into_iter().zip(&placed.rule.with) {
            ensure!(parent_of(node) == Some(&placed.node.name), "{} is not under it", node.name);
            let (mut parent, mut used) = (node, Vec::new());
            for index in 0..kit::piece(member.model).map_or(0, |piece| piece.parts.len()) {
                let part = parts.next().ok_or(format!("{} lacks a part", node.name))?;
                ensure!(parent_of(part) == Some(&parent.name), "{} is not where the model has it", part.name);
                let found: Vec<_> = part.triangles.iter().flat_map(|triangle| triangle.corners).collect();
                let wanted = member.corners(index, placed.rule.scale);
                let is_near =
                    |(&a, &b): (&Point, &Point)| distance(a, placed.to_world(placed.scaled(b))) <= level.blur();
                let agree = found.len() == wanted.len() && found.iter().zip(&wanted).all(is_near);
                ensure!(agree, "{} has other vertices than the model", part.name);
                used.push(part.mesh);
                parent = part;
            }
            let is_shared = *meshes.borrow_mut().entry(member.model).or_insert(used.clone()) == used;
            ensure!(is_shared, "the model {} is stored twice", member.model);
        }
        ensure!(parts.next().is_none(), "it has a part of no member");
        Ok(())
    })
}

/// A total is met, is within each room's `count`, and is even where every room is proved to hold its share.
pub fn totals(level: &Survey) -> Verdict {
    let (sidecar, mut required) = (level.sidecar, level.spec.clone());
    required.props.iter_mut().for_each(|rule| rule.optional = false);
    for (rule, total) in level.spec.props.iter().filter_map(|rule| Some((rule, rule.total?))) {
        let mut counts = vec![0; level.pieces.len()];
        level.props.iter().filter(|placed| placed.rule.name == rule.name).for_each(|placed| counts[placed.piece] += 1);
        let (sum, [least, most]) = (counts.iter().sum::<usize>(), total.range);
        let is_as_proved = || (0..sidecar.rooms.len()).all(|room| level.is_as_proved(room));
        let may_be_short = || rule.optional && !(is_as_proved() && proof::holds_total(&required, sidecar, rule));
        ensure!(sum <= most && (sum >= least || may_be_short()), "the level has {sum} of {}", rule.name);
        for (piece, &count) in counts.iter().enumerate() {
            let is_within = count <= rule.in_piece(sidecar, piece).count[1];
            ensure!(is_within, "{} has {count} of {}, past its count", level.pieces[piece].node, rule.name);
        }
        let hosts = Vec::from_iter(sidecar.rooms.iter().filter(|room| proof::places_in(sidecar, room, rule) > 0));
        let shares = BTreeSet::from_iter(hosts.iter().map(|room| counts[room.id]));
        let is_even = shares.first().zip(shares.last()).is_none_or(|(fewest, most)| most - fewest <= 1);
        let all_hold =
            || hosts.iter().all(|room| proof::capacity(&required, sidecar, room, rule) >= most.div_ceil(hosts.len()));
        ensure!(
            is_even || !level.spec.rerolls.is_empty() || rule.suits("corridor") || !is_as_proved() || !all_hold(),
            "rooms have {shares:?} of {}",
            rule.name
        );
    }
    Ok(())
}

/// One rule's grid in one room.
struct Grid<'a> {
    level: &'a Survey<'a>,
    rule: &'a PropRule,
    room: usize,
    floor: Block,
    spacing: [f64; 2],
    props: Vec<&'a Placed<'a>>,
}

/// Half spacings from the middle of the room, along x and z.
type GridPoint = [i64; 2];

fn each_grid(level: &Survey, check: impl Fn(&Grid) -> Verdict) -> Verdict {
    for (rule, spacing) in level.spec.props.iter().filter_map(|rule| Some((rule, rule.grid?))) {
        for room in level.sidecar.rooms.iter().filter(|room| rule.suits_piece(level.sidecar, room.id)) {
            let props = level.props.iter().filter(|p| p.piece == room.id && p.rule.name == rule.name).collect();
            let grid = Grid { level, rule, room: room.id, floor: level.block(room.rect, room.storey), spacing, props };
            check(&grid).map_err(|fault| format!("the grid of {} in {}: {fault}", rule.name, room.node))?;
        }
    }
    Ok(())
}

fn images([x, z]: GridPoint) -> [GridPoint; 4] {
    [[x, z], [-x, z], [x, -z], [-x, -z]]
}

impl Grid<'_> {
    fn nearest(&self, at: Point) -> GridPoint {
        [(0, X), (1, Z)]
            .map(|(i, axis)| (2.0 * (at[axis] - self.floor.centre()[axis]) / self.spacing[i]).round() as i64)
    }

    fn place(&self, point: GridPoint) -> Point {
        let [x, y, z] = self.floor.centre();
        [x + point[0] as f64 * self.spacing[0] / 2.0, y, z + point[1] as f64 * self.spacing[1] / 2.0]
    }

    /// All that a prop there could take, and `margin` more.
    fn square(&self, point: GridPoint, margin: f64) -> Block {
        Block::around(&[self.place(point)]).widened([X, Z], reach(self.rule) + margin)
    }

    /// Whether that square is all on the floor, and away from flights.
    fn has_floor(&self, point: GridPoint, margin: f64) -> bool {
        let (square, level) = (self.square(point, margin), self.level);
        let clear = CLEAR.max(level.spec.wall_thickness());
        level.pieces[self.room].outline.holds(&square.widened([X, Z], -level.blur().min(margin / 2.0)))
            && level.flights_in(self.room).all(|(flight, _)| !flight.well.grown(clear).touches(&square))
    }

    /// All else in the room that could keep a prop from its point.
    fn obstacles(&self) -> Vec<Block> {
        let (level, sidecar) = (self.level, self.level.sidecar);
        let others = level.props.iter().filter(|p| p.piece == self.room && p.rule.name != self.rule.name);
        let keys = sidecar.keys.iter().map(|key| (key.room, key.position)).chain([(sidecar.start(), sidecar.spawn)]);
        let spots = keys.filter(|spot| spot.0 == self.room).map(|spot| Block::around(&[spot.1.point()]));
        let doors = level.doors_of(self.room).map(|door| level.threshold(door).0.widened([X, Z], 0.5));
        let all = others.map(|other| other.extent().joined(&Block::around(&other.body()))).chain(spots).chain(doors);
        all.map(|block| block.padded([CLEAR, 1e4, CLEAR], 1.0)).collect()
    }
}

/// Each prop is on a point of its own, in lines that are a spacing apart and half a spacing from the walls.
pub fn grid_points(level: &Survey) -> Verdict {
    each_grid(level, |grid| {
        let (lines, mut taken) = (grid_lines(grid.floor, grid.spacing), BTreeSet::<GridPoint>::new());
        for placed in &grid.props {
            let (point, name) = (grid.nearest(placed.anchor()), &placed.prop.node);
            let is_in_step = taken.first().is_none_or(|first| (0..2).all(|i| (first[i] - point[i]) % 2 == 0));
            let is_on_it = distance(grid.place(point), placed.anchor()) <= 2.0 * level.blur();
            ensure!(is_on_it && is_in_step, "{name} is off its lines");
            ensure!((0..2).all(|i| point[i].abs() < lines[i]), "{name} is within half a spacing of a wall");
            ensure!(taken.insert(point), "{name} shares its point");
        }
        Ok(())
    })
}

/// Every point that is surely free, with its mirror images, is filled. If there is one, no prop lacks its images.
pub fn grid_filled(level: &Survey) -> Verdict {
    each_grid(level, |grid| {
        let taken = BTreeSet::from_iter(grid.props.iter().map(|placed| grid.nearest(placed.anchor())));
        let ([columns, rows], obstacles) = (grid_lines(grid.floor, grid.spacing), grid.obstacles());
        // Solid props that stand close may have to leave gaps between themselves.
        let is_close = grid.spacing.iter().any(|&spacing| spacing < 2.0 * reach(grid.rule) + 1.2);
        let margin = if grid.rule.solid { CLEAR } else { 0.01 };
        let is_free = |point: &GridPoint| {
            grid.has_floor(*point, margin) && obstacles.iter().all(|block| !block.touches(&grid.square(*point, 0.0)))
        };
        let points = (1 - columns..columns).step_by(2).flat_map(|x| (1 - rows..rows).step_by(2).map(move |z| [x, z]));
        let free = Vec::from_iter(points.filter(|&point| images(point).iter().all(is_free)));
        let (level, piece) = (grid.level, &grid.level.pieces[grid.room]);
        let may_be_too_tall = level.spec.has_looks() && proof::top(grid.rule) > level.eaves(piece);
        // A plan's pits may cut floor off, and its narrow ways keep solid props out.
        let may_be_barred = piece.is_handmade() && (grid.rule.solid || !level.pits_in(grid.room).is_empty());
        if free.is_empty() || grid.rule.solid && is_close || may_be_too_tall || may_be_barred {
            return Ok(());
        }
        for &point in &free {
            ensure!(taken.contains(&point), "{:?} is free and empty", grid.place(point));
        }
        for image in taken.iter().flat_map(|&point| images(point)) {
            let is_excused = || !grid.has_floor(image, 0.01);
            ensure!(taken.contains(&image) || is_excused(), "it is not symmetric at {:?}", grid.place(image));
        }
        Ok(())
    })
}
