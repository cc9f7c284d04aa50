//! A plan's text and its legend.

use serde_json::json;

use super::{corrected, drawn, having, project, sidecar};

const PLAN: &str = "##++##\n#....#\n#.#..#\n#....#\n######";

#[test]
fn a_fault_in_a_plan_is_shown_at_its_line_and_column() {
    for (wrong, at, phrases) in [
        ("##++##\n#....#\n#.X..#\n#....#\n######", [5, 3], &["unknown character 'X'", "X = { wall = true }"][..]),
        ("##++##\n#....#\n#.\t..#\n#....#\n######", [5, 3], &["a tab", "use spaces"]),
        ("\t##++##\n\t#....#\n\t#....#", [3, 1], &["a tab", "in the indentation too"]),
        ("##++##\n#....#\n#.\u{a0}..#\n#....#\n######", [5, 3], &["U+00A0", "use a plain space"]),
        ("##++##\n#....#\n##...#\n#.#..#\n######", [6, 2], &["is in 2 pieces", "fill it with #"]),
        ("##+###\n#....#\n#.#..#\n#....#\n######", [3, 3], &["narrower than a corridor", "draw 2 + in a row"]),
        ("#++###\n#....#\n#.#..#\n#....#\n######", [3, 2], &["too near a corner", "move it along the wall"]),
        ("##++##\n#....#\n#.+..#\n#....#\n######", [5, 3], &["isn't beside its rect", "use # here"]),
        ("+#++##\n#....#\n#.#..#\n#....#\n######", [3, 1], &["isn't beside its rect"]),
        ("##++##\n#..#.#\n#....#\n#....#\n######", [3, 4], &["has no floor before it", "use . for that cell"]),
        ("#.#\n#.#", [3, 2], &["no door fits", "2 cells of plain floor"]),
        ("####\n####", [2, 8], &["has no floor", "with . for floor"]),
        ("", [2, 8], &["has no floor"]),
    ] {
        corrected(&drawn(wrong, ""), at, phrases, &drawn(PLAN, ""));
    }
    project(&drawn("##++##\n#....#\n#.X..#\n#....#", "legend.X = { wall = true }")).build(&["--dry-run"]).succeeds();
    project(&(drawn(&PLAN.replace("++", "+#"), "") + "width = 1")).build(&["--dry-run"]).succeeds();
}

