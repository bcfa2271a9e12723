//! The calendar: `publish`, `preview`, `veto` and `replace`.

mod damage;

use std::collections::HashSet;
use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use hiptrix::Puzzle;
use hiptrix_archive::{Archive, Changes, Contents, Daily, Generator};
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::{GameKind, GenerateRequest, PuzzleSet, Start};
use jiff::civil::date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::cluster::harness::{Process, eventually};
use crate::support::{NOW, Ran, command, data, run};

/// Far enough ahead to be unreleased. It is a Monday.
const AHEAD: &str = "2999-01-07";

type Error = Box<dyn std::error::Error + Send + Sync>;

struct Editor {
    path: PathBuf,
    _folder: TempDir,
}

impl Editor {
    fn new() -> Self {
        let folder = tempdir().unwrap();
        Self { path: folder.path().join("archive"), _folder: folder }
    }

    fn with(fixture: &str) -> Self {
        let editor = Self::new();
        std::fs::copy(data(fixture), &editor.path).unwrap();
        editor
    }

    fn sql(&self, statements: &str) -> rusqlite::Result<()> {
        rusqlite::Connection::open(&self.path)?.execute_batch(statements)
    }

    fn arguments(&self, arguments: &str) -> String {
        format!("{arguments} --archive {} --json", self.path.display())
    }

    fn run(&self, arguments: &str) -> Ran {
        run(&self.arguments(arguments))
    }

    fn all(&self) -> Vec<Daily> {
        Contents::of_file(&self.path).unwrap().dailies
    }

    #[track_caller]
    fn assert_first_week_is(&self, fixture: &str) {
        let [out, key] = ["out.csv", "key.csv"].map(|name| self.path.with_file_name(name));
        let files = format!("--out {} --key {}", out.display(), key.display());
        self.run(&format!("export --to 2026-01-11 {files}")).json(0);
        let [found, expected] = [key, data(fixture)].map(std::fs::read_to_string);
        assert_eq!(found.unwrap(), expected.unwrap());
    }
}

fn generate(request: &GenerateRequest) -> Result<PuzzleSet, Error> {
    Ok(request.run(&RunOptions::default())?)
}

fn easy_in(zone: &str) -> Changes {
    Changes {
        time_zone: TimeZone::get(zone).ok(),
        pattern: "easy".parse().ok(),
        ..Changes::default()
    }
}

fn at(time: &str) -> Timestamp {
    time.parse().unwrap()
}

#[test]
fn a_week_rises_from_easy_to_expert_and_no_later_publish_changes_it() {
    let editor = Editor::new();
    editor.run(&format!("publish --from {AHEAD} --days 7")).json(0);
    let week = editor.all();
    let grades: Vec<String> = week.iter().step_by(2).map(|daily| daily.grade.to_string()).collect();
    assert_eq!(grades.join(" "), "easy medium medium hard hard expert expert");
    let coins = |daily: &Daily| daily.line.len() + 1;
    assert!(week.iter().skip(1).step_by(2).map(coins).eq([12, 12, 12, 12, 12, 24, 24]));
    let settings = "--pattern medium --boards 4x4 --rules arithmetic";
    let added = editor.run(&format!("publish --from {AHEAD} --days 8 {settings}")).json(0);
    assert_eq!(coins(&editor.all()[15]), 16);
    assert!(
        added["puzzles"][1]["rules"] == "arithmetic" && added["puzzles"][1]["grade"] == "medium"
    );
    assert_eq!(editor.all()[..14], week);
    assert_eq!(
        editor.run(&format!("publish --from {AHEAD} --days 8")).json(0)["puzzles"],
        json!([])
    );
}

#[test]
fn publishing_begins_today_and_previewing_tomorrow() {
    let editor = Editor::new();
    let published = editor.run("publish --days 2 --pattern easy").json(0);
    assert_eq!(published["puzzles"][0]["date"], "2026-12-21");
    assert_eq!(editor.run("preview --days 1").json(0)["puzzles"][0]["date"], "2026-12-22");
}

#[test]
fn each_archive_has_its_own_puzzles() {
    let [one, other] =
        [(); 2].map(|()| Editor::new().run(&format!("publish --from {AHEAD} --days 1")).json(0));
    assert_ne!(one["puzzles"][1]["id"], other["puzzles"][1]["id"]);
}

