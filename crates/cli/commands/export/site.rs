//! `export --site`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use hiptrix_archive::Contents;
use hiptrix_site::{Catalogue, Entry, Export, Identity, Presentation, PublicUrl};
use jiff::civil::Date;
use serde_json::json;

use super::folder::{Identities, SiteFolder, refusal, refuse_to_stage};
use super::{announce_unreleased, report};
use crate::calendar::date;
use crate::error::{Error, bad_input};
use crate::identity::{look_of, options_in, stored_in};
use crate::output::{Exit, Format, counted, tell};
use crate::puzzle_list::Listed;
use crate::{clock, puzzle_list};

#[derive(clap::Args)]
#[group(id = "site_options")]
#[command(next_help_heading = "A site")]
pub struct Args {
    /// Write the playable site into this folder, with the released days
    #[arg(id = "site", long, value_name = "DIR")]
    pub folder: Option<PathBuf>,
    /// Include the days up to this one; each opens on its day, but a curious reader can find it sooner
    /// [default: the released days, and those ahead that the site has]
    #[arg(long, value_name = "DATE", conflicts_with = "out", value_parser = date)]
    through: Option<Date>,
    /// Let this export change or drop puzzles that the site has released
    #[arg(long, conflicts_with = "out")]
    rewrite_released_days: bool,
}

pub fn write(args: &super::Args, path: &Path, format: Format) -> Result<Exit, Error> {
    let given = args.identity.read()?;
    let folder = SiteFolder::open(path)?;
    if args.puzzles.is_none() {
        refuse_to_stage(args.archive(), path)?;
    }
    let now = clock::now();
    let may_rewrite = args.site.rewrite_released_days;
    let old = match folder.catalogue() {
        Some(old) => old,
        None if may_rewrite => Catalogue::of_list(Vec::new()),
        None => {
            let reason = "its api/v1/days.json, which says what it has released, is missing or \
                          damaged; restore that file, or give --rewrite-released-days";
            return Err(refusal(path, reason));
        }
    };
    let (released, ahead) = old.entries().split_at(old.released(now).len());
    let protected = if may_rewrite { &[] } else { released };
    let mut new = catalogue_of(args, &old, protected)?;
    // A time zone further west must not close a day that the site has opened.
    let opened = protected.last().and_then(|puzzle| puzzle.date);
    new.settings.released_through = new.settings.released_through.max(opened);
    let today = new.settings.today(now);
    let note = leave_out_days_ahead(args, &mut new, &old, today)?;
    if !may_rewrite {
        check_nothing_is_lost(args, released, ahead, &new)
            .map_err(|reason| refusal(path, reason))?;
    }

    let changed = ahead.iter().filter(|puzzle| new.has_day_of(puzzle) && !new.has(puzzle)).count();
    if changed > 0 {
        let puzzles = counted(changed as u64, "puzzle");
        tell(&format!("note: this changes {puzzles} that the site has not yet released"));
    }
    let of_archive = args.puzzles.is_none().then(|| stored_in(&new.settings)).transpose()?;
    let identities = identities_after(given, of_archive, folder.identities());
    let Identities { own_identity, archive_identity } = identities.clone();
    let presentation = Presentation {
        look: look_of(&own_identity.over(archive_identity))?,
        public_url: args.public_url.clone().or_else(|| PublicUrl::of_export(path)),
        embedders: Vec::new(),
    };
    note.inspect(|note| tell(note));
    if presentation.public_url.is_none() {
        tell("note: feed readers and the previews of links need --public-url");
    }
    let files = folder.replace_with(&Export::new(&new, presentation, now), &old, &identities)?;

    let site = path.to_string_lossy();
    let exported = new.entries().len();
    let dates = new.entries().iter().map(|entry| entry.date);
    let unreleased = announce_unreleased(dates.clone(), today, &site);
    let json =
        json!({ "exported": exported, "unreleased": unreleased, "site": site, "files": files });
    report(
        json,
        format!("Wrote a site of {} to {site}.", counted(exported as u64, "puzzle")),
        dates,
        format,
    )
}

/// A site remembers what its exports were given, so that one archive can have sites in several languages.
fn identities_after(given: Identity, of_archive: Option<Identity>, old: Identities) -> Identities {
    let has_archive = of_archive.is_some();
    let archive_identity = of_archive.unwrap_or(old.archive_identity);
    let news = options_in(&given.clone().beyond(&old.own_identity).beyond(&archive_identity));
    let own_identity = given.over(old.own_identity).beyond(&archive_identity);
    let of_both = options_in(&archive_identity);
    let mut kept = options_in(&own_identity);
    kept.retain(|option| of_both.contains(option) && !news.contains(option));
    if has_archive && !news.is_empty() {
        tell(&format!(
            "note: this site remembers its {}; give the same to `hiptrix publish` for the server and printed pages too",
            news.join(", ")
        ));
    }
    if has_archive && !kept.is_empty() {
        tell(&format!(
            "note: this site keeps the {} that an export gave it; to follow the archive, give `export` the archive's once",
            kept.join(", ")
        ));
    }
    Identities { own_identity, archive_identity }
}

