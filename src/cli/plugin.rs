//! `undercroft plugin`: an engine's plugin, and for a folder with no Godot project a small game.

use std::{collections::BTreeMap, fs, io::ErrorKind, path::PathBuf};

use super::{
    Status,
    console::Console,
    messages::{FileState, Message},
    project::Project,
    replace::{create, replace},
};
use crate::diagnostic::{Diagnostic, Result, shown};

/// Each path, with the text of that file under `plugins/$folder`.
macro_rules! files {
    ($folder:literal: $($path:literal),+ $(,)?) => {
        &[$(($path, include_str!(concat!("../../plugins/", $folder, "/", $path)))),+]
    };
}

type Files = &'static [(&'static str, &'static str)];

const GODOT: Files = files!("godot/addons/undercroft":
    "gate.gd", "level.gd", "loader.gd", "looks.gd", "minimap.gd", "sidecar.gd", "sight.gd", "spaces.gd",
);
/// The project's own file comes last, so that a run that fails leaves no project, and the next one goes on.
const GAME: Files = files!("godot":
    "game/game.gd", "game/game.tscn", "game/ghost.gd", "game/ghost.tscn", "game/player.gd", "project.godot",
);
const UNITY: Files = files!("unity":
    "package.json", "Runtime/Setup.cs", "Runtime/Sidecar.cs", "Runtime/Undercroft.asmdef",
    "Runtime/UndercroftGate.cs", "Runtime/UndercroftLevel.cs",
);
/// In the plugin's folder: the hash of each file as we last wrote it. Both engines pass over a name with a dot in front.
const RECORD: &str = ".written.json";

/// Write an engine's plugin into a project
///
/// For Godot it writes the add-on addons/undercroft, and in a folder with no project also a small game that plays
/// out/manifest.json. For Unity it writes the package Packages/com.undercroft.levels. Run it again to update the
/// plugin: a file that you have changed is kept.
#[derive(clap::Args)]
pub(super) struct Arguments {
    engine: Engine,
    /// The project's folder, which is made if need be
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Godot,
    Unity,
}

pub(super) fn run(Arguments { engine, folder }: Arguments, console: &Console) -> Result<Status> {
    let help = "name a project's folder that you can write to, as in `undercroft plugin godot my_game`";
    let project = Project { folder: &folder, console, help };
    let next = match engine {
        Engine::Godot => {
            install(&project, "addons/undercroft", GODOT)?;
            if project.path("project.godot").exists() {
                "add an UndercroftLevel node to a scene, and set its Sidecar Path and Player"
            } else {
                for &(name, text) in GAME {
                    project.add(name, text.as_bytes())?;
                }
                match project.path("out/manifest.json").exists() {
                    true => "`godot` plays the levels in out",
                    false => "`undercroft build --engine godot` writes levels, and `godot` plays them",
                }
            }
        }
        Engine::Unity => {
            install(&project, "Packages/com.undercroft.levels", UNITY)?;
            if !project.path("Assets").is_dir() {
                let warning = Diagnostic::warning(format!(
                    "`{}` has no folder Assets, so it is no Unity project",
                    shown(&folder)
                ));
                console
                    .diagnostics(&[warning.help("name the project's folder, as in `undercroft plugin unity MyGame`")]);
            }
            "add the component Undercroft Level to a level in a scene, set its Sidecar, and choose Set Up in its menu"
        }
    };
    project.suggest(next);
    Ok(Status::Done)
}

/// Replaces only those files that are still as an earlier run wrote them.
fn install(project: &Project, folder: &str, files: Files) -> Result<()> {
    let (folder, console) = (project.path(folder), project.console);
    let record_path = folder.join(RECORD);
    // With no record that can be read, every file that differs counts as the user's.
    let before: BTreeMap<String, String> =
        fs::read(&record_path).ok().and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default();
    let mut record = before.clone();
    for &(name, text) in files {
        let (path, ours) = (folder.join(name), hash(text.as_bytes()));
        let state = match fs::read(&path).map(|bytes| hash(&bytes)) {
            Ok(found) if found == ours => Ok(FileState::Current),
            Ok(found) if before.get(name) == Some(&found) => {
                replace(&path, text.as_bytes()).map(|()| FileState::Updated)
            }
            Ok(_) => Ok(FileState::Kept),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                create(&path, text.as_bytes()).map(|is_new| if is_new { FileState::Created } else { FileState::Kept })
            }
            Err(error) => Err(error),
        };
        let state = state.map_err(|error| project.unwritten(&path, &error))?;
        console.message(&Message::File { state, file: shown(&path) })?;
        if state == FileState::Kept {
            let warning = Diagnostic::warning("this file has been changed, so it was kept as it is").in_file(&path);
            console.diagnostics(&[warning.help(
                "to update it, move it out of the project, run this command again, and make your changes in the new file",
            )]);
        } else {
            record.insert(name.to_owned(), ours);
        }
    }
    if record != before {
        let json = serde_json::to_string_pretty(&record).expect("it is a map of strings") + "\n";
        replace(&record_path, json.as_bytes()).map_err(|error| project.unwritten(&record_path, &error))?;
    }
    Ok(())
}

/// Git on Windows changes line ends, and that is no change of the user's.
fn hash(bytes: &[u8]) -> String {
    let bytes: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    blake3::hash(&bytes).to_hex().to_string()
}
