//! Reading and writing an archive's tables, and finding damage in them.
//!
//! From format 3, a checksum covers each puzzle, the settings with the secret, any identity, the vetoes, and
//! the number of puzzles. An older file has none, so its lines are replayed instead. In every format the tables are
//! also compared with their indexes, which hold a second copy of each date, id and class.

use std::collections::BTreeSet;
use std::str::FromStr;

use hiptrix_play::{GameKind, Start};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use ring::digest;
use rusqlite::types::ValueRef;
use rusqlite::{ErrorCode, params};

use crate::file::{FIRST_WITH_CHECKSUMS, FORMAT};
use crate::{Archive, Contents, Daily, Error, Settings};

const SETTINGS: &str = "settings";
const IDENTITY: &str = "identity";
const VETOES: &str = "vetoes";
const COUNT: &str = "count";
/// An error names this many damaged parts, and only counts the others.
const MOST_NAMED: usize = 4;

/// The values are bytes, as damaged ones may be of any type. A number is in decimal, and NULL is empty.
type Row<const N: usize> = [Vec<u8>; N];

struct Tables {
    settings: Vec<Row<6>>,
    identity: Vec<Row<1>>,
    puzzles: Vec<Row<7>>,
    vetoed: Vec<Row<1>>,
}

impl Archive {
    pub(crate) fn verified(&self, format: i64) -> Result<Contents, Error> {
        let tables = self.tables(format)?;
        let has_checksums = format >= FIRST_WITH_CHECKSUMS;
        let mut damaged = self.days_unlike_their_index(&tables)?;
        if has_checksums {
            let stored = self.rows("SELECT part, checksum FROM checksums")?;
            let stored = stored.into_iter().map(|[part, checksum]| (text(&part), checksum));
            let unlike = &BTreeSet::from_iter(stored) ^ &tables.checksums();
            damaged.extend(unlike.into_iter().map(|(part, _)| part));
        }
        let mut dailies = Vec::new();
        for row @ [date, game, ..] in &tables.puzzles {
            match daily_of(row).filter(|daily| has_checksums || has_a_sound_line(daily)) {
                Some(daily) => dailies.push(daily),
                None => damaged.extend([day_part(date, game)]),
            }
        }
        if !damaged.is_empty() {
            return Err(self.damage(&place_of(&damaged)));
        }
        let (secret, settings) = settings_of(&tables).ok_or_else(|| self.damage("its settings"))?;
        if self.rows("PRAGMA integrity_check(1)")? != [[b"ok"]] {
            return Err(self.damage("its structure"));
        }
        let on_the_calendar = tables.puzzles.iter().map(|[.., class]| text(class));
        let classes = on_the_calendar.chain(tables.vetoed.iter().map(|[class]| text(class)));
        Ok(Contents { settings, dailies, classes: classes.collect(), secret })
    }

    /// Whoever made the puzzle, it is stored only if its line wins.
    pub(crate) fn insert(&self, daily: &Daily) -> Result<(), Error> {
        let Daily { date, start, grade, score, line } = daily;
        let id = start.id();
        let line = line.join("\n");
        if !daily.is_won_by_its_line() {
            return Err(Error::LosingLine { id });
        }
        let [date, game, grade] = [date.to_string(), daily.game().to_string(), grade.to_string()];
        let sql = "INSERT INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.execute(sql, params![date, game, id, start.class(), grade, score, line])
    }

    pub(crate) fn write_checksums(&self) -> Result<(), Error> {
        let sql = "INSERT INTO checksums VALUES (?, ?)";
        let mut insert = self.database.prepare(sql)?;
        for (part, checksum) in self.tables(FORMAT)?.checksums() {
            insert.execute(params![part, checksum])?;
        }
        Ok(())
    }

    fn tables(&self, format: i64) -> Result<Tables, Error> {
        // Format 1 knew only the full board.
        let boards = if format == 1 { "'4x6'" } else { "boards" };
        // It came with format 4, and is still there if a repair has set the format back.
        let has_identity =
            !self.rows::<1>("SELECT 1 FROM sqlite_schema WHERE name = 'identity'")?.is_empty();
        Ok(Tables {
            identity: if has_identity {
                self.rows("SELECT json FROM identity")?
            } else {
                Vec::new()
            },
            settings: self.rows(&format!(
                "SELECT secret, time_zone, pattern, {boards}, rules, released_through FROM settings"
            ))?,
            puzzles: self.rows(
                "SELECT date, game, id, grade, score, line, class FROM puzzles NOT INDEXED",
            )?,
            vetoed: self.rows("SELECT class FROM vetoed NOT INDEXED")?,
        })
    }

    fn days_unlike_their_index(&self, tables: &Tables) -> Result<BTreeSet<String>, Error> {
        // SQLite answers this from the primary key's index alone.
        let indexed = self.rows("SELECT date, game FROM puzzles ORDER BY date, game")?;
        let indexed = indexed.iter().map(|[date, game]| day_part(date, game));
        let found = tables.puzzles.iter().map(|[date, game, ..]| day_part(date, game));
        Ok(&BTreeSet::from_iter(indexed) ^ &BTreeSet::from_iter(found))
    }

