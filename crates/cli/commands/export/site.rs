//! `export --site`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hiptrix_archive::Archive;
use hiptrix_play::{Error, bad_input};
use hiptrix_site::{Catalogue, DEFAULT_TITLE, Entry, Presentation};
use jiff::civil::Date;
use serde::Serialize;

use super::folder::SiteFolder;
use crate::calendar::date;
use crate::output::{Exit, Format, counted, print, print_json, tell};
use crate::puzzle_list::write::Listed;
use crate::{clock, puzzle_list};

#[derive(clap::Args)]
#[group(id = "site_options")]
#[command(next_help_heading = "A site")]
pub struct Args {
    /// Write the playable site into this folder, with the released days
    #[arg(id = "site", long, value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Add the days up to this one; each opens on its day, but a curious reader can find it sooner
    #[arg(long, value_name = "DATE", conflicts_with = "out", value_parser = date)]
    through: Option<Date>,
}

#[derive(Serialize)]
struct Report<'a> {
    exported: usize,
    site: &'a str,
    files: usize,
}

pub fn write(args: &super::Args, path: &Path, format: Format) -> Result<Exit, Error> {
    let folder = SiteFolder::open(path)?;
    let now = clock::now();
    let mut catalogue = catalogue_of(args)?;
    let last = args.site.through.unwrap_or(catalogue.settings.today(now));
    let chosen = catalogue.entries().len();
    catalogue.retain(|entry| entry.date <= Some(last));
    let puzzles = catalogue.entries();
    let held_back = chosen - puzzles.len();
    if puzzles.is_empty() {
        let advice = if held_back > 0 {
            format!(" through {last}: --through adds later days")
        } else {
            String::new()
        };
        return Err(bad_input(format!(
            "{} has no puzzle to export{advice}",
            args.source().display()
        )));
    }
    // An archive always has days ahead, so they are worth a word only if they were asked for.
    let has_chosen_days = args.puzzles.is_some() || args.days.has_an_end();
    if has_chosen_days && held_back > 0 {
        let puzzles = counted(held_back as u64, "puzzle");
        tell(&format!("note: left out {puzzles} after {last}; --through adds later days"));
    }
    let end = puzzles.last().and_then(|puzzle| puzzle.date);
    if let Some(end) = end.filter(|&end| end < last && !has_chosen_days) {
        tell(&format!("note: the site's last day is {end}; `hiptrix publish` fills later ones"));
    }
    if args.public_url.is_none() {
        tell("note: feed readers and the previews of links need --public-url");
    }

    let presentation = Presentation {
        title: args.title.as_deref().unwrap_or(DEFAULT_TITLE).to_owned(),
        public_url: args.public_url.clone(),
        embedders: Vec::new(),
    };
    let files = hiptrix_site::files(&catalogue, presentation, now);
    folder.replace_with(&files)?;
    let site = path.to_string_lossy();
    match format {
        Format::Json => {
            print_json(&Report { exported: puzzles.len(), site: &site, files: files.len() })
        }
        _ => print(format!(
            "Wrote a site of {} to {site}.\n",
            counted(puzzles.len() as u64, "puzzle")
        )),
    }
    .map(|()| Exit::Done)
}

fn catalogue_of(args: &super::Args) -> Result<Catalogue, Error> {
    let mut catalogue = match &args.puzzles {
        Some(path) => Catalogue::of_list(entries_of(puzzle_list::read::read(path)?)?),
        None => Catalogue::of_archive(&Archive::open_to_read(&args.archive)?)?,
    };
    let dates =
        args.days.among(catalogue.entries().iter().filter_map(|entry| entry.date).collect())?;
    catalogue.retain(|entry| {
        args.game.is_none_or(|game| game == entry.start.game())
            && entry.date.is_none_or(|date| dates.contains(&date))
    });
    Ok(catalogue)
}

/// A day's address can lead to only one puzzle of each game.
fn entries_of(list: Vec<Listed>) -> Result<Vec<Entry>, Error> {
    let mut days = HashSet::new();
    let entry = |Listed { item, .. }| {
        let game = item.start.game();
        match item.date {
            Some(day) if !days.insert((game, day)) => {
                Err(bad_input(format!("the list has two {game} puzzles for {day}")))
            }
            _ => Ok(Entry { start: item.start, date: item.date, grade: item.grade }),
        }
    };
    list.into_iter().map(entry).collect()
}
