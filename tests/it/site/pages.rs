//! The pages, their files and the feed.

use hiptrix_site::{Identity, Presentation};

use super::{Site, json_of, send};
use crate::support::command;

#[test]
fn an_independent_library_reads_the_feed() {
    let site = Site::start();
    let feed = feed_rs::parser::parse(site.get("/feed.atom").body().as_bytes()).unwrap();
    assert_eq!(feed.entries.len(), 4);
    let newest = &feed.entries[0];
    assert_eq!(newest.title.as_ref().unwrap().content, "The Mathrix, 2026-01-06: medium");
    assert_eq!(newest.updated.unwrap().to_rfc3339(), "2026-01-05T23:00:00+00:00");
    assert_eq!(newest.links[0].href, format!("{}/daily/mathrix/2026-01-06/", site.url));
}

#[test]
fn a_page_finds_the_top_of_the_site_from_any_depth_and_previews_its_puzzle() {
    let site = Site::start();
    let id = site.dailies[3].start.id();
    for (path, base) in [
        (format!("/p/{id}"), "../"),
        (format!("/p/?id={id}"), "../"),
        ("/daily/mathrix/2026-01-06".to_owned(), "../../"),
        ("/daily/mathrix/2026-01-06/".to_owned(), "../../../"),
    ] {
        let page = site.get(&path).into_body();
        assert!(page.contains(&format!(r#"<base href="{base}">"#)), "{path}");
        assert!(page.contains(r#"og:title" content="The Mathrix, 2026-01-06: medium · Hiptrix""#));
        let image = format!(r#"og:image" content="{}/api/v1/puzzles/{id}/board.png""#, site.url);
        assert!(page.contains(&image), "{path}");
        let address = format!(r#"og:url" content="{}/daily/mathrix/2026-01-06/""#, site.url);
        assert!(page.contains(&address) && page.contains(r#"og:type" content="website""#));
    }
    for (path, status) in [("/calendar/", 200), ("/calendar", 200), ("/no/such/page", 404)] {
        let page = site.get(path);
        assert!(page.status() == status && page.body().starts_with("<!doctype html>"), "{path}");
    }
}

#[test]
fn a_sub_path_a_title_and_the_sites_that_may_frame_it_are_the_operators_choice() {
    let site = Site::presented(Presentation {
        look: Identity { title: Some(r#"<b>"{{base}}" & Co"#.to_owned()), ..Identity::default() }
            .look()
            .unwrap(),
        public_url: Some("https://example.org/a/b".parse().unwrap()),
        embedders: vec!["https://Blog.example.org/".parse().unwrap()],
    });
    assert_eq!(site.get("/a/b").headers()["location"], "/a/b/");
    let page = site.get("/a/b/");
    assert!(page.body().contains("<title>&lt;b&gt;&quot;{{base}}&quot; &amp; Co</title>"));
    let policy = page.headers()["content-security-policy"].to_str().unwrap();
    assert!(policy.ends_with("frame-ancestors https://blog.example.org"), "{policy}");
    assert!(site.get("/a/b/feed.atom").body().contains("https://example.org/a/b/daily/hip/"));
    for path in ["/a/b/api/v1/daily/hip", "/a/b/api/v1/daily/hip.json", "/api/v1/daily/hip"] {
        assert_eq!(json_of(site.get(path), 200)["date"], "2026-01-06");
    }
    for (option, value) in [
        ("embed-origin", "https://a.example/page"),
        ("embed-origin", "https://a.example;script-src"),
        ("embed-origin", "*"),
        ("public-url", "ftp://a.example"),
        ("public-url", "https://a.example/?q"),
        ("idle-timeout", "0"),
    ] {
        let output = command("serve").args([&format!("--{option}"), value]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{value}");
    }
}

#[test]
fn the_player_is_compressed_and_another_versions_file_is_not_found() {
    let site = Site::start();
    let folder = folder_of_assets(&site);
    let url = format!("{}/{folder}rules.wasm", site.url);
    let module = send("GET", &url, &[("accept-encoding", "gzip")], "");
    assert_eq!(module.headers()["content-encoding"], "gzip");
    assert_eq!(site.get("/assets/0123456789abcdef/js/main.js").status(), 404);
    assert_eq!(site.get("/assets/js/main.js").status(), 404);
}

#[test]
fn every_file_of_the_player_has_a_known_type() {
    let site = Site::start();
    let worker = site.get("/service-worker.js").into_body();
    let app = worker.split_once("JSON.parse('").unwrap().1.split_once('\'').unwrap().0;
    let app: serde_json::Value = serde_json::from_str(app).unwrap();
    let folder = folder_of_assets(&site);
    let files = app["files"].as_array().unwrap();
    assert!(files.contains(&"js/games/mathrix/keys.js".into()));
    for name in files {
        let file = site.get(&format!("/{folder}{}", name.as_str().unwrap()));
        assert_eq!(file.status(), 200, "{name}");
        assert_ne!(file.headers()["content-type"], "application/octet-stream", "{name}");
    }
}

#[test]
fn an_unknown_page_is_never_answered_as_unchanged() {
    let site = Site::start();
    let url = format!("{}/no/such/page", site.url);
    assert_eq!(send("GET", &url, &[("if-none-match", "*")], "").status(), 404);
}

fn folder_of_assets(site: &Site) -> String {
    let page = site.get("/").into_body();
    page[page.find("assets/").unwrap()..][.."assets/0123456789abcdef/".len()].to_owned()
}
