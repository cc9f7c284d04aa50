//! Every bad spec exits with 2 and an error that gives the file, line and key, and says what would work.

use std::fs::File;

use crate::support::{Project, png, textured};

/// A spec, the line at fault, and what the error must say in its own words, apart from the line that it quotes.
type Case<'a> = (&'a str, usize, &'a [&'a str]);

/// What is wrong with the way that the project's `crypt.toml` is refused, if anything.
fn fault(project: &Project, line: usize, phrases: &[&str]) -> Option<String> {
    let run = project.build(&[]);
    let is_quote = |text: &&str| text.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let words = run.stderr.lines().filter(|text| !is_quote(text)).collect::<Vec<_>>().join("\n");
    let place = format!("--> configs/crypt.toml:{line}:");
    let wanted = ["error: ", &place, "help: "];
    let missing: Vec<_> = wanted.iter().chain(phrases).filter(|phrase| !words.contains(**phrase)).collect();
    let is_right = run.code == Some(2) && missing.is_empty() && project.levels("out").is_empty();
    (!is_right).then(|| format!("exit {:?}, missing {missing:?}\n{}", run.code, run.stderr))
}

#[track_caller]
fn assert_refused(cases: &[Case]) {
    let check = |(spec, line, phrases): &Case| {
        fault(&Project::with_crypt(spec), *line, phrases).map(|fault| format!("{spec:?}: {fault}"))
    };
    let faults: Vec<_> = cases.iter().filter_map(check).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn unknown_names() {
    assert_refused(&[
        ("sede = 1", 1, &["sede", "did you mean `seed`?"]),
        ("\n[room]\noffset = 1", 2, &["room", "did you mean `rooms`?"]),
        ("[map]\nwidht = 9", 2, &["widht", "did you mean `width`?"]),
        ("[map]\nWidth = 9", 2, &["Width", "did you mean `width`?"]),
        ("[map]\nqqq = 9", 2, &["qqq", "cell_size"]),
        ("[split]\niteration = 3", 2, &["did you mean `iterations`?"]),
        ("[rooms]\nmin-size = 3", 2, &["did you mean `min_size`?"]),
        ("[materials.brick]\ncolour = '#ffffff'", 2, &["did you mean `color`?"]),
        ("[export]\nplans = true", 2, &["did you mean `plan`?"]),
        ("[rooms]\nmaterials = [\n  'brick',\n  'marbel',\n]", 4, &["marbel", "did you mean `marble`?"]),
        ("rooms.materials = ['mos']\n[materials.moss]\ncolor = '#00ff00'", 1, &["did you mean `moss`?"]),
        ("[export]\nformat = 'fbx'", 2, &["fbx", "glb", "gltf"]),
        ("[export]\ntextures = 'share'", 2, &["`shared`"]),
        ("[materials.brick]\nfilter = 'cubic'", 2, &["linear", "nearest"]),
    ]);
}

#[test]
fn wrong_types() {
    assert_refused(&[
        ("seed = 1.5", 1, &["seed"]),
        ("seed = [1]", 1, &["seed"]),
        ("map = 64", 1, &["map"]),
        ("[[map]]\nwidth = 64", 1, &["map"]),
        ("[map]\nwidth = '64'", 2, &["map.width"]),
        ("[map]\nwidth = 64.5", 2, &["map.width"]),
        ("[map]\ncell_size = true", 2, &["map.cell_size"]),
        ("[split]\nratio = [0.4, 0.5, 0.6]", 2, &["split.ratio"]),
        ("[rooms]\noffset = [1, 2, 3]", 2, &["rooms.offset"]),
        ("[rooms]\nmaterials = [1]", 2, &["rooms.materials"]),
        ("[export]\nplan = 'yes'", 2, &["export.plan"]),
        ("[materials.brick]\ncolor = 'reddish'", 2, &["color", "#"]),
        ("[extras]\nmusic = { a = nan }", 2, &["music"]),
    ]);
}

#[test]
fn numbers_that_are_not_finite() {
    let keys = ["map.width", "map.cell_size", "rooms.corner_weight", "rooms.size_weight", "extras.weight"];
    let material_keys = ["materials.brick.roughness", "materials.brick.metallic", "materials.brick.tile_size"];
    for key in keys.into_iter().chain(material_keys) {
        for value in ["nan", "inf", "-inf"] {
            assert_refused(&[(&format!("\n{key} = {value}"), 2, &[key])]);
        }
    }
    assert_refused(&[("[split]\nratio = [nan, 0.6]", 2, &["split.ratio"])]);
}

#[test]
fn values_out_of_range() {
    assert_refused(&[
        ("[split]\nratio = [0.6, 0.4]", 2, &["split.ratio", "[0.4, 0.6]"]),
        ("[split]\nratio = [-0.1, 0.5]", 2, &["split.ratio"]),
        ("[split]\nratio = [0.5, 1.5]", 2, &["split.ratio"]),
        ("[split]\nrooms = 0", 2, &["split.rooms"]),
        ("[split]\niterations = -1", 2, &["split.iterations"]),
        ("[split]\niterations = 2\nrooms = 4", 3, &["iterations", "rooms"]),
        ("[map]\nwidth = 0", 2, &["map.width"]),
        ("[map]\ndepth = -64", 2, &["map.depth"]),
        ("[rooms]\noffset = -1", 2, &["rooms.offset"]),
        ("[rooms]\nmin_size = 0", 2, &["rooms.min_size"]),
        ("[rooms]\ncorner_weight = 1.1", 2, &["rooms.corner_weight"]),
        ("[rooms]\nsize_weight = -0.1", 2, &["rooms.size_weight"]),
        ("[rooms]\nmaterials = []", 2, &["rooms.materials"]),
        ("[materials.brick]\nroughness = 2", 2, &["roughness"]),
        ("[materials.brick]\ntile_size = 0", 2, &["tile_size"]),
    ]);
}

#[test]
fn maps_too_small() {
    assert_refused(&[
        ("[map]\nwidth = 40\ndepth = 40\n[split]\niterations = 6", 5, &["64 rooms", "iterations = 4", "48 × 48"]),
        ("[split]\nrooms = 101", 2, &["101 rooms", "rooms = 100"]),
        ("[map]\nwidth = 5", 2, &["5 × 64"]),
        ("[rooms]\nmin_size = 63", 2, &["min_size"]),
        ("[rooms]\noffset = 31", 2, &["offset"]),
    ]);
}

#[test]
fn text_that_is_not_toml() {
    assert_refused(&[
        ("seed = 1\n[map\nwidth = 9", 2, &[]),
        ("[map]\nwidth = 64\nwidth = 65", 3, &["duplicate"]),
        ("[export]\nformat = gltf", 2, &[]),
        ("[map]\ncell_size = 1,5", 2, &[]),
        ("\nseed = \u{201c}crypt\u{201d}", 2, &[]),
        ("\nseed = 'crypt", 2, &[]),
        (&format!("seed = {}", "[".repeat(10_000)), 1, &[]),
    ]);
}

#[test]
fn text_that_is_not_utf8() {
    let utf16: Vec<u8> = "\u{feff}seed = 1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(&b"seed = 1\n# caf\xe9\n"[..], 2), (&utf16, 1)] {
        assert_eq!(fault(&Project::with_crypt(bytes), line, &["UTF-8"]), None);
    }
}

