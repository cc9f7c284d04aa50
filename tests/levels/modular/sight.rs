//! What can be seen from inside: no way out, no back of a face, and no two faces that fight.

use super::Case;
use super::scene::{EYE, Face, OFF_SEAM, Scene, bounds_of, clipped, middle, sides};
use crate::Verdict;
use crate::random::Dice;
use crate::space::{Block, Facing, Point, Y, cross, distance, dot, scale, step, sub, unit};
use crate::tree::Tree;

const RAYS: usize = 600;
/// The eyes that are asked whether they see a fight.
const WITNESSES: usize = 4;
/// Metres between two planes that a depth buffer can't tell apart.
const FIGHT: f64 = 5e-4;

/// Rays from eye level: under ceilings every way and from the stairs too, and else sideways.
fn rays(case: &Case) -> Vec<(Point, Point)> {
    let (mut dice, has_ceilings) = (Dice(1), case.value("ceilings.forms").is_some());
    let mut ray = |index: usize| {
        let flights = &case.level.sidecar.stairs;
        let is_on_stairs = has_ceilings && !flights.is_empty() && index.is_multiple_of(5);
        let eye = match is_on_stairs.then(|| &flights[index / 5 % flights.len()]) {
            Some(stairs) => {
                let (foot, head) = (stairs.bottom.point(), stairs.top.point());
                step(step(foot, sub(head, foot), dice.share()), [0.0, 1.0, 0.0], EYE)
            }
            None => dice.pick(&case.eyes),
        };
        let mut direction = [(); 3].map(|()| dice.share() - 0.5);
        direction[Y] *= if has_ceilings { dice.pick(&[0.3, 1.0]) } else { 0.0 };
        (eye, unit(direction))
    };
    (0..RAYS).map(&mut ray).collect()
}

/// Rays that pass within 3 mm of a corner of some face, which is where pieces leave cracks.
fn rays_at_joints(case: &Case, scene: &Scene) -> Vec<(Point, Point)> {
    let (mut dice, has_ceilings) = (Dice(2), case.value("ceilings.forms").is_some());
    let (reach, mut near_eyes) = (case.level.sidecar.map.cell_size.max(2.0), vec![None; case.eyes.len()]);
    let ray = |_| {
        let index = dice.between(0, case.eyes.len() as i64 - 1) as usize;
        let eye = case.eyes[index];
        let near = near_eyes[index].get_or_insert_with(|| scene.faces.near(&Block::around(&[eye]).grown(reach)));
        let (_, face) = (!near.is_empty()).then(|| dice.pick(near))?;
        let corner = dice.pick(&face.corners);
        let mut direction = sub(corner.map(|metres| metres + 0.006 * (dice.share() - 0.5)), eye);
        direction[Y] *= f64::from(u8::from(has_ceilings));
        Some((eye, unit(direction)))
    };
    (0..RAYS).filter_map(ray).collect()
}

fn meets_a_front(scene: &Scene, eye: Point, direction: Point) -> Verdict {
    let ray = || format!("the ray from {eye:.4?} along {direction:.5?}");
    let (far, face) = scene.cast(eye, direction, f64::MAX).ok_or_else(|| format!("{} gets out", ray()))?;
    let (name, at) = (&face.node.name, step(eye, direction, far));
    ensure!(dot(face.normal, direction) < 0.0, "{} sees the back of {name} at {at:.4?}", ray());
    Ok(())
}

fn all_meet_fronts(scene: &Scene, rays: Vec<(Point, Point)>) -> Verdict {
    rays.into_iter().try_for_each(|(eye, direction)| {
        meets_a_front(scene, eye, direction).or_else(|_| meets_a_front(scene, step(eye, OFF_SEAM, 1.0), direction))
    })
}

pub fn is_closed(case: &Case, scene: &Scene) -> Verdict {
    all_meet_fronts(scene, rays(case))
}

pub fn has_no_crack(case: &Case, scene: &Scene) -> Verdict {
    all_meet_fronts(scene, rays_at_joints(case, scene))
}

/// Where two faces lie in one plane and face the same way, less a rim for rounding.
fn overlap(a: &Face, b: &Face) -> Vec<Point> {
    let in_plane = |corner: &Point| dot(sub(*corner, a.corners[0]), a.normal).abs() <= FIGHT;
    if dot(a.normal, b.normal) < 0.9999 || !b.corners.iter().all(in_plane) {
        return Vec::new();
    }
    let mut shared = b.corners.to_vec();
    for [from, to] in sides(&a.corners).chain(sides(&b.corners)) {
        shared = clipped(&shared, from, unit(cross(a.normal, sub(to, from))), 1e-4);
        if shared.is_empty() {
            break;
        }
    }
    shared
}

/// One of the nearest eyes that has this point of a face in view.
fn witness(case: &Case, scene: &Scene, point: Point, normal: Point) -> Option<Point> {
    let from = step(point, normal, 1.1 * FIGHT);
    if scene.cast(from, normal, 0.7).is_some_and(|(_, face)| dot(face.normal, normal) > 0.0) {
        // It is inside something.
        return None;
    }
    let ahead = case.eyes.iter().filter(|&&eye| dot(sub(eye, from), normal) > 0.01);
    let mut ahead: Vec<_> = ahead.map(|&eye| (distance(eye, from), eye)).collect();
    let nearer = |a: &(f64, Point), b: &(f64, Point)| a.0.total_cmp(&b.0);
    if ahead.len() > WITNESSES {
        ahead.select_nth_unstable_by(WITNESSES, nearer);
    }
    let sees = |&(far, eye): &(f64, Point)| scene.cast(from, scale(sub(eye, from), 1.0 / far), far).is_none();
    ahead.into_iter().take(WITNESSES).find(sees).map(|(_, eye)| eye)
}

pub fn no_faces_fight(case: &Case, scene: &Scene) -> Verdict {
    // Only faces that look the same way can fight, so each is tried against those that look nearly its way.
    let facing = |way: Facing| -> Tree<&Face> {
        let faces = scene.faces.all().iter().filter(|(_, face)| face.normal[way.axis] * way.sign > 0.5);
        faces.map(|(bounds, face)| (*bounds, face)).collect()
    };
    for way in Facing::SIDEWAYS.into_iter().chain([Facing::UP, Facing::DOWN]) {
        no_two_fight(case, scene, &facing(way))?;
    }
    Ok(())
}

fn no_two_fight(case: &Case, scene: &Scene, faces: &Tree<&Face>) -> Verdict {
    for (bounds, a) in faces.all() {
        for (_, b) in faces.near(&bounds.grown(FIGHT)) {
            // Each pair once. The boxes of one of these pieces overlap each other, but a pit's sides must not.
            let is_in_one_pit = std::ptr::eq(a.node, b.node) && a.node.name.contains("_pit_") && !std::ptr::eq(*a, *b);
            if std::ptr::from_ref(a.node) >= std::ptr::from_ref(b.node) && !is_in_one_pit {
                continue;
            }
            let shared = overlap(a, b);
            if shared.is_empty() {
                continue;
            }
            let at = middle(&shared);
            if let Some(eye) = witness(case, scene, at, a.normal) {
                let [one, other] = [a.node, b.node].map(|node| format!("{} {:.4?}", node.name, bounds_of(node)));
                return Err(format!("{one} and {other} fight at {at:.4?}, facing {:.1?}, from {eye:.2?}", a.normal));
            }
        }
    }
    Ok(())
}
