//! `export` for paper: the files that it writes, and what other people's programs read in them.

use std::fs::{self, File, Permissions};
use std::io::BufReader;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::desk::Desk;
use crate::support::{Ran, command, run};

const SITE: &str = "--public-url https://example.org/puzzles";

fn address(id: &String) -> String {
    format!("https://example.org/puzzles/p/?id={id}")
}

#[test]
#[ignore = "needs Poppler"]
fn a_pdf_has_its_title_as_written_and_a_worksheet_has_no_answer() {
    let desk = Desk::new();
    let title = "Łamigłówki_και_γρίφοι_f1–e2_√4";
    desk.export("--out list.json --key key.json --json").json(0);
    desk.export(&format!("--title {title} --out sheet.pdf --key key.pdf --json")).json(0);
    desk.export(&format!("--title {title} --layout booklet --out booklet.pdf --json")).json(0);
    let lines = desk.fields("key.json", "line");
    let moves = || lines.iter().flat_map(|line| line.as_array().unwrap()).flat_map(Value::as_str);
    assert!(moves().count() > 100);
    for (name, has_answers) in [("sheet", false), ("key", true), ("booklet", true)] {
        let text = desk.poppler(&format!("pdftotext {name}.pdf -")).replace('−', "-");
        assert!(text.contains(title), "{name}");
        moves()
            .for_each(|words| assert_eq!(text.contains(words), has_answers, "{words} in {name}"));

        let fonts = desk.poppler(&format!("pdffonts {name}.pdf"));
        let is_embedded = |font: &str| font.contains("+DejaVu") && font.contains("yes yes yes");
        assert_eq!(fonts.lines().skip(2).map(is_embedded).collect::<Vec<_>>(), [true; 2]);
    }
}

#[test]
#[ignore = "needs Poppler"]
fn each_code_on_a_rendered_page_leads_to_its_puzzle() {
    let desk = Desk::new();
    desk.export(&format!("--days 2 --layout booklet {SITE} --out sheet.pdf --key key.json --json"))
        .json(0);
    // A phone sees one code at a time, and this reader confuses the corners of several.
    let scanned = [(0, 0), (1240, 0), (0, 1754), (1240, 1754)].map(|(x, y)| {
        let quarter = format!("-f 4 -r 300 -x {x} -y {y} -W 1240 -H 1754");
        desk.poppler(&format!("pdftoppm {quarter} -png -singlefile sheet.pdf part"));
        desk.scan("part.png")
    });
    let expected: Vec<String> = desk.texts("key.json", "id").iter().map(address).collect();
    assert_eq!(scanned.concat(), expected);
    let links = desk.poppler("pdfinfo -url sheet.pdf");
    assert!(expected.iter().all(|address| links.contains(address)), "{links}");
}

#[test]
fn boards_are_images_in_a_folder_named_by_day_and_id() {
    let desk = Desk::new();
    let report =
        desk.export(&format!("--days 1 --layout board {SITE} --out a/b --key key.json --json"));
    let ids = desk.texts("key.json", "id");
    let names: Vec<_> = ids.iter().map(|id| format!("2026-01-05-{id}.png")).collect();
    assert_eq!(desk.names_in("a/b"), names);
    let files = [format!("a/b/{}", names[0]), format!("a/b/{}", names[1]), "key.json".to_owned()];
    assert_eq!(report.json(0)["files"], Value::from(&files[..]));
    assert_eq!(desk.scan(&format!("a/b/{}", names[0])), [address(&ids[0])]);

    desk.export(&format!("--days 1 --game hip --layout board {SITE} --out one.png --json")).json(0);
    assert_eq!(desk.scan("one.png"), [address(&ids[0])]);

    desk.export("--days 1 --game hip --layout board --format svg --out both --key both --json")
        .json(0);
    let names = ["-answer.svg", ".svg"].map(|ending| format!("2026-01-05-{}{ending}", ids[0]));
    assert_eq!(desk.names_in("both"), names);
    assert_eq!(
        names.map(|name| desk.read(&format!("both/{name}")).contains("takes")),
        [true, false]
    );
}

#[test]
fn one_puzzle_is_a_figure_with_an_answer_that_fits_a_column() {
    let desk = Desk::new();
    desk.export("mathrix 224/..4 --rules sums --out a.json --json").json(0);
    let id = &desk.texts("a.json", "id")[0];
    let figures = ["mathrix 224/..4 --rules sums", id, &format!("mathrix {id}")].map(|puzzle| {
        desk.export(&format!("{puzzle} --out a.svg --key b.svg --json")).json(0);
        [desk.read("a.svg"), desk.read("b.svg")]
    });
    assert!(figures.iter().all(|pair| *pair == figures[0]));
    assert_eq!(figures[0].each_ref().map(|figure| figure.contains("2+2=4")), [false, true]);
    for figure in &figures[0] {
        let size = figure.split("viewBox=\"0 0 ").nth(1).unwrap().split(['"', ' ']).take(2);
        assert!(size.map(|side| side.parse::<f32>().unwrap()).all(|side| side <= 255.0));
    }
}

