//! Sets, grids, counts that rise, totals and nested extras.

mod counts;
mod extras;
mod grids;
mod sets;

use serde_json::Value;

use crate::support::Project;

/// `rule` starts on line 2, and may use our own models.
fn project(rule: &str, tables: &str) -> Project {
    let project = Project::with_crypt(format!("[props.thing]\n{rule}\n{tables}"));
    project.write("configs/pillar.glb", include_bytes!("../../../configs/models/pillar.glb"));
    project.write("configs/barrel.glb", include_bytes!("../../../configs/models/barrel.glb"));
    project.write("configs/chest.glb", include_bytes!("../../../configs/models/chest.glb"));
    project
}

/// The sidecar's entries for one rule.
fn props(project: &Project, name: &str) -> Vec<Value> {
    let all = project.sidecar("crypt")["props"].take();
    all.as_array().unwrap().iter().filter(|prop| prop["name"] == name).cloned().collect()
}

/// A rule, the tables after it, what its error says, and a setting from its advice with which it builds.
type Refusal<'a> = (&'a str, &'a str, &'a [&'a str], &'a [&'a str]);

#[track_caller]
fn assert_refused_and_mended(cases: &[Refusal]) {
    for (rule, tables, phrases, settings) in cases {
        let project = project(rule, tables);
        project.build(&[]).fails(phrases).fails(&["crypt.toml:"]);
        let flags: Vec<_> = settings.iter().flat_map(|setting| ["--set", setting]).collect();
        project.build(&flags).succeeds();
    }
}
