//! What many checks need to know about a level, worked out once.

use std::collections::BTreeMap;

use crate::{
    faces::Faces,
    flight::Flight,
    outline::{Outline, area},
    placed::Placed,
    proof::top,
    read::{
        Level,
        model::{Model, Node, Triangle},
        sidecar::{Door, Prop, Rect, Sidecar},
    },
    space::{Block, Facing, Point, X, Y, Z, distance, winding},
    spec::{Look, Spec, promised_eaves},
    tree::Tree,
    ways::less,
};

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
    /// Every triangle of floor, with the index of its piece.
    pub tiles: Tree<(usize, &'a Triangle)>,
    pub flights: Vec<Flight<'a>>,
    /// Those of the sidecar that have a rule, a node and a piece.
    pub props: Vec<Placed<'a>>,
    /// The footprints of pits and of the props that are obstacles, flat on their floors, and whether the agent can hit each.
    solids: Tree<Hit>,
    /// The floors, walls and ceilings of all pieces, and the steps and shafts of all flights.
    pub shell: Faces<'a>,
    /// Those with the trim, if there is any.
    trimmed: Option<Faces<'a>>,
    nodes: BTreeMap<&'a str, usize>,
}

/// A room or a corridor.
pub struct Piece<'a> {
    pub node: &'a str,
    pub id: usize,
    pub storey: usize,
    pub rects: &'a [Rect],
    pub shape: &'a str,
    /// Metres to the top of its walls.
    pub height: f64,
    /// The strongest style that the spec gives it, and all of its keys.
    pub style: &'static str,
    pub look: Look,
    pub outline: Outline,
    /// For a handmade room: all of its floors and the bottoms of its pits, brought to one height.
    flattened: Option<Node>,
}

impl Piece<'_> {
    /// Its floor is less than its rects.
    pub fn is_carved(&self) -> bool {
        !matches!(self.shape, "rect" | "plain" | "tunnel")
    }

    pub fn is_handmade(&self) -> bool {
        self.shape == "template"
    }

    pub fn is_curved(&self) -> bool {
        matches!(self.shape, "octagon" | "round" | "cave")
    }

    pub fn is_rock(&self) -> bool {
        matches!(self.shape, "cave" | "tunnel")
    }

    pub fn has_trim(&self) -> bool {
        self.look.trim.is_some() && !self.is_rock()
    }
}

impl<'a> Survey<'a> {
    pub fn new(level: &'a Level) -> Self {
        let Level { spec, sidecar, model, .. } = level;
        let rooms =
            sidecar.rooms.iter().map(|r| (&r.node, r.id, r.storey, std::slice::from_ref(&r.rect), &r.shape, r.height));
        let corridors =
            sidecar.corridors.iter().map(|c| (&c.node, c.id, c.storey, &c.rects[..], &c.shape, spec.wall_height()));
        let pieces = rooms.chain(corridors).enumerate().map(|(index, (node, id, storey, rects, shape, height))| {
            let ((style, look), outline) = (spec.look_of(sidecar, index), Outline::new(&Node::default(), &[], &[]));
            Piece { node, id, storey, rects, shape, height, style, look, outline, flattened: None }
        });
        let far_edge = spec.map[0].max(spec.map[1]) as f64 * spec.cell_size;
        let steps = |metres: f64| 3.0 * metres * f64::from(f32::EPSILON);
        let top = sidecar.map.storeys as f64 * sidecar.map.storey_height
            + spec.room_heights().map(|[_, high]| high).fold(spec.wall_height(), f64::max);
        let mut survey = Self {
            level,
            spec,
            sidecar,
            model,
            slack: steps(far_edge.max(top)),
            tolerance: [far_edge, top, far_edge].map(|metres| steps(metres) + ROUNDING),
            pieces: pieces.collect(),
            tiles: Tree::from_iter([]),
            trimmed: None,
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
            let hit = Hit {
                is_sure: body.min[Y] < head - blur && !is_sunk,
                is_possible: body.min[Y] < head + blur && !is_sunk,
            };
            (body.spanning(Y, floor, floor), hit)
        };
        let pits = (0..sidecar.rooms.len())
            .flat_map(|room| survey.pits_in(room))
            .map(|pit| (pit, Hit { is_sure: true, is_possible: true }));
        survey.solids =
            survey.props.iter().filter(|placed| placed.rule.is_obstacle()).map(footprint).chain(pits).collect();
        survey.shell = Faces::new(survey.shell_nodes(), survey.tolerance);
        survey.trimmed = (!survey.parts("trim").is_empty()).then(|| Faces::new(survey.drawn_nodes(), survey.tolerance));
        survey.read_floors();
        survey
    }

