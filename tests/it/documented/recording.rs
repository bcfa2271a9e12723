//! The one runner of every recording.

use serde_json::Value;

use super::pattern::compare;
use crate::support::data;

/// Gives each line's request to `answer`, in order, and reports every answer that has changed.
pub fn replay(file: &str, mut answer: impl FnMut(&Value) -> Value) {
    let recording = std::fs::read_to_string(data("documented").join(file)).unwrap();
    assert!(!recording.is_empty());
    let mut changes = Vec::new();
    for (number, line) in (1..).zip(recording.lines()) {
        let mut request: Value = serde_json::from_str(line).unwrap();
        let expected = request.as_object_mut().unwrap().remove("expect").unwrap();
        if let Err(change) = compare(&answer(&request), &expected, "answer") {
            changes.push(format!("{file}:{number}: {request}\n    {change}"));
        }
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

/// Anything but one JSON document stays text, for a pattern to accept or refuse.
pub fn json_or_text(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into())
}
