//! Results as the JSON documents that the command line prints and the cluster returns.

use serde_json::{Value, json};

use crate::{Count, Puzzle};

/// The fields that open every report on a puzzle, and then `fields`.
pub fn about(puzzle: &Puzzle, fields: Value) -> Value {
    let mut document = json!({ "game": puzzle.kind().to_string(), "start": puzzle.start() });
    if let Some(rules) = puzzle.analysis.rules() {
        document["rules"] = rules.to_string().into();
    }
    if let (Value::Object(document), Value::Object(fields)) = (&mut document, fields) {
        document.extend(fields);
    }
    document
}

pub fn of_solutions(puzzle: &Puzzle, solutions: u128) -> Value {
    about(puzzle, json!({ "solutions": solutions.to_string() }))
}

/// Counts are decimal strings, as they outgrow a double.
pub fn of_count(puzzle: &Puzzle, count: &Count) -> Value {
    let layers = count.layers.iter().map(|layer| {
        let mut row = json!({
            "pieces": layer.pieces,
            "positions": layer.positions.to_string(),
            "moves": layer.moves.to_string(),
            "dead_ends": layer.dead_ends.to_string(),
            "games_ending": layer.games_ending.to_string(),
        });
        layer.winning.into_iter().for_each(|winning| row["winning"] = winning.to_string().into());
        row
    });
    let mut document = about(puzzle, json!({ "positions": count.positions.to_string() }));
    count.winning.into_iter().for_each(|winning| document["winning"] = winning.to_string().into());
    for (name, total) in
        [("moves", count.moves.into()), ("games", count.games), ("solutions", count.solutions)]
    {
        document[name] = total.to_string().into();
    }
    document["best"] = count.best.into();
    document["layers"] = layers.collect();
    if let Some(moves) = &count.first_moves {
        document["first_moves"] = moves
            .iter()
            .map(
                |first| json!({ "move": first.notation, "solutions": first.solutions.to_string() }),
            )
            .collect();
    }
    if let Some(endings) = &count.endings {
        document["endings"] = endings
            .iter()
            .map(|ending| json!({ "position": ending.position, "games": ending.games.to_string() }))
            .collect();
    }
    document
}
