//! Another draw of a wing, which the page asks for before any spec has it.
//!
//! Its id is that of its level, the rooms that were clicked, and the number of the draw: `3fa9…~8.9.11~2`. So the
//! server keeps nothing, and every route that serves a level serves a draft too.

use serde_json::{Value, json};

use crate::{diagnostic::Key, spec::Spec};

#[derive(Clone)]
pub(super) struct Draft {
    rooms: Vec<u32>,
    draw: u32,
}

impl Draft {
    /// The id of the level, and the draft of it if there is one. None if it is neither.
    pub fn split(id: &str) -> Option<(&str, Option<Self>)> {
        let Some((level, draft)) = id.split_once('~') else { return Some((id, None)) };
        let (rooms, draw) = draft.split_once('~')?;
        let rooms = rooms.split('.').map(|room| room.parse().ok()).collect::<Option<_>>()?;
        Some((level, Some(Self { rooms, draw: draw.parse().ok()? })))
    }

    /// Its table's key. Rerolls apply in the order of their names, and this one is of the level as the others leave it.
    pub fn key(spec: &Spec) -> Key {
        let name = format!("wing_{}", spec.rerolls.len() + 1);
        match spec.rerolls.last().filter(|last| last.name >= name) {
            Some(last) => ["reroll", &format!("{}_2", last.name)].into(),
            None => ["reroll", &name].into(),
        }
    }

    pub fn table(&self) -> Value {
        json!({ "rooms": self.rooms, "seed": self.draw })
    }

    /// To paste. `number` is the level's in its pack.
    pub fn lines(&self, spec: &Spec, number: Option<u32>) -> String {
        let table = number.map_or(String::new(), |number| format!("pack.level.{number}."));

        format!("[{table}{}]\nrooms = {:?}\nseed = {}", Self::key(spec), self.rooms, self.draw)
    }
}
