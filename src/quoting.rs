//! Arguments in advice, quoted so that they can be pasted into this platform's shell.

use std::borrow::Cow;

pub(crate) fn shell_quoted(argument: &str) -> Cow<'_, str> {
    let is_plain = |sign: char| sign.is_alphanumeric() || "_-+=./:".contains(sign);
    if !argument.is_empty() && argument.chars().all(is_plain) {
        argument.into()
    } else if cfg!(windows) {
        for_windows(argument).into()
    } else {
        format!("'{}'", argument.replace('\'', r"'\''")).into()
    }
}

/// cmd and PowerShell both read `""` inside double quotes as one. Backslashes count double before a quote.
fn for_windows(argument: &str) -> String {
    let before_a_quote = |piece: &str| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]);
    format!("\"{}\"", argument.split('"').map(before_a_quote).collect::<Vec<_>>().join("\"\""))
}
