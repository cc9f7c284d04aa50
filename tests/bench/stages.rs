//! Time by stage, on one core: `cargo bench --bench stages`.

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode};
use undercroft::Pack;

const WALKABLE: &str = "[corridors]\n[walls]\n";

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
    criterion.final_summary();
}
