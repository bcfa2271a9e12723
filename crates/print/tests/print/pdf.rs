use hiptrix_play::RuleSet;
use hiptrix_print::{Item, Paper, Sheet, pdf, svg};
use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::common::{hip, mathrix, mixture, texts};

/// Each page's drawing commands, which are the only compressed streams.
fn contents(pdf: &[u8]) -> Vec<String> {
    const OPENING: &[u8] = b"\nstream\n";
    let starts = (0..pdf.len()).filter(|&at| pdf[at..].starts_with(OPENING));
    let streams = starts.filter_map(|at| decompress_to_vec_zlib(&pdf[at + OPENING.len()..]).ok());
    streams.map(|stream| String::from_utf8_lossy(&stream).into_owned()).collect()
}

#[test]
fn worksheet_page_holds_six_hip_or_four_mathrix() {
    let hip = hip(6, 6);
    let mathrix = mathrix(4, 6, RuleSet::Classic);
    for (item, count, pages) in
        [(&hip, 6, 1), (&hip, 7, 2), (&mathrix, 4, 1), (&mathrix, 5, 2), (&hip, 2000, 334)]
    {
        let pdf = pdf(Sheet::Worksheet, &vec![item.clone(); count], Paper::A4);
        assert_eq!(contents(&pdf).len(), pages);
        assert!(String::from_utf8_lossy(&pdf).contains(&format!("/Count {pages}\n")));
    }
}

#[test]
fn empty_list_gives_one_page_of_the_chosen_paper() {
    for sheet in [Sheet::Worksheet, Sheet::AnswerKey] {
        for (paper, size) in [(Paper::A4, "595.28 841.89"), (Paper::Letter, "612 792")] {
            let bytes = pdf(sheet, &[], paper);
            let pdf = String::from_utf8_lossy(&bytes);
            assert!(pdf.starts_with("%PDF-") && pdf.ends_with("%%EOF"));
            assert_eq!(pdf.matches(&format!("/MediaBox [0 0 {size}]")).count(), 1);
            assert!(contents(&bytes)[0].contains("(Page 1 of 1)"));
        }
    }
}

#[test]
fn pdf_is_repeatable_and_has_as_many_texts_as_the_svg_on_each_page() {
    let items = mixture();
    for sheet in [Sheet::Worksheet, Sheet::AnswerKey] {
        let bytes = pdf(sheet, &items, Paper::Letter);
        assert!(bytes == pdf(sheet, &items, Paper::Letter));
        let ours: Vec<_> =
            contents(&bytes).iter().map(|page| page.matches("\nBT\n").count()).collect();
        let theirs: Vec<_> =
            texts(&svg(sheet, &items, Paper::Letter)).iter().map(Vec::len).collect();
        assert_eq!(ours, theirs);
    }
}

#[test]
fn signs_map_back_to_unicode_and_brackets_are_escaped() {
    let item = Item { line: vec!["×÷−√".to_owned(), r") Tj \".to_owned()], ..hip(6, 6) };
    let bytes = pdf(Sheet::AnswerKey, &[item], Paper::A4);
    let page = &contents(&bytes)[0];
    assert!(page.contains("<808182> Tj\n/Radical 9 Tf\n<84> Tj"), "{page}");
    assert!(page.contains(r"(\) Tj \\) Tj"), "{page}");
    for pair in ["<80> <00D7>", "<81> <00F7>", "<82> <2212>", "<84> <221A>"] {
        assert!(String::from_utf8_lossy(&bytes).contains(pair), "{pair}");
    }
}
