//! Holds the API to what was released: each stored request is still answered, in its stored shape.
//!
//! `tests/stored/api-NAME.jsonl` has a request on each line, and `replies-NAME.jsonl` the shape of
//! each reply. `FREEZE_REPLIES=1 cargo test --lib promises` writes the second file where it is
//! missing, and never changes one that exists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{handle, open, operations};
use crate::sat::Budget;

/// The JSON types found at each path, such as `ok.steps[].text`. Null is no type: it only shows that
/// the field is there.
type Shape = BTreeMap<String, BTreeSet<String>>;

fn shape_of(response: &Value) -> Shape {
    let mut shape = Shape::new();
    let fields = response.as_object().expect("a response is an object");
    let mut pending: Vec<_> = fields.iter().map(|(key, it)| (key.clone(), it)).collect();
    while let Some((path, value)) = pending.pop() {
        let kind = match value {
            Value::Null => None,
            Value::Bool(_) => Some("boolean"),
            Value::Number(_) => Some("number"),
            Value::String(_) => Some("string"),
            Value::Array(items) => {
                pending.extend(items.iter().map(|item| (format!("{path}[]"), item)));
                Some("array")
            }
            Value::Object(fields) => {
                pending.extend(fields.iter().map(|(key, it)| (format!("{path}.{key}"), it)));
                Some("object")
            }
        };
        shape.entry(path).or_default().extend(kind.map(Into::into));
    }
    shape
}

/// What a program written for the `frozen` shape would trip over.
fn breaks(frozen: &Shape, now: &Shape) -> Vec<String> {
    let broken = |(path, types): (&String, &BTreeSet<String>)| match now.get(path) {
        None => Some(format!("{path} is gone")),
        Some(found) if !types.is_empty() && found != types => {
            Some(format!("{path} was {types:?} and is {found:?}"))
        }
        Some(_) => None,
    };
    frozen.iter().filter_map(broken).collect()
}

fn frozen_shapes(path: &Path, current: &[Shape]) -> Vec<Shape> {
    if !path.exists() && std::env::var_os("FREEZE_REPLIES").is_some() {
        let lines = current.iter().map(|shape| format!("{}\n", json!(shape)));
        fs::write(path, lines.collect::<String>()).unwrap();
    }
    let text = fs::read_to_string(path).unwrap_or_else(|error| {
        panic!("{path:?}: {error}; run `FREEZE_REPLIES=1 cargo test --lib promises`")
    });
    let shapes = text.lines().map(|line| serde_json::from_str(line).unwrap());
    shapes.collect()
}

#[test]
fn every_stored_request_keeps_its_reply_and_every_operation_has_one() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let mut unsampled: BTreeSet<_> = operations().iter().map(|it| it.name).collect();
    let mut broken = Vec::new();
    for entry in fs::read_dir(&stored).unwrap() {
        let file = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file
            .strip_prefix("api-")
            .filter(|_| file.ends_with(".jsonl"))
        else {
            continue;
        };
        let mut current = Vec::new();
        for request in fs::read_to_string(stored.join(&file)).unwrap().lines() {
            let response: Value =
                serde_json::from_str(&handle(request, &Budget::unlimited())).unwrap();
            if response.get("ok").is_some() {
                unsampled.remove(open(operations(), request).unwrap().0.name);
            } else {
                assert!(name.contains("errors"), "{file}: {request}: {response}");
            }
            current.push(shape_of(&response));
        }
        let frozen = frozen_shapes(&stored.join(format!("replies-{name}")), &current);
        assert_eq!(frozen.len(), current.len(), "{file} has been edited");
        for (line, (frozen, now)) in (1..).zip(frozen.iter().zip(&current)) {
            let found = breaks(frozen, now).into_iter();
            broken.extend(found.map(|what| format!("{file}:{line}: {what}")));
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(unsampled.is_empty(), "no stored request for {unsampled:?}");
}

#[test]
fn a_field_may_be_added_but_not_dropped_or_retyped() {
    let frozen = shape_of(&json!({"ok": {"steps": [{"box": 1}], "next": null}}));
    let against = |reply: Value| breaks(&frozen, &shape_of(&json!({ "ok": reply })));
    assert!(against(json!({"steps": [{"box": 2, "why": ""}], "next": 1})).is_empty());
    assert_eq!(against(json!({"steps": [{"box": 1}]})), ["ok.next is gone"]);
    for retyped in [json!("1"), json!(null)] {
        let found = against(json!({"steps": [{"box": retyped}], "next": null}));
        assert!(found[0].starts_with("ok.steps[].box was"), "{found:?}");
    }
}
