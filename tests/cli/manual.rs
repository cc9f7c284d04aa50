//! The README and `docs/`: every spec builds, every command runs, every link leads somewhere and every key is there.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::Stdio,
};

use serde_json::Value;

use crate::support::{Project, REPOSITORY, Run, Running};

/// Commands for those who work on Undercroft itself. `.ci/run` runs the first two, and the rest take minutes.
const NOT_RUN_HERE: [&str; 5] = ["cargo test", "cargo install", "cargo bench", "tests/bench/", "UNDERCROFT_SPECS="];

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(REPOSITORY);
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths =
        docs.filter(|path| path.is_file()).chain(["README.md", "samples/README.md"].map(|path| root.join(path)));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(move |(tag, _)| tag.split(' ').next() == Some(language)).map(|(_, body)| body)
}

fn with_configs() -> Project {
    let project = Project::new();
    project.copy_from_repository("configs", "configs");
    project
}

#[test]
fn every_spec_builds_with_no_warning() {
    let (project, pages) = (with_configs(), pages());
    let specs: Vec<_> = pages.iter().flat_map(|(_, page)| blocks(page, "toml")).collect();
    assert!(specs.len() >= 5);
    for spec in specs {
        project.write("configs/crypt.toml", spec);
        project.build(&["configs/crypt.toml", "--dry-run"]).succeeds();
    }
}

#[test]
fn the_pictured_plan_and_error_are_real() {
    let page = fs::read_to_string(Path::new(REPOSITORY).join("docs/design.md")).unwrap();
    let (spec, project) = (blocks(&page, "toml").next().unwrap(), Project::new());
    project.write("configs/design.toml", spec);
    project.build(&[]).succeeds();
    assert!(project.read("out/design.svg") == include_bytes!("../../docs/images/design.svg"));
    let run = Project::with_crypt(spec.replace("min = 10", "min = 19")).build(&[]);
    assert_eq!(run.stderr.trim(), blocks(&page, "text").next().unwrap().trim());
}

#[test]
fn every_command_runs() {
    let mut ran = 0;
    for (path, page) in pages() {
        let project = with_configs();
        let mut folder = project.path("");
        for line in blocks(&page, "sh").flat_map(str::lines) {
            let line = line.split(" #").next().unwrap().trim();
            // A redirection only saves what is printed.
            let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('>')).collect();
            let arguments = match words[..] {
                ["undercroft", ..] => &words[1..],
                ["cargo", "run", "--", ..] => &words[3..],
                ["cargo", "run", "--release", "--", ..] => &words[4..],
                ["cd", to] => {
                    folder.push(to);
                    continue;
                }
                _ if line.is_empty() || NOT_RUN_HERE.iter().any(|start| line.starts_with(start)) => continue,
                _ => panic!("no test runs `{line}`, in {}", path.display()),
            };
            let mut command = project.command(arguments);
            command.current_dir(&folder);
            if arguments[0] == "preview" {
                command.args(if arguments.contains(&"--port") { &[][..] } else { &["--port", "0"] });
                let (mut server, mut address) = (Running::start(command.stdout(Stdio::piped())), String::new());
                BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut address).unwrap();
                assert!(address.contains("http://127.0.0.1:"), "`{line}` printed {address:?}");
            } else {
                let run = Run::of(&mut command);
                assert_eq!(run.code, Some(0), "`{line}` in {}:\n{}", path.display(), run.stderr);
            }
            ran += 1;
        }
    }
    assert!(ran >= 10);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase();
        kept.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c)).collect::<String>().replace(' ', "-")
    };
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2);
        let links = prose.flat_map(|text| text.split("](").skip(1)).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name("").join(file) };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().any(|l| l.starts_with('#') && anchor(l) == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{link} in {}", path.display());
        }
    }
}

fn keys_of(schema: &Value, keys: &mut Vec<String>) {
    keys.extend(schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys().cloned()));
    let inner = schema.as_object().into_iter().flat_map(|object| object.values());
    inner.chain(schema.as_array().into_iter().flatten()).for_each(|inner| keys_of(inner, keys));
}

#[test]
fn every_key_is_in_the_manual() {
    let manual: String = pages().into_iter().map(|(_, page)| page).collect();
    for kind in ["spec", "sidecar", "manifest"] {
        let (schema, mut keys) = (Project::new().run(&["schema", kind]).stdout, Vec::new());
        keys_of(&serde_json::from_str(&schema).unwrap(), &mut keys);
        assert!(keys.len() > 10);
        for key in keys {
            let forms = [format!("`{key}`"), format!("\"{key}\""), format!("[{key}]"), format!("{key}.N")];
            assert!(forms.iter().any(|form| manual.contains(form)), "the {kind}'s `{key}`");
        }
    }
}
