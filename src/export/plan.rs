//! The view from above as SVG: x to the right, z down the page, one unit a cell.

use std::fmt::{self, Write};

use crate::{
    furnish::Level,
    geom::{X, Z, tidy},
};

pub(super) fn plan(level: &Level) -> String {
    let mut svg = String::new();
    draw(level, &mut svg).expect("memory takes any text");
    svg
}

fn draw(level: &Level, svg: &mut String) -> fmt::Result {
    let [width, depth] = level.spec.map.size;
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {depth}" font-family="sans-serif">"#
    )?;
    writeln!(svg, "<title>{}</title>", escaped(&level.name))?;
    writeln!(svg, r##"<rect width="{width}" height="{depth}" fill="#20242c"/>"##)?;
    for (_, [[x1, y1], [x2, y2]]) in level.layout.cuts() {
        writeln!(svg, r##"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="#59637a" stroke-width="0.12"/>"##)?;
    }
    for rect in (0..level.layout.corridors.len()).flat_map(|id| level.layout.corridor_rects(id)) {
        let ([x, y], width, depth) = (rect.min, rect.side(X), rect.side(Z));
        writeln!(svg, r##"<rect x="{x}" y="{y}" width="{width}" height="{depth}" fill="#8f96a3"/>"##)?;
    }
    for (id, room) in level.layout.rooms.iter().enumerate() {
        let ([x, y], width, depth) = (room.rect.min, room.rect.side(X), room.rect.side(Z));
        writeln!(svg, r##"<rect x="{x}" y="{y}" width="{width}" height="{depth}" fill="#d9d2c0"/>"##)?;
        let ([x, y], size) = (room.rect.scaled(1.0).center(), tidy(f64::from(width.min(depth)) * 0.3));
        writeln!(svg, r#"<text x="{x}" y="{y}" dy=".35em" font-size="{size}" text-anchor="middle">{id}</text>"#)?;
    }
    for door in (0..level.layout.door_count()).map(|id| level.layout.door(id)) {
        let ([x1, y1], [x2, y2]) = (door.gap.min, door.gap.max);
        writeln!(svg, r##"<path d="M{x1} {y1}L{x2} {y2}" stroke="#b5651d" stroke-width="0.5"/>"##)?;
    }
    writeln!(svg, "</svg>")
}

/// XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