#[test]
fn missing_and_corrupt_images() {
    let whole = png(9);
    let mut flipped = whole.clone();
    flipped[whole.len() - 20] ^= 0xff;
    let images: [(&str, Option<&[u8]>); 8] = [
        ("missing.png", None),
        ("art", None),
        ("empty.png", Some(b"")),
        ("cut.png", Some(&whole[..whole.len() - 24])),
        ("flipped.png", Some(&flipped)),
        ("cut.jpg", Some(b"\xff\xd8\xff\xe0\x00\x10JFIF\x00")),
        ("moss.gif", Some(b"GIF89a\x01\x00\x01\x00\x00\x00\x00;")),
        ("pointer.png", Some(b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")),
    ];
    for (name, bytes) in images {
        let as_normal_map = format!("{}normal = '{name}'", textured("art/whole.png"));
        for (spec, line) in [(textured(name), 4), (as_normal_map, 5)] {
            let project = Project::with_crypt(spec);
            project.write("configs/art/whole.png", &whole);
            if let Some(bytes) = bytes {
                project.write(format!("configs/{name}"), bytes);
            }
            assert_eq!(fault(&project, line, &[name]), None);
        }
    }
}

#[test]
fn values_past_a_limit() {
    assert_refused(&[
        ("[map]\nwidth = 16385", 2, &["map.width", "16,384"]),
        ("[map]\ndepth = 16385", 2, &["map.depth", "16,384"]),
        ("[map]\nwidth = 99999999999999999999999", 2, &["map.width", "16,384"]),
        ("[map]\ncell_size = 0.0009", 2, &["map.cell_size", "0.001"]),
        ("[map]\ncell_size = 1000.5", 2, &["map.cell_size", "1,000"]),
        ("map = { width = 16384, depth = 16384 }\nsplit.rooms = 65537", 2, &["split.rooms", "65,536"]),
        ("map = { width = 16384, depth = 16384 }\nsplit.iterations = 17", 2, &["split.iterations", "16"]),
        ("[split]\niterations = 64", 2, &["split.iterations", "16"]),
    ]);
}

#[test]
fn values_at_a_limit_are_built() {
    Project::with_crypt("map = { width = 16384, depth = 16384, cell_size = 1000 }").build(&[]).warns(&["garbled"]);
    Project::with_crypt("map.cell_size = 0.001").build(&[]).succeeds();
}

#[test]
fn the_size_of_a_spec_is_limited() {
    Project::with_crypt("#".repeat(1 << 20)).build(&[]).succeeds();
    Project::with_crypt("#".repeat((1 << 20) + 1)).build(&[]).fails(&["configs/crypt.toml", "1 MiB", "help: "]);
}

#[test]
fn the_size_of_an_image_is_limited() {
    let project = Project::with_crypt(textured("huge.png"));
    write_padded_png(&project, "configs/huge.png", 0, (256 << 20) + 1);
    assert_eq!(fault(&project, 4, &["huge.png", "256 MiB"]), None);
}

#[test]
fn the_size_of_a_model_is_limited() {
    let project = Project::new();
    let mut spec = "split.rooms = 64\nrooms.materials = ['m0', 'm1', 'm2', 'm3']\n".to_owned();
    for number in 0..4 {
        spec += &format!("materials.m{number}.texture = '{number}.png'\n");
        write_padded_png(&project, &format!("configs/{number}.png"), number, 256 << 20);
    }
    project.write("configs/crypt.toml", spec);
    project.build(&[]).fails(&["configs/crypt.toml", "1 GiB", "help: "]);
    assert!(project.levels("out").is_empty());
}

/// The padding is a hole in the file, which takes no disk.
fn write_padded_png(project: &Project, path: &str, grey: u8, bytes: u64) {
    project.write(path, png(grey));
    File::options().write(true).open(project.path(path)).unwrap().set_len(bytes).unwrap();
}
