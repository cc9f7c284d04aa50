//! The floor of a room or a corridor, as an SVG element in cells.

use std::fmt::{self, Display};

use crate::geom::{Polygon, Subcells, X, Z};

/// It is left open, for a style to follow.
pub(super) struct Outline<'a>(pub &'a Polygon<Subcells>);

impl Display for Outline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells = |subcells: i32| Subcells::metres(subcells, 1.0);
        if self.0.is_rect() {
            let rect = self.0.bounds();
            let [x, y, width, height] = [rect.min[X], rect.min[Z], rect.side(X), rect.side(Z)].map(cells);
            return write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}""#);
        }
        // Holes run the other way round, so the default fill leaves them out.
        f.write_str(r#"<path d=""#)?;
        for ring in self.0.rings() {
            for (index, point) in ring.iter().enumerate() {
                write!(f, "{}{} {}", if index == 0 { 'M' } else { 'L' }, cells(point[X]), cells(point[Z]))?;
            }
            f.write_str("z")?;
        }
        f.write_str("\"")
    }
}

#[cfg(test)]
mod tests {
    use super::Outline;
    use crate::furnish::samples;

    #[test]
    fn an_outline_is_drawn_corner_by_corner_with_its_holes() {
        let drawn =
            [samples::l(), samples::ring(), samples::slanted()].map(|space| Outline(&space.outline).to_string());
        assert_eq!(drawn[0], r#"<path d="M0 0L0 10L4 10L4 4L10 4L10 0z""#);
        assert_eq!(drawn[1], r#"<path d="M0 0L0 10L10 10L10 0zM3 3L7 3L7 7L3 7z""#);
        assert_eq!(drawn[2], r#"<path d="M0 0L0 10L2 10L10 4L10 0z""#);
    }
}
