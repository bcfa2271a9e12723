//! `export --out`: pages, images and data.

use std::path::{Path, PathBuf};

use clap::{ValueEnum, value_parser};
use hiptrix_print::{Design, Item, Layout, MOST_PER_PAGE, Paper};
use hiptrix_site::{Look, title};
use serde_json::json;

use super::destinations::{Paths, cover_path};
use super::target::{FileFormat, Form, Target};
use super::{announce_unreleased, refuse_to_leak, report};
use crate::clock;
use crate::error::{Error, bad_input};
use crate::identity::{look_of, stored_in};
use crate::out_file::check_all_differ;
use crate::output::{Exit, Format, counted, tell};
use crate::puzzle_list::Listed;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LayoutName {
    /// A handout, with the rules and lines to write on
    Worksheet,
    /// A different sheet for each pupil, each with the rules
    Class,
    /// A cover, the rules, the puzzles, and the answers at the back
    Booklet,
    /// Chapters of rising grade, in black and white for a press, with a cover as a second file
    Book,
    /// One bare image for each puzzle; several go into the folder that --out names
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
    /// Where to write the puzzles; only a booklet or a book has their answers too
    #[arg(long, value_name = "PATH", required_unless_present = "site")]
    pub out: Option<PathBuf>,
    /// Where to write the answers
    #[arg(long, value_name = "PATH")]
    key: Option<PathBuf>,
    /// The kind of file [default: by the ending of --out, or png for boards]
    #[arg(long, ignore_case = true)]
    format: Option<FileFormat>,
    /// What to print [default: worksheet, or board for one PUZZLE]
    #[arg(long, ignore_case = true)]
    layout: Option<LayoutName>,
    /// a4, a5, letter, or a size in inches such as 6x9 [default: a4, or 6x9 for a book]
    #[arg(long, value_name = "SIZE")]
    paper: Option<Paper>,
    /// The most puzzles on a page, up to 6; 1 is large print [default: 4, or 2 on small paper; 2 to 4 in a class set]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=i64::from(MOST_PER_PAGE)))]
    per_page: Option<u8>,
    /// Sort the puzzles [default: as listed; in a booklet by date, or by grade if any has no date]
    #[arg(long, ignore_case = true)]
    order: Option<Order>,
    /// A book's author, who also holds its copyright
    #[arg(long, value_name = "NAME", value_parser = title)]
    author: Option<String>,
    /// Where to write a book's cover [default: beside --out, as NAME-cover.pdf]
    #[arg(long, value_name = "PATH")]
    cover: Option<PathBuf>,
}

pub fn write(all: &super::Args, path: &Path, format: Format) -> Result<Exit, Error> {
    let args = &all.files;
    let is_a_figure = !all.puzzle.is_empty();
    let layout = args.layout_for(path, is_a_figure)?;
    let cover = (layout == LayoutName::Book)
        .then(|| cover_path(args.cover.as_deref(), path))
        .transpose()?;
    let paths = Paths { out: path, key: args.key.as_deref(), cover: cover.as_deref() };
    let mut targets = paths.targets(layout, args.format, is_a_figure)?;

    let given = all.identity.read()?;
    let assortment = all.assortment(layout, args.per_page)?;
    let (mut puzzles, settings) = all.chosen_puzzles(assortment.as_ref())?;
    let Look { title, brand, .. } = look_of(&given.over(stored_in(&settings)?))?;
    let today = settings.today(clock::now());
    let dates = puzzles.iter().map(|puzzle| puzzle.item.date);
    refuse_to_leak(dates, today, targets.iter().map(|target| target.path))?;
    if layout == LayoutName::Book {
        puzzles.iter_mut().try_for_each(Listed::complete_grade)?;
    }
    args.sort(&mut puzzles, layout);
    for Listed { item, .. } in &mut puzzles {
        item.link = all.public_url.as_ref().map(|site| site.page_of(&item.start));
    }
    let paper =
        args.paper.unwrap_or(if layout == LayoutName::Book { Paper::TRADE } else { Paper::A4 });
    let per_page = assortment.as_ref().and_then(|new| new.per_sheet).or(args.per_page);
    let design =
        Design { title, paper, per_page, brand, author: args.author.clone(), year: today.year() };
    // Whatever can be refused is refused before any file is written.
    targets.iter_mut().try_for_each(|target| target.lay_out(&puzzles, &design))?;
    let paths = || targets.iter().flat_map(Target::paths);
    check_all_differ(paths().map(PathBuf::as_path).chain([all.source()]))?;

    if let Some(most) = args.per_page.filter(|_| targets[0].is_thinned) {
        tell(&format!("note: some pages hold fewer than {most} puzzles, to leave room to write"));
    }
    if layout == LayoutName::Board && (all.identity.title.is_some() || args.per_page.is_some()) {
        tell("note: a board is a bare image, so it shows no --title and has no --per-page");
    }
    targets.iter().try_for_each(Target::write)?;

    let places = Vec::from_iter(targets.iter().map(Target::place));
    let dates = puzzles.iter().map(|puzzle| puzzle.item.date);
    let seed = assortment.map(|new| new.seed);
    let json = json!({
        "exported": puzzles.len(),
        "unreleased": announce_unreleased(dates.clone(), today, &places.join(" or ")),
        "out": path.to_string_lossy(),
        "key": args.key.as_deref().map(Path::to_string_lossy),
        "files": Vec::from_iter(paths().map(|path| path.to_string_lossy())),
        "seed": seed.map(|seed| seed.to_string()),
    });
    report(json, summary(puzzles.len(), &targets, paper, seed), dates, format)
}

