//! The SVG plan shows what the sidecar says: a panel a storey, in cells, with x to the right and z down the page.

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::{Document, Node};

use super::doors::doorstep;
use crate::{
    Verdict,
    read::sidecar::{Key, Outline, Rect, Room, Xyz},
    space::{Block, distance, dot, scale},
    survey::{ROUNDING, Survey},
};

/// Plans keep two decimals.
const BLUR: f64 = 0.011;

fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !matches!(c, '0'..='9' | '.' | '-')).filter_map(|number| number.parse().ok()).collect()
}

/// The shapes of one storey. Each is ticked off as it is explained, so that what is left over shows.
struct Panel<'a> {
    shapes: Vec<(Node<'a, 'a>, Vec<f64>)>,
}

impl<'a> Panel<'a> {
    fn new(group: Node<'a, 'a>) -> Self {
        let measured = |shape: Node<'a, 'a>| {
            let attributes: &[_] = match shape.tag_name().name() {
                "rect" => &["x", "y", "width", "height"],
                "line" => &["x1", "y1", "x2", "y2"],
                "circle" => &["cx", "cy"],
                "text" => &["x", "y"],
                "path" => &["d"],
                "polygon" | "polyline" => &["points"],
                _ => return None,
            };
            // One that is missing is 0, as in SVG.
            Some((shape, attributes.iter().flat_map(|&name| numbers(shape.attribute(name).unwrap_or("0"))).collect()))
        };
        Self { shapes: group.descendants().filter_map(measured).collect() }
    }

    fn take(&mut self, tag: &str, what: &str, is: impl Fn(Node, &[f64]) -> bool) -> Result<Node<'a, 'a>, String> {
        let found = self.shapes.iter().position(|(shape, values)| shape.has_tag_name(tag) && is(*shape, values));
        Ok(self.shapes.remove(found.ok_or_else(|| format!("{what} is not drawn"))?).0)
    }

    fn rect(&mut self, rect: Rect, what: &str) -> Result<Node<'a, 'a>, String> {
        self.take("rect", what, |_, values| values == [rect.x, rect.z, rect.width, rect.depth].map(|n| n as f64))
    }

    fn line(&mut self, tag: &str, line: Rect, what: &str) -> Verdict {
        let ends = [line.x, line.z, line.high()[0], line.high()[1]].map(|cells| cells as f64);
        self.take(tag, what, |_, values| values == ends).map(drop)
    }

    fn label(&mut self, text: &str, is_placed: impl Fn(&[f64]) -> bool) -> Verdict {
        let found = self.take("text", "", |shape, at| shape.text() == Some(text) && is_placed(at));
        found.map(drop).map_err(|_| format!("there is no label {text:?} in its place"))
    }
}

fn within(rect: Rect, at: &[f64]) -> bool {
    (0..2).all(|axis| (rect.low()[axis] as f64..=rect.high()[axis] as f64).contains(&at[axis]))
}

fn is_at(level: &Survey, at: &[f64], point: Xyz) -> bool {
    [point.x, point.z].iter().zip(at).all(|(metres, cells)| (metres / level.spec.cell_size - cells).abs() <= BLUR)
}

/// The fills of the things that a colour tells apart, such as the rooms of each role.
#[derive(Default)]
struct Legend(BTreeMap<String, String>);

impl Legend {
    fn note(&mut self, thing: &str, shape: Node) -> Verdict {
        let fill = shape.attribute("fill").ok_or_else(|| format!("{thing} has no colour"))?;
        ensure!(self.0.entry(thing.into()).or_insert_with(|| fill.into()) == fill, "{thing} has two colours");
        Ok(())
    }

    /// Past six, colours may repeat: labels tell those apart.
    fn distinct(&self) -> Verdict {
        ensure!(
            BTreeSet::from_iter(self.0.values()).len() >= self.0.len().min(6),
            "these share a colour: {:?}",
            self.0
        );
        Ok(())
    }
}