#[test]
fn a_place_is_found_however_the_text_is_written() {
    let right = drawn(PLAN, "");
    let indented = drawn("\n    ##++##\n    #.한.X#\n    #....#\n  ", "legend.'한' = {}");
    corrected(&indented, [5, 9], &["'X'"], &right);
    corrected(&format!("\u{feff}{}", indented.replace('\n', "\r\n")), [5, 9], &["'X'"], &right);
    let written = |text: &str| right.replace(&format!("'''\n{PLAN}\n'''"), text);
    corrected(&written(r###""##++##\n#\u002e..X#""###), [2, 26], &["'X'"], &written(r###""##++##\n#\u002e...#""###));
    corrected(&written("\"\"\"##++##\n#..\\\n   .X#\"\"\""), [4, 5], &["'X'"], &right);

    let project = project("extends = '_rooms.toml'");
    project.write("configs/_rooms.toml", &indented);
    project.build(&[]).fails(&["--> configs/_rooms.toml:5:9"]);
}

#[test]
fn indentation_line_ends_and_short_rows_change_nothing() {
    let plain = sidecar(&drawn(PLAN, ""));
    let indented = format!("\n  \n    {}  \n\t", PLAN.replace('\n', "\n    "));
    for spec in [drawn(&indented, "").replace('\n', "\r\n"), drawn("  ++\n ....\n . ..\n ....", "")] {
        assert!(sidecar(&spec) == plain, "{spec}");
    }
    let room = having(&plain, "rooms", "role", "crypt")[0];
    assert_eq!(
        [&room["shape"], &room["template"], &room["outlines"][1]["hole"]],
        [&json!("template"), &json!("crypt"), &json!(true)]
    );
}

#[test]
fn doors_must_be_joined_however_chances_fall() {
    let plan = |middle: &str| format!("##++##\n#....#\n#{middle}#\n#....#\n##++##");
    let legend = "legend = { o = { wall = true, chance = 0.1 }, v = { pit = 1, chance = 0.1 }, w = { pit = 1 } }";
    let right = drawn(&plan("#o.v"), legend);
    corrected(&drawn(&plan("#oo#"), legend), [6, 2], &["in 2 pieces if the walls that have a `chance` stand"], &right);
    corrected(&drawn(&plan("#ovw"), legend), [3, 3], &["no way 1 m wide", "with a `chance` is there"], &right);
    // With cells of half a metre, the way takes two.
    let small = |middle| drawn(&plan(middle), legend) + "[map]\ncell_size = 0.5";
    corrected(&small("#w.#"), [3, 3], &["no way 1 m wide", "2 cells wide"], &small("#..#"));
}

#[test]
fn a_chance_falls_for_each_cell_and_each_room() {
    let spec = drawn(
        "##++##\n#....#\n#v..v#\n#....#\n##++##",
        "legend.v = { pit = 1, chance = 0.5 }\n[split]\nrooms = 32\n[map]\nwidth = 96",
    );
    let level = sidecar(&spec.replace("templates = 'crypt'", "templates = 'crypt'\ncount = 15"));
    let mut counts = Vec::from_iter(
        having(&level, "rooms", "role", "crypt").iter().map(|room| room["pits"].as_array().unwrap().len()),
    );
    counts.sort_unstable();
    counts.dedup();
    assert_eq!(counts, [0, 1, 2]);
}

#[test]
fn a_legend_has_no_key_without_effect() {
    let plan = PLAN.replace("#.#", "#.o");
    for (entry, phrase, right) in [
        ("o = { wall = true, pit = 1 }", "is a wall, and has a `pit`", "o = { pit = 1 }"),
        ("o = { facing = 'north' }", "no `prop` to face", "o = {}"),
        ("o = { chance = 0.5 }", "plain floor however", "o = { chance = 0.5, wall = true }"),
        ("o = { floor = 'watr' }", "did you mean `water`?", "o = { floor = 'water' }"),
        (
            "o = { prop = 'bos' }\n[props.boss]\nplace = 'plan'",
            "did you mean `boss`?",
            "o = { prop = 'boss' }\n[props.boss]\nplace = 'plan'",
        ),
        ("oo = {}", "isn't one character", "o = {}"),
        ("'#' = {}", "can't change '#'", "o = {}"),
    ] {
        let spec = |entry| drawn(&plan, &format!("[templates.crypt.legend]\n{entry}"));
        project(&spec(entry)).build(&[]).fails(&["crypt.toml:10:", phrase]);
        project(&spec(right)).build(&["--dry-run"]).succeeds();
    }
}

#[test]
fn a_pit_stays_over_the_storey_below() {
    let spec = |depth, height| {
        drawn(&PLAN.replace("#.#", "#.v"), &format!("legend.v.pit = {depth}\n[walls]\n[storeys]\nheight = {height}"))
    };
    let phrases = ["would reach into the storey below", "pit = 0.99 in its legend", "height = 4.6 under [storeys]"];
    corrected(&spec(1.5, 4.0), [5, 3], &phrases, &spec(0.99, 4.0));
    project(&spec(1.5, 4.6)).build(&["--dry-run"]).succeeds();
}

#[test]
fn a_plan_has_at_most_256_cells_each_way() {
    let spec = |width, depth| drawn(&vec![".".repeat(width); depth].join("\n"), "[map]\nwidth = 300\ndepth = 300");
    corrected(&spec(257, 4), [3, 257], &["past the limit of 256 × 256"], &spec(256, 256));
    project(&spec(4, 257)).build(&[]).fails(&["crypt.toml:259:1"]);
}

#[test]
fn a_template_that_no_role_has_is_read_but_not_held_against_the_level() {
    let spare = |plan: &str| format!("[templates.spare]\nlegend.B.prop = 'boss'\nplan = '''\n{plan}'''\n[corridors]\n");
    corrected(&spare("#+#\n.B?"), [5, 3], &["'?'"], &spare("#+#\n.B."));
    assert!(sidecar(&spare("#+#\n.B.")) == sidecar("[corridors]"));
    let right = drawn(PLAN, "");
    corrected(&right.replace("= 'crypt'", "= ['crypt', 'cript']"), [11, 23], &["did you mean `crypt`?"], &right);
}

#[test]
fn rows_that_are_lined_up_under_a_first_row_beside_the_quotes_are_refused() {
    let right = drawn("##++##\n#....#\n#....#", "").replace("\n#", "\n          #");
    corrected(&right.replace("'''\n          ##", "'''##"), [2, 8], &["begin it on a new line"], &right);
}

#[test]
fn a_legends_floor_is_warned_of_where_floats_would_smear_it() {
    let more = "legend.o.floor = 'fine'\n[materials.fine]\nbase = 'dirt'\ntile_size = 0.01\n[map]\nwidth = 16000";
    super::project(&drawn(".o..\n....\n....\n....", more)).build(&["--dry-run"]).warns(&["fine", "tile_size"]);
}

#[test]
fn a_pasted_character_of_no_width_is_spelled_out() {
    super::project(&drawn("..\u{200b}..\n....", "")).build(&["--dry-run"]).fails(&["an unseen character, U+200B"]);
    super::project("map.'width\u{200b}' = 30").build(&["--dry-run"]).fails(&["`map.\"width\\u200B\"`"]);
}
