//! How triangles join: only by vertices that are equal bit for bit, as an engine welds them.

use crate::Verdict;
use crate::read::model::Node;
use crate::space::{Block, Point, distance_to_segment, edges};
use crate::survey::Survey;
use crate::tree::Tree;

/// An edge of a triangle, which is known by its number and by the index of its node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub ends: [Point; 2],
    pub triangle: usize,
    pub node: usize,
}

pub struct Seams {
    /// Edges that two triangles share, once from each side.
    pub joins: Vec<[Edge; 2]>,
    /// Edges with a triangle on one side only.
    pub rim: Vec<Edge>,
    triangles: usize,
}

impl Seams {
    pub fn new(nodes: &[&Node]) -> Self {
        // Adding zero makes -0.0 into 0.0.
        let bits = |[x, y, z]: Point| [(x + 0.0).to_bits(), (z + 0.0).to_bits(), (y + 0.0).to_bits()];
        let (mut all, mut triangles) = (Vec::new(), 0);
        for (node, source) in nodes.iter().enumerate() {
            for triangle in &source.triangles {
                for ends in edges(&triangle.corners) {
                    let (a, b) = (bits(ends[0]), bits(ends[1]));
                    all.push(([a.min(b), a.max(b)], Edge { ends, triangle: triangles, node }));
                }
                triangles += 1;
            }
        }
        all.sort_unstable_by_key(|(key, _)| *key);
        let mut seams = Self { joins: Vec::new(), rim: Vec::new(), triangles };
        for equal in all.chunk_by(|a, b| a.0 == b.0) {
            match equal {
                [(_, a), (_, b)] if a.ends[0] == b.ends[1] => seams.joins.push([*a, *b]),
                _ => seams.rim.extend(equal.iter().map(|(_, edge)| edge)),
            }
        }
        seams
    }

    /// For each triangle, the first of those that it can be reached from across shared edges.
    pub fn pieces(&self) -> Vec<usize> {
        let mut beside = vec![Vec::new(); self.triangles];
        for [a, b] in &self.joins {
            beside[a.triangle].push(b.triangle);
            beside[b.triangle].push(a.triangle);
        }
        let mut pieces = vec![usize::MAX; self.triangles];
        for first in 0..self.triangles {
            let mut ahead = vec![first];
            while let Some(triangle) = ahead.pop() {
                if pieces[triangle] == usize::MAX {
                    pieces[triangle] = first;
                    ahead.extend(&beside[triangle]);
                }
            }
        }
        pieces
    }

    pub fn one_piece(&self) -> Verdict {
        let pieces = self.pieces();
        match self.rim.iter().find(|edge| pieces[edge.triangle] != 0) {
            Some(edge) => Err(format!("no walk leads to {:?}", edge.ends)),
            None => Ok(()),
        }
    }

    /// No vertex lies on or beside an edge without being one of its ends.
    pub fn no_t_junction(&self, level: &Survey) -> Verdict {
        let corners: Tree<()> = self.rim.iter().map(|edge| (Block::around(&edge.ends[..1]), ())).collect();
        for Edge { ends, .. } in &self.rim {
            for (Block { min: corner, .. }, ()) in corners.near(&Block::around(ends).grown(level.slack)) {
                let slack = level.slack_among(&[ends[0], ends[1], *corner]);
                let apart = ends.contains(corner) || distance_to_segment(*corner, *ends) > slack;
                ensure!(apart, "the edge {ends:?} passes the vertex {corner:?} without sharing it");
            }
        }
        Ok(())
    }
}
