//! The OpenAPI document is written by hand, so real requests and replies are checked against it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Site, json_of, send};

struct Description(Value);

impl Description {
    fn of(site: &Site) -> Self {
        Self(json_of(site.get("/api/v1/openapi.json"), 200))
    }

    /// Whether the value fits the schema, and has no field that the schema leaves out.
    fn allows(&self, schema: &Value, value: &Value) -> bool {
        let given = value.as_object().into_iter().flatten().map(|(name, _)| name.clone());
        self.described_fields(schema, value) == Some(given.collect())
    }

    /// Names those of the value's fields that the schema describes, unless the value does not fit.
    fn described_fields(&self, schema: &Value, value: &Value) -> Option<BTreeSet<String>> {
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        if let Some(reference) = schema["$ref"].as_str() {
            return self.described_fields(self.0.pointer(&reference[1..]).unwrap(), value);
        }
        if schema["oneOf"].is_array() {
            return list("oneOf").find_map(|part| self.described_fields(part, value));
        }
        if schema["allOf"].is_array() {
            let parts = list("allOf").map(|part| self.described_fields(part, value));
            return Some(parts.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect());
        }
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        };
        let properties = schema["properties"].as_object().into_iter().flatten();
        let present: Vec<_> = properties.filter(|(name, _)| value.get(name).is_some()).collect();
        let fits = (schema["type"] == kind || list("type").any(|each| each == kind))
            && (schema["enum"].is_null() || list("enum").any(|each| each == value))
            && list("required").all(|name| value.get(name.as_str().unwrap()).is_some())
            && present.iter().all(|&(name, field)| self.allows(field, &value[name]))
            && value
                .as_array()
                .into_iter()
                .flatten()
                .all(|item| self.allows(&schema["items"], item));
        fits.then(|| present.into_iter().map(|(name, _)| name.clone()).collect())
    }

    /// Sends a request, checks the reply against what is described for its status, and gives that status.
    fn try_out(&self, site: &Site, template: &str, path: &str, body: Option<&Value>) -> u16 {
        let method = if body.is_some() { "post" } else { "get" };
        let responses = &self.0["paths"][template][method]["responses"];
        let text = body.map(Value::to_string).unwrap_or_default();
        let response = send(&method.to_uppercase(), &format!("{}{path}", site.url), &[], &text);
        let status = response.status().as_u16();
        let kind = response.headers()["content-type"].to_str().unwrap().split(';').next().unwrap();
        let described = responses.get(status.to_string()).unwrap_or(&responses["default"]);
        let reply = match kind {
            "application/json" => serde_json::from_str(response.body()).unwrap(),
            _ => json!(response.body()),
        };
        let schema = &described["content"][kind]["schema"];
        assert!(self.allows(schema, &reply), "{path}: {response:?}");
        status
    }
}

/// Gives requests that between them get every form of answer.
fn requests_for(template: &str) -> Vec<Value> {
    match template.strip_prefix("/api/v1/").unwrap() {
        "positions" => vec![
            json!({ "game": "mathrix", "position": "44", "rules": "sums" }),
            json!({ "game": "hip", "position": "?" }),
        ],
        "move" => vec![
            json!({ "game": "hip", "position": "standard", "rules": null, "move": "c3-b3" }),
            json!({ "game": "mathrix", "position": "44", "move": "[c1]" }),
        ],
        "equation" => vec![
            json!({ "equation": "4=4", "coins": [4, 4], "rules": "open" }),
            json!({ "equation": "4=5", "coins": [4, 5] }),
        ],
        "hint" => vec![
            json!({ "game": "mathrix", "position": "44", "step": "solution" }),
            json!({ "game": "mathrix", "position": "35", "step": "where" }),
        ],
        other => panic!("give some requests for {other}"),
    }
}

#[test]
fn every_described_route_answers_and_refuses_as_described() {
    let site = Site::start();
    let description = Description::of(&site);
    let paths = description.0["paths"].as_object().unwrap();
    assert_eq!(paths.len(), 15);
    let id = site.dailies[0].start.id();
    for (template, methods) in paths {
        if let Some(operation) = methods.get("post") {
            let schema = &operation["requestBody"]["content"]["application/json"]["schema"];
            for request in requests_for(template) {
                assert!(description.allows(schema, &request), "{template}: {request}");
                assert_eq!(description.try_out(&site, template, template, Some(&request)), 200);
            }
            assert_eq!(description.try_out(&site, template, template, Some(&json!({}))), 400);
            continue;
        }
        let parameters = methods["get"]["parameters"].as_array().into_iter().flatten();
        let mut path = template.clone();
        for parameter in parameters {
            let name = parameter["name"].as_str().unwrap();
            let slot = format!("{{{name}}}");
            assert_eq!(parameter["in"] == "path", template.contains(&slot), "{template}: {name}");
            let value = match name {
                "game" => "hip",
                "date" => "2026-01-05",
                "id" => &id,
                _ => continue,
            };
            path = path.replace(&slot, value);
        }
        assert_eq!(description.try_out(&site, template, &path, None), 200, "{path}");
        if path != *template {
            let nonsense = template.replace(['{', '}'], "");
            assert_eq!(description.try_out(&site, template, &nonsense, None), 404, "{nonsense}");
        }
    }
}

#[test]
fn a_reply_with_a_field_too_many_too_few_or_of_another_type_would_be_noticed() {
    let description = Description::of(&Site::start());
    let allows =
        |reply| description.allows(&json!({ "$ref": "#/components/schemas/Validity" }), &reply);
    assert!(allows(json!({ "valid": false, "reason": "no" })));
    for reply in [json!({ "valid": true, "extra": 1 }), json!({}), json!({ "valid": "yes" })] {
        assert!(!allows(reply));
    }
}
