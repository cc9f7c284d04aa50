//! The keys that say how a room or a corridor looks, at the top of a spec or in a style.

use super::{CeilingForm, CorridorShape, Kit, PieceRef, RoomShape, Spec};
use crate::{
    diagnostic::Diagnostic,
    ids::{MaterialId, RoleId, StyleId},
    rng::Rng,
};

/// A key that is left out falls to the look beneath. The top of the spec has every key of the tables that are on.
#[derive(Debug, Default)]
pub(crate) struct Look {
    pub room_shapes: Option<Odds<RoomShape>>,
    /// The least and the most, in metres.
    pub room_height: Option<[f64; 2]>,
    pub room_floors: Option<Vec<MaterialId>>,
    pub corridor_shapes: Option<Odds<CorridorShape>>,
    pub corridor_floors: Option<Vec<MaterialId>>,
    pub walls: Option<Vec<MaterialId>>,
    /// Empty for no trim.
    pub trim: Option<Vec<MaterialId>>,
    pub ceilings: Option<Vec<MaterialId>>,
    pub forms: Option<Odds<CeilingForm>>,
    pub kit: Kit,
}

#[derive(Debug)]
pub(crate) struct Style {
    pub name: String,
    pub look: Look,
    /// A role, a stage or a storey has it.
    pub is_used: bool,
}

/// A list of words to draw from, as each word and how often it is listed.
#[derive(Debug)]
pub(crate) struct Odds<T>(Vec<(T, usize)>);

impl<T: Copy + Ord> Odds<T> {
    pub fn new(words: &[T]) -> Self {
        let mut sorted = words.to_vec();
        sorted.sort_unstable();
        Self(sorted.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len())).collect())
    }

    pub fn has(&self, word: T) -> bool {
        self.0.iter().any(|&(listed, _)| listed == word)
    }

    pub fn is_only(&self, word: T) -> bool {
        self.0.iter().all(|&(listed, _)| listed == word)
    }

    /// Each word once, in an order that is drawn. The first of any few of them is a fair draw among those few.
    pub fn ranked(&self, rng: &mut Rng) -> Vec<T> {
        let (mut left, mut ranked) = (self.0.clone(), Vec::with_capacity(self.0.len() + 1));
        while !left.is_empty() {
            let (mut ticket, mut index) = (rng.below(left.iter().map(|(_, times)| times).sum()), 0);
            while ticket >= left[index].1 {
                ticket -= left[index].1;
                index += 1;
            }
            ranked.push(left.remove(index).0);
        }
        ranked
    }
}

/// The styles that one room or corridor has.
#[derive(Clone, Copy)]
pub(crate) struct Styling<'a> {
    spec: &'a Spec,
    /// Its role's, its stage's and its storey's: the strongest first.
    styles: [Option<StyleId>; 3],
}

impl<'a> Styling<'a> {
    /// The one that it is known by.
    pub fn strongest(&self) -> Option<StyleId> {
        self.styles.into_iter().flatten().next()
    }

    /// The strongest that has the key.
    pub fn giver<T: 'a>(&self, key: impl Fn(&'a Look) -> &'a Option<T>) -> Option<StyleId> {
        self.styles.into_iter().flatten().find(|&id| key(&self.spec.styles[id].look).is_some())
    }

    /// From the strongest look that has the key.
    pub fn get<T>(&self, key: impl Fn(&'a Look) -> &'a Option<T>) -> Option<&'a T> {
        key(self.giver(&key).map_or(&self.spec.look, |id| &self.spec.styles[id].look)).as_ref()
    }
}

impl Spec {
    /// `stage` is the number of locks that have been passed.
    pub fn styling(&self, role: Option<RoleId>, stage: usize, storey: usize) -> Styling<'_> {
        let holding_on = |styles: &[StyleId], index: usize| styles.get(index).or(styles.last()).copied();
        let by_role = role.and_then(|role| self.roles[role].style);
        let styles = [by_role, holding_on(&self.stage_styles, stage), holding_on(&self.storey_styles, storey)];
        Styling { spec: self, styles }
    }

    pub fn looks_in_use(&self) -> impl Iterator<Item = &Look> + Clone {
        [&self.look].into_iter().chain(self.styles.iter().filter(|style| style.is_used).map(|style| &style.look))
    }

    /// Those of every kit that is in use.
    pub fn pieces(&self) -> impl Iterator<Item = &PieceRef> + Clone {
        self.looks_in_use().flat_map(|look| look.kit.pieces())
    }

    pub fn has_kit(&self) -> bool {
        self.pieces().next().is_some()
    }

    /// Keys that this level can do nothing with. A base may have a use for them, so they are no errors.
    pub fn look_warnings(&self) -> Vec<Diagnostic> {
        let is_tunnel =
            |look: &Look| look.corridor_shapes.as_ref().is_some_and(|shapes| shapes.has(CorridorShape::Tunnel));
        let bare_tunnels = (self.walls.is_none() && is_tunnel(&self.look)).then(|| {
            Diagnostic::warning("tunnels do nothing without [walls]")
                .label("a tunnel has the floor of a plain corridor")
                .help("add a line with [walls], or remove this")
                .at("corridors.shapes")
        });
        let reaches_corridors = |id: &StyleId| self.stage_styles.contains(id) || self.storey_styles.contains(id);
        let of_roles = self.styles.iter_enumerated().filter(|(id, style)| style.is_used && !reaches_corridors(id));
        let idle =
            of_roles.filter(|(_, style)| style.look.corridor_shapes.is_some() || style.look.corridor_floors.is_some());
        let idle = idle.map(|(_, style)| {
            Diagnostic::warning(format!("the corridors of the style `{}` do nothing", style.name))
                .label("only a role has that style, and a corridor has no role")
                .help("remove them, or list the style in `progression.styles` or `storeys.styles`")
                .at(["styles", &style.name, "corridors"])
        });
        bare_tunnels.into_iter().chain(idle).collect()
    }

    /// Metres: the sizes that ornaments are drawn to. Both are 1 at a player's scale, and less in a miniature.
    pub fn ornament_scale(&self) -> OrnamentScale {
        // On a vast map they grow, so that 32-bit floats can still hold them.
        let across = (self.map.extent() / 65_536.0).max(1.0).min(self.map.cell_size);
        OrnamentScale { across, up: (self.door_height() / 2.0).min(1.0) }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OrnamentScale {
    /// Never more than a cell.
    pub across: f64,
    pub up: f64,
}

/// Metres. Under a crown this high, no beam, vault or rock hangs lower than both this and the top of the doors.
pub(crate) fn lowest_eaves(crown: f64) -> f64 {
    (0.72 * crown).max((0.88 * crown).min(2.2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_comes_first_as_often_as_it_is_listed() {
        let (odds, rng) = (Odds::new(&['b', 'a', 'b', 'b']), &mut Rng::new("odds", "test", [0, 0]));
        let orders: Vec<_> = (0..4000).map(|_| odds.ranked(rng)).collect();
        assert!(orders.iter().all(|order| order == &['a', 'b'] || order == &['b', 'a']));
        assert!((900..1100).contains(&orders.iter().filter(|order| order[0] == 'a').count()));
    }
}
