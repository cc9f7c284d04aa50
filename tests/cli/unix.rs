//! Links, permissions, pipes and names that aren't Unicode.

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, symlink},
        process::CommandExt,
    },
    path::Path,
    process::Command,
};

use crate::support::{BINARY, Project, Run};

pub fn link(project: &Project, path: &str, target: &str) {
    symlink(target, project.path(path)).unwrap();
}

fn chmod(project: &Project, path: &str, mode: u32) {
    fs::set_permissions(project.path(path), Permissions::from_mode(mode)).unwrap();
}

/// Builds while `folder` has `mode`. No mode stops root, so root builds as `nobody`.
pub fn build_with_mode(project: &Project, folder: &str, mode: u32, flags: &[&str]) -> Run {
    let arguments = [&["build"], flags].concat();
    let mut command = project.command(&arguments);
    if project.path(".").metadata().unwrap().uid() == 0 {
        // `nobody` may not reach the target folder. A copy made by this process could be busy when it is run.
        Run::of(Command::new("cp").arg(BINARY).arg(project.path("undercroft"))).succeeds();
        Run::of(Command::new("chmod").args(["-R", "a+rwX"]).arg(project.path("."))).succeeds();
        command = project.command_of(&project.path("undercroft"), &arguments);
        command.uid(65534).gid(65534);
    }
    chmod(project, folder, mode);
    let run = Run::of(&mut command);
    chmod(project, folder, 0o755);
    run
}

/// Runs a command after a line of shell that sets a limit of the process.
fn run_after(project: &Project, setting: &str, command: &str) -> Run {
    Run::of(&mut project.command_of(Path::new("sh"), &["-c", &format!("{setting}; exec \"$0\" {command}"), BINARY]))
}

#[test]
fn linked_specs_and_folders_are_built_under_the_links_names() {
    let project = Project::with_specs(&["configs/a.toml", "library/b.toml", "single.toml"]);
    link(&project, "configs/shared", "../library");
    link(&project, "configs/c.toml", "../single.toml");
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out"), ["a", "c", "shared/b"]);
    project.build(&["configs/shared/b.toml", "configs/c.toml", "-o", "part"]).succeeds();
    assert_eq!(project.levels("part"), ["c", "shared/b"]);
}

#[test]
fn a_link_loop_is_skipped_with_a_warning() {
    let project = Project::with_specs(&["configs/act1/a.toml", "configs/act1/z.toml"]);
    link(&project, "configs/act1/back", "..");
    link(&project, "configs/_back", ".");
    assert_eq!(project.build(&[]).warns(&["skipped `configs/act1/back`"]).count("warning"), 1);
    assert_eq!(project.levels("out"), ["act1/a", "act1/z"]);
}

#[test]
fn a_broken_link_is_an_error_only_if_it_names_a_spec() {
    let project = Project::with_specs(&["configs/z.toml"]);
    link(&project, "configs/.#z.toml", "an editor's lock");
    project.build(&[]).succeeds();
    link(&project, "configs/art", "gone");
    project.build(&[]).warns(&["`configs/art` is a link that leads nowhere"]);
    link(&project, "configs/b.toml", "gone.toml");
    link(&project, "configs/c.toml", "c.toml");
    project.build(&[]).fails(&["`configs/b.toml` is a link", "`configs/c.toml` is a link"]).prints("built 1 level ");
}

#[test]
fn a_link_to_the_output_folder_is_not_searched() {
    let project = Project::with_specs(&["configs/a.toml", "out/stray.toml"]);
    link(&project, "configs/built", "../out");
    project.build(&[]).succeeds();
    assert_eq!(project.levels("out"), ["a"]);
}

#[test]
fn a_pipe_is_refused_rather_than_waited_for() {
    let project = Project::with_specs(&["configs/a.toml"]);
    Run::of(Command::new("mkfifo").arg(project.path("configs/pipe.toml"))).succeeds();
    project.build(&[]).fails(&["pipe.toml", "not a regular file"]).prints("built 1 level ");
    project.build(&["configs/pipe.toml"]).fails(&["pipe.toml", "not a regular file"]);
    project.write("configs/a.toml", crate::support::textured("pipe.toml"));
    project.build(&["configs/a.toml"]).fails(&["configs/a.toml:4:", "pipe.toml"]);
}

// macOS has no such names.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_is_refused_only_where_it_would_be_written() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let project = Project::with_specs(&["configs/a.toml"]);
    for path in [&b"configs/caf\xe9.toml"[..], b"configs/\xff/b.toml", b"configs/\xfe.txt", b"\xfd/c.toml"] {
        project.write(OsStr::from_bytes(path), "");
    }
    let run = project.build(&[]);
    run.fails(&["not valid Unicode", "configs/caf\u{fffd}.toml", "configs/\u{fffd}/b.toml", "help: rename"]);
    assert_eq!(run.count("error"), 2);
    Run::of(project.command(&["build", "-o", "out/more"]).arg(OsStr::from_bytes(b"\xfd"))).succeeds();
    assert_eq!(project.levels("out"), ["a", "more/c"]);
}

#[test]
fn what_cannot_be_read_is_an_error_and_the_rest_is_built() {
    for locked in ["configs/locked", "configs/locked/b.toml"] {
        let project = Project::with_specs(&["configs/a.toml", "configs/locked/b.toml", "configs/z.toml"]);
        build_with_mode(&project, locked, 0o000, &[]).fails(&[locked, "ermission denied"]);
        assert_eq!(project.levels("out"), ["a", "z"]);
    }
}

#[test]
fn a_skipped_folder_need_not_be_readable() {
    let project = Project::with_specs(&["configs/a.toml", "configs/_private/b.toml"]);
    build_with_mode(&project, "configs/_private", 0o000, &[]).succeeds();
}

#[test]
fn a_read_only_output_folder_is_one_error_and_keeps_its_files() {
    for folder in ["out", "out/act1"] {
        let project = Project::with_specs(&["configs/act1/a.toml", "configs/b.toml"]);
        project.build(&[]).succeeds();
        let before = project.files("out");
        project.write("configs/act1/a.toml", "seed = 2");
        let run = build_with_mode(&project, folder, 0o555, &[]);
        assert_eq!(run.fails(&[&format!("can't write `{folder}"), "ermission denied", "help:"]).count("error"), 1);
        assert!(project.files("out") == before);
    }
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file_whole() {
    let project = Project::with_crypt("");
    project.build(&[]).succeeds();
    let before = project.files("out");
    project.write("configs/crypt.toml", "seed = 2");
    run_after(&project, "trap '' XFSZ; ulimit -f 8", "build")
        .fails(&["can't write `out/crypt.glb`", "raise the limit"]);
    assert!(project.files("out") == before);
}

#[test]
fn outputs_get_the_modes_of_ordinary_files() {
    for (umask, file, folder) in [("022", 0o644, 0o755), ("002", 0o664, 0o775)] {
        let project = Project::with_specs(&["configs/act1/a.toml"]);
        run_after(&project, &format!("umask {umask}"), "build").succeeds();
        let mode = |path| project.path(path).metadata().unwrap().mode() & 0o777;
        assert_eq!([mode("out/act1/a.glb"), mode("out/act1"), mode("out")], [file, folder, folder]);
    }
}

#[test]
fn a_report_that_fails_part_way_leaves_the_last_one_whole() {
    let project = Project::with_crypt("");
    project.run(&["report"]).succeeds();
    let before = project.files("");
    run_after(&project, "trap '' XFSZ; ulimit -f 8", "report").fails(&["can't write the report", "there is space"]);
    assert!(project.files("") == before);
}
