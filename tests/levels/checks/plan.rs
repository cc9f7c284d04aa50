//! The SVG plan shows what the sidecar says, in cells, with x to the right and z down the page.

use roxmltree::Document;

use super::doors::doorstep;
use crate::Verdict;
use crate::read::sidecar::Rect;
use crate::survey::Survey;

/// Some numeric attributes of each element with this tag. One that is missing is 0, as in SVG.
fn shapes<const N: usize>(svg: &Document, tag: &str, attributes: [&str; N]) -> Vec<[f64; N]> {
    let elements = svg.descendants().filter(|element| element.has_tag_name(tag));
    elements.map(|e| attributes.map(|name| e.attribute(name).map_or(0.0, |n| n.parse().unwrap_or(f64::NAN)))).collect()
}

/// Ticks a shape off, so that what is left over shows.
fn take(shapes: &mut Vec<[f64; 4]>, wanted: [f64; 4], what: &str) -> Verdict {
    let found = shapes.iter().position(|shape| *shape == wanted);
    shapes.swap_remove(found.ok_or_else(|| format!("{what} is not drawn at {wanted:?}"))?);
    Ok(())
}

pub fn agrees(level: &Survey) -> Verdict {
    let (sidecar, [width, depth]) = (level.sidecar, level.spec.map);
    ensure!(level.level.plan.is_some() == level.spec.plan, "a plan should be written: {}", level.spec.plan);
    let Some(text) = &level.level.plan else { return Ok(()) };
    let svg = Document::parse(text).map_err(|error| format!("it is not XML: {error}"))?;
    let view = svg.root_element().attribute("viewBox");
    let size: Vec<f64> = view.iter().flat_map(|view| view.split(' ')).filter_map(|n| n.parse().ok()).collect();
    ensure!(matches!(size[..], [0.0, 0.0, w, h] if w >= width as f64 && h >= depth as f64), "it shows {view:?}");
    let title = svg.descendants().find(|element| element.has_tag_name("title")).and_then(|title| title.text());
    ensure!(title == Some(&sidecar.name), "its title is {title:?}");

    let mut rects = shapes(&svg, "rect", ["x", "y", "width", "height"]);
    let numbers = |rect: Rect| [rect.x, rect.z, rect.width, rect.depth].map(|cells| cells as f64);
    take(&mut rects, numbers(Rect::between([0, 0], level.spec.map)), "the map")?;
    for piece in &level.pieces {
        piece.rects.iter().try_for_each(|&rect| take(&mut rects, numbers(rect), piece.node))?;
    }
    ensure!(rects.is_empty(), "{:?} is not in the sidecar", rects[0]);

    let mut lines = shapes(&svg, "line", ["x1", "y1", "x2", "y2"]);
    for (cut, _) in sidecar.cuts() {
        take(&mut lines, [cut.x, cut.z, cut.high()[0], cut.high()[1]].map(|cells| cells as f64), "a cut")?;
    }
    ensure!(lines.is_empty(), "{:?} is not in the sidecar", lines[0]);

    let paths: Vec<_> = svg.descendants().filter_map(|element| element.attribute("d")).collect();
    for door in &sidecar.doors {
        let line = doorstep(level, door, 0);
        let path = format!("M{} {}L{} {}", line.x, line.z, line.high()[0], line.high()[1]);
        ensure!(paths.contains(&path.as_str()), "{} is not drawn as {path}", door.node);
    }

    let words = svg.descendants().filter(|element| element.has_tag_name("text")).map(|label| label.text());
    let labels: Vec<_> = words.zip(shapes(&svg, "text", ["x", "y"])).collect();
    for room in &sidecar.rooms {
        let (id, [x, z, width, depth]) = (room.id.to_string(), numbers(room.rect));
        let inside = |[u, v]: [f64; 2]| (x..=x + width).contains(&u) && (z..=z + depth).contains(&v);
        ensure!(labels.iter().any(|&(text, at)| text == Some(&id) && inside(at)), "{} has no label", room.node);
    }
    Ok(())
}
