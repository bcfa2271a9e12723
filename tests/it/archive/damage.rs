//! A damaged archive gives an error that names the place, and never another puzzle.

use std::fs;

use hiptrix_archive::Contents;
use hiptrix_core::Dice;

use super::Editor;
use crate::support::data;

const FLIPS: u64 = 1000;
/// The bytes of SQLite's header that hold the format. A higher number is a newer release's.
const FORMAT_BYTES: std::ops::Range<usize> = 60..64;

/// Gives the place of each flipped bit, and the file with that one bit flipped.
fn flips_of(fixture: &str) -> impl Iterator<Item = (usize, Vec<u8>)> {
    let sound = fs::read(data(fixture)).unwrap();
    // Most of a small archive is unused and zero, so most flips are aimed at the rest.
    let used: Vec<usize> = (0..sound.len()).filter(|&place| sound[place] != 0).collect();
    (0..FLIPS).map(move |index| {
        let mut dice = Dice::new(1, index);
        let anywhere = dice.below(sound.len() as u64) as usize;
        let place = if index % 5 == 0 { anywhere } else { *dice.pick(&used).unwrap() };
        let mut bytes = sound.clone();
        bytes[place] ^= 1 << dice.below(8);
        (place, bytes)
    })
}

impl Editor {
    /// Replaces some text wherever the file has it, in the tables and in their indexes alike.
    fn overwrite(&self, old: &str, new: &str) {
        let mut bytes = fs::read(&self.path).unwrap();
        let places = (0..bytes.len()).filter(|&place| bytes[place..].starts_with(old.as_bytes()));
        let places: Vec<usize> = places.collect();
        assert!(!places.is_empty(), "{old}");
        for place in places {
            bytes[place..][..new.len()].copy_from_slice(new.as_bytes());
        }
        fs::write(&self.path, bytes).unwrap();
    }

    #[track_caller]
    fn assert_every_command_names(&self, place: &str) {
        let damaged = fs::read(&self.path).unwrap();
        let [out, key, site] =
            ["out.pdf", "key.pdf", "site"].map(|name| self.path.with_file_name(name));
        for arguments in [
            "publish --days 1",
            "preview",
            "veto hip --date 2026-01-11",
            "replace hip x.x./xxx./x..x/...x --date 2026-01-11",
            "serve --listen 127.0.0.1:0",
            &format!("export --out {} --key {}", out.display(), key.display()),
            &format!("export --site {}", site.display()),
        ] {
            let ran = self.run(arguments);
            ran.assert_error(3, "is damaged in");
            ran.assert_error(3, place);
        }
        assert!(fs::read(&self.path).unwrap() == damaged && !out.exists() && !site.exists());
    }
}

#[test]
fn a_thousand_flipped_bits_change_nothing_that_is_read() {
    let editor = Editor::new();
    let sound = Contents::of_file(&data("archive-v3.sqlite")).unwrap();
    let mut noticed = 0;
    for (place, bytes) in flips_of("archive-v3.sqlite") {
        fs::write(&editor.path, bytes).unwrap();
        match Contents::of_file(&editor.path) {
            Ok(contents) => assert!(contents == sound, "byte {place}"),
            Err(_) if FORMAT_BYTES.contains(&place) => {}
            Err(error) => {
                assert!(!error.is_bad_input(), "byte {place}: {error}");
                noticed += 1;
            }
        }
    }
    assert!(noticed > FLIPS / 2, "{noticed}");
}

#[test]
fn flipped_bits_in_a_file_with_no_checksums_change_no_date_position_or_grade() {
    let editor = Editor::new();
    let days = |contents: Contents| {
        Vec::from_iter(
            contents.dailies.into_iter().map(|daily| (daily.date, daily.start, daily.grade)),
        )
    };
    let sound = days(Contents::of_file(&data("archive-v2-edited.sqlite")).unwrap());
    // Each reading replays every line, so fewer are tried.
    for (place, bytes) in flips_of("archive-v2-edited.sqlite").take(200) {
        fs::write(&editor.path, bytes).unwrap();
        if let Ok(contents) = Contents::of_file(&editor.path) {
            assert_eq!(days(contents), sound, "byte {place}");
        }
    }
}

