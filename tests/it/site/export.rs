//! `export --site`. `tests/browser` plays what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use hiptrix_archive::Archive;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::support::{Ran, command, data, run_with_input};

/// Exports the fixture's week, on its Tuesday.
fn export(site: &Path, options: &str) -> Ran {
    let mut export = command(&format!("export {options}"));
    export.arg("--archive").arg(data("archive-v1.sqlite")).arg("--site").arg(site);
    export.env("HIPTRIX_TEST_NOW", "2026-01-06T12:00Z").output().unwrap().into()
}

/// Every file, by its path from `top`.
fn contents(top: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut folders = vec![top.to_owned()];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else {
                let name = path.strip_prefix(top).unwrap().to_str().unwrap().to_owned();
                files.insert(name, fs::read(path).unwrap());
            }
        }
    }
    files
}

fn json_in(site: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(site.join(name)).unwrap()).unwrap()
}

#[test]
fn no_file_names_an_unreleased_puzzle_or_gives_an_answer() {
    let site = tempdir().unwrap();
    assert_eq!(export(site.path(), "--json").json(0)["exported"], 4);
    let dailies = Archive::open_to_read(&data("archive-v1.sqlite")).unwrap().all().unwrap();
    let everything: String = contents(site.path())
        .iter()
        .map(|(name, bytes)| format!("{name} {}", String::from_utf8_lossy(bytes)))
        .collect();
    for (index, daily) in dailies.iter().enumerate() {
        for name in [daily.start.id(), daily.start.position(), daily.date.to_string()] {
            assert_eq!(everything.contains(&name), index < 4, "{name}");
        }
        assert!(!everything.contains(&daily.line[0]), "{}", daily.line[0]);
    }
}

#[test]
fn later_days_are_listed_on_request_but_stay_out_of_the_feed_and_of_todays_file() {
    let site = tempdir().unwrap();
    export(site.path(), "--through 2026-01-08 --public-url https://example.org/a/b --json").json(0);
    let days = json_in(site.path(), "api/v1/days.json");
    assert_eq!(days["puzzles"].as_array().unwrap().len(), 8);
    assert_eq!(days["released_through"], "2026-01-06");
    let today = json_in(site.path(), "api/v1/daily/hip.json");
    assert_eq!(today, json_in(site.path(), "api/v1/daily/hip/2026-01-06.json"));

    let files = contents(site.path());
    let feed = feed_rs::parser::parse(&files["feed.atom"][..]).unwrap();
    assert_eq!(feed.entries.len(), 4);
    for entry in feed.entries {
        let page = entry.links[0].href.strip_prefix("https://example.org/a/b/").unwrap();
        let page = String::from_utf8_lossy(&files[&format!("{page}index.html")]);
        let (_, image) = page.split_once(r#"og:image" content="https://example.org/a/b/"#).unwrap();
        assert!(files[image.split('"').next().unwrap()].starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_second_export_replaces_its_own_files_and_no_others() {
    let [site, fresh] = [(); 2].map(|()| tempdir().unwrap());
    fs::create_dir(site.path().join(".git")).unwrap();
    export(site.path(), "--through 2026-01-08 --json").json(0);
    fs::write(site.path().join("CNAME"), "mine").unwrap();
    for folder in [&site, &fresh] {
        export(folder.path(), "--json").json(0);
    }
    let mut files = contents(site.path());
    assert_eq!(files.remove("CNAME").unwrap(), b"mine");
    assert!(files == contents(fresh.path()));
    assert!(
        !site.path().join("daily/hip/2026-01-07").exists() && site.path().join(".git").exists()
    );

    fs::write(site.path().join("api/v1/daily/hip/2026-01-07.json"), "mine").unwrap();
    let before = contents(site.path());
    export(site.path(), "--through 2026-01-08").assert_error(2, "2026-01-07.json is in the way");
    assert!(contents(site.path()) == before);
}

#[test]
fn a_folder_of_someone_elses_is_refused_and_left_as_it_was() {
    let inventory = ".hiptrix-site.json";
    for (name, content, cause) in [
        ("index.html", "mine", "it holds index.html"),
        (inventory, "{", "is damaged"),
        (inventory, r#"{"version":2}"#, "a newer Hiptrix"),
        (inventory, r#"{"version":1,"files":["../mine"]}"#, "../mine is outside it"),
    ] {
        let site = tempdir().unwrap();
        fs::write(site.path().join(name), content).unwrap();
        export(site.path(), "").assert_error(2, cause);
        assert_eq!(contents(site.path()), [(name.to_owned(), content.into())].into());
        export(&site.path().join(name), "").assert_error(2, "cannot export a site");
    }
}

#[test]
fn the_assets_of_an_earlier_export_stay_until_the_version_after() {
    let site = tempdir().unwrap();
    fs::copy(data("site-inventory-v1.json"), site.path().join(".hiptrix-site.json")).unwrap();
    fs::create_dir_all(site.path().join("assets/0123456789abcdef")).unwrap();
    for name in ["index.html", "assets/0123456789abcdef/rules.wasm"] {
        fs::write(site.path().join(name), "old").unwrap();
    }
    for (title, old_files) in [("One", 1), ("One", 1), ("Two", 0)] {
        export(site.path(), &format!("--title {title} --json")).json(0);
        let files = contents(site.path());
        assert_eq!(files.values().filter(|content| *content == b"old").count(), old_files);
    }
}

#[test]
fn a_list_makes_a_site_unless_it_has_two_puzzles_for_one_address() {
    let site = tempdir().unwrap();
    let export_list = |list: Value| {
        let arguments = format!("export --puzzles - --site {} --json", site.path().display());
        run_with_input(&arguments, list.to_string())
    };
    let deal = |position, date| json!({ "game": "mathrix", "position": position, "date": date });
    export_list(json!([deal("33", "2026-01-05"), deal("44", "2026-01-05")]))
        .assert_error(2, "two mathrix puzzles for 2026-01-05");
    export_list(json!([deal("33", "2030-01-01")])).assert_error(2, "--through adds later days");
    export_list(json!([deal("33", ""), deal("44", "2030-01-01")]))
        .assert_error(0, "left out 1 puzzle");
    let listed = &json_in(site.path(), "api/v1/days.json")["puzzles"];
    assert!(listed[0]["date"].is_null() && listed[1].is_null());
    assert!(
        site.path().join(format!("p/{}/index.html", listed[0]["id"].as_str().unwrap())).exists()
    );
}
