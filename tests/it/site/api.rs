//! The JSON routes.

use std::collections::BTreeSet;

use jiff::ToSpan;
use serde_json::{Value, json};

use super::{Site, json_of, send};

#[test]
fn nothing_reveals_an_answer_or_tomorrow_until_midnight() {
    let site = Site::start();
    let today = site.dailies[2].start.id();
    let tomorrow = site.dailies[4].start.id();
    let paths = [
        "/",
        "/feed.atom",
        "/api/v1/calendar",
        "/api/v1/days.json",
        "/daily/hip/2026-01-07/",
        "/api/v1/daily/hip",
        "/api/v1/daily/mathrix",
        "/api/v1/daily/hip/2026-01-07",
    ];
    let by_id = [format!("/api/v1/puzzles/{today}"), format!("/api/v1/puzzles/{today}/board.svg")];
    for path in paths.into_iter().chain(by_id.iter().map(String::as_str)) {
        let body = site.get(path).into_body();
        assert!(site.dailies.iter().all(|daily| !body.contains(&daily.line[0])), "{path}");
        assert!(
            site.dailies[4..].iter().all(|daily| !body.contains(&daily.start.id())
                && !body.contains(&daily.start.position())),
            "{path}"
        );
    }
    let card = |id| json_of(site.get(&format!("/api/v1/puzzles/{id}")), 200);
    assert_eq!(card(&today), json_of(site.get("/api/v1/daily/hip"), 200));
    assert!(card(&tomorrow)["date"].is_null() && card(&tomorrow)["grade"].is_null());
    assert_eq!(site.get("/api/v1/daily/hip/2026-01-07").status(), 404);
    assert_eq!(json_of(site.get("/api/v1/calendar"), 200)["seconds_until_next"], 120);

    *site.now.lock().unwrap() += 2.minutes();
    assert_eq!(card(&tomorrow), json_of(site.get("/api/v1/daily/hip"), 200));
    assert_eq!(card(&today), json_of(site.get("/api/v1/daily/hip/2026-01-06"), 200));
}

#[test]
fn replies_have_etags_cors_and_a_strict_policy() {
    let site = Site::start();
    let url = format!("{}/api/v1/daily/mathrix", site.url);
    let first = site.get("/api/v1/daily/mathrix");
    let asking = [
        ("if-none-match", first.headers()["etag"].to_str().unwrap()),
        ("origin", "https://example.org"),
    ];
    let again = send("GET", &url, &asking, "");
    assert!(again.status() == 304 && again.headers()["access-control-allow-origin"] == "*");
    *site.now.lock().unwrap() += 1.hour();
    assert_eq!(send("GET", &url, &asking, "").status(), 200);
    let page = site.get("/");
    assert!(
        page.headers()["content-security-policy"]
            .to_str()
            .unwrap()
            .starts_with("default-src 'none'")
    );
}

/// The names of the fields that a schema allows, and of those that it requires.
fn fields(
    schema: &Value,
    description: &Value,
    required: &mut BTreeSet<String>,
) -> BTreeSet<String> {
    if let Some(reference) = schema["$ref"].as_str() {
        return fields(
            description.pointer(&reference[1..]).expect("a known schema"),
            description,
            required,
        );
    }
    required.extend(
        schema["required"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|name| name.as_str().unwrap().to_owned()),
    );
    let mut names: BTreeSet<String> = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, _)| name.clone())
        .collect();
    for part in schema["allOf"].as_array().into_iter().flatten().chain(schema["oneOf"].get(0)) {
        names.extend(fields(part, description, required));
    }
    names
}

