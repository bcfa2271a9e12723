//! Keys, hints and solutions show the win that a grade is about.

use hiptrix_play::{
    Candidate, Cell, GameKind, GenerateRequest, Grade, HintLevel, Puzzle, RuleSet, SMALL_BOARD,
    Situation,
};

fn candidates(game: GameKind, grade: Grade, rules: Option<RuleSet>) -> Vec<Candidate> {
    let mut request = GenerateRequest::new(game, grade, 1, 3);
    (request.options.rules, request.options.board) = (rules, rules.map(|_| SMALL_BOARD));
    let finder = &mut request.finder();
    (0..).filter_map(|number| request.candidate(number, finder)).take(15).collect()
}

#[test]
fn easy_and_medium_hip_lines_have_only_upright_squares_and_diamonds() {
    let is_plain = |[one, next, ..]: &[Cell; 4]| {
        let (files, ranks) = (one.file.abs_diff(next.file), one.rank.abs_diff(next.rank));
        files == 0 || ranks == 0 || files == ranks
    };
    for grade in [Grade::Easy, Grade::Medium] {
        for Candidate { start, line, .. } in candidates(GameKind::Hip, grade, None) {
            let frames = Puzzle::from_start(&start).unwrap().frames(&line.join("\n")).unwrap();
            assert!(frames.iter().flat_map(|frame| &frame.effect.squares).all(is_plain), "{start}");
        }
    }
}

#[test]
fn hints_keep_to_the_line_of_the_key_from_every_position_on_it() {
    let deals = [RuleSet::Sums, RuleSet::Classic].map(|rules| (GameKind::Mathrix, Some(rules)));
    for (game, rules) in deals.into_iter().chain([(GameKind::Hip, None)]) {
        for grade in [Grade::Easy, Grade::Medium] {
            for Candidate { start, line, .. } in candidates(game, grade, rules) {
                assert_eq!(Puzzle::from_start(&start).unwrap().graded_line().as_ref(), Some(&line));
                let mut position = start.position();
                for played in &line {
                    let situation =
                        serde_json::json!({ "game": game, "rules": rules, "position": position });
                    let here =
                        serde_json::from_value::<Situation>(situation).unwrap().set_up().unwrap();
                    let hint =
                        serde_json::to_value(here.hint(Some(&start), HintLevel::Move)).unwrap();
                    assert_eq!(hint["move"], **played, "{start} at {position}");
                    position = here.play(played).unwrap().position;
                }
            }
        }
    }
}
