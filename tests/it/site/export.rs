//! `export --site`. `tests/browser` plays what it writes.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use hiptrix_archive::Contents;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::cluster::harness::{Process, eventually};
use crate::support::{Ran, command, data, run_with_input};

/// Exports the fixture's week, on its Tuesday.
fn export(site: &Path, options: &str) -> Ran {
    export_command(site, options).output().unwrap().into()
}

fn export_command(site: &Path, options: &str) -> Command {
    let mut export = command(&format!("export {options}"));
    export.arg("--archive").arg(data("archive-v1.sqlite")).arg("--site").arg(site);
    export.env("HIPTRIX_TEST_NOW", "2026-01-06T12:00Z");
    export
}

/// Every file, by its path from `top`.
pub fn contents(top: &Path) -> BTreeMap<String, Vec<u8>> {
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

pub fn json_in(site: &Path, name: &str) -> Value {
    serde_json::from_slice(&fs::read(site.join(name)).unwrap()).unwrap()
}

#[test]
fn no_file_names_an_unreleased_puzzle_or_gives_an_answer() {
    let site = tempdir().unwrap();
    assert_eq!(export(site.path(), "--json").json(0)["exported"], 4);
    let dailies = Contents::of_file(&data("archive-v1.sqlite")).unwrap().dailies;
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
fn a_missing_address_has_a_page_unless_the_owner_has_their_own() {
    let site = tempdir().unwrap();
    let page = site.path().join("404.html");
    export(site.path(), "--public-url https://example.org/a/b --json").json(0);
    assert!(fs::read_to_string(&page).unwrap().contains(r#"href="https://example.org/a/b/""#));

    let older = tempdir().unwrap();
    fs::write(older.path().join(".hiptrix-site.json"), r#"{"version":1}"#).unwrap();
    fs::write(older.path().join("404.html"), "mine").unwrap();
    export(older.path(), "--json").json(0);
    assert_eq!(fs::read(older.path().join("404.html")).unwrap(), b"mine");
}

#[test]
fn a_second_export_replaces_its_own_files_and_no_others() {
    let [site, fresh] = [(); 2].map(|()| tempdir().unwrap());
    fs::create_dir(site.path().join(".git")).unwrap();
    export(site.path(), "--through 2026-01-08 --json").json(0);
    fs::write(site.path().join("CNAME"), "mine").unwrap();
    for folder in [&site, &fresh] {
        export(folder.path(), "--through 2026-01-06 --json").json(0);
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
        (inventory, r#"{"version":3}"#, "a newer Hiptrix"),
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

#[test]
fn a_folder_that_holds_an_archive_anywhere_is_refused() {
    for (fixture, name, is_a_site) in [
        ("archive-v1.sqlite", "hiptrix-archive.sqlite", true),
        ("archive-v2.sqlite", ".private/old/copy.bak", false),
        ("archive-v3.sqlite", "api/v1/notes", true),
    ] {
        let site = tempdir().unwrap();
        if is_a_site {
            export(site.path(), "--json").json(0);
        }
        let archive = site.path().join(name);
        fs::create_dir_all(archive.parent().unwrap()).unwrap();
        fs::copy(data(fixture), &archive).unwrap();
        let before = contents(site.path());
        let cause = format!("it holds the archive {}", archive.display());
        export(site.path(), "--title Other").assert_error(2, &cause);
        assert!(contents(site.path()) == before);
    }
}

#[test]
fn a_folder_with_a_link_that_leads_to_an_archive_is_refused() {
    let [site, private] = [(); 2].map(|()| tempdir().unwrap());
    fs::copy(data("archive-v3.sqlite"), private.path().join("archive")).unwrap();
    std::os::unix::fs::symlink(private.path(), site.path().join(".link")).unwrap();
    export(site.path(), "").assert_error(2, "it holds the archive");
}

#[test]
fn no_archive_is_created_inside_an_exported_site() {
    let site = tempdir().unwrap();
    export(site.path(), "--json").json(0);
    let before = contents(site.path());
    for arguments in ["publish", "publish --archive daily/hip/a", "serve --listen 127.0.0.1:0"] {
        let ran = Ran::from(command(arguments).current_dir(&site).output().unwrap());
        ran.assert_error(2, "its secret would go online");
    }
    assert!(contents(site.path()) == before);
}

#[test]
fn the_next_export_completes_a_killed_one_and_removes_its_drafts() {
    let [site, fresh] = [(); 2].map(|()| tempdir().unwrap());
    // An export reads each file that it may replace, so a named pipe holds it up half-way for good.
    let pipe = site.path().join("daily/hip/2026-01-06/index.html");
    let listed = json!({ "version": 1, "files": ["daily/hip/2026-01-06/index.html"] });
    fs::write(site.path().join(".hiptrix-site.json"), listed.to_string()).unwrap();
    fs::create_dir_all(pipe.parent().unwrap()).unwrap();
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let killed = Process(export_command(site.path(), "").spawn().unwrap());
    eventually("it has written a day", || site.path().join("daily/hip/2026-01-05").exists());
    drop(killed);
    fs::remove_file(&pipe).unwrap();
    // These are what a kill in the middle of a file leaves, in this version and in version 0.2.
    for draft in ["daily/hip/2026-01-06/.hiptrix-draft-a1B2c3", "api/v1/.tmpa1B2c3"] {
        fs::write(site.path().join(draft), "half").unwrap();
    }
    for folder in [&site, &fresh] {
        fs::write(folder.path().join(".tmp-notes"), "mine").unwrap();
        export(folder.path(), "--json").json(0);
    }
    assert!(contents(site.path()) == contents(fresh.path()));
    assert!(site.path().join(".tmp-notes").exists());
}

#[test]
fn a_title_is_refused_if_any_format_could_not_hold_one_of_its_characters() {
    let site = tempdir().unwrap();
    for character in ['\u{1}', '\u{7f}', '\u{9b}', '\u{fdd0}', '\u{fffe}', '\u{ffff}', '\u{10ffff}']
    {
        let cause = format!("U+{:04X} is not a printable character", u32::from(character));
        for start in ["export --site .", "export --out a.svg", "serve --listen 127.0.0.1:0"] {
            let mut titled = command(&format!("{start} --title A{character}"));
            Ran::from(titled.current_dir(&site).output().unwrap()).assert_error(2, &cause);
        }
    }
    let title = "<&]]>\u{fffd}\u{1f9e9}";
    let options = format!("--title {title} --public-url https://example.org/\u{ffff}<& --json");
    export(site.path(), &options).json(0);
    let feed = fs::read_to_string(site.path().join("feed.atom")).unwrap();
    assert!(!feed.contains('\u{ffff}'));
    assert_eq!(feed_rs::parser::parse(feed.as_bytes()).unwrap().authors[0].name, title);
}
