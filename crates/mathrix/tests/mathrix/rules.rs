use hiptrix_core::{Game, Playable};
use hiptrix_mathrix::{Deal, IllegalRemoval, Mathrix};

fn play(deal: &str, moves: &str) -> Result<u64, IllegalRemoval> {
    let game = Mathrix::new(Deal::read(Some(deal), None, None).unwrap()).unwrap();
    let removals = game.read_moves(moves).unwrap();
    removals.iter().try_fold(game.start(), |coins, removal| Ok(game.judge(coins, removal)?.after))
}

#[test]
fn an_illegal_removal_is_explained() {
    for (deal, moves, reason) in [
        ("sample", "4+1=5 [e4]", "coin 1 of the equation should be"),
        ("sample", "5+4=1 [e4]", "the left side is 9 and the right side is 1"),
        ("sample", "2=2 [e4]", "no string through e4 reads 2 2"),
        ("sample", "4=4 [a1]\n4=4 [b1]", "no string through b1 reads 4 4"),
        ("sample", "[a1]\n[a1]", "there is no coin on a1"),
        ("sample", "[g1]", "g1 is not on the board"),
        ("sample", "5-=1 [e4]", "at character 3"),
        ("23", "[a1]", "no string through a1 makes an equation"),
    ] {
        let refusal = play(deal, moves).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_combination_is_not_taken_for_a_cell() {
    for line in ["5×2 = 5 C2 [a1]", "5 C2 = 5×2 [a1]"] {
        assert_eq!(play("5252", line), Ok(0b1110));
    }
}