#[test]
fn every_command_names_the_day_whose_answer_is_damaged_in_any_format() {
    for fixture in
        ["archive-v1.sqlite", "archive-v2.sqlite", "archive-v3.sqlite", "archive-v4.sqlite"]
    {
        let line = Editor::with(fixture).all()[2].line.join("\n");
        // The first no longer wins. The second does, as the checker takes a comma for the hyphen.
        for damaged in [line.replacen(|_| true, "h", 1), line.replacen('-', ",", 1)] {
            let editor = Editor::with(fixture);
            editor.overwrite(&line, &damaged);
            editor.assert_every_command_names("the hip puzzle of 2026-01-06");
        }
    }
}

#[test]
fn every_command_names_what_was_changed_or_lost() {
    let day = "date = '2026-01-08' AND game = 'mathrix'";
    let its_puzzle = "the mathrix puzzle of 2026-01-08";
    for (sql, place) in [
        (format!("UPDATE puzzles SET score = score + 1 WHERE {day}"), its_puzzle),
        (format!("UPDATE puzzles SET date = '2026-01-18' WHERE {day}"), its_puzzle),
        (format!("DELETE FROM puzzles WHERE {day}"), its_puzzle),
        ("UPDATE settings SET time_zone = 'Asia/Tokyo'".to_owned(), "its settings"),
        ("UPDATE settings SET secret = zeroblob(32)".to_owned(), "its settings"),
        ("DELETE FROM vetoed WHERE rowid = 1".to_owned(), "its vetoes"),
        ("PRAGMA user_version = 2".to_owned(), "its header"),
        ("PRAGMA application_id = 1".to_owned(), "its header"),
    ] {
        let editor = Editor::with("archive-v3.sqlite");
        editor.sql(&sql).unwrap();
        editor.assert_every_command_names(place);
    }
}

#[test]
fn an_archive_that_is_cut_short_or_has_lost_its_first_bytes_is_damaged() {
    let editor = Editor::with("archive-v3.sqlite");
    let sound = fs::read(&editor.path).unwrap();
    editor.overwrite("SQLite format", "SQLate format");
    editor.assert_every_command_names("its structure");
    fs::write(&editor.path, &sound[..sound.len() / 2]).unwrap();
    editor.assert_every_command_names("its structure");
}

/// This is the way out that the manual gives to those who have no backup.
#[test]
fn with_no_backup_the_damaged_day_can_be_dropped_and_the_others_kept() {
    let editor = Editor::with("archive-v3.sqlite");
    let sound = editor.all();
    editor.overwrite(&sound[2].line.join("\n"), "h");
    editor
        .sql(
            "DELETE FROM puzzles WHERE date = '2026-01-06' AND game = 'hip'; REINDEX;
             DROP TRIGGER keep_checksums; DROP TABLE checksums; PRAGMA user_version = 2",
        )
        .unwrap();
    editor.run("publish --from 2026-01-06 --days 1").json(0);
    let mended = editor.all();
    assert!(mended[..2] == sound[..2] && mended[3..] == sound[3..]);
}

#[test]
fn a_server_of_an_earlier_release_cannot_add_a_day_with_no_checksum() {
    let editor = Editor::with("archive-v2.sqlite");
    let server = rusqlite::Connection::open(&editor.path).unwrap();
    let add = "INSERT INTO puzzles VALUES ('2026-01-12', 'hip', 'id', 'class', 'easy', 1, 'line')";
    let mut add = server.prepare(add).unwrap();
    editor.run("publish --from 2026-01-05 --days 1").json(0);
    assert!(add.execute([]).unwrap_err().to_string().contains("upgrade"));
    assert_eq!(editor.all().len(), 14);
}
