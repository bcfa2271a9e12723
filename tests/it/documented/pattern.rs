//! Whether a JSON value contains what was recorded.
//!
//! | pattern | matches |
//! |---|---|
//! | an object | an object with at least those fields, even the ones that are null |
//! | an array | an array of the same length, item by item |
//! | `"<string>"`, `"<integer>"`, `"<boolean>"`, `"<array>"` | any value of that type |
//! | `"<decimal>"` | any string of digits |
//! | `{"<each>": P}` | an array of one or more items, which all match P |
//! | `{"<among>": [P, …]}` | an array in which each P matches some item |
//! | `{"<containing>": TEXT}` | a string that contains TEXT |
//! | anything else | itself |

use serde_json::{Map, Value, json};

/// The error names the first part of `actual` that does not match, as a path from `place`.
pub fn compare(actual: &Value, pattern: &Value, place: &str) -> Result<(), String> {
    let require = |holds: bool| match holds {
        true => Ok(()),
        false => Err(format!("{place} is {actual}, but was {pattern}")),
    };
    let items = actual.as_array().map_or(&[][..], Vec::as_slice);
    let compare_item =
        |index: usize, wanted: &Value| compare(&items[index], wanted, &format!("{place}[{index}]"));

    if let Some(wanted) = pattern.get("<each>") {
        require(!items.is_empty())?;
        (0..items.len()).try_for_each(|index| compare_item(index, wanted))
    } else if let Some(Value::Array(wanted)) = pattern.get("<among>") {
        let is_found = |one| (0..items.len()).any(|index| compare_item(index, one).is_ok());
        require(actual.is_array() && wanted.iter().all(is_found))
    } else if let Some(Value::String(wanted)) = pattern.get("<containing>") {
        require(actual.as_str().is_some_and(|text| text.contains(wanted)))
    } else if let (Value::Object(fields), Value::Object(wanted)) = (actual, pattern) {
        compare_fields(fields, wanted, place)
    } else if let Value::Array(wanted) = pattern {
        require(actual.is_array() && items.len() == wanted.len())?;
        wanted.iter().enumerate().try_for_each(|(index, wanted)| compare_item(index, wanted))
    } else {
        require(matches_type_or_value(actual, pattern))
    }
}

fn compare_fields(
    fields: &Map<String, Value>,
    wanted: &Map<String, Value>,
    place: &str,
) -> Result<(), String> {
    wanted.iter().try_for_each(|(name, pattern)| {
        let place = format!("{place}.{name}");
        let field = fields.get(name).ok_or_else(|| format!("{place} is missing"))?;
        compare(field, pattern, &place)
    })
}

fn matches_type_or_value(actual: &Value, pattern: &Value) -> bool {
    let is_decimal = |text: &str| !text.is_empty() && text.chars().all(|c| c.is_ascii_digit());
    match pattern.as_str() {
        Some("<string>") => actual.is_string(),
        Some("<integer>") => actual.is_u64() || actual.is_i64(),
        Some("<boolean>") => actual.is_boolean(),
        Some("<array>") => actual.is_array(),
        Some("<decimal>") => actual.as_str().is_some_and(is_decimal),
        _ => actual == pattern,
    }
}

#[test]
fn each_pattern_accepts_what_it_describes_and_refuses_the_rest() {
    // Each row has a pattern, a value that it accepts, and values that it refuses.
    let rows = json!([
        [{"a": 1}, {"a": 1, "b": 2}, [{"a": 2}, {"a": "1"}, {"b": 1}, null]],
        [{"a": null}, {"a": null}, [{}, {"a": 0}]],
        [[1, {"a": 2}], [1, {"a": 2, "b": 3}], [[1], [{"a": 2}, 1], [1, {"a": 2}, 3]]],
        [[], [], [[1], {}, null]],
        ["<string>", "a", [1, null]],
        ["<integer>", 3, [3.5, "3"]],
        ["<boolean>", false, [null, 0]],
        ["<array>", [], [{}, null]],
        ["<decimal>", "12", [12, "", "1e3"]],
        [{"<each>": "<string>"}, ["a", "b"], [[], ["a", 1], "a"]],
        [{"<among>": [1, 2]}, [3, 2, 1], [[1, 3], 1]],
        [{"<containing>": "ok"}, "it is ok", ["no", ["ok"]]],
    ]);
    for row in rows.as_array().unwrap() {
        let pattern = &row[0];
        assert_eq!(compare(&row[1], pattern, ""), Ok(()));
        for refused in row[2].as_array().unwrap() {
            assert!(compare(refused, pattern, "").is_err(), "{pattern} accepts {refused}");
        }
    }
}

#[test]
fn a_mismatch_names_its_place() {
    let mismatch = compare(&json!({"layers": [{}]}), &json!({"layers": [{"best": null}]}), "count");
    assert_eq!(mismatch.unwrap_err(), "count.layers[0].best is missing");
}