fn catalogue_of(
    args: &super::Args,
    old: &Catalogue,
    protected: &[Entry],
) -> Result<Catalogue, Error> {
    let mut catalogue = match &args.puzzles {
        Some(path) => {
            let mut list = Catalogue::of_list(entries_of(puzzle_list::read(path)?)?);
            list.settings.time_zone = old.settings.time_zone.clone();
            list
        }
        None => with_late_vetoes_undone(Contents::of_file(args.archive())?, protected),
    };
    let dates =
        args.days.among(catalogue.entries().iter().filter_map(|entry| entry.date).collect())?;
    catalogue.retain(|entry| {
        args.game.is_none_or(|game| game == entry.start.game())
            && entry.date.is_none_or(|date| dates.contains(&date))
    });
    Ok(catalogue)
}

/// A day may open on the site after its puzzle was vetoed, but before the next export. People have
/// then played the site's puzzle, so that one stays.
fn with_late_vetoes_undone(archive: Contents, released: &[Entry]) -> Catalogue {
    let own = Vec::from_iter(released.iter().filter(|puzzle| archive.has_class_of(&puzzle.start)));
    let mut catalogue = Catalogue::from(archive);
    for puzzle in own {
        if catalogue.has_day_of(puzzle) && !catalogue.has(puzzle) {
            tell(&format!(
                "note: the site keeps {}, which it released before it learnt of the change",
                name_of(puzzle)
            ));
            catalogue.substitute(puzzle);
        }
    }
    catalogue
}

/// A day's address can lead to only one puzzle of each game, so a list with two is refused.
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

/// Keeps the days ahead that were asked for, or else those that the site has. It gives a note
/// if the site will end sooner than the user may expect.
fn leave_out_days_ahead(
    args: &super::Args,
    new: &mut Catalogue,
    old: &Catalogue,
    today: Date,
) -> Result<Option<String>, Error> {
    let through = args.site.through;
    let last = through.unwrap_or(today);
    let chosen = new.entries().len();
    new.retain(|entry| entry.date <= Some(last) || (through.is_none() && old.has_day_of(entry)));
    let held_back = chosen - new.entries().len();
    let Some(end) = new.entries().last().map(|puzzle| puzzle.date) else {
        let source = args.source().display();
        return Err(bad_input(match held_back {
            0 => format!("{source} has no puzzle to export"),
            _ => format!(
                "{source} has no puzzle to export through {last}: --through adds later days"
            ),
        }));
    };
    // An archive always has days ahead, so they are worth a word only if they were asked for.
    Ok(if args.puzzles.is_some() || args.days.has_an_end() {
        let puzzles = counted(held_back as u64, "puzzle");
        (held_back > 0)
            .then(|| format!("note: left out {puzzles} after {last}; --through adds later days"))
    } else {
        end.filter(|&end| end < last).map(|end| {
            format!("note: the site's last day is {end}; `hiptrix publish` fills later ones")
        })
    })
}

/// A released puzzle must stay as it is. One that is not may change, as a veto changes it, but its
/// day goes only if the user has said where the site ends.
fn check_nothing_is_lost(
    args: &super::Args,
    released: &[Entry],
    ahead: &[Entry],
    new: &Catalogue,
) -> Result<(), String> {
    let source = args.source().display();
    let lost: Vec<&Entry> = released.iter().filter(|puzzle| !new.has(puzzle)).collect();
    if let Some(latest) = lost.last() {
        return Err(format!(
            "this would change or drop {} that it has released, such as {}. Check that {source} is \
             the site's own source, and that no option leaves them out; or give --rewrite-released-days",
            counted(lost.len() as u64, "puzzle"),
            name_of(latest)
        ));
    }
    let has_an_end = args.site.through.is_some() || args.days.has_an_end();
    match ahead.iter().find(|puzzle| !has_an_end && !new.has_day_of(puzzle)) {
        Some(dropped) => Err(format!(
            "this would drop days ahead that it has, such as {}. Check that {source} is the site's \
             own source; or say with --through where the site ends",
            name_of(dropped)
        )),
        None => Ok(()),
    }
}

fn name_of(Entry { start, date, .. }: &Entry) -> String {
    date.map_or_else(|| start.id(), |date| format!("the {} puzzle of {date}", start.game()))
}
