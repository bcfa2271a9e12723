//! Planning a deal from the end, against playing it forward.

use hiptrix_play::{Backward, GameKind, GameOptions, HintLevel, Puzzle};
use proptest::prelude::*;

fn deal(position: &str) -> Puzzle {
    Puzzle::new(GameKind::Mathrix, Some(position), &GameOptions::default()).unwrap()
}

fn backward(whole: &str, position: &str) -> Backward {
    Backward::new(&deal(whole), position).unwrap()
}

proptest! {
    #![proptest_config(hiptrix_testkit::seeded(48))]

    #[test]
    fn a_plan_exists_just_if_the_deal_can_be_won_and_wins_when_read_in_reverse(
        position in "[0-5]{3}/[0-5]{3}"
    ) {
        let hint = backward(&position, ".../...").hint(HintLevel::Solution);
        prop_assert_eq!(hint.winnable, deal(&position).hint(HintLevel::Winnable).winnable);
        let Some(line) = hint.line else { return Ok(()) };
        let mut here = ".../...";
        for step in &line {
            prop_assert_eq!(&backward(&position, here).play(&step.notation).unwrap(), step);
            here = &step.position;
        }
        prop_assert!(here == position && line[5].solved);
        let forward: Vec<&str> = line[1..].iter().rev().map(|step| step.notation.as_str()).collect();
        prop_assert!(deal(&position).check(&forward.join("\n")).unwrap().solved);
    }
}

#[test]
fn a_coin_goes_back_only_by_a_true_equation_whose_other_coins_are_there() {
    for (written, reason) in [
        ("2=2 [a1]", "no coin is missing from a1"),
        ("2+2=4 [c1]", "c1 has no coin next to it"),
        ("2=2! [b1] [c1]", "first give the last coin"),
        ("[b1]", "first give the last coin"),
        ("2=-2 [b1]", "the left side is 2"),
    ] {
        let refusal = backward("224", "2..").play(written).unwrap_err().to_string();
        assert!(refusal.starts_with(reason), "{written}: {refusal}");
    }
    assert!(Backward::new(&deal("224"), "3..").is_err());
}

#[test]
fn stranded_coins_are_named_in_both_directions() {
    let names = |cells: Vec<_>| cells.iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(names(deal("33.5").stranded()), ["d1"]);
    assert!(deal("5").stranded().is_empty());
    assert_eq!(names(backward("335", "..5").stranded()), ["a1", "b1"]);
    assert!(backward("335", "...").stranded().is_empty());
}
