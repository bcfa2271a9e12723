use std::io::{self, Write};

use base64::prelude::BASE64_STANDARD;
use base64::read::DecoderReader;
use base64::write::EncoderStringWriter;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use hiptrix_census::hip::{Census, Solved, Space, Tally, table};
use hiptrix_games::Board;
use hiptrix_games::hip::{FEWEST_PIECES, Hip};
use hiptrix_notation::Size;
use serde_json::{Value, json};

use super::CensusRequest;
use crate::error::bad_input;
use crate::{Engine, Error, ErrorKind};

/// The field of a cluster's result that holds the table's file, gzipped and in base64.
const TABLE: &str = "table";

pub(super) fn open(request: &CensusRequest, engine: &Engine) -> Result<Census, Error> {
    let (board, space) = (request.board, Space::new(request.board).map_err(bad_input)?);
    let cells = board.cells() as u8;
    match request.most_pieces.unwrap_or(cells) {
        _ if cells < FEWEST_PIECES => {
            Err(bad_input(format!("a census begins at 3 pieces, which {board} cannot hold")))
        }
        most if !(FEWEST_PIECES..=cells).contains(&most) => {
            Err(bad_input(format!("on {board}, --max-pieces runs from 3 to {cells}, not {most}")))
        }
        most => Ok(Census::new(space, most, request.wants_table, engine.memory, engine.kernel())),
    }
}

pub(super) fn document(size: Size, Solved { tallies, .. }: &Solved) -> Value {
    let game = Hip::on(size).expect("the census ran on this board");
    let layers =
        (FEWEST_PIECES..).zip(tallies).map(|(pieces, tally)| layer(game.board(), pieces, tally));
    let mut layers: Vec<Value> = layers.collect();
    layers.reverse();
    let total = |part: fn(&Tally) -> u64| tallies.iter().map(part).map(u128::from).sum::<u128>();
    json!({
        "game": "hip",
        "board": size.to_string(),
        "positions": total(positions).to_string(),
        "winning": total(winning).to_string(),
        "layers": layers,
    })
}

fn positions(tally: &Tally) -> u64 {
    tally.values().map(|outcome| outcome.classes).sum()
}

fn winning(tally: &Tally) -> u64 {
    tally.get(&FEWEST_PIECES).map_or(0, |outcome| outcome.classes)
}

fn layer(board: &Board, pieces: u8, tally: &Tally) -> Value {
    let bests = tally.iter().map(|(best, outcome)| {
        let example = board.grid(outcome.example).to_string();
        json!({ "best": best, "positions": outcome.classes.to_string(), "example": example })
    });
    let dead_ends = tally.get(&pieces);
    json!({
        "pieces": pieces,
        "positions": positions(tally).to_string(),
        "winning": winning(tally).to_string(),
        "dead_ends": dead_ends.map_or(0, |outcome| outcome.classes).to_string(),
        "dead_end": dead_ends.map(|outcome| board.grid(outcome.example).to_string()),
        "bests": bests.collect::<Value>(),
    })
}

fn cannot_write(cause: io::Error) -> Error {
    Error::new(ErrorKind::Failure, format!("cannot write the table: {cause}"))
}

pub(super) fn write_table(size: Size, solved: &Solved, out: &mut dyn Write) -> Result<(), Error> {
    table::write(size, &solved.layers, out).map_err(cannot_write)
}

pub(super) fn pack_table(size: Size, solved: &Solved, document: &mut Value) {
    let mut packer =
        GzEncoder::new(EncoderStringWriter::new(&BASE64_STANDARD), Compression::new(3));
    let text = table::write(size, &solved.layers, &mut packer).and_then(|()| packer.finish());
    document[TABLE] = text.expect("memory can be written to").into_inner().into();
}

/// Moves the table out of a cluster's result and into `out`, and says whether there was one.
pub fn unpack_table(document: &mut Value, out: &mut dyn Write) -> Result<bool, Error> {
    let packed = document.as_object_mut().and_then(|fields| fields.shift_remove(TABLE));
    let Some(Value::String(text)) = packed else { return Ok(false) };
    let mut file = GzDecoder::new(DecoderReader::new(text.as_bytes(), &BASE64_STANDARD));
    io::copy(&mut file, out).map(|_| true).map_err(cannot_write)
}
