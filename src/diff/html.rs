//! A diff as one page, with each level before and after. It has no script, and asks for nothing from the network.
//!
//! A plan is an image, which a browser draws only when it comes into view. So thousands of them open quickly.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Change, FailedSpec, Finding, Sides, Tally};
use crate::{diagnostic::Diagnostic, export::plan::escaped};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const STYLES: [&str; 2] = [include_str!("../preview/page/styles/base.css"), include_str!("diff.css")];

/// The levels go to `body` as they come. What stands before them is known only at the end.
pub(crate) struct Html<W> {
    body: W,
    failures: Vec<String>,
}

impl<W: Write> Html<W> {
    pub fn new(body: W) -> Self {
        Self { body, failures: Vec::new() }
    }

    pub fn add(&mut self, finding: &Finding) -> io::Result<()> {
        match finding {
            Finding::Same => {}
            Finding::Changed(change) => self.body.write_all(section(change).as_bytes())?,
            Finding::Failed(FailedSpec { spec, side, .. }) => {
                self.failures.push(format!("<li><code>{}</code> fails {side}</li>", escaped(spec)));
            }
        }
        Ok(())
    }

    /// The start of the page, and the rest of it. `folders` are as the user named them.
    pub fn finish(mut self, folders: Sides<String>, tally: &Tally, errors: &[Diagnostic]) -> io::Result<(String, W)> {
        self.body.write_all(b"</main>\n</html>\n")?;
        let (Sides { old, new }, styles) = (folders.map(|folder| escaped(&folder)), STYLES.concat());
        let mut head = format!(
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Levels: {old} → {new}</title>
<style>{styles}</style>
<header>
<h1><code>{old}</code> → <code>{new}</code></h1>
<p id="tally">{tally}.</p>
"#
        );
        if tally.changed > 0 {
            head += "<p><mark>Marked</mark> on each plan is what the other side lacks. Props are marked where no room moved.</p>\n";
        }
        if !self.failures.is_empty() {
            head += &format!("<ul id=\"failures\">{}</ul>\n", self.failures.concat());
        }
        for error in errors {
            let lines: Vec<_> = error.render(false).lines().map(escaped).collect();
            head += &format!("<pre class=\"error\">{}</pre>\n", lines.join("\n"));
        }
        Ok((head + "</header>\n<main>\n", self.body))
    }
}

fn section(change: &Change) -> String {
    let name = escaped(&change.level);
    let kinds: String = change.kinds.iter().map(|kind| format!("<li>{}</li>", kind.name())).collect();
    let metrics: String = change.metrics.iter().map(|metric| format!("<li>{metric}</li>")).collect();
    let figure = |when: &str, plan: &Option<String>| {
        let picture = match plan {
            Some(svg) => {
                let data = STANDARD.encode(svg);
                format!(
                    r#"<img loading="lazy" alt="{when}: the plan of {name}" src="data:image/svg+xml;base64,{data}">"#
                )
            }
            None => "<p>No such level</p>".to_owned(),
        };
        format!("<figure><figcaption>{when}</figcaption>{picture}</figure>")
    };
    let (before, after) = (figure("Before", &change.plans.old), figure("After", &change.plans.new));
    format!(
        "<section><h2>{name}</h2><ul class=\"kinds\">{kinds}</ul><ul class=\"metrics\">{metrics}</ul>\n{before}\n{after}</section>\n"
    )
}
