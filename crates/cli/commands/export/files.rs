//! `export --out`: pages, images and data.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, value_parser};
use hiptrix_print::{Design, Item, Layout, MOST_PER_PAGE, Paper};
use hiptrix_site::Look;
use serde_json::json;

use super::target::{FileFormat, Form, Target};
use super::{announce_unreleased, refuse_to_leak, report};
use crate::args::one_of;
use crate::clock;
use crate::error::{Error, bad_input};
use crate::identity::{look_of, stored_in};
use crate::out_file::check_all_differ;
use crate::output::{Exit, Format, counted, tell};
use crate::puzzle_list::Listed;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum LayoutName {
    /// A handout, with the rules and lines to write on
    Worksheet,
    /// A cover, the rules, the puzzles, and the answers at the back
    Booklet,
    /// One bare image for each puzzle, in the folder that --out names
    Board,
}

#[derive(Clone, Copy, ValueEnum)]
enum Order {
    Date,
    Grade,
}

#[derive(clap::Args)]
#[group(id = "file_options", conflicts_with = "site")]
#[command(next_help_heading = "Pages, images and data")]
pub struct Args {
    /// Where to write the puzzles; only a booklet has their answers too
    #[arg(long, value_name = "PATH", required_unless_present = "site")]
    pub out: Option<PathBuf>,
    /// Where to write the answers
    #[arg(long, value_name = "PATH")]
    key: Option<PathBuf>,
    /// The kind of file [default: by the ending of --out, or png for boards]
    #[arg(long, ignore_case = true)]
    format: Option<FileFormat>,
    /// What to print
    #[arg(long, ignore_case = true, default_value = "worksheet")]
    layout: LayoutName,
    /// The size of a page
    #[arg(long, ignore_case = true, default_value = "a4", value_parser = one_of(&[Paper::A4, Paper::Letter]))]
    paper: Paper,
    /// The most puzzles on a page, up to 6; 1 is large print [default: 6, or 4 with The Mathrix]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MOST_PER_PAGE)))]
    per_page: Option<u8>,
    /// Sort the puzzles [default: as listed; in a booklet by date, or by grade if any has no date]
    #[arg(long, ignore_case = true)]
    order: Option<Order>,
}

pub fn write(all: &super::Args, path: &Path, format: Format) -> Result<Exit, Error> {
    let args = &all.files;
    let out = args.out_target(path)?;
    let key = args.key.as_deref().map(|path| key_target(path, &out)).transpose()?;
    let mut targets = Vec::from_iter([out].into_iter().chain(key));

    let given = all.identity.read()?;
    let (mut puzzles, settings) = all.chosen_puzzles()?;
    let Look { title, brand, .. } = look_of(&given.over(stored_in(&settings)?))?;
    let today = settings.today(clock::now());
    let dates = puzzles.iter().map(|puzzle| puzzle.item.date);
    refuse_to_leak(dates, today, targets.iter().map(|target| target.path))?;
    args.sort(&mut puzzles);
    for Listed { item, .. } in &mut puzzles {
        item.link = all.public_url.as_ref().map(|site| site.page_of(&item.start));
    }
    let design = Design { title, paper: args.paper, per_page: args.per_page, brand };
    // Whatever can be refused is refused before any file is written.
    targets.iter_mut().try_for_each(|target| target.lay_out(&puzzles, &design))?;
    let paths = || targets.iter().flat_map(Target::paths);
    check_all_differ(paths().chain([all.source()]))?;

    if let Some(most) = args.per_page.filter(|_| targets[0].is_thinned) {
        tell(&format!("note: some pages hold fewer than {most} puzzles, to leave room to write"));
    }
    if args.layout == LayoutName::Board && (all.identity.title.is_some() || args.per_page.is_some())
    {
        tell("note: a board is a bare image, so it shows no --title and has no --per-page");
    }
    targets.iter().try_for_each(Target::write)?;

    let places = Vec::from_iter(targets.iter().map(Target::place));
    let dates = puzzles.iter().map(|puzzle| puzzle.item.date);
    let json = json!({
        "exported": puzzles.len(),
        "unreleased": announce_unreleased(dates.clone(), today, &places.join(" or ")),
        "out": path.to_string_lossy(),
        "key": args.key.as_deref().map(Path::to_string_lossy),
        "files": Vec::from_iter(paths().map(|path| path.to_string_lossy())),
    });
    let count = counted(puzzles.len() as u64, "puzzle");
    report(
        json,
        format!("Wrote {count} to {}.", places.join(", and the answers to ")),
        dates,
        format,
    )
}

impl Args {
    fn out_target<'a>(&self, path: &'a Path) -> Result<Target<'a>, Error> {
        let is_a_folder = self.layout == LayoutName::Board && !names_a_file(path);
        let usual = if is_a_folder { Some(FileFormat::Png) } else { FileFormat::by_ending(path) };
        let format = self.format.or(usual);
        let format = format.ok_or_else(|| bad_input("give --format json, csv, pdf, svg or png"))?;
        let form = match self.layout {
            LayoutName::Worksheet => Form::Pages(Layout::Worksheet),
            _ if format.is_data() => {
                return Err(bad_input(
                    "JSON and CSV have no --layout: give --format pdf, svg or png",
                ));
            }
            LayoutName::Booklet => Form::Pages(Layout::Booklet),
            LayoutName::Board if is_a_folder => Form::Boards,
            LayoutName::Board => Form::Board,
        };
        Target::new(path, format, form)
    }

    fn sort(&self, puzzles: &mut [Listed]) {
        let all_are_dated = puzzles.iter().all(|puzzle| puzzle.item.date.is_some());
        let of_a_booklet = if all_are_dated { Order::Date } else { Order::Grade };
        // Puzzles that lack the date or the grade come last, and equals keep their order.
        let by_date = |Item { date, .. }: &Item| (date.is_none(), *date);
        let by_grade = |Item { grade, .. }: &Item| (grade.is_none(), *grade);
        match self.order.or((self.layout == LayoutName::Booklet).then_some(of_a_booklet)) {
            Some(Order::Date) => puzzles.sort_by_key(|puzzle| by_date(&puzzle.item)),
            Some(Order::Grade) => puzzles.sort_by_key(|puzzle| by_grade(&puzzle.item)),
            None => {}
        }
    }
}

fn names_a_file(path: &Path) -> bool {
    FileFormat::by_ending(path).is_some() && !path.is_dir()
}

/// A key has the format of its own ending. Without one, it is like the puzzles.
fn key_target<'a>(path: &'a Path, out: &Target) -> Result<Target<'a>, Error> {
    if matches!(out.form, Form::Boards | Form::Board) && !names_a_file(path) {
        return Target::new(path, out.format, Form::Answers);
    }
    let format = FileFormat::by_ending(path).unwrap_or(out.format);
    Target::new(path, format, Form::Pages(Layout::AnswerKey))
}