    fn read_floors(&mut self) {
        let mut tiles = Vec::new();
        for index in 0..self.pieces.len() {
            let (piece, y) = (&self.pieces[index], self.elevation(self.pieces[index].storey));
            let Ok(floor) = self.part(piece, "floor") else { continue };
            let all = self.floor_nodes(piece).into_iter().flat_map(|node| &node.triangles);
            let level = Vec::from_iter(all.filter(|tile| !piece.is_handmade() || winding(&tile.corners)[Y] > 0.0));
            let flattened = piece.is_handmade().then(|| {
                let is_plain = |tile: &&&Triangle| (tile.corners[0][Y] - y).abs() <= self.tolerance[Y];
                let y = level.iter().find(is_plain).map_or(y, |tile| tile.corners[0][Y]);
                let lifted =
                    |tile: &&Triangle| Triangle { corners: tile.corners.map(|[x, _, z]| [x, y, z]), ..(*tile).clone() };
                Node { name: floor.name.clone(), triangles: level.iter().map(lifted).collect(), ..Node::default() }
            });
            let loose = |block: Block| block.padded(self.tolerance, 1.0);
            let doors = Vec::from_iter(self.doors_of(index).map(|door| loose(self.threshold(door).0)));
            let wells =
                Vec::from_iter(self.flights_in(index).filter(|flight| flight.1 == 1).map(|(f, _)| loose(f.well)));
            self.pieces[index].outline = Outline::new(flattened.as_ref().unwrap_or(floor), &doors, &wells);
            self.pieces[index].flattened = flattened;
            tiles.extend(level.into_iter().map(|tile| (Block::around(&tile.corners).spanning(Y, y, y), (index, tile))));
        }
        self.tiles = Tree::from_iter(tiles);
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

    /// How coarse the floats are for heights is nothing to points at one height. On a tiny map it is far coarser.
    pub fn slack_among(&self, points: &[Point]) -> f64 {
        if points.iter().all(|point| point[Y] == points[0][Y]) { self.tolerance[X] - ROUNDING } else { self.slack }
    }

    /// How far a prop's vertex may be from its ideal place, after a turn and a scale in floats.
    pub fn blur(&self) -> f64 {
        self.slack + 1e-5
    }

    pub fn node(&self, name: &str) -> Result<&'a Node, String> {
        self.nodes.get(name).map(|&index| &self.model.nodes[index]).ok_or_else(|| format!("there is no node {name}"))
    }