pub fn agrees(level: &Survey) -> Verdict {
    let sidecar = level.sidecar;
    ensure!(level.level.plan.is_some() == level.spec.plan, "a plan should be written: {}", level.spec.plan);
    let Some(text) = &level.level.plan else { return Ok(()) };
    let svg = Document::parse(text).map_err(|error| format!("it is not XML: {error}"))?;
    let child = |tag| svg.root_element().children().filter(move |element| element.has_tag_name(tag));
    let title = child("title").next().and_then(|title| title.text());
    ensure!(title == Some(&sidecar.name), "its title is {title:?}");
    let caption = child("text").next().and_then(|text| text.text()).unwrap_or_default().replace(',', "");
    for (count, noun) in [(sidecar.metrics.rooms, "room"), (sidecar.metrics.triangles, "triangle")] {
        ensure!(format!(" {caption}").contains(&format!(" {count} {noun}")), "its caption is {caption:?}");
    }

    let groups: Vec<_> = child("g").collect();
    side_by_side(level, &svg, &groups)?;
    let [mut roles, mut keys] = <[Legend; 2]>::default();
    for (storey, group) in groups.into_iter().enumerate() {
        let mut panel = Panel::new(group);
        text_is_on_top(group)?;
        ground(level, &mut panel, storey)?;
        for room in sidecar.rooms.iter().filter(|room| room.storey == storey) {
            roles.note(&room.role, floor(level, &mut panel, room)?)?;
            marks(level, &mut panel, room, &mut keys)?;
            contents(level, &mut panel, room)?;
            room.pits.iter().try_for_each(|pit| panel.rect(pit.rect, &format!("a pit of {}", room.node)).map(drop))?;
        }
        main_path(level, &mut panel, storey)?;
        props(level, &mut panel, storey)?;
        if let Some((shape, values)) = panel.shapes.first() {
            return Err(format!("the {} at {values:?} is not in the sidecar", shape.tag_name().name()));
        }
    }
    roles.distinct()?;
    keys.distinct()
}

fn side_by_side(level: &Survey, svg: &Document, groups: &[Node]) -> Verdict {
    ensure!(groups.len() == level.sidecar.map.storeys, "it has {} panels", groups.len());
    let view = numbers(svg.root_element().attribute("viewBox").unwrap_or_default());
    let [0.0, 0.0, width, height] = view[..] else { return Err(format!("it shows {view:?}")) };
    let mut taken = Vec::new();
    for group in groups {
        let [x, y] = numbers(group.attribute("transform").unwrap_or("0 0"))[..] else {
            return Err("a panel is turned".into());
        };
        let panel = Rect { x: x as i64, z: y as i64, ..Rect::between([0, 0], level.spec.map) };
        let seen = Rect::between([0, 0], [width as i64, height as i64]).holds(panel);
        ensure!(seen && taken.iter().all(|&other| panel.shared(other) == 0), "the panel {panel:?} is hidden");
        taken.push(panel);
    }
    Ok(())
}

/// What comes later in an SVG covers what came before.
fn text_is_on_top(group: Node) -> Verdict {
    let is_names = |layer: &Node| matches!(layer.attribute("class"), Some("targets" | "labels"));
    let later = group.children().skip_while(|layer| !is_names(layer)).flat_map(|layer| layer.children());
    let shapes = later.filter(|node| node.is_element() && !node.has_tag_name("text")).count();
    ensure!(shapes == 0, "{shapes} shapes are drawn over the names");
    Ok(())
}

/// Whether a ring of points, square to the axes, has its corners on the rectangles and encloses as much as they do.
fn goes_round(values: &[f64], rects: &[Rect]) -> bool {
    let corners = values.as_chunks::<2>().0;
    let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
    let area: f64 = edges().map(|(a, b)| (a[0] * b[1] - b[0] * a[1]) / 2.0).sum();
    edges().all(|(a, b)| (a[0] == b[0] || a[1] == b[1]) && rects.iter().any(|&rect| within(rect, a)))
        && area.abs() == rects.iter().map(|rect| rect.width * rect.depth).sum::<i64>() as f64
}

