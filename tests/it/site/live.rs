//! A second export over a live site, which must lose nothing that the site has.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use super::export::{contents, json_in};
use crate::support::{Ran, command, copy_directory, data};

/// The site was exported at this moment, with one day ahead. Its days turn at midnight in Rome.
const TUESDAY: &str = "2026-01-06T12:00Z";
const SETTINGS: [&str; 6] = [
    "--title",
    "The Gazette & Co",
    "--public-url",
    "https://example.org/puzzles/",
    "--through",
    "2026-01-07",
];

/// A folder with an archive under the usual name, and its site in `pub`.
struct Live(TempDir);

impl Live {
    /// Gives the same site twice: as version 0.2 exported it, and as this version does.
    fn of_each_release() -> [Self; 2] {
        let [old, new] = [(); 2].map(|()| Self(tempdir().unwrap()));
        for live in [&old, &new] {
            fs::copy(data("archive-v2.sqlite"), live.path("hiptrix-archive.sqlite")).unwrap();
        }
        copy_directory(&data("site-v1"), &old.path("pub"));
        let mut export = command("export --site pub --json");
        export.args(SETTINGS).env("HIPTRIX_TEST_NOW", TUESDAY).current_dir(&new.0);
        Ran::from(export.output().unwrap()).json(0);
        [old, new]
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run_at(&self, now: &str, arguments: &str) -> Ran {
        let mut command = command(&format!("{arguments} --json"));
        command.env("HIPTRIX_TEST_NOW", now).current_dir(&self.0).output().unwrap().into()
    }

    fn run(&self, arguments: &str) -> Ran {
        self.run_at(TUESDAY, arguments)
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        contents(&self.path("pub"))
    }

    fn days(&self) -> Value {
        json_in(&self.path("pub"), "api/v1/days.json")
    }

    #[track_caller]
    fn assert_refused_at(&self, now: &str, options: &str, cause: &str) {
        let before = self.files();
        self.run_at(now, &format!("export --site pub {options}")).assert_error(2, cause);
        assert!(self.files() == before, "{options}");
    }
}

/// The feed of version 0.2 did not name its language.
fn with_no_language(file: &[u8]) -> String {
    String::from_utf8_lossy(file).replace(" xml:lang=\"en-GB\"", "")
}

#[test]
fn a_second_export_with_no_options_keeps_the_title_the_address_and_the_days_ahead() {
    for live in Live::of_each_release() {
        let before = live.files();
        let ran = live.run("export --site pub");
        assert_eq!(ran.json(0)["unreleased"], 2);
        assert!(ran.err.contains("includes 2 unreleased puzzles, of 2026-01-07"), "{ran:?}");
        let after = live.files();
        assert!(before.keys().all(|name| after.contains_key(name)));
        for name in ["api/v1/days.json", "feed.atom"] {
            assert_eq!(with_no_language(&after[name]), with_no_language(&before[name]));
        }
        assert!(
            String::from_utf8_lossy(&after["index.html"]).contains("<title>The Gazette &amp; Co<")
        );
    }
}

#[test]
fn the_wrong_archive_rewrites_a_site_only_when_told_to() {
    for live in Live::of_each_release() {
        live.run("publish --archive other.sqlite --days 3 --pattern easy").json(0);
        let cause = "change or drop 4 puzzles that it has released";
        live.assert_refused_at(TUESDAY, "--archive other.sqlite", cause);
        live.run("export --site pub --archive other.sqlite --rewrite-released-days").json(0);
        assert_eq!(live.days()["puzzles"][0]["date"], "2026-01-06");
    }
}

#[test]
fn no_choice_of_days_games_or_puzzles_drops_a_released_day() {
    for live in Live::of_each_release() {
        live.run("export --from 2026-01-06 --out later.json").json(0);
        for (options, lost) in [
            ("--days 1", "mathrix puzzle of 2026-01-06"),
            ("--to 2026-01-05", "mathrix puzzle of 2026-01-06"),
            ("--through 2026-01-05", "mathrix puzzle of 2026-01-06"),
            ("--from 2026-01-06", "mathrix puzzle of 2026-01-05"),
            ("--game mathrix", "hip puzzle of 2026-01-06"),
            ("--puzzles later.json", "mathrix puzzle of 2026-01-05"),
        ] {
            live.assert_refused_at(TUESDAY, options, lost);
        }
    }
}

#[test]
fn a_day_ahead_can_be_vetoed_until_it_opens_in_the_sites_own_time_zone() {
    let [before_midnight, after_midnight] = ["2026-01-06T22:59Z", "2026-01-06T23:00Z"];
    for live in Live::of_each_release() {
        live.run("publish --days 1 --time-zone Pacific/Pago_Pago").json(0);
        let new = live.run("veto hip --date 2026-01-07").json(0);
        let old = live.days()["puzzles"][4].clone();
        live.run_at(after_midnight, "export --site pub").json(0);
        assert_eq!(live.days()["puzzles"][4], old);
        // That export has closed the day for good, so the site starts afresh.
        fs::remove_dir_all(live.path("pub")).unwrap();
        copy_directory(&data("site-v1"), &live.path("pub"));
        live.run_at(before_midnight, "export --site pub").json(0);
        assert_eq!(live.days()["puzzles"][4]["id"], new["puzzles"][0]["id"]);
    }
}

#[test]
fn a_time_zone_further_west_closes_no_day_that_the_site_has_opened() {
    for live in Live::of_each_release() {
        live.run("publish --days 1 --time-zone Pacific/Pago_Pago").json(0);
        live.run_at("2026-01-06T23:00Z", "export --site pub").json(0);
        let days = live.days();
        assert_eq!(days["time_zone"], "Pacific/Pago_Pago");
        assert_eq!(days["released_through"], "2026-01-07");
    }
}

#[test]
fn a_list_of_the_same_puzzles_keeps_the_sites_time_zone() {
    for live in Live::of_each_release() {
        let before = live.days();
        live.run("export --out all.json").json(0);
        live.run("export --site pub --puzzles all.json").json(0);
        assert_eq!(live.days(), before);
    }
}

#[test]
fn days_ahead_are_dropped_only_when_the_end_of_the_site_is_given() {
    for live in Live::of_each_release() {
        live.run("export --days 2 --out released.json").json(0);
        live.assert_refused_at(TUESDAY, "--puzzles released.json", "would drop days ahead");
        let report = live.run("export --site pub --through 2026-01-06").json(0);
        assert_eq!([&report["exported"], &report["unreleased"]], [4, 0]);
    }
}

#[test]
fn a_puzzle_with_no_date_is_released_and_so_is_not_dropped() {
    let [live, _] = Live::of_each_release();
    let list = json!([{ "game": "mathrix", "position": "33" }]);
    fs::write(live.path("list.json"), list.to_string()).unwrap();
    live.run("export --site pub --puzzles list.json --rewrite-released-days").json(0);
    live.assert_refused_at(TUESDAY, "", "drop 1 puzzle that it has released, such as m1c-12-");
}

#[test]
fn a_site_whose_list_of_days_is_lost_is_not_taken_for_an_empty_one() {
    let [live, _] = Live::of_each_release();
    let list = live.path("pub/api/v1/days.json");
    fs::write(&list, "{").unwrap();
    live.assert_refused_at(TUESDAY, "", "is missing or damaged");
    fs::remove_file(&list).unwrap();
    live.assert_refused_at(TUESDAY, "", "is missing or damaged");
    assert_eq!(live.run("export --site pub --rewrite-released-days").json(0)["exported"], 4);
}

#[test]
fn a_title_with_which_version_0_2_broke_the_feed_is_kept_without_its_noncharacter() {
    let [live, _] = Live::of_each_release();
    let sound = live.files();
    for name in ["feed.atom", "manifest.webmanifest"] {
        let broken = String::from_utf8_lossy(&sound[name]).replace("Gazette", "Gazette\u{ffff}");
        fs::write(live.path("pub").join(name), broken).unwrap();
    }
    live.run("export --site pub").json(0);
    assert_eq!(with_no_language(&live.files()["feed.atom"]), with_no_language(&sound["feed.atom"]));
}

#[test]
fn a_veto_that_comes_too_late_for_the_site_leaves_its_day_and_blocks_no_export() {
    for live in Live::of_each_release() {
        let before = live.days()["puzzles"].as_array().unwrap().clone();
        live.run("veto hip --date 2026-01-07").json(0);
        let ran = live.run_at("2026-01-08T12:00Z", "export --site pub");
        assert_eq!(ran.json(0)["exported"], 8);
        assert!(ran.err.contains("keeps the hip puzzle of 2026-01-07"), "{ran:?}");
        assert_eq!(live.days()["puzzles"].as_array().unwrap()[..6], before);
    }
}

#[test]
fn no_file_with_unreleased_days_goes_into_a_site() {
    let [live, _] = Live::of_each_release();
    let before = live.files();
    for files in ["--out pub/all.csv", "--out all.csv --key pub/key.csv"] {
        live.run(&format!("export {files}")).assert_error(2, "would go online");
        assert!(live.files() == before && !live.path("all.csv").exists());
    }
    live.run("export --out pub/past.csv --to 2026-01-06").json(0);
    assert!(live.run("export --out all.csv --key key.csv").err.contains("all.csv or key.csv"));
}

#[test]
fn a_site_is_refused_while_its_repository_would_take_the_archive() {
    let [live, _] = Live::of_each_release();
    let mut git = std::process::Command::new("git");
    assert!(git.args(["init", "--quiet"]).current_dir(&live.0).status().unwrap().success());
    live.assert_refused_at(TUESDAY, "", "list the archive in .gitignore");
    live.run("export --site docs/new").assert_error(2, "list the archive in .gitignore");
    fs::write(live.path(".gitignore"), "*.sqlite").unwrap();
    live.run("export --site pub").json(0);
}
