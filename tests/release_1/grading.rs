use hiptrix::{Error, ErrorKind, GameKind, Grade, Grading, Puzzle};

use crate::support::{FULL_HIP, SMALL_DEAL, SMALL_HIP, assert_is, puzzle};

const _: fn(&Puzzle) -> Result<Option<Grading>, Error> = Puzzle::grade;

/// A score is an estimate that may improve, but the bands are documented.
fn band(score: u32) -> Grade {
    match score {
        0..25 => Grade::Easy,
        25..45 => Grade::Medium,
        45..65 => Grade::Hard,
        65.. => Grade::Expert,
    }
}

#[test]
fn a_grade_is_the_band_of_its_score_and_has_reasons() {
    for graded in [puzzle(GameKind::Hip, SMALL_HIP), puzzle(GameKind::Mathrix, SMALL_DEAL)] {
        let Grading { grade, score, reasons, .. } = graded.grade().unwrap().unwrap();
        assert_is::<Grade>(grade, band(score));
        let reasons: Vec<String> = reasons;
        assert!(!reasons.is_empty());
    }
}

#[test]
fn a_mirror_image_has_the_same_score() {
    let score = |position| puzzle(GameKind::Hip, position).grade().unwrap().unwrap().score;
    assert_eq!(score(SMALL_HIP), score("...x/x..x/xxx./x.x."));
}

#[test]
fn an_unsolvable_puzzle_has_no_grade() {
    assert_eq!(puzzle(GameKind::Hip, FULL_HIP).grade(), Ok(None));
}

#[test]
fn peg_is_not_graded() {
    assert_eq!(puzzle(GameKind::Peg, "xx.").grade().unwrap_err().kind(), ErrorKind::BadInput);
}