#[test]
fn every_described_route_answers_as_described() {
    let site = Site::start();
    let description = json_of(site.get("/api/v1/openapi.json"), 200);
    let body = json!({ "game": "mathrix", "position": "44", "move": "[a1]", "step": "solution", "equation": "4=4", "coins": [4, 4] });
    let paths = description["paths"].as_object().unwrap();
    assert!(paths.len() == 15 && paths.contains_key("/api/v1/daily/{game}/{date}"));
    for (template, methods) in paths {
        let path = template
            .replace("{game}", "hip")
            .replace("{date}", "2026-01-05")
            .replace("{id}", &site.dailies[0].start.id());
        for (method, operation) in methods.as_object().unwrap() {
            for parameter in operation["parameters"].as_array().into_iter().flatten() {
                let is_in_path =
                    template.contains(&format!("{{{}}}", parameter["name"].as_str().unwrap()));
                assert_eq!(parameter["in"] == "path", is_in_path, "{template}: {parameter}");
            }
            let response = send(
                &method.to_uppercase(),
                &format!("{}{path}", site.url),
                &[],
                &body.to_string(),
            );
            let kind =
                response.headers()["content-type"].to_str().unwrap().split(';').next().unwrap();
            let schema = &operation["responses"]["200"]["content"][kind]["schema"];
            assert!(response.status() == 200 && schema.is_object(), "{path}: {response:?}");
            if kind == "application/json" {
                let given: BTreeSet<String> =
                    json_of(response, 200).as_object().unwrap().keys().cloned().collect();
                let mut required = BTreeSet::new();
                assert!(
                    fields(schema, &description, &mut required).is_superset(&given)
                        && given.is_superset(&required),
                    "{path}"
                );
            }
        }
    }
}

#[test]
fn any_spelling_is_accepted_and_a_refusal_says_why() {
    let site = Site::start();
    let play = |game, position, played| {
        json_of(
            site.post("move", &json!({ "game": game, "position": position, "move": played })),
            200,
        )
    };
    for equation in ["2x2=4", "2 * 2 = 4", "4=2²"] {
        assert_eq!(
            json_of(
                site.post("equation", &json!({ "equation": equation, "coins": [2, 2, 4] })),
                200
            )["valid"],
            true
        );
        assert_eq!(play("mathrix", "224", format!("{equation} [a1]"))["position"], ".24");
    }
    let captured = play("hip", "standard", "c3-b3".to_owned());
    assert!(
        captured["squares"].as_array().unwrap().contains(&json!(["b3", "a2", "b1", "c2"])),
        "{captured}"
    );
    for (played, reason) in [("c3-c5", "c5"), ("", "move"), ("c3-b3 b3-c3", "exactly one")] {
        assert!(
            play("hip", "standard", played.to_owned())["reason"].as_str().unwrap().contains(reason),
            "{played}"
        );
    }
    let other_coins =
        json_of(site.post("equation", &json!({ "equation": "4=4", "coins": [2, 2] })), 200);
    assert!(other_coins["reason"].as_str().unwrap().contains("must use 2 2"));
}

#[test]
fn each_hint_gives_no_more_than_was_asked_for() {
    let site = Site::start();
    for daily in &site.dailies[..2] {
        let hint = |step| {
            json_of(site.post("hint", &json!({ "game": daily.game().to_string(), "position": daily.start.id(), "step": step })), 200)
        };
        for (fields, step) in (1..).zip(["winnable", "where", "move", "solution"]) {
            assert_eq!(hint(step).as_object().unwrap().len(), fields);
        }
        assert_eq!(hint("solution")["line"].as_array().unwrap().last().unwrap()["solved"], true);
    }
    let lost =
        site.post("hint", &json!({ "game": "mathrix", "position": "35", "step": "solution" }));
    assert_eq!(json_of(lost, 200), json!({ "winnable": false }));
}

#[test]
fn bad_requests_get_json_errors() {
    let site = Site::start();
    for (response, status) in [
        (site.get("/api/v1/daily/chess"), 404),
        (site.get("/api/v1/daily/hip/2026-02-30"), 404),
        (site.get("/api/v1/puzzles/h1-66-nonsense"), 404),
        (site.get("/assets/..%2FCargo.toml"), 404),
        (site.get("/api/v1/calendar?month=soon"), 400),
        (site.get("/api/v1/move"), 405),
        (site.post("hint", &json!({ "game": "hip" })), 400),
        (site.post("hint", &json!({ "game": "hip", "position": "?", "step": "move" })), 400),
        (site.post("positions", &json!({ "game": "hip", "position": "x".repeat(20_000) })), 413),
    ] {
        assert!(json_of(response, status)["error"]["message"].is_string());
    }
}
