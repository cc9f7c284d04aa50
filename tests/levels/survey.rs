//! What many checks need to know about a level, worked out once.

use std::collections::BTreeMap;

use crate::flight::Flight;
use crate::placed::Placed;
use crate::read::Level;
use crate::read::model::{Model, Node, Triangle};
use crate::read::sidecar::{Door, Prop, Rect, Sidecar};
use crate::space::{Block, Facing, Point, X, Y, Z, area_within, distance, winding};
use crate::spec::Spec;
use crate::tree::Tree;
use crate::ways::less;

/// The sidecar keeps six decimals.
pub const ROUNDING: f64 = 1e-6;

pub struct Survey<'a> {
    pub level: &'a Level,
    pub spec: &'a Spec,
    pub sidecar: &'a Sidecar,
    pub model: &'a Model,
    /// How far a vertex may be from its ideal place: a few steps of a float at the map's far edge.
    pub slack: f64,
    /// The same for each axis, plus the sidecar's rounding. Heights stay sharp however wide the map.
    pub tolerance: Point,
    /// The rooms, then the corridors.
    pub pieces: Vec<Piece<'a>>,
    /// Every rectangle of floor that the sidecar promises, with the index of its piece.
    pub ground: Tree<(usize, Rect)>,
    pub flights: Vec<Flight<'a>>,
    /// Those of the sidecar that have a rule, a node and a piece.
    pub props: Vec<Placed<'a>>,
    /// The footprints of the props that are obstacles, flat on their floors, and whether the agent can hit each.
    solids: Tree<bool>,
    /// The floors, walls and ceilings of all pieces, and the steps and shafts of all flights.
    pub shell: Faces<'a>,
    nodes: BTreeMap<&'a str, usize>,
}

/// A room or a corridor.
pub struct Piece<'a> {
    pub node: &'a str,
    pub id: usize,
    pub storey: usize,
    pub rects: &'a [Rect],
}

impl<'a> Survey<'a> {
    pub fn new(level: &'a Level) -> Self {
        let Level { spec, sidecar, model, .. } = level;
        let rooms = sidecar.rooms.iter().map(|room| Piece {
            node: &room.node,
            id: room.id,
            storey: room.storey,
            rects: std::slice::from_ref(&room.rect),
        });
        let corridors = sidecar.corridors.iter().map(|corridor| Piece {
            node: &corridor.node,
            id: corridor.id,
            storey: corridor.storey,
            rects: &corridor.rects,
        });
        let far_edge = spec.map[0].max(spec.map[1]) as f64 * spec.cell_size;
        let steps = |metres: f64| 3.0 * metres * f64::from(f32::EPSILON);
        let top = sidecar.map.storeys as f64 * sidecar.map.storey_height + spec.wall_height();
        let mut survey = Self {
            level,
            spec,
            sidecar,
            model,
            slack: steps(far_edge.max(top)),
            tolerance: [far_edge, top, far_edge].map(|metres| steps(metres) + ROUNDING),
            pieces: rooms.chain(corridors).collect(),
            ground: Tree::from_iter([]),
            flights: Vec::new(),
            props: Vec::new(),
            solids: Tree::from_iter([]),
            shell: Faces::new([], [0.0; 3]),
            nodes: model.nodes.iter().map(|node| node.name.as_str()).zip(0..).collect(),
        };
        let mut ground = Vec::new();
        for (index, piece) in survey.pieces.iter().enumerate() {
            ground.extend(piece.rects.iter().map(|&r| (survey.block(r, piece.storey), (index, r))));
        }
        survey.ground = Tree::from_iter(ground);
        for stairs in &sidecar.stairs {
            let [lower, upper] = stairs.rooms.map(|room| survey.block(stairs.rect, sidecar.rooms[room].storey));
            survey.flights.push(Flight::new(stairs, lower.joined(&upper)));
        }
        survey.props = survey.find_props();
        let footprint = |placed: &Placed| {
            let floor = survey.elevation(survey.pieces[placed.piece].storey);
            let (body, head) = (Block::around(&placed.body()), floor + spec.navmesh.map_or(0.0, |agent| agent.height));
            let blur = survey.tolerance[Y];
            let is_sunk = body.max[Y] <= floor + blur && body.min[Y] < floor - blur;
            (body.spanning(Y, floor, floor), body.min[Y] < head - blur && !is_sunk)
        };
        survey.solids = survey.props.iter().filter(|placed| placed.rule.is_obstacle()).map(footprint).collect();
        survey.shell = Faces::new(survey.shell_nodes(), survey.tolerance);
        survey
    }

