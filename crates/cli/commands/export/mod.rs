//! `export`: its options, and the puzzles that they choose.

mod days;
mod destinations;
mod files;
pub mod folder;
mod fresh;
mod site;
mod target;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use hiptrix_archive::{Contents, Settings};
use hiptrix_play::{Assortment, GameKind};
use hiptrix_site::PublicUrl;
use jiff::civil::Date;
use serde_json::{Value, json};

use self::files::LayoutName;
use crate::args::one_of;
use crate::calendar::{DEFAULT_ARCHIVE, days_taken};
use crate::error::{Error, bad_input};
use crate::identity::IdentityArgs;
use crate::output::{Exit, Format, counted, print, print_json, tell};
use crate::puzzle_list;
use crate::puzzle_list::Listed;

/// Write puzzles as a worksheet, a class set, a booklet, a book, images or data, or as a whole site for any web host
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  hiptrix export --layout class --game mathrix --sheets 28 --out sheets.pdf --key key.pdf
  hiptrix export --layout book --title 'Squares and Sums' --author 'Your Name' --out book.pdf
  hiptrix export mathrix 224/103 --out figure.svg --key answer.svg
  hiptrix generate hip --count 6 --json | hiptrix export --puzzles - --out sheet.pdf --key answers.pdf
  hiptrix export --from 2027-01-04 --days 7 --layout booklet --title 'Week 1' --out week.pdf
  hiptrix export --days 7 --layout board --out images
  hiptrix export --site public --public-url https://example.org/puzzles/")]
pub struct Args {
    /// One puzzle, as its id or as a game and a position [default: those of the archive]
    #[arg(value_name = "PUZZLE", num_args = 1..=2, conflicts_with_all = ["puzzles", "day_options", "site"])]
    puzzle: Vec<String>,
    #[arg(long, value_name = "PATH", help = format!("The archive [default: {DEFAULT_ARCHIVE}]"))]
    archive: Option<PathBuf>,
    /// Take the JSON of `generate` or `export` instead; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["archive", "from", "to", "days"])]
    puzzles: Option<PathBuf>,
    #[command(flatten)]
    days: days::Args,
    /// Only one game
    #[arg(long, ignore_case = true, value_parser = one_of(GameKind::DAILY))]
    game: Option<GameKind>,
    /// Where the public reaches your site, for QR codes, the feed and the previews of links [default: the address that the site has]
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    #[command(flatten)]
    files: files::Args,
    #[command(flatten)]
    fresh: fresh::Args,
    #[command(flatten)]
    site: site::Args,
    #[command(flatten)]
    identity: IdentityArgs,
}

pub fn run(args: &Args, format: Format) -> Result<Exit, Error> {
    match (&args.site.folder, &args.files.out) {
        (Some(folder), _) => site::write(args, folder, format),
        (None, Some(out)) => files::write(args, out, format),
        (None, None) => Err(bad_input("give --out or --site")),
    }
}

impl Args {
    fn archive(&self) -> &Path {
        self.archive.as_deref().unwrap_or(DEFAULT_ARCHIVE.as_ref())
    }

    fn source(&self) -> &Path {
        self.puzzles.as_deref().unwrap_or(self.archive())
    }

    /// Says which new puzzles to make, unless the user has named some that exist.
    fn assortment(
        &self,
        layout: LayoutName,
        per_page: Option<u8>,
    ) -> Result<Option<Assortment>, Error> {
        let names_a_source =
            self.archive.is_some() || self.puzzles.is_some() || self.days.are_given();
        let makes_its_own =
            matches!(layout, LayoutName::Class | LayoutName::Book) && !names_a_source;
        if !self.puzzle.is_empty() || !(makes_its_own || self.fresh.are_given()) {
            return Ok(None);
        }
        if !makes_its_own && self.archive().exists() {
            tell(
                "note: these options make new puzzles, and take only the identity from the archive",
            );
        }
        self.fresh.assortment(self.game, layout, per_page).map(Some)
    }

