//! Doors: one at each end of a corridor, on the room's edge and clear of its corners.

use crate::Verdict;
use crate::read::sidecar::{Door, Rect};
use crate::space::{Block, X, Y, Z};
use crate::survey::{ROUNDING, Survey};

/// The cells in front of a door, `depth` deep: in its room if positive, else outside.
pub fn doorstep(level: &Survey, door: &Door, depth: i64) -> Rect {
    let (line, inward) = level.threshold(door);
    let Block { min, max } = line.swept(inward, depth as f64 * level.spec.cell_size);
    let cells = |point: [f64; 3]| [X, Z].map(|axis| (point[axis] / level.spec.cell_size).round() as i64);
    Rect::between(cells(min), cells(max))
}

/// The doors of each corridor.
pub fn by_corridor<'a>(level: &Survey<'a>) -> Vec<Vec<&'a Door>> {
    let mut doors = vec![Vec::new(); level.sidecar.corridors.len()];
    for door in &level.sidecar.doors {
        doors[door.corridor].push(door);
    }
    doors
}

pub fn one_at_each_end(level: &Survey) -> Verdict {
    for (corridor, doors) in level.sidecar.corridors.iter().zip(by_corridor(level)) {
        let ([a, b], rooms) = (corridor.rooms, Vec::from_iter(doors.iter().map(|door| door.room)));
        ensure!(a != b && (rooms == [a, b] || rooms == [b, a]), "{} has doors into {rooms:?}", corridor.node);
        for door in doors {
            measures(level, door)?;
            let (name, room) = (&door.node, level.sidecar.rooms[door.room].rect);
            let (inside, outside) = (doorstep(level, door, 1), doorstep(level, door, -1));
            ensure!(room.holds(inside) && room.shared(outside) == 0, "{name} is not on its room's edge, facing in");
            let sideways = if door.forward.x == 0.0 { [1, 0] } else { [0, 1] };
            ensure!(room.holds(inside.grown(sideways)), "{name} is in a corner");

            let within = |area: Rect| corridor.rects.iter().map(|rect| rect.shared(area)).sum::<i64>();
            ensure!(within(outside) == outside.area(), "{name} doesn't open fully on its corridor");
            ensure!(
                within(room.grown([1, 1])) == outside.area(),
                "{} touches the room away from {name}",
                corridor.node
            );
        }
    }
    Ok(())
}

fn measures(level: &Survey, door: &Door) -> Verdict {
    let (spec, (line, inward)) = (level.spec, level.threshold(door));
    ensure!(door.forward.point() == inward.vector(), "{} faces {:?}", door.node, door.forward);
    let on_grid = level.block(doorstep(level, door, 0), level.sidecar.rooms[door.room].storey);
    ensure!(level.same(line.centre(), on_grid.centre()), "{} is off the grid or the floor", door.node);
    let width = spec.corridors.as_ref().map_or(0, |corridors| corridors.width) as f64 * spec.cell_size;
    for (name, stated, asked) in [
        ("width", door.width, width),
        ("height", door.height, spec.door_height()),
        ("thickness", door.thickness, spec.wall_thickness()),
    ] {
        // A room that is a few floats lower than the walls is as high as they are.
        let play = if name == "height" && spec.has_looks() { 4.0 * level.tolerance[Y] } else { ROUNDING };
        ensure!((stated - asked).abs() <= play, "the {name} of {} is {stated}, not {asked}", door.node);
    }
    Ok(())
}
