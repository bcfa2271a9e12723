//! Setting a puzzle up, and naming it.

use hiptrix::{Error, ErrorKind, GameKind, GameOptions, Puzzle, RuleSet};

use crate::support::{SMALL_DEAL, SMALL_HIP, assert_is, puzzle};

type SetUp = Result<Puzzle, Error>;

const _: fn(GameKind, Option<&str>, &GameOptions) -> SetUp = Puzzle::new;
const _: fn(&str) -> SetUp = Puzzle::from_id;
const _: fn(&Puzzle) -> Option<String> = Puzzle::id;
const _: fn(&Puzzle) -> GameKind = Puzzle::kind;
const _: fn(&Puzzle) -> String = Puzzle::start;

const MATHRIX_ID: &str = "m1p-46-4a67j64gwgdppyx";

#[test]
fn no_game_option_is_set_by_default() {
    let GameOptions { goal, rules, finish, marked, .. } = GameOptions::default();
    assert_is::<Option<u8>>(goal, None);
    assert_is::<Option<RuleSet>>(rules, None);
    assert_is::<Option<String>>(finish, None);
    assert_is::<Option<String>>(marked, None);
}

#[test]
fn no_position_is_the_usual_start() {
    for (kind, start) in [
        (GameKind::Hip, "x.x.x./..xxxx/x..x../..x..x/xxxx../.x.x.x"),
        (GameKind::Mathrix, "101455/043233/225251/441030"),
        (GameKind::Peg, "##xxx##/##xxx##/xxxxxxx/xxx.xxx/xxxxxxx/##xxx##/##xxx##"),
    ] {
        let usual = Puzzle::new(kind, None, &GameOptions::default()).unwrap();
        assert_eq!(usual.kind(), kind);
        assert_eq!(usual.start(), start);
    }
}

#[test]
fn an_id_stands_for_the_same_puzzle_for_ever() {
    for (id, kind, start) in [
        ("h1-66-0c08k000e", GameKind::Hip, "..xx../....../.x...x/...xx./....../......"),
        (MATHRIX_ID, GameKind::Mathrix, "351555/002442/012211/334403"),
    ] {
        for named in [Puzzle::from_id(id).unwrap(), puzzle(kind, id)] {
            assert_eq!(named.kind(), kind);
            assert_eq!(named.start(), start);
            assert_eq!(named.id().unwrap(), id);
        }
    }
}

#[test]
fn given_rules_override_those_of_an_id() {
    let mut options = GameOptions::default();
    options.rules = Some(RuleSet::Open);
    let open = Puzzle::new(GameKind::Mathrix, Some(MATHRIX_ID), &options).unwrap();
    assert!(open.id().unwrap().starts_with("m1o-46-"), "{open:?}");
}

#[test]
fn peg_and_a_changed_goal_have_no_id() {
    assert_eq!(puzzle(GameKind::Peg, "english").id(), None);
    let mut options = GameOptions::default();
    options.goal = Some(4);
    assert_eq!(Puzzle::new(GameKind::Hip, Some(SMALL_HIP), &options).unwrap().id(), None);
}

#[test]
fn a_bad_position_id_or_option_is_bad_input() {
    let mut marked = GameOptions::default();
    marked.marked = Some("a1".to_owned());
    for refused in [
        Puzzle::new(GameKind::Hip, Some("xq/xx"), &GameOptions::default()),
        Puzzle::new(GameKind::Hip, Some(MATHRIX_ID), &GameOptions::default()),
        Puzzle::new(GameKind::Hip, None, &marked),
        Puzzle::from_id(SMALL_HIP),
    ] {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::BadInput);
    }
}

#[test]
fn debug_text_names_the_game_the_start_and_the_rules() {
    let debug = |kind, position| format!("{:?}", puzzle(kind, position));
    assert_eq!(debug(GameKind::Hip, SMALL_HIP), r#"Puzzle("hip x.x./xxx./x..x/...x")"#);
    assert_eq!(
        debug(GameKind::Mathrix, SMALL_DEAL),
        r#"Puzzle("mathrix 2414/1532/0530 --rules classic")"#
    );
    assert_eq!(debug(GameKind::Peg, "xx."), r#"Puzzle("peg xx.")"#);
}