#[test]
fn a_class_set_is_made_from_nothing_with_the_puzzles_of_generate_in_turn() {
    let desk = Desk::new();
    let report =
        desk.export("--layout class --sheets 3 --seed 5 --out a.svg --key key.json --json").json(0);
    assert_eq!((&report["exported"], &report["seed"]), (&6.into(), &"5".into()));
    let [hips, deals] = ["hip", "mathrix --rules sums --board 3x4"].map(|game| {
        run(&format!("generate {game} --grade easy --count 3 --seed 5 --json")).json(0)
    });
    let ids =
        (0..3).flat_map(|sheet| [&hips, &deals].map(|set| set["puzzles"][sheet]["id"].clone()));
    assert_eq!(desk.fields("key.json", "id"), Vec::from_iter(ids));
    assert_eq!(desk.read("a.svg").matches("Plan from the end").count(), 3);
}

#[test]
fn every_sheet_of_a_class_set_has_the_same_rising_mixture() {
    let desk = Desk::new();
    desk.export("--layout class --sheets 2 --grade hard,easy,medium --seed 1 --out a.svg --key key.json --json").json(0);
    assert_eq!(desk.texts("key.json", "grade"), ["easy", "easy", "medium", "hard"].repeat(2));
    assert_eq!(desk.texts("key.json", "game"), ["hip", "mathrix"].repeat(4));
}

