mod folder;
mod site;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ValueEnum, value_parser};
use hiptrix_archive::Archive;
use hiptrix_play::{DailyGame, Error, bad_input};
use hiptrix_print::{Item, Paper, Sheet};
use jiff::ToSpan;
use jiff::civil::Date;
use serde::Serialize;

use crate::args::one_of;
use crate::calendar::{DEFAULT_ARCHIVE, date};
use crate::out_file::{OutFile, check_all_differ};
use crate::output::{Exit, Format, counted, json_text, print, print_json, tell};
use crate::puzzle_list::write::{Entry, Listed, PuzzleList};
use crate::{clock, puzzle_list};

#[derive(Clone, Copy, ValueEnum)]
enum FileFormat {
    Json,
    Csv,
    Pdf,
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

/// Write puzzles as a worksheet, as data, or as a whole site for any web host
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix export --from 2027-01-04 --days 7 --format pdf --out week.pdf --key answers.pdf
  hiptrix generate hip --count 6 --json | hiptrix export --puzzles - --out sheet.pdf --paper letter
  hiptrix export --site public --public-url https://example.org/puzzles/")]
pub struct Args {
    /// The archive; a worksheet or data includes its unreleased days
    #[arg(long, value_name = "PATH", default_value = DEFAULT_ARCHIVE)]
    archive: PathBuf,
    /// Take the JSON of `generate` or `export` instead; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["archive", "from", "to", "days"])]
    puzzles: Option<PathBuf>,
    /// The first day [default: the archive's first]
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// The last day [default: the archive's last]
    #[arg(long, value_name = "DATE", value_parser = date)]
    to: Option<Date>,
    /// How many days
    #[arg(long, value_name = "N", requires = "from", conflicts_with = "to", value_parser = value_parser!(u16).range(1..))]
    days: Option<u16>,
    /// Only one game
    #[arg(long, ignore_case = true, value_parser = one_of(DailyGame::ALL))]
    game: Option<DailyGame>,
    /// The kind of file [default: by the ending of --out]
    #[arg(long, ignore_case = true)]
    format: Option<FileFormat>,
    /// For PDF and SVG
    #[arg(long, ignore_case = true, default_value = "a4")]
    paper: PaperName,
    /// Where to write the puzzles, with no answers
    #[arg(long, value_name = "PATH", required_unless_present = "site")]
    out: Option<PathBuf>,
    /// Where to write the answers
    #[arg(long, value_name = "PATH")]
    key: Option<PathBuf>,
    #[command(flatten)]
    site: site::Args,
}

#[derive(Serialize)]
struct Report<'a> {
    exported: usize,
    out: &'a str,
    key: Option<&'a str>,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    match (&args.site.folder, &args.out) {
        (Some(folder), _) => site::write(args, folder, format),
        (None, Some(path)) => write_sheets(args, path, format),
        (None, None) => Err(bad_input("give --out or --site")),
    }
}

fn write_sheets(args: &Args, path: &PathBuf, format: Format) -> Result<Exit, Error> {
    let by_ending = |path: &PathBuf| FileFormat::from_str(path.extension()?.to_str()?, true).ok();
    let kind = args
        .format
        .or(by_ending(path))
        .ok_or_else(|| bad_input("give --format json, csv, pdf or svg"))?;
    let key_kind = args.key.as_ref().and_then(by_ending).unwrap_or(kind);
    let source = args.source();
    check_all_differ([Some(source), Some(path), args.key.as_ref()])?;
    let out = OutFile::create(path)?;
    let key = args.key.as_deref().map(OutFile::create).transpose()?;
    let mut puzzles = args.read()?;
    puzzles.retain(|puzzle| args.game.is_none_or(|game| game == puzzle.item.start.game()));
    if puzzles.is_empty() {
        return Err(bad_input(format!("{} has no puzzle to export", source.display())));
    }
    out.finish(&args.render(kind, Sheet::Worksheet, &puzzles))?;
    key.map_or(Ok(()), |key| key.finish(&args.render(key_kind, Sheet::AnswerKey, &puzzles)))?;
    let out = path.to_string_lossy();
    let key = args.key.as_ref().map(|key| key.to_string_lossy());
    if format == Format::Json {
        return print_json(&Report { exported: puzzles.len(), out: &out, key: key.as_deref() })
            .map(|()| Exit::Done);
    }
    let answers = key.map_or_else(String::new, |key| format!(", and the answers to {key}"));
    print(format!("Wrote {} to {out}{answers}.\n", counted(puzzles.len() as u64, "puzzle")))
        .map(|()| Exit::Done)
}

impl Args {
    fn source(&self) -> &PathBuf {
        self.puzzles.as_ref().unwrap_or(&self.archive)
    }

    fn dates(&self) -> Result<RangeInclusive<Date>, Error> {
        let after_days = self
            .from
            .zip(self.days)
            .map(|(from, days)| from.saturating_add(i64::from(days - 1).days()));
        let dates = self.from.unwrap_or(Date::ZERO)..=self.to.or(after_days).unwrap_or(Date::MAX);
        if dates.is_empty() {
            return Err(bad_input("--from is after --to"));
        }
        Ok(dates)
    }

    fn read(&self) -> Result<Vec<Listed>, Error> {
        if let Some(path) = &self.puzzles {
            return puzzle_list::read::read(path);
        }
        let dates = self.dates()?;
        let archive = Archive::open_to_read(&self.archive)?;
        let dailies = archive.between(dates)?;
        let today = archive.today(clock::now())?;
        if dailies.last().is_some_and(|last| last.date > today) {
            tell(&format!("note: the days after {today} are not released yet"));
        }
        Ok(dailies.into_iter().map(Listed::from).collect())
    }

    fn render(&self, kind: FileFormat, sheet: Sheet, puzzles: &[Listed]) -> Vec<u8> {
        let items: Vec<Item> = puzzles.iter().map(|puzzle| puzzle.item.clone()).collect();
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let entry = |puzzle: &Listed| {
            let mut entry = Entry::from(puzzle);
            entry.line = (sheet == Sheet::AnswerKey).then(|| puzzle.item.line.clone());
            entry
        };
        let list = PuzzleList { puzzles: puzzles.iter().map(entry).collect() };
        match (kind, sheet) {
            (FileFormat::Pdf, _) => hiptrix_print::pdf(sheet, &items, paper),
            (FileFormat::Svg, _) => hiptrix_print::svg(sheet, &items, paper).into(),
            (FileFormat::Json, _) => json_text(&list).into(),
            (FileFormat::Csv, Sheet::Worksheet) => list.export_table().without("line").csv(),
            // Without a byte order mark, Excel misreads × and √.
            (FileFormat::Csv, Sheet::AnswerKey) => {
                ["\u{feff}".as_bytes(), &list.export_table().csv()].concat()
            }
        }
    }
}
