//! One storey of a plan, layer by layer.

use std::fmt::{self, Write};

use super::{
    escaped,
    labels::{Home, Label, Obstacles},
    marks::{Mark, MarkKind},
    outline::Outline,
    prop_color, role_color,
};
use crate::{
    furnish::{Furnished, Space, SpaceId},
    geom::{Area, Heading, Point, Polygon, X, Z, sin_cos, turned},
    ids::RoomId,
    layout::{End, Flight},
    spec::{Gate, NORMAL},
};

pub(super) struct Panel<'a> {
    pub level: &'a Furnished,
    pub storey: usize,
    pub svg: &'a mut String,
}

/// Hundredths of a cell are plenty for a picture.
pub(super) fn short(cells: f64) -> f64 {
    (cells * 100.0).round() / 100.0 + 0.0
}

/// A flight as one of its two storeys shows it: an arrow, and behind that the room that it leads to.
struct WayOut {
    arrow: Area,
    label: Area,
    heading: Heading,
    room: RoomId,
    is_up: bool,
}

impl WayOut {
    fn new(flight: &Flight, end: End) -> Self {
        let heading = flight.way_off(end).back();
        let area = flight.rect.scaled(1.0);
        let width = area.side(X).min(area.side(Z));
        let half = |towards: Heading| area.side_facing(towards).union(&Area::point(area.center()));
        Self {
            arrow: half(heading).grown(-0.15 * width),
            label: half(heading.back()).grown(-0.08 * width),
            heading,
            room: flight.room(end.other()),
            is_up: end == End::Lower,
        }
    }
}

