//! The JSON Schema of a spec, generated from its form.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::form::Form;

pub(crate) fn schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Form>().to_value()
}

/// Where a key of this name may stand, for a key typed under the wrong table.
pub(super) fn homes_of(name: &str) -> Vec<String> {
    let schema = schema();
    let top = schema["properties"].get(name).map(|_| "at the top of the file, above every table".to_owned());
    let tables = schema["properties"].as_object().into_iter().flatten().filter_map(|(table, schema)| {
        let body = &schema["anyOf"][0];
        let plain = body["properties"].get(name).map(|_| format!("under [{table}]"));
        let named = &body["additionalProperties"]["anyOf"][0];
        plain.or_else(|| named["properties"].get(name).map(|_| format!("under [{table}.NAME]")))
    });
    top.into_iter().chain(tables).collect()
}
