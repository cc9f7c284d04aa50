//! Props at a wall stand with their backs to it, whichever way it runs, and those that hang touch its face.

use std::collections::{BTreeMap, BTreeSet};

use super::props::each_prop;
use crate::Verdict;
use crate::outline::Side;
use crate::placed::Placed;
use crate::proof::reach;
use crate::space::{
    Block, Facing, Point, X, Y, Z, distance, distance_to_segment, distance_to_triangle, dot, nearest_on, scale, step,
    sub, turned,
};
use crate::survey::Survey;

/// Metres that a corner prop may slide along the wall of a cave.
const CAVE_CORNER: f64 = 1.5;

/// Where a prop touches a wall.
pub struct Contact<'a> {
    wall: &'a Side,
    point: Point,
}

/// The side of its bounds that looks this way, flat on the floor, with its offset in that direction undone.
fn side(placed: &Placed, way: Point) -> [Point; 2] {
    let (anchor, across) = (placed.anchor(), [way[Z], 0.0, -way[X]]);
    let points = placed.points();
    let furthest = |way: Point| points.iter().map(|&at| dot(sub(at, placed.node.origin), way)).fold(f64::MIN, f64::max);
    let beside = dot(sub(placed.node.origin, anchor), across);
    let line = step(step(anchor, way, furthest(way)), across, beside);
    [step(line, across, furthest(across)), step(line, across, -furthest(scale(across, -1.0)))]
}

/// The straight wall along an axis that all of that side lies on.
fn flush_with<'a>(level: &'a Survey, placed: &Placed, facing: Facing) -> Option<Contact<'a>> {
    let (ends, outline) = (side(placed, facing.vector()), &level.pieces[placed.piece].outline);
    let (line, middle) = (Block::around(&ends), Block::around(&ends).centre());
    let is_behind = |wall: &&Side| !wall.is_slanted() && Facing::nearest(wall.inward()) == facing.reversed();
    let walls = Vec::from_iter(outline.near(&line.grown(level.blur())).filter(is_behind));
    let inner = line.inset(facing, [level.blur(), -1.0, level.blur()]);
    let is_in_a_doorway = walls.iter().any(|wall| wall.is_door && Block::around(&wall.ends).touches(&inner));
    let walls = walls.into_iter().filter(|wall| !wall.is_door && !is_in_a_doorway);
    let wall =
        walls.min_by(|a, b| distance_to_segment(middle, a.ends).total_cmp(&distance_to_segment(middle, b.ends)))?;
    Some(Contact { wall, point: nearest_on(middle, wall.ends) })
}

/// The way that it looks before its `rotation`, unless that is random.
fn front(placed: &Placed) -> Option<Point> {
    placed.rule.rotation.map(|degrees| turned(placed.node.forward, -degrees))
}

fn straight_wall_behind<'a>(level: &'a Survey, placed: &Placed) -> Option<Contact<'a>> {
    let is_back = |back: &Facing| front(placed).is_none_or(|front| distance(front, back.reversed().vector()) < 1e-5);
    Facing::SIDEWAYS.into_iter().filter(is_back).find_map(|back| flush_with(level, placed, back))
}

/// A curved wall touches its back at one point or more, and faces much as it does.
fn curved_wall_behind<'a>(level: &'a Survey, placed: &Placed) -> Option<Contact<'a>> {
    let piece = Some(&level.pieces[placed.piece]).filter(|piece| piece.is_curved())?;
    let near =
        piece.outline.near(&Block::around(&[placed.anchor()]).grown(2.0 * reach(placed.rule) + 0.02 + level.blur()));
    let mut walls = near.filter(|side| !side.is_door);
    // One that is turned at random has no back to tell.
    let Some(front) = front(placed) else { return walls.next().map(|wall| Contact { wall, point: wall.middle() }) };
    let back = side(placed, scale(front, -1.0));
    let pairs = walls.filter(|wall| dot(wall.inward(), front) > 0.0).flat_map(|wall| {
        let from_wall = wall.ends.map(|end| (distance_to_segment(end, back), Contact { wall, point: end }));
        let from_back =
            back.map(|end| (distance_to_segment(end, wall.ends), Contact { wall, point: nearest_on(end, wall.ends) }));
        from_wall.into_iter().chain(from_back)
    });
    // One that is narrower than 2 cm is seated as if it were that wide.
    let play = level.blur() + if distance(back[0], back[1]) < 0.02 { 0.01 } else { 0.0 };
    pairs.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(gap, _)| *gap <= 2.0 * play).map(|(_, contact)| contact)
}

pub fn wall_behind<'a>(level: &'a Survey, placed: &Placed) -> Option<Contact<'a>> {
    straight_wall_behind(level, placed).or_else(|| curved_wall_behind(level, placed))
}