    fn find_props(&self) -> Vec<Placed<'a>> {
        let (nodes, rooms) = (&self.model.nodes, self.sidecar.rooms.len() as i64);
        let find = |prop: &'a Prop| {
            let rule = self.spec.props.iter().find(|rule| rule.name == prop.name)?;
            let piece = match (prop.room, prop.corridor) {
                (room, -1) if (0..rooms).contains(&room) => room,
                (-1, corridor) if (0..self.sidecar.corridors.len() as i64).contains(&corridor) => rooms + corridor,
                _ => return None,
            };
            let index = *self.nodes.get(prop.node.as_str())?;
            let below = nodes[index + 1..].iter().take_while(|node| node.parent >= Some(index)).collect();
            let filled = self.sidecar.doors.get(prop.door as usize).filter(|_| rule.stretch);
            Some(Placed { prop, rule, piece: piece as usize, node: &nodes[index], filled, below })
        };
        self.sidecar.props.iter().filter_map(find).collect()
    }

    /// How far a prop's vertex may be from its ideal place, after a turn and a scale in floats.
    pub fn blur(&self) -> f64 {
        self.slack + 1e-5
    }

    pub fn node(&self, name: &str) -> Result<&'a Node, String> {
        self.nodes.get(name).map(|&index| &self.model.nodes[index]).ok_or_else(|| format!("there is no node {name}"))
    }

    /// A piece's `floor`, `walls` or `ceiling`.
    pub fn part(&self, piece: &Piece, part: &str) -> Result<&'a Node, String> {
        self.node(&format!("{}_{part}", piece.node))
    }

    /// That part of every piece which has it.
    pub fn parts(&self, part: &str) -> Vec<&'a Node> {
        self.pieces.iter().filter_map(|piece| self.part(piece, part).ok()).collect()
    }

    /// A flight's `steps`, `walls` or `ramp`.
    pub fn flight_part(&self, flight: &Flight, part: &str) -> Result<&'a Node, String> {
        self.node(&format!("{}_{part}", flight.stairs.node))
    }

    pub fn shell_nodes(&self) -> Vec<&'a Node> {
        let mut nodes = ["floor", "walls", "ceiling"].map(|part| self.parts(part)).concat();
        nodes.extend(
            self.flights.iter().flat_map(|f| ["steps", "walls"].map(|part| self.flight_part(f, part))).flatten(),
        );
        nodes
    }

    /// The flights that have their lower (0) or upper (1) end in a piece.
    pub fn flights_in(&self, piece: usize) -> impl Iterator<Item = (&Flight<'a>, usize)> {
        self.flights.iter().filter_map(move |f| Some((f, f.stairs.rooms.iter().position(|&room| room == piece)?)))
    }

    /// The doors of a room, or at the ends of a corridor.
    pub fn doors_of(&self, piece: usize) -> impl Iterator<Item = &'a Door> {
        let rooms = self.sidecar.rooms.len();
        self.sidecar.doors.iter().filter(move |door| door.room == piece || rooms + door.corridor == piece)
    }

    /// A piece's ground.
    pub fn blocks(&self, piece: usize) -> Vec<Block> {
        let Piece { rects, storey, .. } = self.pieces[piece];
        rects.iter().map(|&rect| self.block(rect, storey)).collect()
    }

    /// A piece's ground, less the flights that have that end in it.
    pub fn opened(&self, piece: usize, end: usize) -> Vec<Block> {
        less(
            &self.blocks(piece),
            self.flights_in(piece).filter(|flight| flight.1 == end).map(|(flight, _)| flight.well),
        )
    }

    /// The footprints of the solid props that touch a place on a floor, those on doors and keys aside.
    pub fn solids_near(&self, place: &Block) -> Vec<Block> {
        self.solids.near(&place.padded(self.tolerance, 1.0)).into_iter().map(|(block, _)| *block).collect()
    }

    /// Those of them that are neither over the agent's head nor under the floor.
    pub fn hurdles_near(&self, place: &Block) -> Vec<Block> {
        let near = self.solids.near(&place.padded(self.tolerance, 1.0)).into_iter();
        near.filter(|(_, can_be_hit)| *can_be_hit).map(|(block, _)| *block).collect()
    }

    pub fn elevation(&self, storey: usize) -> f64 {
        storey as f64 * self.sidecar.map.storey_height
    }

    /// A rectangle of cells in metres, flat on its storey's floor.
    pub fn block(&self, rect: Rect, storey: usize) -> Block {
        let metres = |cells: i64| cells as f64 * self.spec.cell_size;
        let corner = |[x, z]: [i64; 2]| [metres(x), self.elevation(storey), metres(z)];
        Block { min: corner(rect.low()), max: corner(rect.high()) }
    }

    /// Whether two points agree as well as floats and the sidecar's decimals allow.
    pub fn same(&self, a: Point, b: Point) -> bool {
        distance(a, b) <= self.slack + ROUNDING
    }

    /// A door's line on the floor, and the way into its room.
    pub fn threshold(&self, door: &Door) -> (Block, Facing) {
        let inward = Facing::nearest(door.forward.point());
        let (middle, along) = (door.position.point(), X + Z - inward.axis);
        let ends = [-0.5, 0.5].map(|share| middle[along] + share * door.width);
        (Block::around(&[middle]).spanning(along, ends[0], ends[1]), inward)
    }

    /// The edge of all the ground, grown by `margin`: lines on the floor, each with the way out.
    pub fn outline(&self, margin: f64) -> Vec<(Block, Facing)> {
        let mut outline = Vec::new();
        for (block, _) in self.ground.all() {
            let others = self.ground.near(&block.widened([X, Z], self.spec.cell_size / 2.0));
            for outward in Facing::SIDEWAYS {
                // A thin strip just outside the side, less the ground that it lies on.
                let side = block.widened([X, Z], margin).side(outward);
                let mut strips = vec![side.swept(outward, self.slack)];
                for (other, _) in &others {
                    let hole = other.widened([X, Z], margin);
                    strips = strips.iter().flat_map(|strip| strip.without(&hole, [X, Z])).collect();
                }
                outline.extend(strips.iter().map(|strip| (strip.side(outward.reversed()), outward)));
            }
        }
        outline
    }
}

