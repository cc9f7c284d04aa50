//! Gates, and a level with a flow played through every state.

use crate::Verdict;
use crate::spec::Flow;
use crate::states::Maze;
use crate::survey::Survey;

/// Doors and keys say what they are, in the sidecar and the model alike.
pub fn gates(level: &Survey) -> Verdict {
    let (sidecar, flow) = (level.sidecar, level.spec.flow.as_ref());
    for door in &sidecar.doors {
        let kinds = if flow.is_some() { &["open", "lock", "secret", "one_way"][..] } else { &["open", "lock"] };
        let is_right = kinds.contains(&door.kind.as_str()) && (door.kind == "lock") == door.lock().is_some();
        ensure!(is_right, "{} is of the kind {:?}, with the key {}", door.node, door.kind, door.key);
        let stated = level.node(&door.node)?.extras["kind"].as_str();
        ensure!(stated == flow.map(|_| door.kind.as_str()), "the node {} has the kind {stated:?}", door.node);
    }
    for doors in super::doors::by_corridor(level) {
        ensure!(doors.iter().filter(|door| door.kind != "open").count() < 2, "{} has a second gate", doors[0].node);
    }
    let mut names = flow.map(Flow::keys).unwrap_or_default();
    names.extend(vec![""; level.spec.locks.unwrap_or(0)]);
    let listed = Vec::from_iter(sidecar.keys.iter().map(|key| key.name.as_str()));
    ensure!(listed == names, "the keys are called {listed:?}, not {names:?}");
    for key in &sidecar.keys {
        let stated = level.node(&key.node)?.extras["key_name"].as_str();
        ensure!(stated == Some(key.name.as_str()).filter(|name| !name.is_empty()), "{} is called {stated:?}", key.node);
    }
    Ok(())
}

pub fn played(level: &Survey) -> Verdict {
    if level.spec.flow.is_none() {
        return Ok(());
    }
    let (sidecar, maze) = (level.sidecar, Maze::of(level.sidecar));
    maze.soundness()?;
    for (room, fewest) in sidecar.rooms.iter().zip(maze.least(maze.start, |way| usize::from(way.needs != 0))) {
        ensure!(room.locks_before == fewest, "{} lies behind {fewest} locks, not {}", room.node, room.locks_before);
    }
    for key in sidecar.keys.iter().filter(|key| key.name.is_empty()) {
        ensure!(!maze.states(true, 1 << key.id).reach(maze.exit), "the exit doesn't need {}", key.node);
        let room = &sidecar.rooms[key.room];
        ensure!(room.locks_before == key.id, "{} lies behind {} locks", key.node, room.locks_before);
    }
    Ok(())
}