fn summary(puzzles: usize, targets: &[Target], paper: Paper, seed: Option<u64>) -> String {
    let mut text = format!("Wrote {} to {}", counted(puzzles as u64, "puzzle"), targets[0].place());
    for (index, target) in targets.iter().enumerate().skip(1) {
        let and = if index + 1 == targets.len() { "and " } else { "" };
        let what = if target.form == Form::Pages(Layout::BookCover) { "cover" } else { "answers" };
        text += &format!(", {and}the {what} to {}", target.place());
    }
    text += ".";
    if targets[0].form == Form::Pages(Layout::Book) {
        let pages = targets[0].pages;
        text += &format!(
            "\nIt has {pages} pages of {paper} inches, for black ink on white paper, with no bleed."
        );
    }
    text.extend(seed.map(|seed| format!("\nFor the same puzzles again, give --seed {seed}.")));
    text
}

impl Args {
    /// Refuses the options that the layout does not have.
    fn layout_for(&self, out: &Path, is_a_figure: bool) -> Result<LayoutName, Error> {
        let is_data = self.format.or(FileFormat::by_ending(out)).is_some_and(FileFormat::is_data);
        let usual = if is_a_figure && !is_data { LayoutName::Board } else { LayoutName::Worksheet };
        match self.layout.unwrap_or(usual) {
            LayoutName::Book if self.order.is_some() => {
                Err(bad_input("a book goes by grade and score, so it has no --order"))
            }
            LayoutName::Book => Ok(LayoutName::Book),
            _ if self.author.is_some() || self.cover.is_some() => {
                Err(bad_input("--author and --cover are for --layout book"))
            }
            layout => Ok(layout),
        }
    }

    fn sort(&self, puzzles: &mut [Listed], name: LayoutName) {
        let all_are_dated = puzzles.iter().all(|puzzle| puzzle.item.date.is_some());
        let of_a_booklet = if all_are_dated { Order::Date } else { Order::Grade };
        // Puzzles that lack the date or the grade come last, and equals keep their order.
        let by_date = |Item { date, .. }: &Item| (date.is_none(), *date);
        let by_grade = |Item { grade, .. }: &Item| (grade.is_none(), *grade);
        match self.order.or((name == LayoutName::Booklet).then_some(of_a_booklet)) {
            Some(Order::Date) => puzzles.sort_by_key(|puzzle| by_date(&puzzle.item)),
            Some(Order::Grade) => puzzles.sort_by_key(|puzzle| by_grade(&puzzle.item)),
            None if name == LayoutName::Book => {
                puzzles.sort_by_key(|puzzle| (by_grade(&puzzle.item), puzzle.score));
            }
            None => {}
        }
    }
}
