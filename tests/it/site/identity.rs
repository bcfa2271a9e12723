//! An editor's own title, logo, colour, links and language, and the editor's other tools.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::{TempDir, tempdir};

use super::export::{contents, json_in};
use super::send;
use super::server::start_server;
use crate::support::{Ran, command, data};

const GREEN: [u8; 4] = [0, 0x80, 0, 0xff];
const LOGO: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 1" onload="alert(1)">
    <script>alert(2)</script><a href="javascript:alert(3)"><rect width="4" height="1" fill="green"/></a></svg>"##;
const GERMAN: &str = "--title Rätselecke --language de --logo logo.svg --accent c8102e \
    --link Impressum=https://example.org/impressum";

/// A folder with the fixture's week as its archive, on the Tuesday of that week.
struct Desk(TempDir);

impl Desk {
    fn with(fixture: &str) -> Self {
        let desk = Self(tempdir().unwrap());
        fs::copy(data(fixture), desk.path("hiptrix-archive.sqlite")).unwrap();
        fs::write(desk.path("logo.svg"), LOGO).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = command(arguments);
        command.current_dir(self.0.path()).env("HIPTRIX_TEST_NOW", "2026-01-06T12:00Z");
        command
    }

    fn try_to(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> Ran {
        let ran = self.try_to(arguments);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn asset(&self, name: &str) -> PathBuf {
        let page = self.text("site/index.html");
        self.path("site")
            .join(&page[page.find("assets/").unwrap()..][.."assets/".len() + 16])
            .join(name)
    }
}

fn has_pixel(png: &Path, colour: [u8; 4]) -> bool {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(fs::read(png).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.contains(&colour)
}

#[track_caller]
fn assert_german(page: &str) {
    for part in [
        "<html lang=\"de\">",
        "<title>Rätselecke<",
        "https://example.org/impressum\">Impressum<",
        "logo.png",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn an_identity_is_set_once_for_exports_icons_previews_paper_and_the_server() {
    let desk = Desk::with("archive-v1.sqlite");
    desk.run(&format!("publish --days 1 {GERMAN}"));
    fs::remove_file(desk.path("logo.svg")).unwrap();
    desk.run("export --site site");
    assert_german(&desk.text("site/index.html"));
    assert!(desk.text("site/feed.atom").contains("<title>Hip-Solitär, 06.01.2026: "));
    assert!(desk.text("site/404.html").contains("keine Seite"));
    assert_eq!(json_in(&desk.path("site"), "manifest.webmanifest")["theme_color"], "#c8102e");
    let id =
        json_in(&desk.path("site"), "api/v1/daily/hip.json")["id"].as_str().unwrap().to_owned();
    let preview = desk.path(&format!("site/api/v1/puzzles/{id}/board.png"));
    assert!(has_pixel(&preview, GREEN) && has_pixel(&preview, [0xc8, 0x10, 0x2e, 0xff]));
    assert!(has_pixel(&desk.asset("app-icon-512.png"), GREEN));
    assert!(
        contents(&desk.path("site"))
            .values()
            .all(|file| !String::from_utf8_lossy(file).contains("alert("))
    );

    desk.run("export --days 1 --out sheet.png --key key.svg");
    assert!(has_pixel(&desk.path("sheet.png"), GREEN));
    assert!(desk.text("key.svg").contains("Rätselecke: Lösungen"));

    desk.run("export --to 2026-01-06 --out all.json");
    desk.run("export --site site --puzzles all.json");
    assert_german(&desk.text("site/index.html"));

    let (_server, url) = start_server("", &desk.0);
    assert_german(send("GET", &url, &[], "").body());
}

#[test]
fn a_site_keeps_what_its_export_was_given_and_follows_the_archive_in_the_rest() {
    let desk = Desk::with("archive-v1.sqlite");
    desk.run(&format!("export --site site {GERMAN}"));
    let first = contents(&desk.path("site"));
    desk.run("export --site site");
    assert!(contents(&desk.path("site")) == first);

    desk.run("publish --days 1 --title Gazette --other-languages fr");
    assert!(
        desk.run("export --site site").err.contains("keeps the --title that an export gave it")
    );
    assert_german(&desk.text("site/index.html"));
    assert!(desk.asset("words/fr.json").exists() && !desk.asset("words/en.json").exists());
    desk.run("export --site site --title Gazette --logo none --link none --accent none");
    desk.run("publish --days 1 --title Kurier");
    desk.run("export --site site");
    let page = desk.text("site/index.html");
    assert!(
        page.contains("<title>Kurier<")
            && !page.contains("logo.png")
            && !page.contains("Impressum")
    );
}

#[test]
fn the_identities_of_an_archive_of_format_4_and_a_site_of_version_2_open() {
    let desk = Desk::with("archive-v4.sqlite");
    desk.run("export --site site");
    assert_german(&desk.text("site/index.html"));
    let desk = Desk::with("archive-v1.sqlite");
    fs::create_dir(desk.path("site")).unwrap();
    fs::copy(data("site-inventory-v2.json"), desk.path("site/.hiptrix-site.json")).unwrap();
    desk.run("export --site site");
    assert_german(&desk.text("site/index.html"));
    assert!(has_pixel(&desk.asset("logo.png"), GREEN));
}

#[test]
fn a_label_and_a_phrase_stay_text_and_missing_phrases_are_listed() {
    let desk = Desk::with("archive-v1.sqlite");
    let english = desk.run("catalogue").out;
    let own = english
        .replace("\ntoday = Today", "\ntodya = ?")
        .replace("= Complete squares", "= <i>&Complete");
    fs::write(desk.path("own.ftl"), format!("\u{feff}{}", own.replace('\n', "\r\n"))).unwrap();
    let ran = desk.run(
        "export --site site --language own.ftl --link <i>{{site}}=https://a.example/?a=\"><i>",
    );
    assert!(
        ran.err.contains("own.ftl lacks 1 phrase, for which English is used: today"),
        "{}",
        ran.err
    );
    assert!(ran.err.contains("no page asks for: todya"));
    for name in ["index.html", "404.html", "feed.atom", "daily/hip/2026-01-06/index.html"] {
        assert!(!desk.text(&format!("site/{name}")).contains("<i>"), "{name}");
    }
    assert!(desk.text("site/index.html").contains(">&lt;i&gt;{{site}}</a>"));
    feed_rs::parser::parse(desk.text("site/feed.atom").as_bytes()).unwrap();
}

#[test]
fn many_links_take_more_lines_on_paper_and_are_spelt_as_they_were_given() {
    let desk = Desk::with("archive-v1.sqlite");
    let links = "--link Über=https://www.rätsel-verlag.example/über-uns/redaktion ".repeat(6);
    desk.run(&format!("export --days 1 --game hip --out sheet.svg {links}"));
    let link = "Über: www.rätsel-verlag.example/über-uns/redaktion";
    assert_eq!(desk.text("sheet.svg").matches(&format!(">{link}  ·  {link}<")).count(), 3);
}

#[test]
fn a_bad_identity_is_refused_before_anything_is_written() {
    let desk = Desk::with("archive-v1.sqlite");
    let svg = |inside: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>"#)
    };
    for (name, content) in [
        ("broken.ftl", "today = Oggi\nmore = { $\n".to_owned()),
        ("white.svg", svg(r#"<circle r="9" fill="white"/>"#)),
        ("linked.svg", svg(r#"<image href="logo.svg" width="9" height="9"/>"#)),
        ("words.png", "not a picture".to_owned()),
    ] {
        fs::write(desk.path(name), content).unwrap();
    }
    let before = contents(desk.0.path());
    for (options, cause) in [
        ("--language broken.ftl", "broken.ftl, line 2:"),
        ("--language it", "neither a file nor one of en, de, es, fr"),
        ("--logo white.svg", "nothing in it shows"),
        ("--logo linked.svg", "refers to another file"),
        ("--logo words.png", "not a sound SVG"),
        ("--logo gone.png", "cannot read gone.png"),
        ("--accent red;}body{", "write an opaque colour"),
        ("--link Imprint=javascript:alert(1)", "write LABEL=ADDRESS"),
        (&"--link A=https://a.example ".repeat(7), "at most 6 links"),
    ] {
        for command in
            ["publish --archive new.sqlite", "export --site site", "export --out sheet.pdf"]
        {
            desk.try_to(&format!("{command} {options}")).assert_error(2, cause);
        }
    }
    assert!(contents(desk.0.path()) == before);
}

#[test]
fn a_pale_colour_is_darkened_and_a_logo_may_be_a_png_or_have_text() {
    let desk = Desk::with("archive-v1.sqlite");
    let lettered = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">
        <text y="18" font-size="20" font-family="No Such Font" fill="green">HIP</text></svg>"#;
    fs::write(desk.path("logo.svg"), lettered).unwrap();
    let ran = desk.run("export --site site --accent yellow --logo logo.svg");
    assert!(
        ran.err.contains("#ffff00 is too light to read on a page, so it is darkened to #707000"),
        "{}",
        ran.err
    );
    fs::copy(desk.asset("app-icon-512.png"), desk.path("logo.png")).unwrap();
    desk.run("export --site site --logo logo.png");
    assert!(has_pixel(&desk.asset("app-icon-192.png"), GREEN));
}

#[test]
fn another_export_makes_only_the_files_that_are_new_or_missing_unless_the_look_has_changed() {
    let desk = Desk::with("archive-v1.sqlite");
    desk.run("export --site site --through 2026-01-07");
    let page = |game: &str| format!("site/daily/{game}/2026-01-07/index.html");
    let marked = || ["hip", "mathrix"].map(|game| desk.text(&page(game)) == "marked");
    for game in ["hip", "mathrix"] {
        fs::write(desk.path(&page(game)), "marked").unwrap();
    }
    fs::remove_dir_all(desk.path("site/api/v1/puzzles")).unwrap();
    desk.run("veto hip --date 2026-01-07");
    desk.run("export --site site --through 2026-01-08");
    assert_eq!(marked(), [false, true]);
    desk.run("export --site fresh --through 2026-01-08");
    fs::remove_file(desk.path(&page("mathrix"))).unwrap();
    desk.run("export --site site");
    assert!(contents(&desk.path("site")) == contents(&desk.path("fresh")));

    fs::write(desk.path(&page("mathrix")), "marked").unwrap();
    desk.run("export --site site --accent teal");
    assert_eq!(marked(), [false, false]);
}

#[test]
fn a_preview_draws_a_month_on_one_page_and_each_command_says_which_days_it_took() {
    let desk = Desk::with("archive-v1.sqlite");
    let ran = desk.run("preview --out month.html --json");
    let puzzles = ran.json(0)["puzzles"].as_array().unwrap().clone();
    let page = desk.text("month.html");
    assert!(
        ran.err.contains("unreleased") && page.contains("the 5 days from 2026-01-07 to 2026-01-11")
    );
    assert!(ran.err.contains("is missing the 26 days from 2026-01-12 to 2026-02-06"));
    assert!(page.contains("veto hip --date 2026-01-07 --archive hiptrix-archive.sqlite<"));
    assert_eq!([page.matches("<article>").count(), page.matches("<svg ").count()], [10, 20]);
    for puzzle in puzzles {
        assert!(page.contains(puzzle["id"].as_str().unwrap()));
        assert!(page.contains(&format!(
            "{}, score {}",
            puzzle["grade"].as_str().unwrap(),
            puzzle["score"]
        )));
    }
    assert!(page.contains("takes ") && page.contains("<li>Facts: "));

    for (arguments, days) in [
        ("publish --days 2", "from 2026-01-06 to 2026-01-07"),
        ("preview --days 2", "the 2 days from 2026-01-07 to 2026-01-08"),
        ("export --days 2 --out two.csv", "the 2 days from 2026-01-05 to 2026-01-06"),
        ("export --days 2 --site site", "the 2 days from 2026-01-05 to 2026-01-06"),
    ] {
        assert!(desk.run(arguments).out.contains(days), "{arguments}");
    }
    let written = desk.run("export --days 2 --out two.csv --json").json(0);
    assert_eq!([&written["from"], &written["to"]], [&json!("2026-01-05"), &json!("2026-01-06")]);
    desk.try_to("preview --out site/month.html").assert_error(2, "would go online");
    desk.try_to("preview --out month.pdf").assert_error(2, "ends in .html");
}
