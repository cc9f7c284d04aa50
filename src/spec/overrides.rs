//! Values that the command line sets in every spec.

use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Diagnostic, Result};

#[derive(Clone, Debug)]
pub(crate) struct Override {
    /// What errors name in place of a file.
    pub(super) flag: String,
    /// One line of TOML.
    pub(super) line: String,
}

impl Override {
    /// `--set KEY=VALUE`. A value that isn't TOML is text, so that words need no quotes.
    pub fn parse(setting: &str) -> Result<Self> {
        let is_key = |key: &str| DeTable::parse(&format!("{key} = 0")).is_ok_and(|line| line.get_ref().len() == 1);
        let Some((key, value)) = setting.split_once('=').filter(|(key, _)| is_key(key) && !key.contains('\n')) else {
            return Err(Diagnostic::error(format!("`--set {setting}` isn't a key and a value"))
                .help("write KEY=VALUE, such as --set split.rooms=12"));
        };
        let (key, value) = (key.trim(), value.trim());
        // No key takes a date, so `seed=2026-12-25` is text too.
        Ok(if DeValue::parse(value).is_ok_and(|value| !value.get_ref().is_datetime()) {
            Self { flag: "--set".into(), line: format!("{key} = {value}") }
        } else {
            Self::text("--set", key, value)
        })
    }

    pub fn text(flag: &str, key: &str, value: &str) -> Self {
        Self { flag: flag.to_owned(), line: format!("{key} = {}", toml::Value::from(value)) }
    }
}