/// Rock bulges away from the floor's edge, but not behind a prop that hangs on it.
pub fn hung_on_a_face(level: &Survey) -> Verdict {
    each_prop(level, |placed| {
        let (piece, rule) = (&level.pieces[placed.piece], placed.rule);
        let (floor, bottom) = (level.elevation(piece.storey), placed.extent().min[Y]);
        let is_moved_out = rule.offset[X] != 0.0 || rule.offset[Z] != 0.0;
        let is_known = rule.rotation.is_some() || !piece.is_curved();
        let is_hung = rule.is_at_a_wall() && !level.spec.is_planned(rule);
        if !is_hung || is_moved_out || !is_known || !(floor + 0.06..floor + piece.height).contains(&bottom) {
            return Ok(());
        }
        let Contact { point: [x, _, z], .. } = wall_behind(level, placed).ok_or("it has no wall")?;
        let (point, reach) = ([x, bottom, z], 2.0 * level.blur());
        let near = level.shell.near(&Block::around(&[point]).grown(reach));
        let is_held = near.iter().any(|(_, (_, triangle))| distance_to_triangle(point, &triangle.corners) <= reach);
        ensure!(is_held, "it hangs in the air before the wall at {point:?}");
        Ok(())
    })
}

/// It touches two walls, and no other of its rule has that corner. Where walls slant, it is on a diagonal.
pub fn corners(level: &Survey) -> Verdict {
    let mut taken = BTreeSet::new();
    for placed in
        level.props.iter().filter(|placed| placed.rule.place == "corner" && !level.spec.is_planned(placed.rule))
    {
        let (name, piece) = (&placed.prop.node, &level.pieces[placed.piece]);
        if piece.is_curved() {
            ensure!(is_on_a_diagonal(level, placed), "{name} is on no diagonal");
            continue;
        }
        let touch = |side: usize| {
            let (facing, line) =
                (Facing::SIDEWAYS[side], Block::around(&self::side(placed, Facing::SIDEWAYS[side].vector())));
            let mut walls = piece.outline.near(&line.grown(level.blur()));
            let wall = walls.find(|wall| Facing::nearest(wall.inward()) == facing.reversed())?;
            Some((side, wall.ends[0][facing.axis].to_bits()))
        };
        let touched: Vec<_> = (0..4).filter_map(touch).collect();
        ensure!(
            touched.iter().any(|side| side.0 < 2) && touched.iter().any(|side| side.0 >= 2),
            "{name} is in no corner"
        );
        // One as wide as its room is in two.
        ensure!(
            touched.len() > 2 || taken.insert((placed.rule.name, placed.piece, touched)),
            "{name} shares its corner"
        );
    }
    Ok(())
}

/// Whether it is at the slanted wall that is furthest towards one of the rect's corners.
fn is_on_a_diagonal(level: &Survey, placed: &Placed) -> bool {
    let piece = &level.pieces[placed.piece];
    let middles = || piece.outline.walls().filter(|wall| wall.is_slanted() || piece.is_rock()).map(Side::middle);
    let play = 3.0 * reach(placed.rule) + 0.02 + level.blur() + if piece.is_rock() { CAVE_CORNER } else { 0.0 };
    [[1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [-1.0, 0.0, -1.0]].into_iter().any(|way| {
        let furthest = middles().map(|middle| dot(middle, way)).fold(f64::MIN, f64::max);
        middles().any(|middle| {
            dot(middle, way) >= furthest - 2.0 * level.blur() && distance(middle, placed.anchor()) <= play
        })
    })
}

/// Along one straight wall, the middles of a rule's props are `spacing` apart or more.
pub fn spacing(level: &Survey) -> Verdict {
    let mut rows = BTreeMap::<_, Vec<f64>>::new();
    // One that is turned at random could belong to either wall of a corner.
    for placed in level.props.iter().filter(|placed| placed.rule.rotation.is_some()) {
        let (Some(spacing), piece) = (placed.rule.spacing, &level.pieces[placed.piece]) else { continue };
        let contact = straight_wall_behind(level, placed).filter(|_| !matches!(piece.shape, "round" | "cave"));
        let Some(Contact { wall, .. }) = contact else { continue };
        // A wall is known by the corner that it starts at, whatever doors are in it.
        let ring =
            piece.outline.rings.iter().find(|ring| ring.iter().any(|side| side.ends == wall.ends)).ok_or("no ring")?;
        let back_from = ring.iter().rev().cycle().skip_while(|side| side.ends != wall.ends);
        let first = back_from.take_while(|side| side.inward() == wall.inward()).last().unwrap_or(wall);
        let row = rows.entry((placed.rule.name, placed.piece, first.ends[0].map(f64::to_bits))).or_default();
        let at = placed.extent().centre()[X + Z - Facing::nearest(wall.inward()).axis];
        let apart = row.iter().all(|other| (other - at).abs() >= spacing - 2.0 * level.blur());
        ensure!(apart, "{} is less than {spacing} m from another", placed.prop.node);
        row.push(at);
    }
    Ok(())
}