#[test]
fn the_day_turns_once_and_at_midnight_when_clocks_change() {
    let editor = Editor::new();
    let archive = Archive::open_or_create(&editor.path).unwrap();
    let settings = |zone| archive.read().unwrap().settings_after(&easy_in(zone), at(NOW));
    let rome = settings("Europe/Rome");
    for (day, begins, hours) in [
        (date(2027, 3, 28), "2027-03-27T23:00Z", 23),
        (date(2027, 10, 31), "2027-10-30T22:00Z", 25),
    ] {
        assert_eq!(rome.release_of(day), at(begins));
        for minute in -90..(hours + 2) * 60 {
            let days_on = i32::from(minute >= hours * 60) - i32::from(minute < 0);
            assert_eq!(rome.today(at(begins) + minute.minutes()), day + days_on.days());
        }
    }
    let days = ["Pacific/Kiritimati", "Pacific/Pago_Pago"]
        .map(|zone| settings(zone).today(at("2027-01-02T10:30Z")));
    assert_eq!(days, [date(2027, 1, 3), date(2027, 1, 1)]);
}

#[test]
fn moving_the_time_zone_west_takes_no_day_back() {
    let editor = Editor::new();
    let now = || at("2027-01-02T10:30Z");
    let day = date(2027, 1, 3);
    let archive = Archive::open_or_create(&editor.path).unwrap();
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago"] {
        archive
            .publish(archive.read().unwrap(), &easy_in(zone), (day, 1), now, &mut generate)
            .unwrap();
    }
    let refusal = archive.veto(GameKind::Hip, day, now, &mut generate).unwrap_err();
    assert!(refusal.to_string().contains("has been released"));
}

#[test]
fn a_generator_that_repeats_itself_or_gives_a_losing_line_publishes_nothing() {
    let editor = Editor::new();
    let archive = Archive::open_or_create(&editor.path).unwrap();
    let publish = |generator: &mut dyn FnMut(&GenerateRequest) -> Result<PuzzleSet, Error>| {
        archive
            .publish(
                archive.read().unwrap(),
                &easy_in("UTC"),
                (date(2027, 1, 1), 2),
                || at(NOW),
                generator,
            )
            .unwrap_err()
            .to_string()
    };
    let mut first = None;
    let repeating = publish(&mut |request| {
        let mut one = request.clone();
        one.options.count = 1;
        Ok(first.get_or_insert_with(|| generate(&one).unwrap()).clone())
    });
    assert!(repeating.contains("no new easy hip puzzle"), "{repeating}");
    let losing = publish(&mut |request| {
        let mut batch = generate(request)?;
        batch.puzzles[0].line.pop();
        Ok(batch)
    });
    assert!(losing.contains("does not win") && editor.all().is_empty(), "{losing}");
}

#[test]
fn puzzles_that_another_publisher_took_meanwhile_are_made_again() {
    let editor = Editor::new();
    let archive = Archive::open_or_create(&editor.path).unwrap();
    let publish = |contents, day, generator: Generator| {
        archive.publish(contents, &easy_in("UTC"), (date(2027, 1, day), 1), || at(NOW), generator)
    };
    let stale = archive.read().unwrap();
    let mut sets = Vec::new();
    let recording = &mut |request: &_| generate(request).inspect(|set| sets.push(set.clone()));
    publish(archive.read().unwrap(), 4, recording).unwrap();
    let mut taken = sets.into_iter();
    publish(stale, 5, &mut |request| taken.next().map_or_else(|| generate(request), Ok)).unwrap();
    assert_whole(&editor.all(), 2);
}