impl<'a> Panel<'a> {
    pub fn draw(&mut self) -> fmt::Result {
        let [width, depth] = self.level.spec.map.size;
        writeln!(self.svg, r##"<rect width="{width}" height="{depth}" fill="#20242c"/>"##)?;
        self.layer(r##"class="cuts" stroke="#4a5366" stroke-width=".12""##, Self::cuts)?;
        self.layer(r##"class="corridors" fill="#8f96a3""##, Self::corridors)?;
        self.layer(r#"class="rooms""#, Self::floors)?;
        self.layer(r##"class="pits" fill="#2f5f8f" fill-opacity=".7""##, Self::pits)?;
        self.layer(r##"class="doors" stroke="#7a4a1e" stroke-width=".4""##, Self::doors)?;
        self.layer(
            r##"class="path" fill="none" stroke="#e8590c" stroke-width=".3" stroke-linejoin="round""##,
            Self::main_path,
        )?;
        self.layer(r##"class="stairs" fill="#596273""##, Self::stairs)?;
        self.layer(r##"class="props" stroke="#20242c" stroke-width=".05""##, Self::props)?;
        self.layer(r##"class="marks" stroke="#20242c" stroke-width=".12""##, Self::draw_marks)?;
        // Text comes last, so that nothing covers it.
        self.layer(r##"class="targets" fill="#fff""##, Self::targets)?;
        self.layer(r##"class="labels" fill="#20242c""##, Self::labels)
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

    fn rooms(&self) -> impl Iterator<Item = RoomId> + Clone + use<> {
        let count = self.level.spec.split.leaves.count();
        (self.storey * count..(self.storey + 1) * count).map(RoomId::new)
    }

    fn corridor_spaces(&self) -> &'a [Space] {
        let all = &self.level.spaces.corridors.raw;
        &all[all.partition_point(|space| space.storey < self.storey)
            ..all.partition_point(|space| space.storey <= self.storey)]
    }

    fn cells(&self, [x, _, z]: Point) -> [f64; 2] {
        [x, z].map(|metres| short(metres / self.level.spec.map.cell_size))
    }

    fn cuts(&mut self) -> fmt::Result {
        let mut cuts = self.level.layout.cuts().filter(|(storey, _)| *storey == self.storey);
        cuts.try_for_each(|(_, cut)| {
            let ([x1, y1], [x2, y2]) = (cut.min, cut.max);
            writeln!(self.svg, r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#)
        })
    }

    fn corridors(&mut self) -> fmt::Result {
        self.corridor_spaces().iter().try_for_each(|space| writeln!(self.svg, "{}/>", Outline(&space.outline)))
    }

    fn floors(&mut self) -> fmt::Result {
        for id in self.rooms() {
            let (outline, role) = (&self.level.spaces.rooms[id].outline, self.level.layout.roles[id]);
            writeln!(self.svg, r#"{} fill="{}"/>"#, Outline(outline), role_color(role))?;
        }
        Ok(())
    }

    fn pits(&mut self) -> fmt::Result {
        let handmade = self.rooms().filter_map(|id| self.level.spaces.rooms[id].handmade.as_deref());
        let mut pits = handmade.flat_map(|room| room.pits());
        pits.try_for_each(|(cells, _)| writeln!(self.svg, "{}/>", Outline(&Polygon::of_rect(cells.in_subcells()))))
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
        let (level, layout, storey) = (self.level, &self.level.layout, self.storey);
        let crossing = |from: RoomId, to: RoomId| -> Vec<[f64; 2]> {
            if let Some(door) = layout.doors_of(from).find(|door| layout.corridors[door.corridor].rooms.contains(&to)) {
                let points =
                    layout.corridors[door.corridor].route.points().iter().map(|p| p.map(|n| f64::from(n) / 2.0));
                return if layout.corridors[door.corridor].rooms[0] == from {
                    points.collect()
                } else {
                    points.rev().collect()
                };
            }
            let flight = layout.flights_of(from).find(|(flight, end)| flight.room(end.other()) == to);
            flight
                .iter()
                .flat_map(|&(flight, end)| [end, end.other()].map(|end| flight.threshold(end).scaled(1.0).center()))
                .collect()
        };
        for (step, &room) in
            layout.main_path.iter().enumerate().filter(|(_, room)| layout.rooms[**room].storey == storey)
        {
            let entry = step.checked_sub(1).and_then(|before| crossing(layout.main_path[before], room).pop());
            let onward = match layout.main_path.get(step + 1) {
                Some(&next) => crossing(room, next),
                None => vec![self.cells(level.anchor_of(&level.spaces.rooms[room]))],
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
            writeln!(self.svg, "{}/>", Outline(&Polygon::of_rect(flight.rect.in_subcells())))?;
            let WayOut { arrow, heading, is_up, .. } = WayOut::new(flight, end);
            let (tail, tip) = (arrow.side_facing(heading.back()), arrow.side_facing(heading).center());
            let [a, b, c] = [tail.min, tail.max, tip].map(|[x, y]| format!("{},{}", short(x), short(y)));
            let color = if is_up { "#fff" } else { "#14171c" };
            writeln!(self.svg, r#"<polygon points="{a} {b} {c}" fill="{color}"/>"#)?;
        }
        Ok(())
    }

    /// Its footprint, or a diamond for a bare marker: brown if solid, yellow if lit, else teal.
    fn props(&mut self) -> fmt::Result {
        let level = self.level;
        let spaces = self.rooms().map(SpaceId::Room).chain(self.corridor_spaces().iter().map(|space| space.id));
        for prop in spaces.flat_map(|space| level.contents.props_in(space)) {
            let (rule, shape) = (&level.spec.props[prop.rule], level.contents.shape_of(prop));
            let least = Area::point(shape.footprint.center()).grown(0.2 * level.spec.map.cell_size);
            let turn = sin_cos(prop.degrees + if shape.is_point() { 45.0 } else { 0.0 });
            let corners = shape.footprint.union(&least).corners().map(|corner| {
                let [x, z] = turned([corner[X] * prop.stretch[0], corner[Z] * prop.stretch[2]], turn);
                let [x, y] = self.cells([prop.position[0] + x, 0.0, prop.position[2] + z]);
                format!("{x},{y}")
            });
            let (points, color, name) = (corners.join(" "), prop_color(rule, prop), escaped(&rule.name));
            writeln!(self.svg, r#"<polygon points="{points}" fill="{color}"><title>{name}</title></polygon>"#)?;
        }
        Ok(())
    }

    /// On each flight, the number of the room that it leads to.
    fn targets(&mut self) -> fmt::Result {
        let layout = &self.level.layout;
        for (flight, end) in self.rooms().flat_map(|id| layout.flights_of(id)) {
            let way = WayOut::new(flight, end);
            let text = way.room.to_string();
            self.centered_text(&text, Label::centered(&text, way.label.side(X).min(way.label.side(Z)), way.label))?;
        }
        Ok(())
    }

    fn centered_text(&mut self, text: &str, label: Label) -> fmt::Result {
        let [x, y, size] = [label.area.center()[X], label.baseline(), label.font_size()].map(short);
        writeln!(self.svg, r#"<text x="{x}" y="{y}" font-size="{size}">{}</text>"#, escaped(text))
    }

    /// Each room's number and role, clear of marks, flights and solid props.
    fn labels(&mut self) -> fmt::Result {
        let (level, layout) = (self.level, &self.level.layout);
        let marks = self.marks().into_iter().map(|mark| mark.area(&level.spec));
        let flights = self.rooms().flat_map(|id| layout.flights_of(id)).map(|(flight, _)| flight.rect.scaled(1.0));
        let props = self.rooms().flat_map(|id| level.contents.props_in(SpaceId::Room(id)));
        let solids = props.filter(|prop| level.spec.props[prop.rule].solid);
        let solids = solids.map(|prop| prop.footprint.map(|metres| metres / level.spec.map.cell_size));
        let obstacles = Obstacles::new(marks.chain(flights).chain(solids));
        for id in self.rooms() {
            let (room, role) = (&level.spaces.rooms[id].outline, layout.roles[id]);
            let number = obstacles.place(&id.to_string(), room, Home::TopLeft, None);
            let [x, y, size] = [number.area.min[X], number.baseline(), number.font_size()].map(short);
            writeln!(self.svg, r#"<text x="{x}" y="{y}" font-size="{size}" text-anchor="start">{id}</text>"#)?;
            if role != NORMAL {
                let name = &level.spec.roles[role].name;
                self.centered_text(name, obstacles.place(name, room, Home::Foot, Some(number)))?;
            }
        }
        Ok(())
    }

    fn marks(&self) -> Vec<Mark> {
        let (contents, layout) = (&self.level.contents, &self.level.layout);
        let radius = short(f64::from(layout.corridor_width.max(2)) * 0.55);
        let mut marks = Vec::new();
        for id in self.rooms() {
            if id == layout.start() {
                let center = self.cells(contents.spawn);
                marks.push(Mark { kind: MarkKind::Spawn, center, radius: short(radius * 0.6) });
            }
            if let Some(key) = layout.rooms[id].key {
                marks.push(Mark { kind: MarkKind::Key(key), center: self.cells(contents.keys[key]), radius });
            }
            for door in layout.doors_of(id) {
                let kind = match door.gate {
                    Gate::Open => continue,
                    Gate::Lock(key) => MarkKind::Lock(key),
                    Gate::Secret => MarkKind::Secret,
                    Gate::OneWay => MarkKind::OneWay(door.inward),
                };
                marks.push(Mark { kind, center: door.gap.scaled(1.0).center(), radius });
            }
        }
        marks
    }

    fn draw_marks(&mut self) -> fmt::Result {
        self.marks().iter().try_for_each(|mark| mark.draw(&self.level.spec, self.svg))
    }
}
