//! `report`: the file and the data in it. tests/browser looks at the page.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Project;

fn embedded(project: &Project, id: &str) -> Value {
    let html = String::from_utf8(project.read("report.html")).unwrap();
    let (_, rest) = html.split_once(&format!(r#"<script type="application/json" id="{id}">"#)).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn levels(project: &Project) -> Vec<Value> {
    let specs = embedded(project, "catalog")["specs"].take();
    specs.as_array().unwrap().iter().flat_map(|spec| spec["levels"].as_array().unwrap().clone()).collect()
}

/// `name` is in the output folder.
#[track_caller]
fn assert_is_built(project: &Project, level: &Value, name: &str) {
    let sidecar = project.sidecar(name);
    assert_eq!([&level["seed"], &level["metrics"]], [&sidecar["seed"], &sidecar["metrics"]]);
    let plan = embedded(project, &format!("plan-{}", level["id"].as_str().unwrap()));
    assert_eq!(plan.as_str().unwrap().as_bytes(), project.read(&format!("out/{name}.svg")));
}

#[test]
fn it_holds_the_levels_that_build_makes_and_writes_nothing_else() {
    let project = Project::with_crypt("[corridors]\n[progression]\n[pack]\ncount = 3");
    project.write("configs/act1/cave.toml", "");
    project.run(&["report", "--set", "split.rooms=7"]).succeeds().prints("wrote report.html: 4 levels, 0 specs failed");
    assert_eq!(project.files(".").len(), 3);
    project.build(&["--plan", "--set", "split.rooms=7"]).succeeds();
    let (levels, names) = (levels(&project), project.levels("out"));
    assert_eq!(levels.len(), names.len());
    levels.iter().zip(names).for_each(|(level, name)| assert_is_built(&project, level, &name));
}

#[test]
fn the_same_specs_give_the_same_file_anywhere() {
    let reports = [(); 2].map(|()| {
        let project = Project::with_crypt("pack.count = 40\npack.level.30.require.triangles.max = 1");
        project.run(&["report", "--seeds", "1", "-o", "new/folder/a.html"]).fails(&["crypt_030"]);
        project.read("new/folder/a.html")
    });
    assert!(reports[0] == reports[1]);
}

/// Does as the page says.
fn pasted(spec: &str, keep: &Value) -> String {
    let (lines, place) = (keep["lines"].as_str().unwrap(), keep["place"].as_str().unwrap());
    let without_seed =
        |text: &str| text.strip_prefix("seed").map_or(text, |rest| rest.split_once('\n').unwrap().1).to_owned();
    match place.split_whitespace().collect::<Vec<_>>()[..] {
        ["at", "the", "top", ..] => format!("{lines}\n{}", without_seed(spec)),
        ["at", "the", "end", ..] => format!("{spec}\n{lines}\n"),
        ["under", table, ..] => {
            let (before, after) = spec.split_once(&format!("{table}\n")).expect("the spec has that table");
            format!("{before}{table}\n{lines}\n{}", without_seed(after))
        }
        _ => panic!("{place}"),
    }
}

#[test]
fn pasting_another_seeds_lines_gives_that_level_and_changes_no_other() {
    // Few first attempts meet this rule.
    let base = "salt = 'winter'\n[corridors]\n[require]\ndead_ends = { min = 5 }\n[pack.level.3]\nseed = 'base'";
    for (spec, count) in [
        ("", 1),
        ("seed = 42\nsalt = 'winter'", 1),
        ("seed = \"a \\\"b\\\" 'c' \\\\ \\n 지하\"\n", 1),
        ("extends = '_base.toml'\npack = false", 1),
        ("seed = 42\n[pack]\ncount = 3\n[pack.at.3]\nsplit.iterations = 2", 3),
        ("extends = '_base.toml'\n[pack]\ncount = 3\n[pack.level.1]\nseed = 'own'\n[pack.level.2]\nmap.width = 70", 3),
    ] {
        let project = Project::with_crypt(spec);
        project.write("configs/_base.toml", base);
        project.run(&["report", "--seeds", "2"]).succeeds();
        let levels = levels(&project);
        let mut seeds: Vec<_> = levels.iter().map(|level| level["seed"].as_str()).collect();
        seeds.sort();
        seeds.dedup();
        assert_eq!(seeds.len(), 3 * count, "{spec}");
        for other in levels.iter().filter(|level| !level["keep"].is_null()) {
            project.write("configs/crypt.toml", pasted(spec, &other["keep"]));
            project.build(&["--plan"]).succeeds();
            for own in levels.iter().filter(|level| level["keep"].is_null()) {
                let expected = if own["name"] == other["name"] { other } else { own };
                assert_is_built(&project, expected, own["name"].as_str().unwrap());
            }
        }
    }
}

#[test]
fn a_seed_picked_under_a_seed_flag_is_built_once_that_flag_is_left_out() {
    let pack = "[pack]\ncount = 3\n[pack.level.1]\nseed = 'one'\n[pack.level.2]\nseed = 'two'\n";
    for (spec, flag, without) in [
        ("", ["--seed", "99"], "--seed"),
        ("seed = 1\n", ["--set", "seed=99"], "the --set of its seed"),
        (pack, ["--seed", "7"], "--seed"),
        ("[pack]\ncount = 1", ["--set", "pack.level.1.seed=7"], "the --set of its seed"),
    ] {
        let project = Project::with_crypt(spec);
        project.run(&[&["report", "--seeds", "2", "--salt", "x"], &flag[..]].concat()).succeeds();
        let levels = levels(&project);
        let seeds = BTreeSet::from_iter(levels.iter().map(|level| level["seed"].as_str()));
        assert_eq!(seeds.len(), levels.len(), "{seeds:?}");
        for other in levels.iter().filter(|level| !level["keep"].is_null()) {
            assert_eq!(other["keep"]["without"], without);
            project.write("configs/crypt.toml", pasted(spec, &other["keep"]));
            project.build(&["--plan", "--salt", "x"]).succeeds();
            assert_is_built(&project, other, other["name"].as_str().unwrap());
        }
    }
}

#[test]
fn other_seeds_that_give_no_level_are_counted_and_fail_no_spec() {
    let spec = "props.lamp = { count = [0, 3], light = {} }\n";
    let project = Project::with_crypt(spec);
    project.run(&["report", "--seeds", "20"]).succeeds().prints("21 levels, 0 specs failed");
    let lights = Vec::from_iter(levels(&project).iter().map(|level| level["metrics"]["lights"].as_u64().unwrap()));
    let over = lights.iter().filter(|&&count| count > lights[0]).count();
    assert!((2..20).contains(&over), "{lights:?}");

    project.write("configs/crypt.toml", format!("{spec}require.lights.max = {}", lights[0]));
    let warning = format!("{over} other seeds of `configs/crypt.toml` gave no level");
    project
        .run(&["report", "--seeds", "20"])
        .warns(&[&warning])
        .prints(&format!("{} levels, 0 specs failed", 21 - over));

    // Now the spec's own level fails too: that is one spec, however many seeds go with it.
    project.write("configs/crypt.toml", format!("{spec}require.lights.max = {}", lights[0] - 1));
    let within = lights.iter().filter(|&&count| count < lights[0]).count();
    project.run(&["report", "--seeds", "20"]).fails(&["budget"]).prints(&format!("{within} levels, 1 spec failed"));
}

#[test]
fn a_level_that_misses_a_budget_has_the_other_seeds_that_meet_it() {
    let spec = "[props.lamp]\ncount = [0, 3]\nlight = {}\n[pack]\ncount = 3\n[pack.level.2]\n";
    let project = Project::with_crypt(spec);
    project.run(&["report", "--seeds", "20"]).succeeds();
    let of_level = |number: u32| Vec::from_iter(levels(&project).into_iter().filter(|level| level["number"] == number));
    let lights = |level: &Value| level["metrics"]["lights"].as_u64().unwrap();
    let unlimited = of_level(2);
    let budget = lights(&unlimited[0]) - 1;
    let meeting: Vec<_> = unlimited.iter().filter(|level| lights(level) <= budget).map(|l| &l["seed"]).collect();

    let spec = format!("{spec}require.lights.max = {budget}\n");
    project.write("configs/crypt.toml", &spec);
    project.run(&["report", "--seeds", "20"]).fails(&["crypt_002", "budget"]);
    let shown = of_level(2);
    assert_eq!(Vec::from_iter(shown.iter().map(|level| &level["seed"])), meeting);
    assert_eq!([of_level(1).len(), of_level(3).len()], [21, 0]);
    project.write("configs/crypt.toml", pasted(&spec, &shown[0]["keep"]));
    project.build(&["--plan"]).succeeds();
    assert_is_built(&project, &shown[0], "crypt_002");
}

#[test]
fn another_seed_that_gives_no_level_is_only_a_warning() {
    let rules = "[corridors]\n[require]\ndead_ends = { min = 5 }";
    let project = Project::with_crypt(rules);
    project.build(&[]).succeeds();
    project.write("configs/crypt.toml", format!("seed = {}\nattempts = 1\n{rules}", project.sidecar("crypt")["seed"]));
    let run = project.run(&["report", "--seeds", "20"]);
    run.warns(&[&format!("{} other seeds of `configs/crypt.toml` gave no level", 21 - levels(&project).len())]);
}

#[test]
fn failed_specs_are_in_the_report_with_the_errors_that_build_gives() {
    let project = Project::with_crypt("pack.count = 9\npack.level.4.require.triangles.max = 1");
    project.write("configs/fine.toml", "");
    project.write("configs/slip.toml", "[map]\nwidht = 3");
    let run = project.run(&["report"]);
    run.fails(&["widht", "crypt_004"]).prints("4 levels, 2 specs failed");
    assert_eq!(run.stderr, project.build(&[]).stderr);
    let catalog = embedded(&project, "catalog");
    assert_eq!([0, 1, 2].map(|spec| &catalog["specs"][spec]["failed"]), [true, false, true]);
    assert_eq!(catalog["problems"].as_array().unwrap().len(), 2);
}

#[test]
fn what_cannot_be_reported_is_refused_and_the_last_report_stays() {
    let project = Project::with_crypt("pack.count = 5000");
    project.write("report.html", "earlier");
    project.write("folder.html/file", "");
    project.run(&["report", "nowhere"]).fails(&["`nowhere` does not exist"]);
    project.run(&["report", "--seeds", "4"]).fails(&["25,000 levels", "limit of 20,000", "--seeds"]);
    project.run(&["report", "-o", "configs/crypt.toml"]).fails(&["doesn't end in .html"]);
    project.run(&["report", "-o", "folder.html", "--set", "pack.count=1"]).fails(&["can't write the report"]);
    assert_eq!(project.read("report.html"), b"earlier");
    assert_eq!(project.read("configs/crypt.toml"), b"pack.count = 5000");
}

#[test]
fn a_root_keeps_two_specs_of_one_name_apart() {
    let project = Project::with_specs(&["levels/a/x.toml", "levels/b/x.toml"]);
    project.run(&["report", "levels/a", "levels/b"]).fails(&["--root"]);
    project.run(&["report", "levels/a", "levels/b", "--root", "levels"]).succeeds().prints("2 levels");
}
