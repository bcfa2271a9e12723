use hiptrix_core::Game;
use hiptrix_notation::read_steps;
use hiptrix_peg::{Goal, IllegalJump, Peg, Position};

fn play(game: &Peg, jumps: &str) -> Result<Position, IllegalJump> {
    read_steps(jumps)
        .unwrap()
        .into_iter()
        .try_fold(game.start(), |position, jump| game.play(position, jump))
}

#[test]
fn an_illegal_jump_is_explained() {
    let english = Peg::read(None, None, Goal::default()).unwrap();
    for (jumps, reason) in [
        ("d2-d4 d1-d3", "there is no peg on d2 to jump over"),
        ("d4-d2", "there is no peg on d4"),
        ("d1-d3", "d3 is occupied"),
        ("c3-d4", "d4 is not two cells from c3 along a rank or file"),
        ("c1-a1", "a1 is not on the board"),
    ] {
        assert_eq!(play(&english, jumps).unwrap_err().to_string(), reason);
    }
}

#[test]
fn the_last_peg_must_be_the_right_one_in_the_right_place() {
    for (finish, marked, is_goal) in
        [("", "", true), ("c1", "a1", true), ("a1", "", false), ("", "b1", false)]
    {
        let goal = Goal { finish: finish.parse().ok(), marked: marked.parse().ok() };
        let game = Peg::read(Some("xx."), None, goal).unwrap();
        assert_eq!(game.meets_goal(play(&game, "a1-c1").unwrap()), is_goal, "{goal:?}");
    }
}
