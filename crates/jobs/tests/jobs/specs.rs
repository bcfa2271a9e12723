//! Requests as a cluster and a store see them.

use hiptrix_exec::{Catalog, Spec};
use hiptrix_jobs::census::CensusRequest;
use hiptrix_jobs::count::CountRequest;
use hiptrix_jobs::find::FindRequest;
use hiptrix_jobs::{Jobs, Request};
use hiptrix_play::GenerateRequest;
use tempfile::tempdir;

use crate::count::stored_in;

/// Reads a kind of job and then its parameters, as in `count game=hip winning=true`.
fn spec(text: &str) -> Spec {
    let mut words = text.split(' ');
    let kind = words.next().unwrap().to_owned();
    let parameters = words.map(|word| word.split_once('=').unwrap());
    Spec { kind, parameters: parameters.map(|(name, value)| (name.into(), value.into())).collect() }
}

/// Runs a request with a store, and returns its spec and the identity that the store records.
fn spec_and_identity<R: Request>(spec: &Spec) -> (Spec, String) {
    let request = R::from_spec(spec).unwrap();
    let store = tempdir().unwrap();
    let json = serde_json::to_string(&request.run(&stored_in(store.path())).unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&R::receive(&json).unwrap()).unwrap(), json);
    let checkpoint = std::fs::read_to_string(store.path().join("hiptrix-checkpoint")).unwrap();
    (request.spec(), checkpoint.lines().nth(1).unwrap().to_owned())
}

/// A store opens only for the identity that it records, so none of these may ever change.
#[test]
fn specs_and_results_survive_the_wire_and_identities_are_those_of_store_format_1() {
    for (written, identity) in [
        ("count game=hip position=xx/x. goal=3 endings=true", "count hip xx/x."),
        ("count game=hip position=xx/x. goal=4 by-move=true", "count hip xx/x. --goal 4 --winning"),
        ("count game=hip position=xx/x. solutions-only=true", "count hip xx/x."),
        (
            "count game=mathrix position=22 finish=a1",
            "count mathrix 22 --rules classic --finish a1",
        ),
        (
            "count game=mathrix position=22 rules=open solutions-only=true",
            "count mathrix 22 --rules open --solutions-only",
        ),
        ("count game=peg position=#xx. solutions-only=true", "count peg #xx. --solutions-only"),
        (
            "count game=peg position=xx. finish=c1 marked=a1 solutions-only=true",
            "count peg xx. --finish c1 --marked a1",
        ),
        ("census game=hip board=2x3 table=true", "census hip --board 2x3 --max-pieces 6"),
        ("census game=mathrix board=3x2", "census mathrix --board 3x2 --rules classic"),
        (
            "census game=mathrix board=2x6 rules=powers sample=99",
            "census mathrix --board 2x6 --rules powers --sample 99 --seed 0",
        ),
        ("count game=hip position=xx/x. by-length=true", "count hip xx/x. --by-length"),
        ("count game=peg position=xx. by-length=true", "count peg xx."),
        (
            "census game=mathrix board=2x3 solvable-only=true",
            "census mathrix --board 2x3 --rules classic --solvable-only",
        ),
        (
            "find game=hip board=3x3 pieces=5 square-free=true solutions=2 most-solutions=true limit=10",
            "find hip --board 3x3 --pieces 5 --limit 10 --square-free --solutions 2 --most-solutions",
        ),
        ("count game=hip position=xx/x. chance=true", "count hip xx/x. --chance"),
        (
            "count game=mathrix position=25 house-rules=-01,+25 solutions-only=true",
            "count mathrix 25 --rules classic --house-rules -01,+25 --solutions-only",
        ),
        (
            "census game=mathrix board=2x3 house-rules=+25",
            "census mathrix --board 2x3 --rules classic --house-rules +25",
        ),
        (
            "find game=hip board=3x3 pieces=5 solutions=2.. symmetric=true list=true limit=10",
            "find hip --board 3x3 --pieces 5 --limit 10 --solutions 2.. --symmetric --list",
        ),
        (
            "generate game=hip grade=easy count=1 seed=7",
            "generate --count 1 --game hip --grade easy --seed 7 (method 1)",
        ),
        (
            "generate game=mathrix grade=easy count=1 seed=7 board=2x3 rules=powers whole-numbers=true budget=9",
            "generate --board 2x3 --budget 9 --count 1 --game mathrix --grade easy --rules powers --seed 7 --whole-numbers true (method 1)",
        ),
    ] {
        let spec = spec(written);
        let found = match spec.kind.as_str() {
            "count" => spec_and_identity::<CountRequest>(&spec),
            "census" => spec_and_identity::<CensusRequest>(&spec),
            "find" => spec_and_identity::<FindRequest>(&spec),
            _ => spec_and_identity::<GenerateRequest>(&spec),
        };
        assert_eq!(found, (spec, identity.to_owned()));
    }
}

#[test]
fn a_stored_spec_with_a_cell_in_capitals_names_the_same_job() {
    let identity = |text| Jobs::for_coordinator().open(&spec(text)).unwrap().identity();
    assert_eq!(
        identity("count game=mathrix position=22 finish=A1"),
        "count mathrix 22 --rules classic --finish a1"
    );
}

#[test]
fn an_unsound_spec_is_refused_with_its_cause() {
    for (written, cause) in [
        ("solve game=hip", "the kind of job must be count or census or find or generate"),
        ("count position=xx", "missing field `game`"),
        ("count game=chess", "game: the games are hip, mathrix"),
        ("count game=hip goal=many", "goal: invalid digit"),
        ("count game=hip winning=yes", "winning: "),
        ("count game=hip winning=true solutions-only=true", "cannot be used with"),
        ("census game=peg board=3x3", "censuses are only for hip and mathrix"),
        ("generate game=peg grade=easy count=1 seed=1", "puzzles are only for hip and mathrix"),
        // No spec can make a worker touch a path.
        ("count game=hip store=/tmp", "unknown field `store`"),
        ("count game=hip file=/etc/passwd", "unknown field `file`"),
    ] {
        let refusal = Jobs::for_coordinator().open(&spec(written)).err().unwrap();
        assert!(refusal.contains(cause), "{written}: {refusal}");
    }
}
