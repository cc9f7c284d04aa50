//! The trusted form of a `[roles.NAME]` table.

use super::{Extras, Sizing, values::RolePlace};
use crate::{
    ids::{MaterialId, RoleId, StyleId},
    spec::CountRange,
};

/// These three come first in [`super::Spec::roles`], and the user's follow by name.
pub(crate) const NORMAL: RoleId = RoleId::new(0);
pub(crate) const START: RoleId = RoleId::new(1);
pub(crate) const EXIT: RoleId = RoleId::new(2);

#[derive(Debug)]
pub(crate) struct Role {
    pub name: String,
    /// None for `normal`, `start`, `exit` and a flow's named rooms.
    pub rule: Option<RoleRule>,
    /// With no `rule`, a sized role has one room.
    pub sizing: Option<Sizing>,
    /// In place of `rooms.materials`.
    pub materials: Option<Vec<MaterialId>>,
    pub style: Option<StyleId>,
    pub extras: Extras,
}

/// Which rooms get a role.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoleRule {
    pub count: CountRange,
    pub place: RolePlace,
    /// Cells, both ways.
    pub min_size: i32,
}
