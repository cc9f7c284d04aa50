//! `diff --out`: the Markdown and the page.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{diff, project};
use crate::support::Project;

fn written(project: &Project, file: &str, code: i32) -> String {
    assert_eq!(diff(project, &["-o", file]).prints(&format!("; wrote {file}")).code, Some(code));
    String::from_utf8(project.read(file)).unwrap()
}

/// For each plan on the page, the x, y, width and height of each highlight.
fn highlights(page: &str) -> Vec<Vec<[f64; 4]>> {
    let of_plan = |rest: &str| {
        let svg = String::from_utf8(STANDARD.decode(rest.split('"').next().unwrap()).unwrap()).unwrap();
        let plan = roxmltree::Document::parse(&svg).unwrap();
        let marks = plan.descendants().filter(|node| node.attribute("class") == Some("moved"));
        marks
            .map(|mark| ["x", "y", "width", "height"].map(|key| mark.attribute(key).unwrap().parse().unwrap()))
            .collect()
    };
    page.split("svg+xml;base64,").skip(1).map(of_plan).collect()
}

#[test]
fn markdown_stays_short_however_large_the_pack() {
    let name = format!("{}.toml", "n".repeat(120));
    let project = project(&[(&name, Some("pack.count = 300"), Some("pack.count = 300\nsplit.rooms = 5"))]);
    (0..30).for_each(|number| project.write(format!("configs/{number}.toml"), format!("{} = 1", "x".repeat(5000))));
    let text = written(&project, "changes.md", 2);
    assert!(text.len() < 20_000, "{}", text.len());
    for phrase in
        ["300 levels changed (layout 300)", "30 specs failed", "- and 260 more", "- and 20 more", "rooms 16 → 5"]
    {
        assert!(text.contains(phrase), "no {phrase:?} in\n{text}");
    }
}

#[test]
fn names_that_look_like_markup_stay_text() {
    let project = project(&[
        ("@team [x](y) #1 &amp;.toml", None, Some("")),
        ("`a``b.toml", None, Some("")),
        ("bad.toml", Some(""), Some("'<script>`</pre>' = 1")),
    ]);
    let text = written(&project, "changes.md", 2);
    assert!(text.contains("\n- `@team [x](y) #1 &amp;`: added\n- ``` `a``b ```: added\n"), "{text}");
    assert!(
        text.lines().any(|line| line.starts_with("- `configs/bad.toml`, line 1: `` ") && line.ends_with(" ``")),
        "{text}"
    );
    let page = written(&project, "changes.html", 2);
    assert!(page.contains("<h2>@team [x](y) #1 &amp;amp;</h2>") && page.contains("&lt;script&gt;`&lt;/pre&gt;"));
    assert!(!page.contains("<script"));
}

#[test]
fn the_page_marks_what_moved_and_nothing_else() {
    let (old, new) = ("[corridors]\nloops = 0", "[corridors]\nloops = 0\n[roles.shrine]");
    let project =
        project(&[("a.toml", Some(old), Some(new)), ("b.toml", None, Some("")), ("c.toml", Some(""), Some(""))]);
    project.build(&[]).succeeds();
    let rooms = project.sidecar("a")["rooms"].take();
    let shrine = rooms.as_array().unwrap().iter().find(|room| room["role"] == "shrine").unwrap();
    let rect = ["x", "z", "width", "depth"].map(|key| shrine["rect"][key].as_f64().unwrap());
    assert_eq!(highlights(&written(&project, "deep/changes.html", 1)), [vec![], vec![rect], vec![]]);
    assert_eq!(Vec::from_iter(project.files("deep").into_keys()), ["changes.html"]);
}

#[test]
fn a_file_is_written_for_no_change_too_and_never_over_a_spec() {
    let project = project(&[("a.toml", Some("seed = 1"), Some("seed = 1"))]);
    assert!(written(&project, "changes.MD", 0).contains("0 levels changed"));
    diff(&project, &["-o", "configs/a.toml"]).fails(&["doesn't end in .md or .html"]);
    diff(&project, &["-o", "configs/a.toml/b.html"]).fails(&["can't write the diff to `configs/a.toml/b.html`"]);
    assert_eq!(project.read("configs/a.toml"), b"seed = 1");
}
