//! A value for each cell of a rectangle, and the components that equal cells make: as numbers, rectangles or outlines.

use super::{Cells, Heading, Polygon, Rect, X, Z};

#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    pub size: [i32; 2],
    /// Row by row.
    cells: Vec<T>,
}

/// Equal cells that hang together by their sides.
pub(crate) struct Component {
    /// In reading order.
    pub first: [i32; 2],
    pub cells: usize,
}

/// What an outline does where two cells of its component touch only at a corner, between two that are not of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pinch {
    /// It goes round each of the others. No ring touches itself, and a wall that is built outward stays in its cells.
    PartsOutside,
    /// It turns back into each of the component's, so a moulding that is built inward stays in those.
    PartsInside,
}

impl<T: Copy> Grid<T> {
    /// `value` is called in reading order.
    pub fn new(size: [i32; 2], value: impl FnMut([i32; 2]) -> T) -> Self {
        Self { size, cells: Rect { min: [0, 0], max: size }.places().map(value).collect() }
    }

    fn index(&self, at: [i32; 2]) -> Option<usize> {
        [X, Z].iter().all(|&a| (0..self.size[a]).contains(&at[a])).then(|| (at[Z] * self.size[X] + at[X]) as usize)
    }

    /// None outside it.
    pub fn get(&self, at: [i32; 2]) -> Option<T> {
        self.index(at).map(|index| self.cells[index])
    }

    pub fn set(&mut self, at: [i32; 2], value: T) {
        let index = self.index(at).expect("the cell is in the grid");
        self.cells[index] = value;
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], T)> {
        Rect { min: [0, 0], max: self.size }.places().zip(self.cells.iter().copied())
    }

    pub fn map<U>(&self, convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().copied().map(convert).collect() }
    }
}

/// Here a cell with none is empty.
impl<T: Copy + PartialEq> Grid<Option<T>> {
    pub fn at(&self, at: [i32; 2]) -> Option<T> {
        self.get(at).flatten()
    }

    /// Each cell's number among the components, and those in reading order.
    pub fn components(&self) -> (Grid<Option<u32>>, Vec<Component>) {
        let (mut numbers, mut components, mut stack) = (self.map(|_| None), Vec::new(), Vec::new());
        for (first, value) in self.iter().filter(|(_, value)| value.is_some()) {
            let mut cells = 0;
            stack.push(first);
            while let Some(at) = stack.pop() {
                if self.at(at) == value && numbers.at(at).is_none() {
                    numbers.set(at, Some(components.len() as u32));
                    cells += 1;
                    stack.extend(Heading::ALL.map(|way| way.step(at, 1)));
                }
            }
            components.extend((cells > 0).then_some(Component { first, cells }));
        }
        (numbers, components)
    }

    /// They cover every cell that isn't empty, once. Each is as wide as it can be, and then as deep.
    pub fn rectangles(&self) -> Vec<(Rect<Cells>, T)> {
        let (mut left, mut rects) = (self.clone(), Vec::new());
        for (min, _) in self.iter() {
            let Some(value) = left.at(min) else { continue };
            let width = (min[X]..).take_while(|&x| left.at([x, min[Z]]) == Some(value)).count() as i32;
            let is_whole = |&z: &i32| (min[X]..min[X] + width).all(|x| left.at([x, z]) == Some(value));
            let depth = (min[Z]..).take_while(is_whole).count() as i32;
            let rect = Rect { min, max: [min[X] + width, min[Z] + depth] };
            rect.places().for_each(|at| left.set(at, None));
            rects.push((rect, value));
        }
        rects
    }

    /// One for each component. It has a corner where it turns, and wherever `is_kept` asks for one.
    pub fn outlines(&self, pinch: Pinch, is_kept: impl Fn([i32; 2]) -> bool) -> Vec<(Polygon<Cells>, T)> {
        let ((numbers, _), mut outlines) = (self.components(), Vec::<(Polygon<Cells>, T)>::new());
        // Every ring has an edge on the low z side of some cell, so only those are ticked off.
        let (north, mut is_done) = (Heading { axis: Z, forward: false }, self.map(|_| false));
        for (start, number) in numbers.iter() {
            let is_in = |at: [i32; 2]| numbers.at(at) == number;
            let Some((number, value)) = number.zip(self.at(start)) else { continue };
            if is_in(north.step(start, 1)) || is_done.get(start) == Some(true) {
                continue;
            }
            let (mut cell, mut outward, mut ring) = (start, north, Vec::new());
            loop {
                if outward == north {
                    is_done.set(cell, true);
                }
                let (along, before) = (outward.left(), outward);
                let mut corner = cell;
                [along, outward].into_iter().for_each(|way| corner[way.axis] += i32::from(way.forward));
                let ahead = along.step(cell, 1);
                (cell, outward) = match outward.step(ahead, 1) {
                    round if is_in(round) && (pinch == Pinch::PartsOutside || is_in(ahead)) => (round, along.back()),
                    _ if is_in(ahead) => (ahead, outward),
                    _ => (cell, along),
                };
                ring.extend((outward != before || is_kept(corner)).then_some(corner));
                if (cell, outward) == (start, north) {
                    break;
                }
            }
            match outlines.get_mut(number as usize) {
                Some((outline, _)) => outline.add_hole(ring),
                None => outlines.push((Polygon::new(ring), value)),
            }
        }
        outlines
    }
}

impl Rect<Cells> {
    pub fn cell(at: [i32; 2]) -> Self {
        Self { min: at, max: at.map(|index| index + 1) }
    }

    /// Its cells, in reading order.
    pub fn places(self) -> impl Iterator<Item = [i32; 2]> + Clone {
        (self.min[Z]..self.max[Z]).flat_map(move |z| (self.min[X]..self.max[X]).map(move |x| [x, z]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pillar_that_touches_a_wall_by_its_corner_is_a_hole() {
        let rows = ["#...", ".#..", "...."];
        let grid = Grid::new([4, 3], |[x, z]| (rows[z as usize].as_bytes()[x as usize] == b'.').then_some(()));
        let outlines = grid.outlines(Pinch::PartsOutside, |corner| corner == [2, 3]);
        let rings: Vec<_> = outlines[0].0.rings().collect();
        assert_eq!((outlines.len(), rings.len()), (1, 2));
        assert_eq!(rings[0], [[1, 0], [1, 1], [0, 1], [0, 3], [2, 3], [4, 3], [4, 0]]);
        assert_eq!(rings[1], [[1, 2], [1, 1], [2, 1], [2, 2]]);
        assert_eq!(grid.outlines(Pinch::PartsInside, |_| false)[0].0.rings().count(), 1);
        assert_eq!(grid.rectangles().iter().map(|(rect, ())| rect.cells()).sum::<i64>(), 10);
    }
}