#[test]
fn an_unreleased_puzzle_can_be_previewed_vetoed_and_replaced_but_not_by_a_mirror_image() {
    let editor = Editor::new();
    editor.run(&format!("publish --from {AHEAD} --days 2 --pattern easy")).json(0);
    let before = editor.all();
    let preview = editor.run(&format!("preview --from {AHEAD} --days 1")).json(0);
    assert!(preview["puzzles"][0]["reasons"][0].as_str().unwrap().contains("first moves"));
    editor.run(&format!("veto hip --date {AHEAD}")).json(0);
    let after = editor.all();
    assert!(
        after[0].start != before[0].start
            && after[0].grade == before[0].grade
            && after[1..] == before[1..]
    );

    let Start::Hip(next_day) = &before[2].start else { panic!("Hip comes first") };
    editor
        .run(&format!("replace hip {} --date {AHEAD}", next_day.images()[2]))
        .assert_error(2, "mirror image");
    editor
        .run(&format!("replace mathrix 35 --date {AHEAD}"))
        .assert_error(2, "cannot be solved under the classic rules");
    assert_eq!(editor.all(), after);
    editor.run(&format!("replace mathrix 101455/043233/225251/441030 --date {AHEAD}")).json(0);
    assert_eq!(editor.all()[1].start.position(), "101455/043233/225251/441030");
}

fn assert_whole(dailies: &[Daily], days: usize) {
    let classes: HashSet<String> = dailies.iter().map(|daily| daily.start.class()).collect();
    assert_eq!((dailies.len(), classes.len()), (2 * days, 2 * days));
    for Daily { start, line, .. } in dailies {
        assert!(Puzzle::from_id(&start.id()).unwrap().check(&line.join("\n")).unwrap().solved);
    }
}

#[test]
fn a_killed_publish_leaves_a_whole_archive_and_two_at_once_complete_it() {
    let editor = Editor::new();
    editor.run(&format!("publish --from {AHEAD} --days 1 --pattern medium")).json(0);
    let first = editor.all();
    let journal = editor.path.with_file_name("archive-journal");
    let job = editor.arguments(&format!("publish --from {AHEAD} --days 30"));
    // A reader holds up the commit, so the kill comes in the middle of the transaction.
    let reader = rusqlite::Connection::open(&editor.path).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM puzzles").unwrap();
    let killed = Process(command(&job).spawn().unwrap());
    eventually("it is writing", || journal.exists());
    drop((killed, reader));
    assert_eq!(editor.all(), first);

    for racer in [(); 2].map(|()| command(&job).spawn().unwrap()) {
        Ran::from(racer.wait_with_output().unwrap()).json(0);
    }
    assert_whole(&editor.all(), 30);
    assert_eq!(editor.all()[..2], first);
}

#[test]
fn an_archive_of_format_1_opens_whole_and_its_released_days_never_change() {
    let editor = Editor::with("archive-v1.sqlite");
    let over_it = format!("export --puzzles - --format csv --out {}", editor.path.display());
    run(&over_it).assert_error(2, "it is an archive");
    editor.assert_first_week_is("archive-v1.csv");
    let preview = editor.run("preview --from 2026-01-08 --days 1").json(0);
    assert!(preview["puzzles"][1]["reasons"].to_string().contains("this version grades it easy"));
    let format = std::fs::read(&editor.path).unwrap()[63];
    assert_eq!(format, 1, "reading leaves it as it is");
    editor.run("veto hip --date 2026-01-06").assert_error(2, "never changes");
    let added = editor.run("publish --from 2026-01-05 --days 8").json(0);
    assert_eq!(added["puzzles"][1]["rules"], "powers");
    assert!(added["puzzles"][1]["id"].as_str().unwrap().contains("-46-"), "it keeps its board");
    editor.assert_first_week_is("archive-v1.csv");
}

