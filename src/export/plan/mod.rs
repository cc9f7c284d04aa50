//! The view from above as SVG: x to the right, z down the page, one unit a cell, a panel for each storey.

mod labels;
mod marks;
mod outline;
mod panel;

use std::fmt::{self, Write};

use panel::{Panel, short};

use crate::{
    diagnostic::{counted, grouped},
    furnish::{Furnished, Prop},
    geom::{Area, X, Z, tidy},
    ids::RoleId,
    metrics::Metrics,
    spec::PropRule,
};

/// Normal, start and exit, then the user's roles in turn.
const ROLE_COLORS: [&str; 11] = [
    "#d9d2c0", "#8fd694", "#f08a80", "#c5a3e8", "#f2cf66", "#86c5e8", "#f0a868", "#eba0c8", "#7fd6c8", "#bfcf72",
    "#a3abf0",
];

/// No role, key or prop has this colour.
const HIGHLIGHT: &str = r##"class="moved" fill="#ff2bd6" fill-opacity=".16" stroke="#ff2bd6" stroke-width=".35""##;

pub(crate) fn role_color(role: RoleId) -> &'static str {
    let role = role.index();
    ROLE_COLORS[if role < 3 { role } else { 3 + (role - 3) % (ROLE_COLORS.len() - 3) }]
}

pub(crate) fn prop_color(rule: &PropRule, prop: &Prop) -> &'static str {
    if prop.is_lit {
        "#ffd43b"
    } else if rule.solid {
        "#8a5a2b"
    } else {
        "#2a9d8f"
    }
}

/// A place to draw the eye to.
#[derive(Clone, Copy)]
pub(crate) struct Highlight {
    pub storey: usize,
    /// In cells.
    pub area: Area,
}

pub(crate) fn plan(level: &Furnished, metrics: &Metrics) -> String {
    highlighted(level, metrics, &[])
}

pub(crate) fn highlighted(level: &Furnished, metrics: &Metrics, highlights: &[Highlight]) -> String {
    let mut svg = String::new();
    draw(level, metrics, highlights, &mut svg).expect("memory takes any text");
    svg
}

fn draw(level: &Furnished, metrics: &Metrics, highlights: &[Highlight], svg: &mut String) -> fmt::Result {
    let ([width, depth], count) = (level.spec.map.size, level.spec.storey_count());
    let gap = if count == 1 { 0 } else { (width.max(depth) / 14).max(2) };
    let size_in =
        |columns: i32| [columns * (width + gap) - gap, (count as i32 + columns - 1) / columns * (depth + gap)];
    // The grid that is largest on a screen of 16 by 9.
    let screen_needed = |&columns: &i32| {
        let [across, down] = size_in(columns).map(i64::from);
        (9 * across).max(16 * down)
    };
    let columns = (1..=count as i32).min_by_key(screen_needed).unwrap_or(1);
    let size = size_in(columns);
    let caption = caption(level, metrics);
    // A letter is about half as wide as the font is high.
    let font = tidy(f64::from(size[0]) * 1.7 / caption.chars().count().max(70) as f64);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" font-family="sans-serif" text-anchor="middle">"#,
        size[0],
        tidy(f64::from(size[1]) + 2.0 * font)
    )?;
    writeln!(svg, "<title>{}</title>", escaped(&level.name))?;
    for storey in 0..count {
        let (x, y) = (storey as i32 % columns * (width + gap), storey as i32 / columns * (depth + gap) + gap);
        writeln!(svg, r#"<g transform="translate({x} {y})">"#)?;
        if count > 1 {
            let (y, size) = (tidy(f64::from(gap) * -0.25), tidy(f64::from(gap) * 0.65));
            writeln!(
                svg,
                r##"<text y="{y}" font-size="{size}" text-anchor="start" fill="#808899">storey {storey}</text>"##
            )?;
        }
        Panel { level, storey, svg }.draw()?;
        for area in highlights.iter().filter(|own| own.storey == storey).map(|own| own.area) {
            let [x, y, width, height] = [area.min[X], area.min[Z], area.side(X), area.side(Z)].map(short);
            writeln!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {HIGHLIGHT}/>"#)?;
        }
        writeln!(svg, "</g>")?;
    }
    let [x, y] = [f64::from(size[0]) / 2.0, tidy(f64::from(size[1]) + 1.4 * font)];
    writeln!(svg, r##"<text class="metrics" x="{x}" y="{y}" font-size="{font}" fill="#808899">{caption}</text>"##)?;
    writeln!(svg, "</svg>")
}

fn caption(level: &Furnished, metrics: &Metrics) -> String {
    let has_corridors = level.spec.corridors.is_some();
    let parts = [
        (true, counted(metrics.rooms, "room")),
        (has_corridors, counted(metrics.loops, "loop")),
        (has_corridors, counted(metrics.dead_ends, "dead end")),
        (metrics.main_path_rooms > 0, format!("main path {}", counted(metrics.main_path_rooms, "room"))),
        (has_corridors, format!("longest corridor {} m", grouped(metrics.longest_corridor))),
        (true, format!("{} m²", grouped(metrics.floor_area))),
        (true, counted(metrics.triangles, "triangle")),
        (metrics.lights > 0, counted(metrics.lights, "light")),
    ];
    parts.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect::<Vec<_>>().join(" · ")
}

/// XML has no way to write most control characters.
pub(crate) fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}
