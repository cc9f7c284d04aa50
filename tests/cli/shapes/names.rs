//! Shapes, forms and styles that don't exist, and styles with unusual names.

use serde_json::json;

use super::{ROOFED, corrected};
use crate::support::Project;

#[test]
fn a_misspelt_word_is_pointed_at_and_its_suggestion_builds() {
    for (spec, line, wrong, right) in [
        ("rooms.shapes = 'WORD'", 1, "ocatgon", "octagon"),
        ("rooms.shapes = 'WORD'", 1, "L", "l"),
        ("rooms.shapes = [\n  'l',\n  'WORD',\n  'hall',\n]", 3, "rond", "round"),
        ("corridors.shapes = ['plain', 'WORD']\n[walls]", 1, "tunnels", "tunnel"),
        ("[walls]\n[ceilings]\nforms = [\n  'flat',\n  'WORD',\n]", 5, "vaulted", "vault"),
        ("walls.trim = 'WORD'", 1, "marbel", "marble"),
        ("[styles.mine]\nrooms.shapes = [\n  'l',\n  'WORD',\n]", 4, "caves", "cave"),
        ("[styles.mine]\nceilings.forms = 'WORD'", 2, "beam", "beams"),
        ("[styles.mine]\nwalls.materials = ['brick',\n  'WORD']", 3, "rocks", "rock"),
        ("[styles.mine]\n[corridors]\n[progression]\nstyles = ['mine',\n  'WORD']", 5, "mien", "mine"),
        ("[styles.mine]\n[corridors]\n[storeys]\nstyles = 'WORD'", 4, "Mine", "mine"),
        ("[styles.mine]\n[corridors]\n[roles.boss]\nstyle = 'WORD'", 4, "mines", "mine"),
        ("[styles.mine]\n[props.ore]\nstyles = ['WORD']", 3, "mnie", "mine"),
    ] {
        let suggestion = format!("did you mean `{right}`?");
        corrected(&spec.replace("WORD", wrong), line, &[&suggestion], &spec.replace("WORD", right));
    }
}

#[test]
fn a_word_like_none_gets_the_choices_or_the_table_to_write() {
    corrected("rooms.shapes = 'zigzag'", 1, &["`rect`, `l`, `t`, `cross`", "`cave`"], "rooms.shapes = 'cross'");
    corrected(
        "corridors.shapes = ['cave']",
        1,
        &["can't hold 'cave'", "`plain`, `tunnel`"],
        "corridors.shapes = 'tunnel'\n[walls]",
    );
    let spec = "[corridors]\n[roles.boss]\nstyle = 'temple'\n";
    corrected(spec, 3, &["define it under [styles.temple]"], &format!("{spec}[styles.temple]"));
}

#[test]
fn a_style_may_have_any_name_and_it_stays_text() {
    for name in ["광산", "штольня 2", "a.b", "</svg><script>\"&'\\", "x-col"] {
        let quoted = json!(name);
        let project = Project::with_crypt(format!(
            "export.plan = true\nprogression.styles = {quoted}\nprops.ore.styles = {quoted}\n{ROOFED}\
             [styles.{quoted}]\nrooms.shapes = 'cave'"
        ));
        project.build(&[]).succeeds();
        let level = project.sidecar("crypt");
        assert_eq!([&level["rooms"][3]["style"], &level["corridors"][0]["style"]], [name; 2]);
        assert_eq!((&level["rooms"][3]["shape"], level["props"].as_array().unwrap().len()), (&json!("cave"), 4));
        let plan = String::from_utf8(project.read("out/crypt.svg")).unwrap();
        assert!(roxmltree::Document::parse(&plan).unwrap().descendants().all(|node| !node.has_tag_name("script")));
    }
}

#[test]
fn advice_quotes_a_styles_name_as_toml_needs() {
    let spec = "[corridors]\n[roles.boss]\nstyle = 'старый храм'\n";
    let table = "[styles.\"старый храм\"]";
    corrected(spec, 3, &[table], &format!("{spec}{table}"));
}

#[test]
fn a_name_matches_however_its_accents_were_typed() {
    let project = Project::with_crypt("[corridors]\n[progression]\nstyles = 'cafe\u{301}'\n[styles.'caf\u{e9}']");
    project.build(&[]).succeeds();
    assert_eq!(project.sidecar("crypt")["rooms"][0]["style"], "caf\u{e9}");
}