/// A room's rect, or a path with a closed part for each of its outlines.
fn floor<'a>(level: &Survey, panel: &mut Panel<'a>, room: &Room) -> Result<Node<'a, 'a>, String> {
    if room.outlines.is_empty() {
        return panel.rect(room.rect, &room.node);
    }
    let (cell, blur) = (level.spec.cell_size, BLUR + ROUNDING / level.spec.cell_size);
    let follows = |part: &str, outline: &Outline| {
        let (drawn, listed) = (numbers(part), Vec::from_iter(outline.points.iter().flat_map(|at| [at.x, at.z])));
        drawn.len() == listed.len()
            && drawn.iter().zip(listed).all(|(cells, metres)| (cells - metres / cell).abs() <= blur)
    };
    panel.take("path", &room.node, |shape, _| {
        let parts = Vec::from_iter(shape.attribute("d").unwrap_or_default().split_terminator('z'));
        parts.len() == room.outlines.len()
            && parts.iter().zip(&room.outlines).all(|(part, outline)| follows(part, outline))
    })
}

/// The map, its cuts and its corridors.
fn ground(level: &Survey, panel: &mut Panel, storey: usize) -> Verdict {
    let sidecar = level.sidecar;
    panel.rect(Rect::between([0, 0], level.spec.map), "the map")?;
    if sidecar.map.storeys > 1 {
        panel.label(&format!("storey {storey}"), |_| true)?;
    }
    sidecar.cuts().filter(|cut| cut.1 == storey).try_for_each(|(cut, _)| panel.line("line", cut, "a cut"))?;
    for corridor in sidecar.corridors.iter().filter(|corridor| corridor.storey == storey) {
        match corridor.rects[..] {
            [rect] => panel.rect(rect, &corridor.node)?,
            _ => panel.take("path", &corridor.node, |_, values| goes_round(values, &corridor.rects))?,
        };
    }
    Ok(())
}

/// A room's labels, doors and flights.
fn contents(level: &Survey, panel: &mut Panel, room: &Room) -> Verdict {
    panel.label(&room.id.to_string(), |at| within(room.rect, at))?;
    if room.role != "normal" {
        panel.label(&room.role, |at| within(room.rect, at))?;
    }
    for door in level.sidecar.doors.iter().filter(|door| door.room == room.id) {
        panel.line("path", doorstep(level, door, 0), &door.node)?;
    }
    for (flight, end) in level.flights_in(room.id) {
        let (stairs, away) = (flight.stairs, flight.end(end).1.reversed());
        panel.rect(stairs.rect, &stairs.node)?;
        // An arrow's tip comes last, and points the way that leaves this storey.
        let points_away = |corners: &[f64]| (corners[4 + away.axis / 2] - corners[away.axis / 2]) * away.sign > 0.0;
        let is_arrow = |corners: &[f64]| corners.chunks(2).all(|at| within(stairs.rect, at)) && points_away(corners);
        panel.take("polygon", &format!("the arrow of {}", stairs.node), |shape, corners| {
            !shape.has_children() && is_arrow(corners)
        })?;
        panel.label(&stairs.rooms[1 - end].to_string(), |at| within(stairs.rect, at))?;
    }
    Ok(())
}

