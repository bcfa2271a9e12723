//! Whatever the first release read correctly is read the same. `examples/readings` made the cases.

use hiptrix_notation::{Error, read_deal, read_drawing, read_pieces, read_removals, read_steps};

fn joined(moves: Vec<impl ToString>) -> String {
    Vec::from_iter(moves.iter().map(ToString::to_string)).join("\n")
}

fn read(kind: &str, text: &str) -> Result<String, Error> {
    Ok(match kind {
        "pieces" => {
            assert_eq!(
                read_drawing(text).map(|drawing| drawing.grid),
                read_pieces(text),
                "{text:?}"
            );
            read_pieces(text)?.to_string()
        }
        "deal" => read_deal(text)?.to_string(),
        "steps" => joined(read_steps(text)?),
        "removals" => joined(read_removals(text)?),
        _ => panic!("{kind} is no kind of input"),
    })
}

#[test]
fn every_recorded_input_is_read_as_it_was() {
    let cases = include_str!("data/first-release.jsonl").lines();
    assert!(cases.clone().count() > 1000);
    for case in cases {
        let [kind, text, reading]: [String; 3] = serde_json::from_str(case).unwrap();
        assert_eq!(read(&kind, &text), Ok(reading), "{kind}: {text:?}");
    }
}