    /// A piece's `floor`, `walls`, `ceiling` or `trim`.
    pub fn part(&self, piece: &Piece, part: &str) -> Result<&'a Node, String> {
        self.node(&format!("{}_{part}", piece.node))
    }

    /// A piece's `floor`, and then those of a handmade room's other materials and of its pits.
    pub fn floor_nodes(&self, piece: &Piece) -> Vec<&'a Node> {
        let numbered = |part| (0..).map_while(move |number| self.part(piece, &format!("{part}_{number}")).ok());
        let others = ["floor", "pit"].into_iter().filter(|_| piece.is_handmade()).flat_map(numbered);
        self.part(piece, "floor").into_iter().chain(others).collect()
    }

    /// All of a piece's floor, at one height.
    pub fn level_floor<'s>(&'s self, piece: &'s Piece) -> Result<&'s Node, String> {
        piece.flattened.as_ref().map_or_else(|| self.part(piece, "floor"), Ok)
    }

    /// As the sidecar lists them, flat on the floor.
    pub fn pits_in(&self, piece: usize) -> Vec<Block> {
        let room = self.sidecar.rooms.get(piece).into_iter();
        room.flat_map(|room| room.pits.iter().map(|pit| self.block(pit.rect, room.storey))).collect()
    }

    pub fn has_panel(&self, door: &Door) -> bool {
        door.kind == "secret" && self.spec.walls.is_some()
    }

    /// Of a door's low and high end: its room's wall turns inward there, and none stands beside it.
    pub fn flush_ends(&self, door: &Door) -> [bool; 2] {
        let ((line, inward), piece, half) = (self.threshold(door), &self.pieces[door.room], self.spec.cell_size / 2.0);
        let beside = line.widened([X, Z], half).side(inward);
        [beside.min, beside.max].map(|point| piece.is_handmade() && !piece.outline.surrounds(point))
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
        let mut nodes = Vec::from_iter(self.pieces.iter().flat_map(|piece| self.floor_nodes(piece)));
        nodes.extend(["walls", "ceiling"].map(|part| self.parts(part)).concat());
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

    /// A piece's rects. A carved room's floor is less than that.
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
        near.filter(|(_, hit)| hit.is_sure).map(|(block, _)| *block).collect()
    }

    /// Also those that begin right at its head, which the navmesh may go round or under.
    pub fn possible_hurdles_near(&self, place: &Block) -> Vec<Block> {
        let near = self.solids.near(&place.padded(self.tolerance, 1.0)).into_iter();
        near.filter(|(_, hit)| hit.is_possible).map(|(block, _)| *block).collect()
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

    /// The floor between a door's jambs.
    pub fn doorway(&self, door: &Door) -> Block {
        let (line, inward) = self.threshold(door);
        line.swept(inward, -self.spec.wall_thickness())
    }

    /// A cave runs into a tunnel with no jambs, unless a gate or a prop is in that door.
    pub fn is_seamless(&self, door: &Door) -> bool {
        [door.room, self.sidecar.rooms.len() + door.corridor].iter().all(|&piece| self.pieces[piece].is_rock())
            && door.kind == "open"
            && self.sidecar.props.iter().all(|prop| prop.door != door.id as i64)
    }

    /// The shell, and the trim.
    pub fn drawn(&self) -> &Faces<'a> {
        self.trimmed.as_ref().unwrap_or(&self.shell)
    }

    pub fn drawn_nodes(&self) -> Vec<&'a Node> {
        [self.shell_nodes(), self.parts("trim")].concat()
    }

    /// Metres from a floor to the lowest point of its ceiling; infinite without one.
    pub fn eaves(&self, piece: &Piece) -> f64 {
        let corners = self.part(piece, "ceiling").into_iter().flat_map(|node| &node.triangles).flat_map(|t| t.corners);
        corners.map(|corner| corner[Y]).fold(f64::INFINITY, f64::min) - self.elevation(piece.storey)
    }

    /// Metres over a piece's floor that nothing may hang into.
    pub fn sure_headroom(&self, piece: usize) -> f64 {
        promised_eaves(self.pieces[piece].height).min(self.spec.door_height())
    }

    /// Trim is smaller with small cells, and grows on a vast map so that floats can hold it.
    pub fn ornament_scale(&self) -> f64 {
        let extent = self.spec.map[0].max(self.spec.map[1]) as f64 * self.spec.cell_size;
        (extent / 65_536.0).max(1.0).min(self.spec.cell_size)
    }

    /// Square metres by which `covered` is more than a piece's outline holds outside `holes`. Rounding gives 0.
    pub fn excess(&self, piece: &Piece, covered: f64, holes: impl Iterator<Item = Block>) -> f64 {
        let mut wanted: f64 = piece.outline.rings.iter().map(|ring| area(ring)).sum();
        let mut play = wanted * 1e-9;
        if piece.is_rock() {
            play += piece.outline.sides().map(|side| side.length() * self.slack).sum::<f64>();
        }
        for hole in holes {
            wanted -= hole.area([X, Z]);
            play += 2.0 * (hole.length(X) + hole.length(Z)) * self.tolerance[X];
        }
        if (covered - wanted).abs() <= play { 0.0 } else { covered - wanted }
    }

    /// Whether a room is the bare box that `proof` takes it for, as far as its props can tell.
    pub fn is_as_proved(&self, room: usize) -> bool {
        let piece = &self.pieces[room];
        let is_plain = self.spec.room_heights().next().is_none() && self.eaves(piece) >= piece.height - self.blur();
        let is_high_enough = is_plain || self.spec.props.iter().all(|rule| top(rule) <= self.eaves(piece));
        !piece.is_carved() && !piece.has_trim() && is_high_enough
    }
}

/// A flat block at another height.
pub fn raised(block: &Block, by: f64) -> Block {
    block.spanning(Y, block.min[Y] + by, block.max[Y] + by)
}

/// Whether the agent would hit a solid prop.
#[derive(Clone, Copy)]
struct Hit {
    is_sure: bool,
    is_possible: bool,
}
