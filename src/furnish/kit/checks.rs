//! What is wrong with a kit beside the rest of its spec, once its pieces are measured.

use super::{Pieces, Stock, walls::Depth};
use crate::{
    assets::{Assets, Traits},
    diagnostic::{Diagnostic, Result, grouped},
    furnish::Furnished,
    geom::{X, Z, tidy},
    miss::setting,
    spec::{Agent, MAX_PROPS, PieceKind, Spec},
};

/// The least and the most that a piece's longest side may be, in heights of the walls.
const SIZES: [f64; 2] = [0.02, 12.0];

pub(super) fn in_use<'a>(spec: &'a Spec, assets: &'a Assets) -> impl Iterator<Item = Stock<'a>> + Clone {
    let is_needed = |kind| match kind {
        PieceKind::Ceiling => spec.has_ceilings,
        PieceKind::Doorway => spec.corridors.is_some(),
        PieceKind::Stairs => spec.storey_count() > 1,
        _ => true,
    };
    spec.pieces().filter(move |entry| is_needed(entry.kind)).map(|entry| Stock::new(entry, spec, assets))
}

/// To two figures, or to the centimetre if that is more.
pub(super) fn short(number: f64, round: fn(f64) -> f64) -> f64 {
    let step = libm::pow(10.0, (libm::log10(number).floor() - 1.0).min(-2.0));
    tidy(round(tidy(number / step)) * step).max(1e-6)
}

impl Stock<'_> {
    pub(super) fn name(&self) -> String {
        let word = if self.entry.kind == PieceKind::Stairs { "flight" } else { self.entry.kind.word() };
        format!("the {word} `{}`", self.entry.file.written)
    }

    pub(super) fn measures(&self) -> String {
        let [x, y, z] = self.size().map(|metres| if metres > 0.0 { short(metres, f64::round) } else { 0.0 });
        format!("{x} m wide, {y} m high and {z} m deep")
    }
}

pub(crate) fn check(spec: &Spec, assets: &Assets) -> Result<()> {
    in_use(spec, assets)
        .try_for_each(|piece| has_a_likely_size(&piece, spec).and_then(|()| stays_under_next_floor(&piece, spec)))?;
    spec.agent.iter().try_for_each(|agent| in_use(spec, assets).try_for_each(|piece| lets_pass(&piece, agent, spec)))
}

pub(super) fn has_a_likely_size(piece: &Stock, spec: &Spec) -> Result<()> {
    let in_walls = piece.size().into_iter().fold(0.0, f64::max) / spec.wall_height();
    let [width, height, depth] = piece.size();
    let least_side = if matches!(piece.entry.kind, PieceKind::Floor | PieceKind::Ceiling) {
        width.min(depth)
    } else {
        width.min(height)
    };
    if in_walls <= SIZES[1] && least_side >= SIZES[0] / 4.0 * spec.wall_height() && in_walls >= SIZES[0] {
        return Ok(());
    }
    // Kits come in metres, centimetres or millimetres.
    let scale = piece.scale * libm::pow(10.0, -libm::log10(in_walls).round());
    let help = match (SIZES[0]..=SIZES[1]).contains(&in_walls) {
        true => "use a piece that is less of a sliver".into(),
        false => format!("use {}", setting(&piece.entry.scale_key, &short(scale, f64::round).to_string())),
    };
    Err(Diagnostic::error(format!(
        "{} is far too {}",
        piece.name(),
        if in_walls > SIZES[1] { "large" } else { "small" }
    ))
    .label(format!("it is {}, and walls are {} m high", piece.measures(), spec.wall_height()))
    .help(help)
    .at(piece.entry.file.key.clone()))
}

fn stays_under_next_floor(piece: &Stock, spec: &Spec) -> Result<()> {
    let highest = spec.highest_room();
    let top = highest * piece.piece.bounds.max[1] / piece.wall_height(spec) + 0.05;
    if piece.battlements().is_none() || spec.storey_count() == 1 || top <= spec.floor_of(1) + 1e-9 {
        return Ok(());
    }
    Err(Diagnostic::error(format!("{} would show through the floor above", piece.name()))
        .label(format!("it has gaps in its top, which go up into the ceiling of {highest} m"))
        .help(format!("use height = {} under [storeys]", short(top, f64::ceil)))
        .at(piece.entry.file.key.clone()))
}

