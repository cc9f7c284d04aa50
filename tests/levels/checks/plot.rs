//! Invariant 5, the main path, roles and design rules.

use crate::Verdict;
use crate::player::{Player, merit};
use crate::read::sidecar::Room;
use crate::spec::loot;
use crate::survey::Survey;

/// A shortest path from a start on one end storey to a far exit on the other. A flow's is left to `trace`.
pub fn main_path(level: &Survey) -> Verdict {
    let (sidecar, path) = (level.sidecar, &level.sidecar.main_path);
    let with_role = |role| Vec::from_iter(sidecar.rooms.iter().filter(|room| room.role == role).map(|room| room.id));
    let ends = [with_role("start"), with_role("exit")];
    if level.spec.locks.is_none() {
        ensure!(path.is_empty() && ends.concat().is_empty(), "there is a start, an exit or a path unasked");
        return Ok(());
    }
    let &[start, .., exit] = path.as_slice() else { return Err(format!("the path is {path:?}")) };
    ensure!(ends == [[start], [exit]], "{path:?} doesn't join the one start and the one exit, {ends:?}");
    let storeys = [start, exit].map(|room| sidecar.rooms[room].storey);
    ensure!(storeys == level.spec.end_storeys(), "the start and the exit are on the storeys {storeys:?}");
    let player = Player::new(sidecar);
    ensure!(path.windows(2).all(|step| player.neighbors(step[0]).contains(&step[1])), "{path:?} can't be walked");
    if level.spec.flow.is_some() {
        return Ok(());
    }
    ensure!(player.distances(start, None)[exit] == Some(path.len() - 1), "there is a shorter way than {path:?}");
    let longest = player.longest_crossing();
    // Sized ends are in opposite corners, wherever the corridors lead, and a reroll moves neither end.
    ensure!(
        2 * path.len() > longest || level.spec.has_sized_rooms() || !level.spec.rerolls.is_empty(),
        "the exit is near the start: {} rooms, where {longest} could be",
        path.len()
    );
    Ok(())
}

/// Plays the level with all its keys, then once without each. `flow::played` does that for a flow.
pub fn locks(level: &Survey) -> Verdict {
    if level.spec.flow.is_some() {
        return Ok(());
    }
    let (sidecar, player) = (level.sidecar, Player::new(level.sidecar));
    let (rooms, asked) = (&sidecar.rooms, level.spec.locks.unwrap_or(0));
    ensure!(sidecar.keys.len() == asked, "there are {} keys for {asked} locks", sidecar.keys.len());
    if let Some(room) = player.play(None).iter().position(|entered| !entered) {
        ensure!(level.spec.corridors.is_none(), "it can't be finished: room {room} is never entered");
    }
    let mut locks_before = vec![0; rooms.len()];
    for key in &sidecar.keys {
        let entered = player.play(Some(key.id));
        ensure!(sidecar.main_path.last().is_some_and(|&exit| !entered[exit]), "the exit doesn't need {}", key.node);
        for door in sidecar.doors.iter().filter(|door| door.lock() == Some(key.id)) {
            let [a, b] = sidecar.corridors[door.corridor].rooms;
            let (near, far) = (door.room, a + b - door.room);
            ensure!(entered[near], "{} is not on the side of its corridor where a player arrives", door.node);
            ensure!(!entered[far], "{} can be walked round", door.node);
            ensure!(rooms[near].distance <= rooms[far].distance, "{} is not the door nearer the start", door.node);
        }
        locks_before.iter_mut().zip(entered).for_each(|(count, entered)| *count += usize::from(!entered));
    }
    for (room, found) in rooms.iter().zip(locks_before) {
        ensure!(room.locks_before == found, "{} lies behind {found} locks, not {}", room.node, room.locks_before);
    }
    Ok(())
}

/// Each role has its number of rooms, all of which suit it, and passed over no better room that is free.
pub fn roles(level: &Survey) -> Verdict {
    let (spec, rooms, player) = (level.spec, &level.sidecar.rooms, Player::new(level.sidecar));
    for room in rooms {
        let role = spec.role(&room.role);
        let known = role.is_some()
            || spec.flow.iter().any(|flow| flow.names().contains(room.role.as_str()))
            || ["normal", "start", "exit"].contains(&room.role.as_str());
        ensure!(known, "{} has the unknown role {}", room.node, room.role);
        ensure!(room.extras == loot(role.and_then(|role| role.loot)), "{} has the extras {:?}", room.node, room.extras);
    }
    let last_steps: usize =
        spec.roles.iter().filter(|role| role.place == "before_exit").map(|role| role.count[1]).sum();
    for role in spec.roles.iter().filter(|role| !role.is_built_in()) {
        let (name, [least, most]) = (role.name, role.count);
        let cast: Vec<_> = rooms.iter().filter(|room| room.role == name).collect();
        ensure!((least..=most).contains(&cast.len()), "{name} has {} rooms, not {least} to {most}", cast.len());
        let is_big = |room: &Room| room.rect.width.min(room.rect.depth) >= role.min_size.unwrap_or(0);
        for room in cast {
            ensure!(is_big(room), "{} is too small for {name}", room.node);
            ensure!(player.is_at(room.id, role.place), "{} is no place for {name}: {}", room.node, role.place);
            ensure!(
                role.place != "before_exit" || player.steps_to_exit(room.id) <= last_steps,
                "{name} is far from the exit"
            );
            // A sized room is made for its place, and chooses none.
            let may_choose = !spec.is_sized(name) || role.place == "largest";
            for free in rooms.iter().filter(|free| free.role == "normal" && is_big(free) && may_choose) {
                let better = merit(free, role.place) > merit(room, role.place) && player.is_at(free.id, role.place);
                ensure!(!better, "{name} has {}, though {} is free and better", room.node, free.node);
            }
        }
    }
    Ok(())
}

/// The check of the metrics shows that these values are true.
pub fn rules(level: &Survey) -> Verdict {
    for rule in &level.spec.require {
        let value = level.sidecar.metrics.get(rule.metric);
        ensure!(rule.holds(value), "{value} breaks {rule:?}");
    }
    Ok(())
}
