//! A month for an editor to look over, as one web page that needs no other file.

use std::io::Write;
use std::path::Path;

use hiptrix_archive::Daily;
use hiptrix_print::{Brand, Document, board_svg};
use jiff::civil::Date;
use quick_xml::escape::escape;

use super::Review;
use crate::error::{Error, bad_input, failure};
use crate::puzzle_list::Listed;

/// The page draws an answer at most so many points wide.
const ANSWER_WIDTH: f32 = 516.0;
const STYLE: &str = include_str!("page.css");

pub fn write(
    file: &mut dyn Write,
    days: &str,
    reviews: &[Review],
    archive: &Path,
    today: Date,
) -> Result<(), Error> {
    let mut put = |html: String| {
        file.write_all(html.as_bytes())
            .map_err(|cause| failure(format!("cannot write the page: {cause}")))
    };
    let by_day = || reviews.chunk_by(|one, next| one.daily.date == next.daily.date);
    put(format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<meta name=\"robots\" content=\"noindex\">\n\
         <title>The puzzles of {days}</title>\n<style>{STYLE}</style>\n<main>\n<h1>The puzzles of {days}</h1>\n\
         <nav>{}</nav>\n",
        String::from_iter(by_day().map(day_in_calendar))
    ))?;
    for day in by_day() {
        let date = day[0].daily.date;
        put(format!("<h2 id=\"{date}\">{}</h2>\n", date.strftime("%A %-d %B %Y")))?;
        day.iter().try_for_each(|review| {
            put(article(review, &way_to_drop(&review.daily, archive, today))?)
        })?;
    }
    put("</main>\n".to_owned())
}

fn day_in_calendar(day: &[Review]) -> String {
    let date = day[0].daily.date;
    let grade =
        |Review { daily, .. }: &Review| format!("<small>{} {}</small>", daily.game(), daily.grade);
    format!(
        r##"<a href="#{date}" style="grid-column: {}">{}{}</a>"##,
        date.weekday().to_monday_one_offset(),
        date.strftime("%a %-d"),
        String::from_iter(day.iter().map(grade))
    )
}

fn way_to_drop(daily: &Daily, archive: &Path, today: Date) -> String {
    if daily.date <= today {
        return "It is released.".to_owned();
    }
    let archive = archive.to_string_lossy();
    let archive = shlex::try_quote(&archive).expect("no path holds a null byte");
    let command =
        format!("hiptrix veto {} --date {} --archive {archive}", daily.game(), daily.date);
    format!("To drop it: <code>{}</code>", escape(command))
}

fn article(
    Review { daily, reasons, facts, .. }: &Review,
    way_to_drop: &str,
) -> Result<String, Error> {
    let Daily { start, grade, score, .. } = daily;
    let brand = Brand::default();
    let answer =
        Document::answer(&Listed::from(daily.clone()).with_graded_line(), ANSWER_WIDTH, &brand)
            .map_err(bad_input)?;
    let points = reasons.iter().cloned().chain([format!("Facts: {facts}")]);
    Ok(format!(
        "<article>\n<div class=\"board\">{}</div>\n<div>\n<h3>{}: {grade}, score {score}</h3>\n<ul>{}</ul>\n\
         <p><code>{start}</code> · {way_to_drop}</p>\n</div>\n\
         <div class=\"answer\">{}</div>\n</article>\n",
        board_svg(start, &brand),
        brand.game_name(start.game()),
        String::from_iter(points.map(|point| format!("<li>{}</li>", escape(point)))),
        answer.svg()
    ))
}
