//! The site's routes.
//!
//! A request has a path under `get`, or one under `post` and a `body`. The answer has the `status`,
//! the `headers` and the `body`.

use serde_json::{Map, Value, json};
use ureq::Agent;

use super::recording::{json_or_text, replay};
use super::service::{Service, folder_with_archive};
use crate::support::command;

fn send(site: &Service, request: &Value) -> Value {
    let agent = Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
    let url = |path: &Value| format!("{}{}", site.url, path.as_str().unwrap());
    let response = match request.get("post") {
        Some(path) => {
            agent.post(url(path)).content_type("application/json").send(request["body"].to_string())
        }
        None => agent.get(url(&request["get"])).call(),
    };
    let (head, mut body) = response.unwrap().into_parts();
    let headers: Map<String, Value> = head
        .headers
        .iter()
        .map(|(name, value)| (name.to_string(), value.to_str().unwrap().into()))
        .collect();
    let body = json_or_text(&body.read_to_vec().unwrap());
    json!({ "status": head.status.as_u16(), "headers": headers, "body": body })
}

#[test]
fn every_route_answers_as_documented() {
    let folder = folder_with_archive();
    // Tomorrow is filled too, in case midnight passes. Easy puzzles are the quickest to make.
    let published = command("publish --days 2 --pattern easy").current_dir(&folder).output();
    assert!(published.as_ref().unwrap().status.success(), "{published:?}");
    let site = Service::start("serve", folder.path());
    replay("routes.jsonl", |request| send(&site, request));
}
