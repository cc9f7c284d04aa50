//! The spawn, keys and gates of a plan.
//!
//! The spawn is a ring. A key is a disc, and its locks are squares of the same colour and number, with its name below.
//! A secret door is a dark square with an S, and a one-way door an arrow that points the way through.

use std::fmt::{self, Write};

use super::{escaped, labels::Label, panel::short};
use crate::{
    geom::{Area, Heading, X},
    ids::KeyId,
    spec::Spec,
};

const KEY_COLORS: [&str; 6] = ["#e6194b", "#2f7bff", "#ffc400", "#00b368", "#d92bd9", "#00c2d6"];
/// A key called "blue" must not be drawn red.
const COLOR_WORDS: [(&str, &str); 12] = [
    ("red", KEY_COLORS[0]),
    ("blue", KEY_COLORS[1]),
    ("yellow", KEY_COLORS[2]),
    ("green", KEY_COLORS[3]),
    ("purple", KEY_COLORS[4]),
    ("cyan", KEY_COLORS[5]),
    ("gold", "#d4a017"),
    ("silver", "#aab2bd"),
    ("bronze", "#b0703c"),
    ("iron", "#6b7280"),
    ("orange", "#ff7f11"),
    ("black", "#111318"),
];

pub(super) struct Mark {
    pub kind: MarkKind,
    pub center: [f64; 2],
    /// Half its width.
    pub radius: f64,
}

#[derive(Clone, Copy)]
pub(super) enum MarkKind {
    Spawn,
    Key(KeyId),
    Lock(KeyId),
    Secret,
    OneWay(Heading),
}

fn key_color(spec: &Spec, key: KeyId) -> &'static str {
    let Some(names) = spec.flow.as_ref().map(|flow| &flow.keys).filter(|names| !names.is_empty()) else {
        return KEY_COLORS[key.index() % KEY_COLORS.len()];
    };
    let own =
        |name: &String| COLOR_WORDS.iter().find(|(word, _)| name.eq_ignore_ascii_case(word)).map(|(_, color)| *color);
    let free: Vec<_> =
        KEY_COLORS.into_iter().filter(|&color| !names.iter().any(|name| own(name) == Some(color))).collect();
    let palette = if free.is_empty() { &KEY_COLORS[..] } else { &free };
    own(&names[key])
        .unwrap_or_else(|| palette[names[..key].iter().filter(|name| own(name).is_none()).count() % palette.len()])
}

impl Mark {
    /// What labels keep off.
    pub fn area(&self, spec: &Spec) -> Area {
        let own = Area::point(self.center).grown(self.radius);
        self.name(spec).map_or(own, |(_, label)| own.union(&label.area))
    }

    fn name<'a>(&self, spec: &'a Spec) -> Option<(&'a str, Label)> {
        let (MarkKind::Key(key) | MarkKind::Lock(key)) = self.kind else { return None };
        let (name, radius) = (Some(spec.key_name(key)).filter(|name| !name.is_empty())?, self.radius);
        let below = Area::point(self.center).moved([0.0, 1.65 * radius]).inset([-3.0 * radius, -0.6 * radius]);
        Some((name, Label::centered(name, 1.2 * radius, below)))
    }

    pub fn draw(&self, spec: &Spec, svg: &mut String) -> fmt::Result {
        let (&Self { center: [x, y], radius, .. }, side) = (self, 2.0 * self.radius);
        let square = format!("M{} {}h{side}v{side}h-{side}z", short(x - radius), short(y - radius));
        let letters = match self.kind {
            MarkKind::Spawn => {
                return writeln!(svg, r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#fff" stroke-width=".3"/>"##);
            }
            MarkKind::OneWay(way) => {
                let tail = |side: f64| way.turned().step(way.step(self.center, -0.7 * radius), side * radius);
                let [a, b, c] = [tail(-1.1), tail(1.1), way.step(self.center, 1.3 * radius)];
                let [a, b, c] = [a, b, c].map(|[x, y]| format!("{},{}", short(x), short(y)));
                return writeln!(
                    svg,
                    r##"<polygon class="one-way" points="{a} {b} {c}" fill="#7048e8" stroke="#fff"/>"##
                );
            }
            MarkKind::Secret => {
                writeln!(
                    svg,
                    r##"<path class="secret" d="{square}" fill="#343a46" stroke="#fff" stroke-dasharray=".3"/>"##
                )?;
                "S".into()
            }
            MarkKind::Key(key) => {
                writeln!(svg, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, key_color(spec, key))?;
                key.to_string()
            }
            MarkKind::Lock(key) => {
                writeln!(svg, r#"<path d="{square}" fill="{}"/>"#, key_color(spec, key))?;
                key.to_string()
            }
        };
        const BOLD: &str = r##"font-weight="bold" fill="#fff" paint-order="stroke""##;
        let size = short(radius * if letters.len() == 1 { 1.5 } else { 1.0 });
        writeln!(svg, r#"<text x="{x}" y="{y}" dy=".36em" font-size="{size}" {BOLD}>{letters}</text>"#)?;
        let Some((name, label)) = self.name(spec) else { return Ok(()) };
        let [x, y, size] = [label.area.center()[X], label.baseline(), label.font_size()].map(short);
        writeln!(svg, r#"<text x="{x}" y="{y}" font-size="{size}" stroke-width=".3" {BOLD}>{}</text>"#, escaped(name))
    }
}
