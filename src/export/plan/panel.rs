//! One storey of a plan, layer by layer.

use std::{
    fmt::{self, Write},
    ops::Range,
};

use super::{PROP_COLORS, escaped, key_color, role_color};
use crate::{
    furnish::{Host, Level},
    geom::{Area, Heading, Point, Rect, X, Z, sin_cos, turned},
    spec::NORMAL,
};

pub(super) struct Panel<'a> {
    pub level: &'a Level,
    pub storey: usize,
    pub svg: &'a mut String,
}

/// Hundredths of a cell are plenty for a picture.
fn short(cells: f64) -> f64 {
    (cells * 100.0).round() / 100.0 + 0.0
}

impl Panel<'_> {
    pub fn draw(&mut self) -> fmt::Result {
        let [width, depth] = self.level.spec.map.size;
        writeln!(self.svg, r##"<rect width="{width}" height="{depth}" fill="#20242c"/>"##)?;
        self.layer(r##"class="cuts" stroke="#4a5366" stroke-width=".12""##, Self::cuts)?;
        self.layer(r##"class="corridors" fill="#8f96a3""##, Self::corridors)?;
        self.layer(r#"class="rooms""#, Self::floors)?;
        self.layer(r##"class="doors" stroke="#7a4a1e" stroke-width=".4""##, Self::doors)?;
        self.layer(
            r##"class="path" fill="none" stroke="#e8590c" stroke-width=".3" stroke-linejoin="round""##,
            Self::main_path,
        )?;
        self.layer(r##"class="stairs" fill="#596273""##, Self::stairs)?;
        self.layer(r##"class="props" stroke="#20242c" stroke-width=".05""##, Self::props)?;
        self.layer(r##"class="labels" fill="#20242c""##, Self::labels)?;
        self.layer(r##"class="marks" stroke="#20242c" stroke-width=".12""##, Self::marks)
    }

    fn layer(&mut self, style: &str, draw: fn(&mut Self) -> fmt::Result) -> fmt::Result {
        let start = self.svg.len();
        writeln!(self.svg, "<g {style}>")?;
        let opened = self.svg.len();
        draw(self)?;
        if self.svg.len() == opened {
            self.svg.truncate(start);
            return Ok(());
        }
        writeln!(self.svg, "</g>")
    }

    fn rooms(&self) -> Range<usize> {
        let count = self.level.spec.split.leaves.count();
        self.storey * count..(self.storey + 1) * count
    }

    fn cells(&self, [x, _, z]: Point) -> [f64; 2] {
        [x, z].map(|metres| short(metres / self.level.spec.map.cell_size))
    }

    fn rect(&mut self, rect: Rect, style: fmt::Arguments) -> fmt::Result {
        let ([x, y], width, height) = (rect.min, rect.side(X), rect.side(Z));
        writeln!(self.svg, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}"{style}/>"#)
    }

    fn cuts(&mut self) -> fmt::Result {
        let mut cuts = self.level.layout.cuts().filter(|(storey, _)| *storey == self.storey);
        cuts.try_for_each(|(_, [[x1, y1], [x2, y2]])| {
            writeln!(self.svg, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)
        })
    }

    fn corridors(&mut self) -> fmt::Result {
        let (layout, storey) = (&self.level.layout, self.storey);
        let ids = (0..layout.corridors.len()).filter(|&id| layout.corridor_storey(id) == storey);
        ids.flat_map(|id| layout.corridor_rects(id)).try_for_each(|rect| self.rect(rect, format_args!("")))
    }

    fn floors(&mut self) -> fmt::Result {
        let layout = &self.level.layout;
        self.rooms().try_for_each(|id| {
            self.rect(layout.rooms[id].rect, format_args!(r#" fill="{}""#, role_color(layout.roles[id])))
        })
    }

    fn doors(&mut self) -> fmt::Result {
        for door in self.rooms().flat_map(|id| self.level.layout.doors_of(id)) {
            let ([x1, y1], [x2, y2]) = (door.gap.min, door.gap.max);
            writeln!(self.svg, r#"<path d="M{x1} {y1}L{x2} {y2}"/>"#)?;
        }
        Ok(())
    }

    /// From door to door along each corridor, and straight across each room.
    fn main_path(&mut self) -> fmt::Result {
        let (level, layout, rooms) = (self.level, &self.level.layout, self.rooms());
        let crossing = |from: usize, to: usize| -> Vec<[f64; 2]> {
            if let Some(door) = layout.doors_of(from).find(|door| layout.corridors[door.corridor].rooms.contains(&to)) {
                let points =
                    layout.corridors[door.corridor].route.points().iter().map(|p| p.map(|n| f64::from(n) / 2.0));
                return if door.id % 2 == 0 { points.collect() } else { points.rev().collect() };
            }
            let flight = layout.flights_of(from).find(|(flight, _)| flight.rooms.contains(&to));
            flight
                .iter()
                .flat_map(|&(flight, end)| [end, 1 - end].map(|end| flight.end(end).0.scaled(1.0).center()))
                .collect()
        };
        for (step, &room) in layout.main_path.iter().enumerate().filter(|(_, room)| rooms.contains(room)) {
            let entry = step.checked_sub(1).and_then(|before| crossing(layout.main_path[before], room).pop());
            let onward = match layout.main_path.get(step + 1) {
                Some(&next) => crossing(room, next),
                None => vec![self.cells(level.room_center(room))],
            };
            let points = [entry.unwrap_or(self.cells(level.contents.spawn))].into_iter().chain(onward);
            let points: Vec<_> = points.map(|[x, y]| format!("{x},{y}")).collect();
            writeln!(self.svg, r#"<polyline points="{}"/>"#, points.join(" "))?;
        }
        Ok(())
    }

    /// With an arrow the way that leaves this storey: white for up, black for down.
    fn stairs(&mut self) -> fmt::Result {
        let layout = &self.level.layout;
        for (flight, end) in self.rooms().flat_map(|id| layout.flights_of(id)) {
            self.rect(flight.rect, format_args!(""))?;
            let area =
                flight.rect.scaled(1.0).inset([f64::from(flight.rect.side(X).min(flight.rect.side(Z))) * 0.2; 2]);
            let away: Heading = flight.end(end).1.back();
            let (tail, tip) = (area.side_facing(away.back()), area.side_facing(away).center());
            let [a, b, c] = [tail.min, tail.max, tip].map(|[x, y]| format!("{},{}", short(x), short(y)));
            writeln!(self.svg, r#"<polygon points="{a} {b} {c}" fill="{}"/>"#, ["#fff", "#14171c"][end])?;
        }
        Ok(())
    }

    /// Its footprint, or a diamond for a bare marker: brown if solid, yellow if lit, else teal.
    fn props(&mut self) -> fmt::Result {
        let (level, storey) = (self.level, self.storey);
        let corridors = (0..level.layout.corridors.len()).filter(|&id| level.layout.corridor_storey(id) == storey);
        let hosts = self.rooms().map(Host::Room).chain(corridors.map(Host::Corridor));
        for prop in hosts.flat_map(|host| level.contents.props_in(host)) {
            let (rule, shape) = (&level.spec.props[prop.rule], level.contents.shape_of(prop));
            let least = Area::point(shape.footprint.center()).grown(0.2 * level.spec.map.cell_size);
            let turn = sin_cos(prop.degrees + if shape.is_point() { 45.0 } else { 0.0 });
            let corners = shape.footprint.union(&least).corners().map(|corner| {
                let [x, z] = turned(corner, turn);
                let [x, y] = self.cells([prop.position[0] + x, 0.0, prop.position[2] + z]);
                format!("{x},{y}")
            });
            let color = PROP_COLORS[if rule.light.is_some() {
                1
            } else if rule.solid {
                0
            } else {
                2
            }];
            let (points, name) = (corners.join(" "), escaped(&rule.name));
            writeln!(self.svg, r#"<polygon points="{points}" fill="{color}"><title>{name}</title></polygon>"#)?;
        }
        Ok(())
    }

    /// In the corner and along the foot, to leave the middle to the marks.
    fn labels(&mut self) -> fmt::Result {
        for id in self.rooms() {
            let (area, role) = (self.level.layout.rooms[id].rect.scaled(1.0), self.level.layout.roles[id]);
            let size = (area.side(X).min(area.side(Z)) * 0.2).max(0.9).min(area.side(X) * 0.4);
            let (x, y) = (short(area.min[X] + size * 0.3), short(area.min[Z] + size * 1.05));
            writeln!(self.svg, r#"<text x="{x}" y="{y}" font-size="{}" text-anchor="start">{id}</text>"#, short(size))?;
            if role != NORMAL {
                let name = &self.level.spec.roles[role].name;
                let size = size.min(area.side(X) * 1.5 / name.chars().count() as f64);
                let (x, y) = (area.center()[X], short(area.max[Z] - size * 0.45));
                writeln!(self.svg, r#"<text x="{x}" y="{y}" font-size="{}">{}</text>"#, short(size), escaped(name))?;
            }
        }
        Ok(())
    }

    /// The spawn is a ring. A key is a disc, and its locks are squares of the same colour and number.
    fn marks(&mut self) -> fmt::Result {
        let (level, layout) = (self.level, &self.level.layout);
        let half = short(f64::from(layout.corridor_width.max(2)) * 0.55);
        let number = |svg: &mut String, [x, y]: [f64; 2], key: usize| {
            let size = short(half * if key < 10 { 1.5 } else { 1.0 });
            writeln!(
                svg,
                r##"<text x="{x}" y="{y}" dy=".36em" font-size="{size}" font-weight="bold" fill="#fff" paint-order="stroke">{key}</text>"##
            )
        };
        for id in self.rooms() {
            if id == layout.start() {
                let [x, y] = self.cells(level.contents.spawn);
                writeln!(
                    self.svg,
                    r##"<circle cx="{x}" cy="{y}" r="{}" fill="#fff" stroke-width=".3"/>"##,
                    short(half * 0.6)
                )?;
            }
            if let Some(key) = layout.key_in(id) {
                let [x, y] = self.cells(level.contents.keys[key]);
                writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="{half}" fill="{}"/>"#, key_color(key))?;
                number(self.svg, [x, y], key)?;
            }
            for (door, key) in layout.doors_of(id).filter_map(|door| Some((door, door.key?))) {
                let ([x, y], side) = (door.gap.scaled(1.0).center(), 2.0 * half);
                let corner = format!("M{} {}", short(x - half), short(y - half));
                writeln!(self.svg, r#"<path d="{corner}h{side}v{side}h-{side}z" fill="{}"/>"#, key_color(key))?;
                number(self.svg, [x, y], key)?;
            }
        }
        Ok(())
    }
}
