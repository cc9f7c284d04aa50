//! Joins the page's own files into one document.
//!
//! Each module is a `data:` URL in the import map. So they import each other from a single file, with no bundler.

use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::catalog::Catalog;

macro_rules! embedded {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!($path))),+] };
}

type Embedded = &'static [(&'static str, &'static str)];

const MODULES: Embedded = embedded![
    "page/cards.js",
    "page/curves.js",
    "page/dom.js",
    "page/filter.js",
    "page/keep.js",
    "page/legend.js",
    "page/level.js",
    "page/links.js",
    "page/main.js",
    "page/metrics.js",
    "page/panels.js",
    "page/plans.js",
    "page/plot.js",
    "page/problems.js",
    "page/room.js",
    "page/route.js",
    "page/scroller.js",
    "page/sort.js",
    "page/source.js",
    "page/specs.js",
    "page/stage.js",
    "page/table.js",
    "page/trend.js",
    "page/wing.js",
    "page/zoom.js",
];
const MODULES_3D: Embedded = embedded![
    "page/view3d/body.js",
    "page/view3d/lights.js",
    "page/view3d/markers.js",
    "page/view3d/minimap.js",
    "page/view3d/model.js",
    "page/view3d/orbit.js",
    "page/view3d/viewer.js",
    "page/view3d/walk.js",
];
const STYLES: Embedded =
    embedded!["page/styles/base.css", "page/styles/frame.css", "page/styles/views.css", "page/styles/level.css"];

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data: blob:; script-src 'unsafe-inline' data:";

#[derive(Default, Deserialize, Serialize)]
struct ImportMap {
    imports: BTreeMap<String, String>,
    integrity: BTreeMap<String, String>,
}

/// `plans` are by their levels' ids. Each has an element of its own, and is parsed only when it comes into view.
pub(super) fn report(catalog: &Catalog, plans: &BTreeMap<&str, &str>) -> String {
    let mut html = page(POLICY, ImportMap::default(), &[MODULES]);
    html += &script(r#"type="application/json" id="catalog""#, catalog);
    for (id, plan) in plans {
        html += &script(&format!(r#"type="application/json" id="plan-{id}""#), plan);
    }
    html
}

pub(super) fn live() -> String {
    let three: ImportMap = serde_json::from_str(include_str!("page/view3d/three.json")).expect("it is an import map");
    let pinned: Vec<_> = three.integrity.keys().map(String::as_str).collect();
    let policy =
        format!("{POLICY} {}; connect-src 'self' blob: data:", pinned.join(" ")).replace("img-src", "img-src 'self'");
    page(&policy, three, &[MODULES, MODULES_3D])
}

fn page(policy: &str, mut map: ImportMap, modules: &[Embedded]) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?');
    for (path, code) in modules.concat() {
        let code = format!("{code}//# sourceURL={path}");
        map.imports.insert(path.into(), format!("data:text/javascript,{}", utf8_percent_encode(&code, ESCAPED)));
    }
    let styles: String = STYLES.iter().map(|(_, style)| *style).collect();
    let head = format!(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"{policy}\" />\n<style>\n{styles}</style>\n{}",
        script(r#"type="importmap""#, &map)
    );
    include_str!("page/index.html").replace("<!-- head -->", &head)
}

/// Only `</` and `<!` can end a script element or change how it is read, and JSON has them only inside strings.
fn script(attributes: &str, value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("the page's data is plain");
    format!("<script {attributes}>{}</script>\n", json.replace("</", "<\\/").replace("<!", "\\u003c!"))
}
