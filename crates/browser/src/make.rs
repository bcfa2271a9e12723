//! What the Make page asks. It gathers a class set one candidate at a time, so that the page can show
//! progress and stop, and then has it printed.

use std::cell::RefCell;

use base64::prelude::{BASE64_STANDARD, Engine};
use hiptrix_equation::Finder;
use hiptrix_play::{Assortment, Candidate, GenerateRequest, Selection};
use hiptrix_print::{Brand, Design, Document, Error, Item, Layout};
use serde::Deserialize;
use serde_json::json;

use crate::reason::Reason;
use crate::{Outcome, failure, json, reply_by};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    /// Tries one more candidate. A different order begins again.
    Gather(Order),
    /// The first sheet of what has been gathered, as SVG.
    Preview(Pages),
    /// The sheets and their key, as PDFs in Base64.
    Print(Pages),
}

#[derive(Clone, PartialEq, Deserialize)]
struct Order {
    puzzles: Assortment,
    sheets: u32,
}

#[derive(Deserialize)]
struct Pages {
    title: Option<String>,
    paper: String,
    brand: Brand,
}

struct Gathering {
    order: Order,
    puzzles: Assortment,
    parts: Vec<(GenerateRequest, Finder, Selection)>,
}

thread_local! {
    static GATHERING: RefCell<Option<Gathering>> = const { RefCell::new(None) };
}

pub fn reply_to(question: &[u8]) -> Vec<u8> {
    reply_by(
        |question| GATHERING.with_borrow_mut(|gathering| answer(question, gathering)),
        question,
    )
}

fn answer(question: Question, gathering: &mut Option<Gathering>) -> Outcome<Vec<u8>> {
    match (question, &mut *gathering) {
        (Question::Gather(order), Some(begun)) if begun.order == order => begun.go_on(),
        (Question::Gather(order), _) => gathering.insert(Gathering::new(order)?).go_on(),
        (Question::Preview(pages), Some(whole)) => {
            let [sheet] = whole.lay_out([Layout::Class], pages)?;
            json(sheet.svg())
        }
        (Question::Print(pages), Some(whole)) => {
            let documents = whole.lay_out([Layout::Class, Layout::ClassKey], pages)?;
            json(documents.map(|document| BASE64_STANDARD.encode(document.pdf())))
        }
        (_, None) => Err(failure(())),
    }
}

impl Gathering {
    fn new(order: Order) -> Outcome<Self> {
        let puzzles = order.puzzles.clone().for_sheets(order.sheets);
        let requests = puzzles.requests().map_err(|error| match error {
            hiptrix_play::Error::UnequalSheets(least) => {
                Reason::new("maker-unequal").with("count", least)
            }
            other => failure(other),
        });
        let part =
            |request: GenerateRequest| (request.clone(), request.finder(), Selection::default());
        let parts = requests?.into_iter().map(part).collect();
        Ok(Self { order, puzzles, parts })
    }

    fn go_on(&mut self) -> Outcome<Vec<u8>> {
        let is_short = |(request, _, selection): &&mut (GenerateRequest, _, Selection)| {
            selection.accepted.len() < request.options.count as usize
        };
        if let Some((request, finder, selection)) = self.parts.iter_mut().find(is_short) {
            if selection.is_over(request) {
                let (found, count) = (selection.accepted.len(), request.options.count);
                return Err(Reason::new("maker-too-few").with("found", found).with("count", count));
            }
            let candidate = request.candidate(selection.tried, finder);
            selection.consider(request, candidate, selection.tried + 1);
        }
        let found: usize = self.parts.iter().map(|(.., selection)| selection.accepted.len()).sum();
        json(json!({ "found": found, "count": self.puzzles.count }))
    }

    fn lay_out<const N: usize>(
        &self,
        layouts: [Layout; N],
        pages: Pages,
    ) -> Outcome<[Document; N]> {
        let sets = self.parts.iter().map(|(request, _, selection)| {
            let grade = Some(request.grade);
            let item = move |Candidate { start, line, .. }| Item {
                start,
                grade,
                date: None,
                line,
                link: None,
            };
            (request, selection.accepted.iter().cloned().map(item))
        });
        let items = self.puzzles.arrange(sets.collect());
        let Pages { title, paper, brand } = pages;
        let paper = paper.parse().map_err(failure)?;
        let design =
            Design { title, paper, per_page: self.puzzles.per_sheet, brand, author: None, year: 0 };
        let documents = layouts.iter().map(|&layout| Document::new(layout, &items, &design));
        let documents = documents.collect::<Result<Vec<_>, _>>().map_err(|error| match error {
            Error::SheetTooFull(_) => Reason::new("maker-too-full"),
            Error::MissingCharacter { missing, .. } => {
                Reason::new("maker-unprintable").with("character", missing)
            }
            other => failure(other),
        });
        documents?.try_into().map_err(failure)
    }
}
