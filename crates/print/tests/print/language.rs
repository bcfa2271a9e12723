use std::collections::BTreeSet;

use hiptrix_play::{GameKind, Grade, RuleSet};
use hiptrix_print::{Brand, Design, Document, Item, Layout};
use hiptrix_words::{CATALOGUES, read};

use crate::common::{gazette, hip, mathrix, mixture, svg, won_deal, words, words_of, written};

const LAYOUTS: [Layout; 3] = [Layout::Worksheet, Layout::AnswerKey, Layout::Booklet];
const OTHER_LAYOUTS: [Layout; 4] =
    [Layout::Class, Layout::ClassKey, Layout::Book, Layout::BookCover];

/// English, with every letter that is read out swapped for a Cyrillic one.
fn pseudo_language() -> Brand {
    let line = |line: &str| {
        let Some(start) = line.find(['=', ']']).filter(|_| !line.starts_with("language-tag"))
        else {
            return format!("{line}\n");
        };
        let mut is_a_name = false;
        let swapped = line[start..].chars().map(|character| {
            is_a_name = character == '{' || is_a_name && character != '}';
            if character.is_ascii_alphabetic() && !is_a_name { 'ж' } else { character }
        });
        format!("{}{}\n", &line[..start], String::from_iter(swapped))
    };
    let words = read(&String::from_iter(CATALOGUES[0].1.lines().map(line))).unwrap().words;
    Brand { words, ..Brand::default() }
}

#[test]
fn no_page_has_a_word_that_is_not_from_the_catalogue() {
    let brand = pseudo_language();
    let mut mixed = mixture();
    mixed[0].link = Some("https://example.org/".to_owned());
    mixed[0].date = mixed[0].date.and_then(|date| date.tomorrow().ok());
    let mut files = Vec::new();
    for items in [&mixed[..], &[mathrix(3, 4, RuleSet::Sums)]] {
        for (layout, per_page) in
            LAYOUTS.into_iter().flat_map(|layout| [(layout, None), (layout, Some(1))])
        {
            files.push(svg(
                layout,
                items,
                &Design { per_page, brand: brand.clone(), ..Design::default() },
            ));
        }
    }
    let graded = Grade::ALL.iter().map(|&grade| Item { grade: Some(grade), ..won_deal() });
    let items = Vec::from_iter(graded.chain([Item { grade: None, ..hip(4, 4) }]));
    let design = Design { brand: brand.clone(), ..Design::default() };
    files.extend(OTHER_LAYOUTS.map(|layout| svg(layout, &items, &design)));
    files.extend(mixed.iter().map(|item| Document::answer(item, 500.0, &brand).unwrap().svg()));
    let text = files.iter().flat_map(|file| words_of(file)).collect::<Vec<_>>().join(" ");
    // Ids, cells and equations all have a digit, and a file's letter stands alone.
    let is_english = |word: &&str| {
        word.chars().filter(char::is_ascii_alphabetic).count() > 1
            && !word.contains(|c: char| c.is_ascii_digit())
    };
    assert!(text.contains("жжж"));
    assert_eq!(BTreeSet::from_iter(text.split(' ').filter(is_english)), BTreeSet::new());
    assert!(files.iter().all(|file| file.contains("<title>ж")));
}

#[test]
fn german_pages_have_its_signs_and_dates_and_the_publishers_logo_colour_and_link() {
    let mut item = written(GameKind::Mathrix, "422", &["4÷2=2 [a1]", "2=2 [b1]"]);
    item.date = Some(jiff::civil::date(2027, 1, 4));
    let (items, design) = ([item], Design { brand: gazette("de"), ..Design::default() });
    let key = words(Layout::AnswerKey, &items, &design).concat();
    assert!(key.contains("4:2=2 [a1]") && key.contains("04.01.2027"), "{key}");
    for layout in LAYOUTS {
        let pages = words(layout, &items, &design);
        assert!(pages.iter().all(|page| page.contains("Impressum: example.org/impressum")));
        let file = svg(layout, &items, &design);
        assert_eq!(file.matches("<image ").count(), pages.len());
        assert!(file.contains("#aa1122"));
    }
}