    /// Puzzles that are not the archive's still have its identity, if it is there.
    fn settings_if_any(&self) -> Result<Settings, Error> {
        if self.archive.is_none() && !self.archive().exists() {
            return Ok(Settings::default());
        }
        Ok(Contents::of_file(self.archive())?.settings)
    }

    /// Gives at least one puzzle, and the settings of their archive.
    fn chosen_puzzles(&self, new: Option<&Assortment>) -> Result<(Vec<Listed>, Settings), Error> {
        if let Some(assortment) = new {
            let settings = self.settings_if_any()?;
            return Ok((fresh::make(assortment)?, settings));
        }
        if !self.puzzle.is_empty() {
            let puzzle = puzzle_list::named(&self.puzzle, self.game, self.fresh.rules)?;
            return Ok((vec![puzzle], self.settings_if_any()?));
        }
        let (mut puzzles, settings) = match &self.puzzles {
            Some(path) => (puzzle_list::read(path)?, Settings::default()),
            None => self.chosen_dailies()?,
        };
        puzzles.retain(|puzzle| self.game.is_none_or(|game| game == puzzle.item.start.game()));
        if puzzles.is_empty() {
            return Err(bad_input(format!("{} has no puzzle to export", self.source().display())));
        }
        Ok((puzzles, settings))
    }

    fn chosen_dailies(&self) -> Result<(Vec<Listed>, Settings), Error> {
        let Contents { mut dailies, settings, .. } = Contents::of_file(self.archive())?;
        let filled: BTreeSet<Date> = dailies.iter().map(|daily| daily.date).collect();
        let ends = filled.first().copied().zip(filled.last().copied());
        let dates = self.days.among(filled)?;
        dailies.retain(|daily| dates.contains(&daily.date));
        if let Some((first, last)) = ends.filter(|_| dailies.is_empty()) {
            let archive = self.archive().display();
            return Err(bad_input(format!(
                "{archive} has no puzzle to export on those days: it runs from {first} to {last}"
            )));
        }
        Ok((dailies.into_iter().map(Listed::from).collect(), settings))
    }
}

/// Refuses to write puzzles of these dates inside an exported site, if any is unreleased.
pub fn refuse_to_leak<'a>(
    mut dates: impl Iterator<Item = Option<Date>>,
    today: Date,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Error> {
    match paths
        .into_iter()
        .find_map(folder::site_around)
        .filter(|_| dates.any(|date| date > Some(today)))
    {
        Some(site) => Err(bad_input(format!(
            "unreleased days would go online with the site in {}: write them elsewhere, or end at {today}",
            site.display()
        ))),
        None => Ok(()),
    }
}

/// Prints what was written, and which days that took.
fn report(
    mut json: Value,
    text: String,
    dates: impl Iterator<Item = Option<Date>> + Clone,
    format: Format,
) -> Result<Exit, Error> {
    let (first, last) = (dates.clone().flatten().min(), dates.flatten().max());
    if format == Format::Json {
        json["from"] = json!(first);
        json["to"] = json!(last);
        print_json(&json)?;
    } else {
        let days = first.zip(last).map(|(first, last)| {
            format!("The puzzles are those of {}.\n", days_taken(first, last))
        });
        print(format!("{text}\n{}", days.unwrap_or_default()))?;
    }
    Ok(Exit::Done)
}

/// Takes the date of each puzzle that was written to `place`. It warns of those that are unreleased,
/// and gives their number.
pub fn announce_unreleased(
    dates: impl Iterator<Item = Option<Date>>,
    today: Date,
    place: &str,
) -> usize {
    let ahead: Vec<Date> = dates.flatten().filter(|&date| date > today).collect();
    if let Some((first, last)) = ahead.iter().min().zip(ahead.iter().max()) {
        let puzzles = counted(ahead.len() as u64, "unreleased puzzle");
        let days =
            if first == last { format!("of {first}") } else { format!("from {first} to {last}") };
        tell(&format!(
            "warning: this export includes {puzzles}, {days}, which anyone who can read {place} can see now"
        ));
    }
    ahead.len()
}
