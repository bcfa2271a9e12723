//! Puzzles that `export` makes for itself.

use clap::value_parser;
use hiptrix_jobs::{Request, RunOptions};
use hiptrix_play::args::random_seed;
use hiptrix_play::{Assortment, GameKind, GenerateRequest, Grade, RuleSet, Size};

use super::files::LayoutName;
use crate::args::one_of;
use crate::error::{Error, bad_input};
use crate::interrupt;
use crate::progress::watched;
use crate::puzzle_list::Listed;

const USUAL_SHEETS: u32 = 30;
const IN_A_BOOK: u32 = 100;
const IN_A_HANDOUT: u32 = 4;

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "fresh_options", conflicts_with_all = ["puzzles", "day_options", "site"])]
#[command(
    next_help_heading = "New puzzles, which a book or a class set has unless you name others"
)]
pub struct Args {
    /// How many [default: 100 in a book, or else 4]
    #[arg(long, value_name = "N", conflicts_with = "puzzle")]
    count: Option<u32>,
    /// How many sheets a class set has [default: 30]
    #[arg(long, value_name = "N", conflicts_with_all = ["count", "puzzle"], value_parser = value_parser!(u32).range(1..=300))]
    sheets: Option<u32>,
    /// One grade, or several such as easy,medium [default: all in a book, or else easy]
    #[arg(long, value_name = "GRADES", value_delimiter = ',', ignore_case = true, conflicts_with = "puzzle", value_parser = one_of(Grade::ALL))]
    grade: Vec<Grade>,
    /// The same seed gives the same puzzles [default: a random one, which is printed]
    #[arg(long, value_name = "S", conflicts_with = "puzzle")]
    seed: Option<u64>,
    /// The board of the deals, or with --game hip of Hip [default: 3x4, and 6x6 for Hip]
    #[arg(long, value_name = "ROWSxCOLUMNS", conflicts_with = "puzzle")]
    board: Option<Size>,
    /// Mathrix: the operations allowed [default: sums in a class set, or else classic]
    #[arg(long, ignore_case = true, value_parser = one_of(RuleSet::ALL))]
    pub rules: Option<RuleSet>,
}

impl Args {
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }

    pub fn assortment(
        &self,
        game: Option<GameKind>,
        layout: LayoutName,
        per_page: Option<u8>,
    ) -> Result<Assortment, Error> {
        let (grades, count) = match layout {
            LayoutName::Book => (Grade::ALL, IN_A_BOOK),
            _ => (&Grade::ALL[..1], IN_A_HANDOUT),
        };
        let is_for_a_class = layout == LayoutName::Class;
        if game == Some(GameKind::Hip) && self.rules.is_some() {
            return Err(bad_input("--rules is for The Mathrix, and not for Hip"));
        }
        let usual_rules = (is_for_a_class && game != Some(GameKind::Hip)).then_some(RuleSet::Sums);
        let assortment = Assortment {
            game,
            grades: if self.grade.is_empty() { grades.to_vec() } else { self.grade.clone() },
            count: self.count.unwrap_or(count),
            per_sheet: per_page.filter(|_| is_for_a_class),
            seed: self.seed.unwrap_or_else(random_seed),
            board: self.board,
            rules: self.rules.or(usual_rules),
        };
        if is_for_a_class {
            let set = assortment.for_sheets(self.sheets.unwrap_or(USUAL_SHEETS));
            return Ok(Assortment { count: self.count.unwrap_or(set.count), ..set });
        }
        match self.sheets {
            Some(_) => Err(bad_input("--sheets is for --layout class; others take --count")),
            None => Ok(assortment),
        }
    }
}

pub fn make(assortment: &Assortment) -> Result<Vec<Listed>, Error> {
    let requests = assortment.requests()?;
    interrupt::exit_saying("interrupted; nothing was written");
    let run = watched(RunOptions { no_estimate: true, ..RunOptions::default() });
    let set_of = |request @ GenerateRequest { game, grade, options }: &GenerateRequest| {
        let puzzles = request.run(&run)?.puzzles;
        if puzzles.len() < options.count as usize {
            return Err(bad_input(format!(
                "found only {} different {grade} {game} puzzles of the {} that are needed: take fewer, another --grade or a larger --board",
                puzzles.len(),
                options.count
            )));
        }
        Ok(puzzles.into_iter().map(Listed::from))
    };
    let sets = requests.iter().map(set_of).collect::<Result<Vec<_>, _>>()?;
    Ok(assortment.arrange(requests.iter().zip(sets).collect()))
}
