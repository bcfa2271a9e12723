use hiptrix_core::{Game, Playable};
use hiptrix_hip::Hip;
use hiptrix_notation::read_steps;

fn first_move(position: &str, step: &str) -> Result<String, String> {
    let game = Hip::read(Some(position), None, None).unwrap();
    let after = game.play(game.start(), read_steps(step).unwrap()[0]);
    after.map(|after| game.text(after)).map_err(|illegal| illegal.to_string())
}

#[test]
fn thompsons_example_captures_two_pieces() {
    assert_eq!(
        first_move("standard", "c3-b3").unwrap(),
        "x.x.x./..xxxx/x..x../.x..../xxxx../...x.x"
    );
}

#[test]
fn an_illegal_step_is_explained() {
    for (position, step, reason) in [
        ("standard", "b3-b4", "there is no piece on b3"),
        ("standard", "c3-c2", "c2 is occupied"),
        ("standard", "c3-e3", "e3 is not next to c3"),
        ("standard", "f3-g3", "g3 is not on the board"),
        ("..x.../...x../x...../..x.../....../......", "c3-b3", "b3 a4 c6 d5 is not a square"),
        ("x./xx", "a1-b2", "needs a1, which the piece has just left"),
        ("xx./.../..x", "c1-b2", "has no piece on a2"),
        ("x..", "a1-b1", "b1 forms no square"),
    ] {
        let refusal = first_move(position, step).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