#[test]
fn a_book_grades_bare_ids_and_replaces_only_a_cover_of_its_own() {
    let desk = Desk::new();
    desk.write("list.json", r#"[{"game": "mathrix", "position": "224/..4"}]"#);
    let book = |more: &str| {
        desk.export(&format!("--puzzles list.json --layout book --out a.pdf {more} --json"))
    };
    desk.write("a-cover.pdf", "%PDF-1.7 of an artist");
    book("").assert_error(2, "the cover would replace a-cover.pdf");
    assert_eq!(desk.read("a-cover.pdf"), "%PDF-1.7 of an artist");
    book("--cover a-cover.pdf").json(0);
    book("--key key.json").json(0);
    assert_eq!(desk.texts("key.json", "grade"), ["easy"]);
}

#[test]
fn a_png_goes_on_in_numbered_files() {
    let desk = Desk::new();
    let ran = desk.export("--days 1 --per-page 1 --paper letter --out sheet.png");
    assert_eq!(ran.out.lines().next(), Some("Wrote 2 puzzles to sheet.png through sheet-4.png."));
    let file = BufReader::new(File::open(desk.0.path().join("sheet-2.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (2550, 3300));

    let shorter = desk.export("--days 1 --out sheet.png");
    assert!(shorter.err.contains("warning: sheet-2.png is older"), "{shorter:?}");
}

#[test]
fn a_booklet_is_in_order_of_date_or_else_of_grade() {
    let desk = Desk::new();
    let puzzle = |grade: &str, date: &str| {
        format!(r#"{{"game": "mathrix", "position": "22", "grade": "{grade}", "date": "{date}"}}"#)
    };
    for (last_date, options, grades) in [
        ("2027-01-02", "--layout booklet", ["expert", "medium", "easy"]),
        ("", "--layout booklet", ["easy", "medium", "expert"]),
        ("2027-01-02", "--layout booklet --order grade", ["easy", "medium", "expert"]),
        ("2027-01-02", "", ["easy", "expert", "medium"]),
    ] {
        let list = [
            puzzle("easy", "2027-01-03"),
            puzzle("expert", "2027-01-01"),
            puzzle("medium", last_date),
        ];
        desk.write("list.json", &format!("[{}]", list.join(",")));
        desk.export(&format!("--puzzles list.json {options} --out a.svg --key key.json --json"))
            .json(0);
        assert_eq!(desk.texts("key.json", "grade"), grades);
    }
}

#[test]
fn days_that_were_asked_for_and_are_missing_are_named() {
    let desk = Desk::new();
    for (options, exported, missing) in [
        ("--days 2 --out a.json", 4, None),
        ("--from 2026-01-09 --out a.json", 6, None),
        (
            "--from 2026-01-09 --days 14 --out a.json",
            6,
            Some("the 11 days from 2026-01-12 to 2026-01-22"),
        ),
        ("--from 2026-01-04 --to 2026-01-12 --out a.json", 14, Some("2026-01-04, 2026-01-12")),
        ("--from 2026-01-11 --days 2 --through 2026-01-12 --site site", 2, Some("2026-01-12")),
    ] {
        let ran = desk.export(&format!("{options} --json"));
        assert_eq!(ran.json(0)["exported"], exported, "{options}");
        let named = ran.err.split_once("is missing ").and_then(|(_, rest)| rest.split(';').next());
        assert_eq!(named, missing, "{options}");
    }
}

#[test]
fn no_part_of_a_csv_cell_can_become_a_formula() {
    let desk = Desk::new();
    let line = r#"["-2=-2 [a1] # x;=1+1;\"@y\t+z"]"#;
    desk.write(
        "list.json",
        &format!(r#"[{{"game": "mathrix", "position": "22", "line": {line}}}]"#),
    );
    desk.export("--puzzles list.json --out a.csv --key key.csv --json").json(0);
    let key = desk.read("key.csv");
    assert!(key.ends_with("\" -2=-2 [a1] # x; =1+1; \"\"@y\t +z\"\n"), "{key}");
}

#[test]
fn a_bad_request_is_refused_before_anything_is_written() {
    let desk = Desk::new();
    for (options, cause) in [
        ("--title 数 --out a.json --key b.pdf", "the font has no '数'"),
        ("--per-page 0 --out a.pdf", "1..=6"),
        ("--per-page 7 --out a.pdf", "1..=6"),
        ("--layout booklet --out a.csv", "no --layout"),
        ("--layout board --out a.png", "the name of a file"),
        ("--layout board --out hiptrix-archive.sqlite", "not a folder"),
        ("--layout board --out images --key hiptrix-archive.sqlite/a", "not a folder"),
        ("--from 2027-01-01 --out a.pdf", "it runs from 2026-01-05 to 2026-01-11"),
        ("--out a.png --key a-2.png", "named twice"),
        ("--paper 12x12 --out a.pdf", "from 5x8 to 8.5x11.69"),
        ("--author Someone --out a.pdf", "are for --layout book"),
        ("--layout book --order date --out a.pdf", "no --order"),
        ("--layout book --count 2001 --out a.pdf", "2,000"),
        ("--layout book --count 2 --out a.pdf --cover a.pdf", "named twice"),
        ("--sheets 3 --out a.pdf", "--sheets is for --layout class"),
        ("--layout class --game hip --rules sums --out a.pdf", "--rules"),
        ("--layout class --game mathrix --board 1x2 --out a.pdf", "found only 2 different easy"),
        ("--seed 1 --days 2 --out a.pdf", "cannot be used with"),
        ("--layout class --grade easy,medium,hard --per-page 2 --out a.pdf", "at least 3 puzzles"),
        ("mathrix 224/..4 --out a.jpg", "give --format"),
        ("mathrix 224/..4 --out a.png --key b.jpg", "give --key the ending"),
        ("224/..4 --out a.pdf", "before a position, write hip or mathrix"),
        ("mathrix 12 --rules sums --out a.pdf", "it cannot be solved"),
        ("--layout booklet --site public", "cannot be used with"),
    ] {
        desk.export(options).assert_error(2, cause);
        assert_eq!(desk.names_in(""), ["hiptrix-archive.sqlite"], "{options}");
    }
}

#[test]
fn a_file_that_is_written_over_keeps_its_mode() {
    let desk = Desk::new();
    let modes = [("key.csv", 0o600), ("out.csv", 0o664)];
    for (name, mode) in modes {
        desk.write(name, "old");
        fs::set_permissions(desk.0.path().join(name), Permissions::from_mode(mode)).unwrap();
    }
    desk.export("--out out.csv --key key.csv --json").json(0);
    for (name, mode) in modes {
        assert_ne!(desk.read(name), "old");
        assert_eq!(desk.0.path().join(name).metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn an_export_removes_the_drafts_of_a_killed_one_but_not_of_one_that_is_running() {
    for options in ["--out out/a.csv", "--days 1 --layout board --format svg --out out"] {
        let desk = Desk::new();
        fs::create_dir(desk.0.path().join("out")).unwrap();
        desk.write("out/.hiptrix-draft-killed", "half");
        let running = File::create(desk.0.path().join("out/.hiptrix-draft-living")).unwrap();
        running.lock().unwrap();
        desk.export(&format!("{options} --json")).json(0);
        let mut hidden = desk.names_in("out");
        hidden.retain(|name| name.starts_with('.'));
        assert_eq!(hidden, [".hiptrix-draft-living"]);
    }
}

#[test]
fn every_kind_of_export_says_if_it_includes_unreleased_days() {
    let desk = Desk::new();
    let on_saturday = |options: &str| {
        let mut export = command(&format!("export --from 2026-01-10 {options} --json"));
        Ran::from(
            export
                .env("HIPTRIX_TEST_NOW", "2026-01-10T12:00Z")
                .current_dir(&desk.0)
                .output()
                .unwrap(),
        )
    };
    desk.write("list.json", r#"[{"game": "mathrix", "position": "22", "date": "2031-01-06"}]"#);
    let sunday = "includes 2 unreleased puzzles, of 2026-01-11";
    for (ran, unreleased, words) in [
        (on_saturday("--out a.csv"), 2, sunday),
        (on_saturday("--out a.pdf --layout booklet"), 2, sunday),
        (on_saturday("--out images --layout board --format svg"), 2, sunday),
        (on_saturday("--site ahead --through 2026-01-11"), 2, sunday),
        (
            desk.export("--puzzles list.json --out b.csv --json"),
            1,
            "1 unreleased puzzle, of 2031-01-06",
        ),
        (on_saturday("--days 1 --out a.csv"), 0, "unreleased"),
        (on_saturday("--site released"), 0, "unreleased"),
    ] {
        assert_eq!(ran.json(0)["unreleased"], unreleased);
        assert_eq!(ran.err.contains(words), unreleased > 0, "{ran:?}");
    }
}
