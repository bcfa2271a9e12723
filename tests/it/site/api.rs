//! The JSON routes.

use jiff::ToSpan;
use serde_json::json;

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
    let among_others = format!("\"other\", W/{}", asking[0].1);
    assert_eq!(send("GET", &url, &[("if-none-match", &among_others)], "").status(), 304);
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
        (site.get("/api/v1/originals/peg"), 404),
        (site.post("hint", &json!({ "game": "peg", "position": "english", "step": "move" })), 400),
        (site.post("positions", &json!({ "game": "peg", "position": "english" })), 400),
        (site.get("/api/v1/daily/hip/2026-02-30"), 404),
        (site.get("/api/v1/puzzles/h1-66-nonsense"), 404),
        (site.get("/assets/..%2FCargo.toml"), 404),
        (site.get("/api/v1/calendar?month=soon"), 400),
        (site.get("/api/v1/move"), 405),
        (site.post("hint", &json!({ "game": "hip" })), 400),
        (site.post("hint", &json!({ "game": "hip", "position": "?", "step": "move" })), 400),
        (site.post("positions", &json!({ "game": "hip", "position": "x".repeat(20_000) })), 413),
    ] {
        assert_eq!(response.headers()["cache-control"], "no-store");
        assert_ne!(json_of(response, status)["error"]["message"].as_str().unwrap(), "");
    }
    assert_eq!(site.get("/api/v1/move").headers()["allow"], "POST");
}