/// The spawn is a ring, a key a disc, and its locks squares of the same colour, number and name. A secret door is a square
/// with an S, and a one-way door an arrow.
fn marks(level: &Survey, panel: &mut Panel, room: &Room, colours: &mut Legend) -> Verdict {
    let (sidecar, cell) = (level.sidecar, level.spec.cell_size);
    if room.id == sidecar.start() {
        panel.take("circle", "the spawn", |_, at| is_at(level, at, sidecar.spawn))?;
    }
    let labels = |panel: &mut Panel, key: &Key, place: Xyz| {
        panel.label(&key.id.to_string(), |at| is_at(level, at, place))?;
        let is_below =
            |at: &[f64]| (at[0] - place.x / cell).abs() <= BLUR && (0.0..7.0).contains(&(at[1] - place.z / cell));
        if key.name.is_empty() { Ok(()) } else { panel.label(&key.name, is_below) }
    };
    for key in sidecar.keys.iter().filter(|key| key.room == room.id) {
        colours.note(&key.node, panel.take("circle", &key.node, |_, at| is_at(level, at, key.position))?)?;
        labels(panel, key, key.position)?;
    }
    for door in sidecar.doors.iter().filter(|door| door.room == room.id) {
        let on_door = |d: &[f64]| d.len() == 5 && is_at(level, &[d[0] + d[2] / 2.0, d[1] + d[2] / 2.0], door.position);
        if let Some(key) = door.lock().map(|key| &sidecar.keys[key]) {
            colours.note(&key.node, panel.take("path", &format!("the lock of {}", door.node), |_, d| on_door(d))?)?;
            labels(panel, key, door.position)?;
        } else if door.kind == "secret" {
            let is_it = |shape: Node, d: &[f64]| shape.attribute("class") == Some("secret") && on_door(d);
            panel.take("path", &format!("the secret of {}", door.node), is_it)?;
            panel.label("S", |at| is_at(level, at, door.position))?;
        } else if door.kind == "one_way" {
            // Its tip comes last.
            let points_through = |shape: Node, corners: &[f64]| {
                let tip = [corners[4] - door.position.x / cell, 0.0, corners[5] - door.position.z / cell];
                let ahead = dot(tip, door.forward.point());
                let is_in_line = distance(tip, scale(door.forward.point(), ahead)) <= BLUR;
                shape.attribute("class") == Some("one-way") && is_in_line && (0.0..4.0).contains(&ahead)
            };
            panel.take("polygon", &format!("the arrow of {}", door.node), points_through)?;
        }
    }
    Ok(())
}

/// A line leads from each room of the main path to the next one's door or flight, and the last to the exit's centre.
fn main_path(level: &Survey, panel: &mut Panel, storey: usize) -> Verdict {
    let (sidecar, path) = (level.sidecar, &level.sidecar.main_path);
    for (step, room) in path.iter().map(|&id| &sidecar.rooms[id]).enumerate().filter(|(_, room)| room.storey == storey)
    {
        let goal = path.get(step + 1).map_or(room, |&next| &sidecar.rooms[next]);
        let leads_on =
            |_: Node, points: &[f64]| within(room.rect, points) && within(goal.rect, &points[points.len() - 2..]);
        panel.take("polyline", &format!("the main path from {}", room.node), leads_on)?;
    }
    Ok(())
}

/// Each prop is a shape that bears its rule's name and covers its footprint. A small one is drawn larger.
fn props(level: &Survey, panel: &mut Panel, storey: usize) -> Verdict {
    for placed in level.props.iter().filter(|placed| level.pieces[placed.piece].storey == storey) {
        let footprint = Block::around(&Vec::from_iter(
            placed.body().iter().map(|&[x, _, z]| scale([x, 0.0, z], 1.0 / level.spec.cell_size)),
        ));
        let shows_it = |shape: Node, corners: &[f64]| {
            let drawn = Block::around(&Vec::from_iter(corners.chunks(2).map(|at| [at[0], 0.0, at[1]])));
            shape.first_element_child().and_then(|title| title.text()) == Some(placed.rule.name)
                && distance(drawn.centre(), footprint.centre()) <= 2.0 * BLUR
                && drawn.grown(BLUR).holds(&footprint)
                && footprint.grown(0.3).holds(&drawn)
        };
        panel.take("polygon", &placed.prop.node, shows_it)?;
    }
    Ok(())
}
