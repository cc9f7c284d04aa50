//! JSON Schemas, generated from the types that read and write the files.

use schemars::{JsonSchema, Schema, generate::SchemaSettings, transform::RecursiveTransform};
use serde_json::{Value, json};

use super::form::Form;

pub(crate) fn of_spec() -> Schema {
    let mut schema = of::<Form>("Undercroft spec");
    for kind in ["at", "level"] {
        let tables = schema.pointer_mut(&format!("/properties/pack/anyOf/0/properties/{kind}/anyOf/0"));
        tables.expect("the form has these tables")["propertyNames"] = json!({ "pattern": "^[0-9]+$" });
    }
    schema
}

/// In draft 7 and with no definitions apart, which every editor can follow.
pub(crate) fn of<T: JsonSchema>(title: &str) -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut schema = settings.with_transform(RecursiveTransform(tidy)).into_generator().into_root_schema_for::<T>();
    schema.insert("title".into(), title.into());
    schema
}

/// None of our files has a null, and an editor would offer it. Rust's widths of number mean nothing to a validator.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if schema.get("default").is_some_and(Value::is_null) {
        schema.remove("default");
    }
    for keyword in ["type", "enum", "anyOf"] {
        let Some(Value::Array(options)) = schema.get_mut(keyword) else { continue };
        options
            .retain(|option| !(option.is_null() || option["type"] == "null" || keyword == "type" && option == "null"));
        match (keyword, options.clone().as_slice()) {
            ("type", [only]) => drop(schema.insert("type".into(), only.clone())),
            ("anyOf", [Value::Object(only)]) => {
                schema.remove("anyOf");
                schema.ensure_object().extend(only.clone());
                return tidy(schema);
            }
            _ => {}
        }
    }
}
