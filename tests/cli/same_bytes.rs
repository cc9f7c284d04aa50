//! What must not reach a file or a message. `.ci/platforms` adds release builds and ARM64.

use std::{fs, path::Path};

use crate::support::{Project, Run, png, textured};

/// The example specs, and names that sort differently by locale.
fn project(reversed: bool) -> Project {
    let project = Project::new();
    let examples = walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("configs"));
    let examples = examples.into_iter().flatten().filter(|entry| entry.file_type().is_file());
    let mut files: Vec<_> =
        examples.map(|file| (file.relative_path().to_owned(), fs::read(file.path()).unwrap())).collect();
    // The same image under two names, so that the order in which specs load could show.
    for name in ["Zed", "ärger", "ılık", "act 2/İz"] {
        let image = format!("{}.png", name.rsplit('/').next().unwrap());
        let spec = format!("pack.count = 3\nmap.cell_size = 1.5\nexport.textures = 'shared'\n{}", textured(&image));
        files.extend([(format!("{name}.toml").into(), spec.into()), (format!("{name}.png").into(), png(7))]);
    }
    files.sort();
    if reversed {
        files.reverse();
    }
    files.iter().for_each(|(path, bytes)| project.write(Path::new("configs").join(path), bytes));
    project
}

#[test]
fn jobs_folder_order_working_directory_and_locale_change_no_byte() {
    let first = project(false);
    first.build(&["--jobs", "1"]).succeeds();
    let expected = first.files("out");

    let other = project(true);
    other.build(&["--jobs", "16", "--out", "jobs"]).succeeds();
    let inside = other.path("configs/act 2");
    Run::of(other.command(&["build", "..", "--out", "../../inside"]).current_dir(inside)).succeeds();
    let [configs, out] = ["configs", "absolute"].map(|path| other.path(path));
    let mut absolute = first.command(&["build", configs.to_str().unwrap(), "--out", out.to_str().unwrap()]);
    Run::of(absolute.envs([("LC_ALL", "tr_TR.UTF-8"), ("LANG", "de_DE.UTF-8"), ("TZ", "Asia/Tokyo")])).succeeds();
    for out in ["jobs", "inside", "absolute"] {
        assert!(other.files(out) == expected, "{out}");
    }
}

#[test]
fn messages_come_in_the_same_order_for_any_jobs() {
    let project = Project::new();
    for number in 0..24 {
        let spec = ["seed = 1", "map.width = 3", "require.floor_area.min = 4000\nattempts = 20"][number % 3];
        project.write(format!("configs/{number}.toml"), spec);
    }
    let one = project.build(&["--dry-run", "--jobs", "1"]);
    assert_eq!(one.fails(&[]).count("error"), 16);
    assert_eq!(project.build(&["--dry-run", "--jobs", "16"]).stderr, one.stderr);
}