    /// Gives the rows sorted. It stops short at a broken page, so that the days beyond it are named as lost.
    fn rows<const N: usize>(&self, sql: &str) -> Result<Vec<Row<N>>, Error> {
        let unreadable = |cause| self.unreadable(cause);
        let mut statement = self.database.prepare(sql).map_err(unreadable)?;
        let as_bytes = |row: &rusqlite::Row| {
            Ok(std::array::from_fn(|column| bytes_of(row.get_ref_unwrap(column))))
        };
        let mut rows = Vec::new();
        for row in statement.query_map([], as_bytes).map_err(unreadable)? {
            match row {
                Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => {
                    break;
                }
                row => rows.push(row.map_err(unreadable)?),
            }
        }
        rows.sort();
        Ok(rows)
    }
}

impl Tables {
    fn checksums(&self) -> BTreeSet<(String, Vec<u8>)> {
        let count = self.puzzles.len().to_string().into_bytes();
        let whole = [
            (SETTINGS, checksum(self.settings.as_flattened())),
            (VETOES, checksum(self.vetoed.as_flattened())),
            (COUNT, checksum(&[count])),
        ];
        let days = self.puzzles.iter().map(|row| (day_part(&row[0], &row[1]), checksum(row)));
        let identity = self.identity.iter().map(|row| (IDENTITY, checksum(row)));
        let rest = whole.into_iter().chain(identity);
        days.chain(rest.map(|(part, checksum)| (part.to_owned(), checksum))).collect()
    }
}

/// Takes the first 8 bytes of the SHA-256 of each value's length and bytes. This is part of the format.
fn checksum(values: &[Vec<u8>]) -> Vec<u8> {
    let mut hash = digest::Context::new(&digest::SHA256);
    for value in values {
        hash.update(&(value.len() as u64).to_le_bytes());
        hash.update(value);
    }
    hash.finish().as_ref()[..8].to_vec()
}

fn bytes_of(value: ValueRef) -> Vec<u8> {
    match value {
        ValueRef::Null => Vec::new(),
        ValueRef::Integer(number) => number.to_string().into(),
        ValueRef::Real(number) => number.to_string().into(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => bytes.into(),
    }
}

fn text(value: &[u8]) -> String {
    String::from_utf8_lossy(value).into_owned()
}

fn parsed<T: FromStr>(value: &[u8]) -> Option<T> {
    str::from_utf8(value).ok()?.parse().ok()
}

fn daily_of([date, _, id, grade, score, line, _]: &Row<7>) -> Option<Daily> {
    Some(Daily {
        date: parsed(date)?,
        start: parsed(id)?,
        grade: parsed(grade)?,
        score: parsed(score)?,
        line: str::from_utf8(line).ok()?.lines().map(str::to_owned).collect(),
    })
}

/// The checker forgives stray characters, so each move must also have the form that Hiptrix writes.
fn has_a_sound_line(daily: &Daily) -> bool {
    let is_cell = |text: &str| matches!(text.as_bytes(), [b'a'..=b'z', b'1'..=b'9']);
    let is_plain = |written: &String| match daily.start {
        Start::Hip(_) => {
            written.split_once('-').is_some_and(|(from, to)| is_cell(from) && is_cell(to))
        }
        Start::Mathrix(..) => {
            let parts = written.strip_suffix(']').and_then(|rest| rest.rsplit_once(" ["));
            parts.is_some_and(|(equation, cell)| {
                !equation.contains(char::is_control) && is_cell(cell)
            })
        }
    };
    daily.line.iter().all(is_plain) && daily.is_won_by_its_line()
}

fn settings_of(tables: &Tables) -> Option<(Vec<u8>, Settings)> {
    let [[secret, zone, pattern, boards, rules, released]] = &tables.settings[..] else {
        return None;
    };
    let settings = Settings {
        time_zone: TimeZone::get(&text(zone)).ok()?,
        pattern: parsed(pattern)?,
        boards: parsed(boards)?,
        rules: parsed(rules)?,
        released_through: if released.is_empty() { None } else { Some(parsed(released)?) },
        identity: tables.identity.first().map(|[json]| text(json)),
    };
    Some((secret.clone(), settings))
}

fn day_part(date: &[u8], game: &[u8]) -> String {
    format!("{} {}", text(date), text(game))
}

/// Names the damaged parts for a person. It leaves out any part whose name is itself unreadable.
fn place_of(parts: &BTreeSet<String>) -> String {
    let in_words = |part: &String| {
        if [SETTINGS, IDENTITY, VETOES].contains(&part.as_str()) {
            return Some(format!("its {part}"));
        }
        let (date, game) = part.split_once(' ')?;
        let date: Date = date.parse().ok()?;
        let game = GameKind::DAILY.iter().find(|known| known.to_string() == game)?;
        Some(format!("the {game} puzzle of {date}"))
    };
    let mut places: Vec<String> = parts.iter().filter_map(in_words).collect();
    if places.len() > MOST_NAMED {
        let others = places.split_off(MOST_NAMED);
        places.push(format!("{} more", others.len()));
    }
    if places.is_empty() { "its structure".to_owned() } else { places.join(", and ") }
}