fn lets_pass(piece: &Stock, agent: &Agent, spec: &Spec) -> Result<()> {
    let (width, cell) = (spec.corridor_metres(), spec.map.cell_size);
    let (share, what) = match &piece.piece.traits {
        Traits::Doorway { opening, .. } => (opening.width / piece.piece.bounds.size()[0], "its opening is"),
        Traits::Stairs { treads, .. } => (*treads, "its treads are"),
        Traits::Wall { .. } => (1.0 - 2.0 * Depth::of_side(piece, spec).relief / width, "its relief leaves corridors"),
        Traits::Plain | Traits::Pillar { .. } => return Ok(()),
    };
    // The navmesh rounds what stands in its way out to a 256th of a cell.
    let needed = 2.0 * agent.radius + cell / 64.0;
    if share * width < needed {
        let cells = match piece.piece.traits {
            Traits::Wall { .. } => (needed + (1.0 - share) * width) / cell,
            _ => needed / share.max(0.01) / cell,
        }
        .ceil();
        let rooms = if cells + 2.0 > f64::from(spec.rooms.min_size) {
            format!(" and min_size = {} under [rooms]", cells + 2.0)
        } else {
            String::new()
        };
        let radius = short((share * width * 0.4).max(1e-6), f64::floor);
        let narrower = format!(",\nor use agent_radius = {radius} under [navmesh]");
        return Err(Diagnostic::error(format!(
            "{} is too narrow for an agent of radius {} m",
            piece.name(),
            agent.radius
        ))
        .label(format!(
            "{what} {} m wide, where corridors are {} m",
            short((share * width).max(1e-6), f64::floor),
            tidy(width)
        ))
        .help(format!("use width = {cells} under [corridors]{rooms}{}", if share > 0.02 { &narrower } else { "" }))
        .at(piece.entry.file.key.clone()));
    }
    Ok(())
}

/// Refuses a level whose pieces would be far past the limit, before any is placed.
pub(crate) fn within_limit(level: &Furnished) -> Result<()> {
    let (spec, cell) = (&level.spec, level.spec.map.cell_size);
    let highest = spec.highest_room();
    let mut guess = 0.0;
    for space in level.spaces.iter() {
        let pieces = Pieces::of(spec, &level.assets, &level.layout, space.id);
        let perimeter: f64 = space.outline.edges().map(|edge| edge.scaled(cell).length()).sum();
        let bounds = space.outline.bounds().scaled(cell);
        let area = if space.id.room().is_some() {
            bounds.side(X) * bounds.side(Z)
        } else {
            perimeter / 2.0 * spec.corridor_metres()
        };
        let largest = |all: &[Stock], axis: usize| all.iter().map(|piece| piece.size()[axis]).fold(0.0, f64::max);
        let height = if space.id.room().is_some() { highest } else { spec.wall_height() };
        if pieces.has_walls() {
            let length = if pieces.has_blocks() { cell } else { largest(&pieces.sides, 0) };
            guess += perimeter / length
                * (height / pieces.sides.iter().map(|piece| piece.size()[1]).fold(f64::MAX, f64::min)).max(1.0);
        }
        for tiles in [&pieces.floors, &pieces.ceilings].into_iter().filter(|tiles| !tiles.is_empty()) {
            guess += area / tiles.iter().map(|tile| tile.size()[0] * tile.size()[2]).fold(0.0, f64::max);
        }
    }
    // Shapes and rounding may take three quarters off that.
    if guess > 4.0 * MAX_PROPS as f64 {
        Err(too_many(level, format!("about {}", grouped(short(guess, f64::round).round()))))
    } else {
        Ok(())
    }
}

pub(crate) fn counted(level: &Furnished) -> Result<()> {
    let pieces = level.pieces().count();
    if pieces + level.contents.props.len() > MAX_PROPS { Err(too_many(level, grouped(pieces))) } else { Ok(()) }
}

fn too_many(level: &Furnished, pieces: String) -> Diagnostic {
    let error = Diagnostic::error(format!("the kit takes the level past the limit of {} props", grouped(MAX_PROPS)))
        .label(format!("its pieces count as props, and it needs {pieces}"))
        .help("use a larger `kit.scale` or larger pieces, or a smaller map");
    level.spec.pieces().take(1).fold(error, |error, entry| error.at(entry.scale_key.clone()).at(entry.file.key.clone()))
}

/// A window or a grating may be meant, and a slit between bricks is too little to speak of.
pub(super) fn holes(spec: &Spec, assets: &Assets) -> Option<Diagnostic> {
    const MOST_OPEN: f64 = 0.05;
    let openness = |entry| match &assets.pieces[assets.piece_id(entry)].traits {
        Traits::Wall { front, .. } => front.openness(),
        _ => 0.0,
    };
    let entry = spec.pieces().find(|entry| openness(entry) > MOST_OPEN)?;
    let warning = Diagnostic::warning(format!("a player can see out of the level through `{}`", entry.file.written))
        .label(format!("{:.0}% of its middle is open, and nothing stands behind a wall", 100.0 * openness(entry)))
        .help("use a closed wall, or if this piece is a door, name it as the `doorway`");
    Some(warning.at(entry.file.key.clone()))
}
