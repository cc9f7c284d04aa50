//! Time by stage, on one core: `cargo bench --bench stages`.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput};
use undercroft::{File, Pack};

const WALKABLE: &str = "[corridors]\n[walls]\n";
const LOOKS: [(&str, &str); 3] = [
    ("walled", include_str!("walled.toml")),
    ("shaped", include_str!("shaped.toml")),
    ("caves", include_str!("caves.toml")),
];

/// Leaves of 16 × 16 cells on average, as on the default map.
fn spec(rooms: usize, features: &str) -> String {
    let side = (16.0 * (rooms as f64).sqrt()).round();
    let size = match rooms {
        32 => "map = { width = 128, depth = 64 }\nsplit.iterations = 5".to_owned(),
        _ => format!("map = {{ width = {side}, depth = {side} }}\nsplit.rooms = {rooms}"),
    };
    format!("{size}\n{features}")
}

fn load(text: &str) -> Pack {
    Pack::parse("bench.toml", text).unwrap()
}

fn stages(criterion: &mut Criterion, name: &str, text: &str) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    let pack = load(text);
    group.bench_function("load", |bench| bench.iter(|| load(black_box(text))));
    group.bench_function("generate", |bench| bench.iter(|| pack.generate(0).unwrap()));
    group.bench_function("export", |bench| {
        let level = pack.generate(0).unwrap();
        bench.iter(|| level.export().unwrap());
    });
    group.bench_function("generate+export", |bench| bench.iter(|| pack.generate(0).unwrap().export().unwrap()));
}

/// Reports bytes exported a second. The textures are shared, so that no image is among them.
fn looks(criterion: &mut Criterion, rooms: usize) {
    let mut group = criterion.benchmark_group(format!("looks/{rooms}"));
    group.sampling_mode(SamplingMode::Flat);
    for (name, features) in LOOKS {
        let pack = load(&spec(rooms, features));
        let export = || pack.generate(0).unwrap().export().unwrap();
        let is_image = |file: &&File| file.path.starts_with("textures/");
        let bytes = export().iter().filter(|file| !is_image(file)).map(|file| file.bytes.len() as u64).sum();
        group.throughput(Throughput::Bytes(bytes)).bench_function(name, |bench| bench.iter(export));
    }
}

/// One attempt's time is this over 1,000: the rule can't be met, so every attempt is made.
fn attempts(criterion: &mut Criterion) {
    let plot = "split.rooms = 24\n[corridors]\n[progression]\nlocks = 3\n[roles.treasure]\nplace = 'dead_end'\n";
    let pack = load(&format!("{plot}[require]\ndead_ends.min = 24"));
    criterion.bench_function("1000 attempts/24", |bench| bench.iter(|| pack.generate(0).unwrap_err()));
}

/// Solid barrels, wall torches with lights and markers: a fifth, two fifths and two fifths.
fn props(criterion: &mut Criterion, rooms: usize, each: usize) {
    let models = concat!(env!("CARGO_MANIFEST_DIR"), "/configs/models");
    let side = 16.0 * (rooms as f64).sqrt() * (each as f64 / 10.0);
    let bare = format!("map = {{ width = {0:.0}, depth = {0:.0} }}\nsplit.rooms = {rooms}\n{WALKABLE}", side);
    let (fifth, rest) = (each / 5, 2 * each / 5);
    let furnished = format!(
        "{bare}[props]
        barrel = {{ count = {fifth}, model = '{models}/barrel.glb', solid = true, rotation = 'random' }}
        torch = {{ count = {rest}, model = '{models}/torch.glb', place = 'wall', elevation = 1.7, light = {{}} }}
        enemy = {{ count = {rest} }}"
    );
    let mut group = criterion.benchmark_group(format!("{} props/{rooms} rooms", rooms * each));
    group.sampling_mode(SamplingMode::Flat);
    for (name, pack) in [("without", load(&bare)), ("with", load(&furnished))] {
        group.bench_function(name, |bench| bench.iter(|| pack.generate(0).unwrap().export().unwrap()));
    }
}

fn main() {
    let quick = Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut criterion = quick.sample_size(10).configure_from_args();
    for rooms in [32, 65_536] {
        stages(&mut criterion, &format!("floors/{rooms}"), &spec(rooms, ""));
    }
    for rooms in [32, 655, 6_554, 65_536] {
        stages(&mut criterion, &format!("walled/{rooms}"), &spec(rooms, WALKABLE));
    }
    stages(&mut criterion, "navmesh/65536", &spec(65_536, &format!("{WALKABLE}[navmesh]")));
    for rooms in [32, 655] {
        looks(&mut criterion, rooms);
    }
    attempts(&mut criterion);
    for (rooms, each) in [(50, 10), (1000, 10), (10_000, 10), (100, 1000)] {
        props(&mut criterion, rooms, each);
    }
    criterion.final_summary();
}
