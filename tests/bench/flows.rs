//! The table of docs/flows.md, on one core: `cargo bench --bench flows [-- SEEDS [WORD]]`.
//!
//! A time is that of `Pack::generate`: every attempt, and the floors' triangles too. `WORD` keeps the rows that have it.

#![allow(clippy::print_stdout, reason = "it prints its table")]

use std::time::Instant;

use undercroft::Pack;

const FLOW: &str = include_str!("flow.toml");
const SIZED: &str = "roles.boss.size = [26, 22]\nroles.hub.size = [22, 20]\nroles.start.size = [20, 18]";
const HANDMADE: &str = "roles.boss.templates = 'arena'\nroles.hub.templates = 'hall'\nroles.start.templates = 'porch'";

/// A plain plan with a socket in the middle of each side.
fn template(name: &str, width: usize, depth: usize) -> String {
    let end = format!("{0}++++{0}", "#".repeat(width / 2 - 1));
    let side = |row: usize| if (depth / 2 - 2..depth / 2 + 2).contains(&row) { '+' } else { '#' };
    let rows: String = (0..depth).map(|row| format!("{0}{1}{0}\n", side(row), ".".repeat(width))).collect();
    format!("templates.{name}.plan = '''\n{end}\n{rows}{end}\n'''\n")
}

fn cases() -> Vec<(&'static str, String)> {
    let with = |keys: &str| format!("{keys}\n{FLOW}");
    let plans = [template("arena", 26, 22), template("hall", 22, 20), template("porch", 20, 18)].concat();
    let without_shortcut =
        |keys: &str| with(keys).lines().filter(|line| !line.starts_with("home")).collect::<Vec<_>>().join("\n");
    let growing = with("split.rooms = 200\nmap = { width = 224, depth = 224 }").replace("[2, 4]", "'...'");
    vec![
        ("16 rooms", with("split.rooms = 16")),
        ("24 rooms", with("split.rooms = 24")),
        ("40 rooms", with("split.rooms = 40")),
        ("200 rooms on 224 × 224", with("split.rooms = 200\nmap = { width = 224, depth = 224 }")),
        ("The same with `\"...\"` for `[2, 4]`", growing),
        ("24 rooms, three sized ones on a third of the map", with(&format!("split.rooms = 24\n{SIZED}"))),
        ("24 rooms, those three handmade", with(&format!("split.rooms = 24\n{HANDMADE}\n{plans}"))),
        ("3 storeys of 16 rooms, without `home`", without_shortcut("split.rooms = 16\nstoreys.count = 3")),
        ("3 storeys of 24 rooms, without `home`", without_shortcut("split.rooms = 24\nstoreys.count = 3")),
    ]
}

fn main() {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let seeds: usize = arguments.next().map_or(10_000, |text| text.parse().expect("a number of seeds"));
    let word = arguments.next().unwrap_or_default();
    println!(
        "| Level | Failed of {seeds} seeds | Attempts, mean | Attempts, most | Time, mean |\n|---|---|---|---|---|"
    );
    for (name, text) in cases().into_iter().filter(|(name, _)| name.contains(&word)) {
        let (pack, start) = (Pack::parse("bench.toml", &text).unwrap(), Instant::now());
        let attempts = |seed: usize| {
            let level = pack.generate_with_seed(0, &seed.to_string()).ok()?;
            Some(level.seed().split_once('#').map_or(1, |(_, attempt)| attempt.parse().unwrap()))
        };
        let built: Vec<usize> = (0..seeds).filter_map(attempts).collect();
        let milliseconds = start.elapsed().as_secs_f64() * 1000.0 / seeds as f64;
        let (mean, most) = (built.iter().sum::<usize>() as f64 / built.len() as f64, built.iter().max().unwrap_or(&0));
        println!("| {name} | {} | {mean:.2} | {most} | {milliseconds:.2} ms |", seeds - built.len());
    }
}
