//! The warning about the piece that is furthest from its own size, with the settings that would end it.

use super::{
    Stock,
    checks::{has_a_likely_size, in_use, short},
};
use crate::{
    assets::Assets,
    diagnostic::{Diagnostic, Key},
    miss::setting,
    spec::{PieceKind, Spec},
};

/// Past these, a piece looks wrong.
const MOST: f64 = 1.5;
const LEAST: f64 = 0.5;

/// How far a piece is stretched one way, and whether that grows with the cells.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    piece: Stock<'a>,
    times: f64,
    way: &'static str,
    is_by_cells: bool,
}

fn is_mild(times: f64) -> bool {
    (LEAST - 1e-6..=MOST + 1e-6).contains(&times)
}

/// Walls, pillars and tiles are repeated, and so never stretched by a half.
fn stretches<'a>(piece: Stock<'a>, spec: &Spec) -> Vec<Stretch<'a>> {
    let ([width, height, depth], cell) = (piece.size(), spec.map.cell_size);
    let by_cells = |times: f64, way| Stretch { piece, times, way, is_by_cells: true };
    let fixed = |times: f64, way| Stretch { piece, times, way, is_by_cells: false };
    let (across, walls) = (by_cells(spec.corridor_metres() / width, "wide"), [spec.wall_height(), spec.highest_room()]);
    let in_one_row = |wall: f64| wall / (piece.wall_height(spec) * piece.scale);
    let upright = || match piece.battlements() {
        Some(_) => walls.map(|wall| fixed(in_one_row(wall), "high")).to_vec(),
        None => vec![fixed(in_one_row(spec.wall_height()).min(1.0), "high")],
    };
    match piece.entry.kind {
        PieceKind::Wall => upright(),
        PieceKind::Block => [vec![by_cells(cell / width, "wide"), by_cells(cell / depth, "deep")], upright()].concat(),
        PieceKind::Doorway => {
            let [low, high] = walls.map(|wall| fixed(piece.doorway_height(wall, spec) / height, "high"));
            vec![across, low, high]
        }
        PieceKind::Stairs => {
            let run = spec.storeys.as_ref().map_or(0.0, |storeys| f64::from(storeys.run) * cell);
            vec![across, fixed(spec.floor_of(1) / (piece.rise() * piece.scale), "high"), fixed(run / depth, "long")]
        }
        PieceKind::Pillar | PieceKind::Floor | PieceKind::Ceiling => Vec::new(),
    }
}

/// About the piece that is stretched the most, or else the one that is squashed the most.
pub(super) fn warning(spec: &Spec, assets: &Assets) -> Option<Diagnostic> {
    // A kit in other units gets an error that says so.
    in_use(spec, assets).try_for_each(|piece| has_a_likely_size(&piece, spec)).ok()?;
    let all: Vec<_> = in_use(spec, assets).flat_map(|piece| stretches(piece, spec)).collect();
    let wrong = all.iter().filter(|stretch| !is_mild(stretch.times));
    let by_times = |a: &&Stretch, b: &&Stretch| a.times.total_cmp(&b.times);
    let (worst, verb, settings) = match wrong.clone().max_by(by_times)? {
        most if most.times > MOST => (most, "stretched", settings(most, &[MOST - 0.05, MOST], &all, spec)),
        _ => {
            let least = wrong.min_by(by_times)?;
            (least, "squashed", settings(least, &[1.0, 0.8, 0.65, LEAST], &all, spec))
        }
    };
    let Stretch { piece, times, way, .. } = worst;
    let help = if settings.is_empty() { another_piece(worst) } else { settings.join(",\nor use ") };
    let message = format!("{} is {verb} to {} times as {way}", piece.name(), short(*times, f64::round));
    let warning = Diagnostic::warning(message).label(format!("it is {}", piece.measures()));
    Some(warning.help(format!("use {help}")).at(piece.entry.file.key.clone()))
}

/// For a piece that is out of proportion to the rest of its kit, which no setting mends.
fn another_piece(Stretch { piece, times, way, .. }: &Stretch) -> String {
    let (key, times) = (piece.entry.kind.word(), short(*times, f64::round));
    format!("a piece that is about {times} times as {way}, or remove `{key}` to have that part generated")
}

/// Those that leave every piece within bounds. They bring the worst to the first of `aims` that does.
fn settings(worst: &Stretch, aims: &[f64], all: &[Stretch], spec: &Spec) -> Vec<String> {
    let (key, is_stretched) = (&worst.piece.entry.scale_key, worst.times > MOST);
    let [round_scale, round_cell] = if is_stretched { [f64::ceil, f64::floor] } else { [f64::floor, f64::ceil] };
    let suits_scale = |&scale: &f64| {
        let sharing = all.iter().map(|other| other.piece).filter(|piece| piece.entry.scale_key == *key);
        sharing.flat_map(|piece| stretches(Stock { scale, ..piece }, spec)).all(|other| is_mild(other.times))
    };
    let suits_cell = |cell: &f64| {
        all.iter().all(|other| is_mild(other.times * if other.is_by_cells { cell / spec.map.cell_size } else { 1.0 }))
    };
    let scale = aims.iter().map(|aim| short(worst.piece.scale * worst.times / aim, round_scale)).find(suits_scale);
    let cell = aims.iter().map(|aim| short(spec.map.cell_size * aim / worst.times, round_cell)).find(suits_cell);
    // Smaller cells would make each flight take more of them.
    let cell = cell.filter(|_| !is_stretched || spec.storey_count() == 1);
    let values = [(key, scale), (&Key::from("map.cell_size"), cell)];
    values.into_iter().filter_map(|(key, value)| Some(setting(key, &value?.to_string()))).collect()
}
