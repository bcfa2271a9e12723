//! New puzzles of several games and grades, for a class or a book. The command and the site's Make
//! page both ask for them in this way, and so get the same ones.

use serde::Deserialize;

use crate::generate::MOST_PUZZLES;
use crate::{
    AsText, Error, GameKind, GenerateRequest, Grade, OptionError, RuleSet, SMALL_BOARD, Size,
};

type Kind = (Grade, GameKind);

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Assortment {
    /// `None` is both daily games.
    pub game: Option<GameKind>,
    pub grades: Vec<Grade>,
    #[serde(skip)]
    pub count: u32,
    /// Each run of so many puzzles has the same games and grades. By default a run has each game at each grade.
    pub per_sheet: Option<u8>,
    #[serde(with = "AsText")]
    pub seed: u64,
    /// With both games, this is the board of the deals.
    pub board: Option<Size>,
    pub rules: Option<RuleSet>,
}

impl Assortment {
    fn choices(&self) -> (Vec<Grade>, Vec<GameKind>) {
        let grades = Grade::ALL.iter().copied().filter(|grade| self.grades.contains(grade));
        (grades.collect(), self.game.map_or(GameKind::DAILY.to_vec(), |game| vec![game]))
    }

    /// Makes it a class set. By default a pupil gets each game at each grade, as far as a sheet allows.
    pub fn for_sheets(self, sheets: u32) -> Self {
        let (grades, games) = self.choices();
        let per_sheet = self.per_sheet.unwrap_or((grades.len() * games.len()).clamp(2, 4) as u8);
        Self { count: sheets.saturating_mul(per_sheet.into()), per_sheet: Some(per_sheet), ..self }
    }

    /// Gives the kind of each puzzle. Within a run the grades rise, and the games take turns.
    fn sequence(&self) -> impl Iterator<Item = Kind> + Clone {
        let (grades, games) = self.choices();
        let length = self.per_sheet.map_or(grades.len() * games.len(), usize::from);
        let kind =
            move |place: usize| (grades[place * grades.len() / length], games[place % games.len()]);
        (0..length).map(kind).cycle().take(self.count as usize)
    }

    /// Gives a request for each kind of puzzle, and refuses what cannot be made.
    pub fn requests(&self) -> Result<Vec<GenerateRequest>, Error> {
        OptionError::check_range("count", 1..=MOST_PUZZLES, self.count)?;
        let (grades, games) = self.choices();
        let least = grades.len().max(games.len());
        if self.per_sheet.is_some_and(|per_sheet| usize::from(per_sheet) < least) {
            return Err(Error::UnequalSheets(least));
        }
        let request = |(grade, game): Kind| {
            let count = self.sequence().filter(|&kind| kind == (grade, game)).count();
            let mut request = GenerateRequest::new(game, grade, count as u32, self.seed);
            if game == GameKind::Mathrix || self.game.is_some() {
                let usual = (game == GameKind::Mathrix).then_some(SMALL_BOARD);
                (request.options.board, request.options.rules) = (self.board.or(usual), self.rules);
            }
            (count > 0).then(|| request.check().map(|()| request))
        };
        let kinds = grades.iter().flat_map(|&grade| games.iter().map(move |&game| (grade, game)));
        kinds.filter_map(request).collect()
    }

    /// Puts the puzzles that each request gave in their places.
    pub fn arrange<T>(&self, mut sets: Vec<(&GenerateRequest, impl Iterator<Item = T>)>) -> Vec<T> {
        let next = |kind| {
            sets.iter_mut().find(|(request, _)| (request.grade, request.game) == kind)?.1.next()
        };
        self.sequence().filter_map(next).collect()
    }
}
