//! A plan's text as rows of characters, each of which knows where it was typed.

use crate::{
    diagnostic::{Diagnostic, Key, Result},
    geom::{Cells, Grid, Rect},
    spec::{PlanText, merged::Merged},
};

/// Cells each way.
const MAX_PLAN: usize = 256;

pub(super) struct Drawing {
    /// Without its common indentation. Short rows end in spaces.
    pub characters: Grid<char>,
    pub text: PlanText,
}

/// A character, and its offset in the spec's sources.
type Typed = (char, u32);

impl Drawing {
    pub fn read(plan: &str, key: &Key, merged: &Merged) -> Result<Self> {
        let span = merged.span(key, true).unwrap_or_default();
        let offsets = offsets(merged.sources.text(span.clone())).map(|offset| (span.start + offset) as u32);
        let typed: Vec<Typed> = plan.chars().chain(['\n']).zip(offsets).collect();
        let mut rows: Vec<_> = typed.split_inclusive(|&(character, _)| character == '\n').collect();
        let is_blank = |row: &&[Typed]| row.iter().all(|(character, _)| character.is_whitespace());
        rows.truncate(rows.iter().rposition(|row| !is_blank(row)).map_or(0, |last| last + 1));
        rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());
        if rows.is_empty() {
            return Err(no_floor(key));
        }
        let is_space = |&&(character, _): &&Typed| matches!(character, ' ' | '\r' | '\n');
        let drawn = rows.iter().filter(|row| !is_blank(row));
        // Rows that are lined up under one that follows the quotes would lie that far to its right.
        let later = drawn.clone().skip(1).map(|row| row.iter().take_while(is_space).count()).min();
        if rows[0][0].1 as usize == span.start + 3 && later.is_some_and(|indent| indent >= "plan='''".len()) {
            let error = Diagnostic::error(format!("the first row of `{key}` isn't indented as the others are"));
            return Err(error.help("begin it on a new line, after the quotes").at(key.clone()));
        }
        let indent = drawn.map(|row| row.iter().take_while(is_space).count()).min().unwrap_or(0);
        rows.iter_mut().for_each(|row| *row = &row[indent.min(row.len() - 1)..]);
        let lengths: Vec<_> =
            rows.iter().map(|row| row.len() - row.iter().rev().take_while(is_space).count()).collect();
        let offsets = rows.iter().map(|row| row.iter().map(|&(_, offset)| offset).collect()).collect();
        let text = PlanText { sources: merged.sources.clone(), rows: offsets, origin: [0, 0] };

        let too_wide = lengths.iter().position(|&length| length > MAX_PLAN).map(|row| [MAX_PLAN, row]);
        if let Some(at) = too_wide.or((rows.len() > MAX_PLAN).then_some([0, MAX_PLAN])) {
            let error = Diagnostic::error(format!("`{key}` is past the limit of {MAX_PLAN} × {MAX_PLAN} cells"))
                .help("draw it with fewer characters, and use a larger `map.cell_size`");
            return Err(text.point(Rect::<Cells>::cell(at.map(|index| index as i32)), error));
        }
        let size = [lengths.iter().copied().max().unwrap_or(0), rows.len()].map(|count| count as i32);
        let character = |[x, z]: [usize; 2]| if x < lengths[z] { rows[z][x].0 } else { ' ' };
        Ok(Self { characters: Grid::new(size, |at| character(at.map(|index| index as usize))), text })
    }
}

pub(super) fn no_floor(key: &Key) -> Diagnostic {
    Diagnostic::error(format!("`{key}` has no floor"))
        .help("draw the room between \"\"\" and \"\"\", a row on each line, with . for floor and # for wall")
        .at(key.clone())
        .at(key.table())
}

/// Where each character of a TOML string begins in `typed`, which has its quotes. It goes on at the string's end.
fn offsets(typed: &str) -> impl Iterator<Item = usize> {
    let is_long = typed.starts_with("\"\"\"") || typed.starts_with("'''");
    let first = if is_long { 3 + usize::from(typed[3..].starts_with('\n')) } else { 1 };
    let is_escape = move |at: usize| typed.starts_with('"') && typed[at..].starts_with('\\');
    // A backslash at the end of a line stands for nothing, and nor does the white space after it.
    let settled = move |mut at: usize| {
        while is_escape(at) && typed[at + 1..].starts_with(char::is_whitespace) {
            at = typed.len() - typed[at + 1..].trim_start_matches([' ', '\t', '\r', '\n']).len();
        }
        at
    };
    let next = move |&at: &usize| {
        let mut rest = typed[at..].chars();
        let length = match (rest.next(), rest.next().filter(|_| is_escape(at))) {
            (_, Some('U')) => 10,
            (_, Some('u')) => 6,
            (_, Some('x')) => 4,
            (_, Some(_)) => 2,
            (first, None) => first.map_or(0, char::len_utf8),
        };
        Some(settled(at + length))
    };
    std::iter::successors(Some(settled(first.min(typed.len()))), next)
}
