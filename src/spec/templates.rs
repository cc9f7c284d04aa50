//! The trusted form of a `[templates.NAME]` table, and of a role's `size` or `templates`.

use std::{ops::Range, sync::Arc};

use super::{FileRef, Spec, sources::Sources};
use crate::{
    diagnostic::{Diagnostic, Key},
    geom::{Cells, Grid, Heading, Orientation, Rect, Sizes, X, Z, tidy},
    ids::{MaterialId, RoleId, RuleId, TemplateId},
};

/// What fixes the rect of a role's rooms.
#[derive(Debug)]
pub(crate) enum Sizing {
    /// Either way round.
    Cells([i32; 2]),
    /// To draw from.
    Templates(Vec<TemplateId>),
}

/// Its cells are counted from the low corner of the floor's rect, as it is drawn.
#[derive(Debug)]
pub(crate) struct Template {
    pub name: String,
    /// An index into `marks` for each cell that can be floor.
    pub cells: Grid<Option<u16>>,
    /// The first is plain floor, and those of the legend follow.
    pub marks: Vec<Mark>,
    /// Each run of `+`.
    pub sockets: Vec<WallSpan>,
    /// Where a door may be. There are none without corridors.
    pub doorways: Vec<WallSpan>,
    pub may_turn: bool,
    /// Ordinary prop rules apply in it.
    pub is_furnished: bool,
    pub model: Option<FileRef>,
    pub text: PlanText,
}

/// What a character stands for.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    /// Otherwise the cell is plain floor.
    pub chance: f64,
    pub is_wall: bool,
    /// Metres deep.
    pub pit: Option<f64>,
    pub floor: Option<MaterialId>,
    /// To draw from.
    pub props: Vec<RuleId>,
    pub facing: Option<Heading>,
}

/// A part of one side of a room's rect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WallSpan {
    pub line: Rect<Cells>,
    pub outward: Heading,
}

/// The way from a cell back to where it was typed.
#[derive(Debug)]
pub(crate) struct PlanText {
    pub(super) sources: Arc<Sources>,
    /// For each row, the offset of each character, and then that of its end.
    pub(super) rows: Vec<Vec<u32>>,
    /// The column and the row of the rect's first cell.
    pub(super) origin: [i32; 2],
}

impl PlanText {
    /// Points a diagnostic at the cells of `rect`'s first row.
    pub fn point(&self, rect: Rect<Cells>, diagnostic: Diagnostic) -> Diagnostic {
        self.sources.point(diagnostic, self.span(rect.moved(self.origin)))
    }

    fn span(&self, rect: Rect<Cells>) -> Range<usize> {
        let row = &self.rows[(rect.min[Z].max(0) as usize).min(self.rows.len() - 1)];
        let offset = |column: i32| row[(column.max(0) as usize).min(row.len() - 1)] as usize;
        offset(rect.min[X])..offset(rect.max[X])
    }
}

impl Mark {
    pub const PLAIN: Self =
        Self { chance: 1.0, is_wall: false, pit: None, floor: None, props: Vec::new(), facing: None };

    pub fn may_be_wall(&self) -> bool {
        self.is_wall && self.chance > 0.0
    }

    /// It can be walked on, however its chance falls.
    pub fn is_sure_floor(&self) -> bool {
        self.chance == 0.0 || !self.is_wall && self.pit.is_none()
    }
}

impl WallSpan {
    pub fn length(&self) -> i32 {
        self.line.side(self.outward.axis.other())
    }

    /// The cells behind it, `depth` deep: in the room if that is positive, and else outside.
    pub fn cells(&self, depth: i32) -> Rect<Cells> {
        self.line.union(&self.line.moved(self.outward.step([0; 2], -depth)))
    }
}

impl Template {
    pub fn key(&self, key: &str) -> Key {
        ["templates", &self.name, key].into()
    }

    pub fn mark_at(&self, cell: [i32; 2]) -> Option<&Mark> {
        self.cells.at(cell).map(|index| &self.marks[usize::from(index)])
    }

    /// A span of the plan, on a room that has this template in `rect`.
    pub fn laid(&self, span: &WallSpan, orientation: Orientation, rect: Rect<Cells>) -> WallSpan {
        let line = orientation.rect(span.line, self.cells.size).moved(rect.min);
        WallSpan { line, outward: orientation.heading(span.outward) }
    }

    /// Corridors of this width stay a cell apart.
    pub fn most_doors(&self, width: i32) -> usize {
        self.doorways.iter().map(|doorway| ((doorway.length() + 1) / (width + 1)) as usize).sum()
    }
}

/// One of the rects that a sized role's room can have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub size: [i32; 2],
    pub may_turn: bool,
    pub template: Option<TemplateId>,
}

impl Footprint {
    pub fn cells(&self) -> i64 {
        Rect::<Cells> { min: [0, 0], max: self.size }.cells()
    }

    /// The leaf that it needs, with `margin` cells on both sides.
    pub fn leaf(&self, margin: [i32; 2]) -> Sizes {
        let turned = if self.may_turn { [self.size[Z], self.size[X]] } else { self.size };
        [self.size, turned].map(|size| [X, Z].map(|axis| size[axis] + 2 * margin[axis]))
    }
}

impl Spec {
    /// Cells; 0 without corridors.
    pub fn corridor_width(&self) -> i32 {
        self.corridors.as_ref().map_or(0, |corridors| corridors.width)
    }

    pub fn room_models(&self) -> impl Iterator<Item = &FileRef> {
        self.templates.iter().flat_map(|template| &template.model)
    }

    /// None for a role that isn't sized.
    pub fn footprints(&self, role: RoleId) -> Vec<Footprint> {
        let of_template = |&id: &TemplateId| {
            let template = &self.templates[id];
            Footprint { size: template.cells.size, may_turn: template.may_turn, template: Some(id) }
        };
        match &self.roles[role].sizing {
            None => Vec::new(),
            Some(Sizing::Cells(size)) => vec![Footprint { size: *size, may_turn: true, template: None }],
            Some(Sizing::Templates(ids)) => ids.iter().map(of_template).collect(),
        }
    }

    pub fn doors_in(&self, footprint: &Footprint) -> usize {
        footprint.template.map_or(usize::MAX, |id| self.templates[id].most_doors(self.corridor_width()))
    }

    /// Cells across the way that joins a plan's doors: a metre, or a corridor's width if that is less.
    pub fn way_in_cells(&self) -> i32 {
        (tidy(1.0 / self.map.cell_size).ceil() as i32).min(self.corridor_width()).max(1)
    }

    /// The key that sizes a role.
    pub fn sizing_key(&self, role: RoleId) -> Key {
        let role = &self.roles[role];
        ["roles", &role.name, if matches!(role.sizing, Some(Sizing::Cells(_))) { "size" } else { "templates" }].into()
    }
}
