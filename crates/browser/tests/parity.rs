//! The committed WebAssembly module against the native code, on seeded games.

use std::io::{Seek, Write};
use std::process::Command;

use hiptrix_core::Dice;
use serde_json::{Value, json};

const SEEDS: u64 = 3;

/// Each question that has been asked of the native code, with its reply.
#[derive(Default)]
struct Transcript(Vec<(Value, Value)>);

impl Transcript {
    /// The answer is null if the question is refused.
    fn ask(&mut self, question: Value) -> Value {
        let reply = hiptrix_browser::reply_to(question.to_string().as_bytes());
        let reply: Value = serde_json::from_slice(&reply).unwrap();
        self.0.push((question, reply.clone()));
        reply["answer"].clone()
    }

    /// Wins by the hints, and at each turn also tries a move at random, which is mostly illegal.
    fn play(&mut self, puzzle: &Value, backward: bool, dice: &mut Dice) {
        let whole = puzzle["position"].as_str().unwrap();
        let position = whole.replace(|c: char| backward && c.is_ascii_digit(), ".");
        let (game, rules, deal) = (&puzzle["game"], &puzzle["rules"], backward.then_some(whole));
        let start = json!({ "game": game, "position": position, "rules": rules, "deal": deal });
        let mut situation = start.clone();
        let mut moves = Vec::new();
        loop {
            let mut cell =
                || format!("{}{}", char::from(b'a' + dice.below(4) as u8), 1 + dice.below(3));
            let guess = match puzzle["game"].as_str() {
                Some("hip") => format!("{}-{}", cell(), cell()),
                _ => format!("[{}]", cell()),
            };
            self.ask(json!({ "move": with(&situation, "move", &json!(guess)) }));
            let hint = self.ask(json!({ "hint": with(&situation, "step", &json!("move")) }));
            let step = self.ask(json!({ "move": with(&situation, "move", &hint["move"]) }));
            assert!(step.is_object(), "{situation} has no winning move");
            situation["position"] = step["position"].clone();
            moves.push(hint["move"].clone());
            if step["solved"] == true {
                break;
            }
        }
        let steps = self.ask(json!({ "replay": { "situation": start, "moves": moves } }));
        assert_eq!(steps.as_array().unwrap().len(), moves.len());
    }

    fn judge_an_equation(&mut self, dice: &mut Dice) {
        const TERMS: [&str; 10] =
            ["#", "#!", "√#", "ln(#)", "exp(#)", "sin(#)", "-#", "atan(#)", "cosh(#)", "(#!)!"];
        let coins = [0; 3].map(|_| dice.below(6));
        let [a, b, c] =
            coins.map(|coin| dice.pick(&TERMS).unwrap().replace('#', &coin.to_string()));
        let equation = format!("{a}{}{b}={c}", dice.pick(&["+", "×", "÷", "^"]).unwrap());
        let rules = dice.pick(&["powers", "classic", "open"]);
        self.ask(json!({ "equation": { "equation": equation, "coins": coins, "rules": rules } }));
    }
}

fn with(situation: &Value, field: &str, value: &Value) -> Value {
    let mut request = situation.clone();
    request[field] = value.clone();
    request
}

fn seeded_games() -> Transcript {
    let mut transcript = Transcript::default();
    for seed in 0..SEEDS {
        let dice = &mut Dice::new(seed, 0);
        for grade in ["easy", "medium", "hard", "expert"] {
            for (game, rules) in
                [("hip", None), ("mathrix", Some("sums")), ("mathrix", Some("classic"))]
            {
                let wish = json!({ "game": game, "grade": grade, "rules": rules, "seed": seed });
                let puzzle = transcript.ask(json!({ "practice": wish }));
                transcript.ask(json!({ "par": puzzle["id"] }));
                let text = &puzzle["position"];
                transcript
                    .ask(json!({ "read": { "game": game, "rules": rules, "position": text } }));
                transcript.play(&puzzle, false, dice);
                if game == "mathrix" {
                    transcript.play(&puzzle, true, dice);
                }
            }
        }
        transcript.ask(json!({ "shuffle": { "seed": seed, "rules": "arithmetic" } }));
        (0..300).for_each(|_| transcript.judge_an_equation(dice));
    }
    let standard = transcript.ask(json!({ "original": "hip" }));
    assert_eq!(transcript.ask(json!({ "par": standard["id"] })), 8);
    transcript
}

#[test]
#[ignore = "needs Node.js"]
fn the_module_answers_as_the_native_code_does() {
    let Transcript(native) = seeded_games();
    let mut questions = tempfile::tempfile().unwrap();
    native.iter().for_each(|(question, _)| writeln!(questions, "{question}").unwrap());
    questions.rewind().unwrap();
    let node = Command::new("node").arg("tests/worker.js").stdin(questions).output().unwrap();
    assert!(node.status.success(), "{}", String::from_utf8_lossy(&node.stderr));

    let replies = serde_json::Deserializer::from_slice(&node.stdout).into_iter::<Value>();
    let replies: Vec<Value> = replies.map(Result::unwrap).collect();
    assert_eq!(replies.len(), native.len());
    for ((question, expected), reply) in native.iter().zip(&replies) {
        assert_eq!(reply, expected, "{question}");
    }
}

#[test]
fn an_id_keeps_its_game_and_rules_wherever_it_is_pasted() {
    for text in [
        "m1a-34-00jzfgj6",
        " M1A-34-00JZFGJ6\n",
        "Try https://a.example/x/p/?id=m1a-34-00jzfgj6&grade=easy",
    ] {
        let question = json!({ "read": { "game": "hip", "rules": "classic", "position": text } });
        let puzzle = Transcript::default().ask(question);
        assert!(puzzle["id"] == "m1a-34-00jzfgj6" && puzzle["rules"] == "arithmetic", "{text}");
    }
}