#[test]
fn an_archive_of_format_2_opens_whole() {
    let editor = Editor::with("archive-v2.sqlite");
    std::fs::set_permissions(&editor.path, PermissionsExt::from_mode(0o644)).unwrap();
    let added = editor.run("publish --from 2026-01-15 --days 1").json(0);
    assert!(added["puzzles"][1]["id"].as_str().unwrap().starts_with("m1s-44-"), "{added}");
    assert_eq!(editor.path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    editor.assert_first_week_is("archive-v2.csv");
}

#[test]
fn archives_of_formats_2_to_4_keep_their_vetoes_and_the_days_that_another_zone_released() {
    for name in ["archive-v2-edited", "archive-v3", "archive-v4"] {
        let editor = Editor::with(&format!("{name}.sqlite"));
        let before = Contents::of_file(&editor.path).unwrap();
        assert_eq!(before.settings.today(at("2026-01-06T12:00Z")), date(2026, 1, 7));
        assert_eq!(before.settings.zone_name(), "Pacific/Pago_Pago");
        editor.run("publish --from 2026-01-05 --days 7").json(0);
        assert_eq!(std::fs::read(&editor.path).unwrap()[63], 4, "writing migrates it");
        assert!(Contents::of_file(&editor.path).unwrap() == before);
        editor.assert_first_week_is(&format!("{name}.csv"));
        let file = rusqlite::Connection::open(&editor.path).unwrap();
        assert_eq!(file.query_row("SELECT count(*) FROM vetoed", [], |row| row.get(0)), Ok(2));
    }
}

#[test]
fn publish_says_when_it_creates_an_archive_and_only_then() {
    let editor = Editor::new();
    let news = format!("created a new archive, {}", editor.path.display());
    let said = [(); 2].map(|()| editor.run("publish --days 1 --pattern easy").err.contains(&news));
    assert_eq!(said, [true, false]);
}

#[test]
fn an_empty_file_is_made_private_before_it_gets_a_secret() {
    let editor = Editor::new();
    std::fs::write(&editor.path, "").unwrap();
    std::fs::set_permissions(&editor.path, Permissions::from_mode(0o644)).unwrap();
    editor.run(&format!("veto hip --date {AHEAD}")).assert_error(2, "is an empty file");
    assert_eq!(editor.path.metadata().unwrap().len(), 0);
    editor.run("publish --days 1 --pattern easy").assert_error(0, "created a new archive");
    assert_eq!(editor.path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn replace_with_no_position_is_refused() {
    let editor = Editor::new();
    editor.run(&format!("publish --from {AHEAD} --days 1 --pattern easy")).json(0);
    let before = editor.all();
    for game in ["hip", "mathrix"] {
        editor.run(&format!("replace {game} --date {AHEAD}")).assert_error(2, "<POSITION>");
    }
    assert_eq!(editor.all(), before);
    let file = editor.path.with_file_name("position.txt");
    std::fs::write(&file, "x.x./xxx./x..x/...x").unwrap();
    editor.run(&format!("replace hip --file {} --date {AHEAD}", file.display())).json(0);
}

#[test]
fn a_first_day_that_is_months_from_the_filled_ones_needs_a_word_from_the_user() {
    let editor = Editor::with("archive-v3.sqlite");
    let before = editor.all();
    for (days, cause) in [
        ("--from 2025-01-12 --days 7", "358 days before 2026-01-05"),
        ("--from 2025-01-12 --days 365", "past days are released for good"),
        ("--from 2027-01-12 --days 7", "366 days after 2026-01-11"),
        ("--from 2026-03-09 --days 1", "or give --allow-gap"),
    ] {
        editor.run(&format!("publish {days}")).assert_error(2, cause);
    }
    assert_eq!(editor.all(), before);
    for days in ["--from 2026-03-08", "--from 2025-01-12 --allow-gap", ""] {
        let added = editor.run(&format!("publish {days} --days 1 --pattern easy")).json(0);
        assert_eq!(added["puzzles"].as_array().unwrap().len(), 2, "{days}");
    }
}

#[test]
fn a_day_that_cannot_be_filled_is_named_with_the_remedy_and_nothing_is_published() {
    let editor = Editor::new();
    let impossible = "publish --days 2 --pattern expert --boards 1x2";
    editor.run(impossible).assert_error(3, "or larger --boards");
    assert!(editor.all().is_empty());
    editor.run("publish --boards 5x5").assert_error(2, "too large");
    editor.run("publish --boards 3x4,4x6").assert_error(2, "seven boards");
}

#[test]
fn a_newer_archive_or_another_file_is_refused_and_left_untouched() {
    let editor = Editor::new();
    let mut newer = std::fs::read(data("archive-v1.sqlite")).unwrap();
    newer[63] = 99;
    let ledger = std::fs::read(data("ledger-v1/ledger.sqlite")).unwrap();
    for (bytes, cause) in
        [(newer, "has format 99"), (b"my notes".to_vec(), "other kind"), (ledger, "other kind")]
    {
        std::fs::write(&editor.path, &bytes).unwrap();
        editor.run("publish --days 1").assert_error(2, cause);
        assert!(std::fs::read(&editor.path).unwrap() == bytes);
    }
}
