//! Styles and heights are as the spec gives them, and no look moves the layout.

use crate::Verdict;
use crate::read::sidecar::Sidecar;
use crate::read::sidecar_of;
use crate::space::{Y, winding};
use crate::spec::Spec;
use crate::survey::Survey;

/// The sidecar names the strongest style. The checks of shapes, materials and ceilings see to each key.
pub fn named(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    let stated = sidecar.rooms.iter().map(|room| &room.style).chain(sidecar.corridors.iter().map(|c| &c.style));
    for (piece, stated) in level.pieces.iter().zip(stated) {
        ensure!(stated == piece.style, "{} has the style {stated:?}, not {:?}", piece.node, piece.style);
    }
    Ok(())
}

/// A room's height is in its range. It is the top of its walls, and the crown of its ceiling.
pub fn heights(level: &Survey) -> Verdict {
    for (index, piece) in level.pieces.iter().enumerate() {
        let (name, height, floor) = (piece.node, piece.height, level.elevation(piece.storey));
        let range = piece.look.height.filter(|_| index < level.sidecar.rooms.len());
        let [low, high] = range.unwrap_or([level.spec.wall_height(); 2]);
        // One that is a few floats from the doors' height or the walls' is moved to that.
        let play = if range.is_some() { 4.0 * level.tolerance[Y] } else { 0.0 };
        ensure!((low - play..=high + play).contains(&height), "{name} is {height} m high, not {low} to {high}");
        let is_stepped = ((height * 10.0).round() / 10.0 - height).abs() <= play
            || [low, high].iter().any(|end| (end - height).abs() <= play);
        ensure!(is_stepped || high - low < 0.5, "{name} is {height} m high, not in steps of 0.1");

        for node in ["walls", "ceiling"].iter().filter_map(|part| level.part(piece, part).ok()) {
            // A tunnel's walls close the ends of a higher cave's, with faces that stand upright.
            let lying = node.triangles.iter().filter(|t| piece.shape != "tunnel" || winding(&t.corners)[Y] != 0.0);
            let top = lying.flat_map(|t| t.corners).map(|corner| corner[Y] - floor).fold(0.0, f64::max);
            // A tunnel's roof is rough, and stays under its walls' top.
            let may_be_less = piece.shape == "tunnel" && node.name.ends_with("ceiling");
            let over = if may_be_less { top - height } else { (top - height).abs() };
            ensure!(over <= level.tolerance[Y], "{} reaches {top} m, not {height}", node.name);
        }
    }
    Ok(())
}

/// All of a sidecar that no look may change.
pub fn layout(level: &Sidecar) -> impl PartialEq + std::fmt::Debug + use<> {
    let rooms =
        level.rooms.iter().map(|room| (room.rect, room.role.clone(), room.neighbors.clone(), room.locks_before));
    let doors =
        level.doors.iter().map(|door| (door.room, door.corridor, door.position, door.forward, door.width, door.key));
    (
        (level.seed.clone(), level.partition.clone(), level.stairs.clone(), level.main_path.clone()),
        Vec::from_iter(rooms),
        Vec::from_iter(doors),
        Vec::from_iter(level.corridors.iter().map(|corridor| (corridor.rooms, corridor.rects.clone()))),
        Vec::from_iter(level.keys.iter().map(|key| key.room)),
    )
}

/// Without `retry`, the same spec with no looks has the same rooms, doors, flights and locks.
pub fn layout_kept(level: &Survey) -> Verdict {
    if level.spec.has_looks() && !level.spec.retry {
        let bare = Spec { walls: None, ceilings: None, navmesh: None, plan: false, ..level.spec.without_looks() };
        let bare = sidecar_of(&bare).map_err(|error| format!("it is refused without its looks: {error}"))?;
        ensure!(layout(&bare) == layout(level.sidecar), "its looks have moved its layout");
    }
    Ok(())
}