/// Triangles sorted by the way they face and by place.
pub struct Faces<'a> {
    trees: [Tree<(&'a Node, &'a Triangle)>; 6],
    pub tolerance: Point,
}

fn slot(facing: Facing) -> usize {
    2 * facing.axis + usize::from(facing.sign > 0.0)
}

impl<'a> Faces<'a> {
    pub fn new(nodes: impl IntoIterator<Item = &'a Node>, tolerance: Point) -> Self {
        let mut lists: [Vec<_>; 6] = Default::default();
        for node in nodes {
            for triangle in &node.triangles {
                let facing = Facing::nearest(winding(&triangle.corners));
                lists[slot(facing)].push((Block::around(&triangle.corners), (node, triangle)));
            }
        }
        Self { trees: lists.map(Tree::from_iter), tolerance }
    }

    pub fn trees(&self) -> &[Tree<(&'a Node, &'a Triangle)>] {
        &self.trees
    }

    /// A node with a face inside a block, its rim aside.
    pub fn intruder(&self, block: &Block) -> Option<&'a Node> {
        let inner = block.padded(self.tolerance, -1.0);
        if (0..3).any(|axis| inner.length(axis) <= 0.0) {
            return None;
        }
        self.trees.iter().enumerate().find_map(|(slot, tree)| {
            let plane = Facing { axis: slot / 2, sign: 1.0 }.plane();
            let inside =
                |triangle: &Triangle| area_within(&triangle.corners, &inner, plane) > 1e-12 * inner.area(plane);
            tree.near(&inner).into_iter().find(|(_, (_, triangle))| inside(triangle)).map(|(_, (node, _))| *node)
        })
    }

    /// Whether triangles that face this way fill a flat block, its rim aside. It adds up areas, so
    /// it finds the thinnest crack, and it relies on the check that no two triangles overlap.
    pub fn fill(&self, target: &Block, facing: Facing) -> bool {
        let plane = facing.plane();
        let inner = target.inset(facing, self.tolerance);
        if plane.iter().any(|&axis| inner.length(axis) <= 0.0) {
            return true;
        }
        let found = self.trees[slot(facing)].near(&inner);
        let area: f64 = found.iter().map(|(_, (_, t))| area_within(&t.corners, &inner, plane)).sum();
        area >= inner.area(plane) * (1.0 - 1e-9)
    }
}

/// A flat block at another height.
pub fn raised(block: &Block, by: f64) -> Block {
    block.spanning(Y, block.min[Y] + by, block.max[Y] + by)
}
