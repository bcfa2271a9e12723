//! A board drawn with random marks, layout and margins is read as itself or refused, and never as another.

use fastrand::Rng;
use hiptrix_notation::{Error, Marks, read_deal, read_marked_pieces, read_pegs};

const DRAWINGS: u64 = 10_000;

/// The piece and the empty cell, as people publish them.
const USUAL_PAIRS: [&str; 11] = ["x.", "X.", "10", "●○", "+-", "*.", "o.", "xo", "■□", "x-", "x_"];
const PEG_PAIRS: [&str; 7] = ["ox", "·o", ".o", "○●", "#.", "#o", "Oo"];
const OWN_MARKS: [&str; 14] =
    ["P", "H", "x", "o", ".", "#", "1", "0", "2", "-1", "-", "+", "~", "●"];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn random_board(rng: &mut Rng, symbols: &[&'static str], side: usize) -> Vec<Vec<&'static str>> {
    let columns = rng.usize(2..=side);
    (0..rng.usize(2..=side)).map(|_| (0..columns).map(|_| pick(rng, symbols)).collect()).collect()
}

fn clean(board: &[Vec<&str>]) -> String {
    Vec::from_iter(board.iter().map(|row| row.concat())).join("/")
}

/// Lays marks out as typed text, a sheet or a table. A blank mark is a space in typed text.
fn draw(rng: &mut Rng, rows: &[Vec<&str>]) -> String {
    let is_long = rows.iter().flatten().any(|mark| mark.chars().count() > 1);
    let gap = pick(rng, &["", " ", "  ", ",", ";", "\t", " | "][usize::from(is_long)..]);
    let is_sheet = !gap.trim_matches(' ').is_empty();
    let blank = if is_sheet { "" } else { " " };
    let join = |row: &Vec<&str>| {
        Vec::from_iter(row.iter().map(|&mark| if mark.is_empty() { blank } else { mark })).join(gap)
    };
    let mut lines = Vec::from_iter(rows.iter().map(join));
    if !is_sheet && !rows.iter().flatten().any(|mark| mark.is_empty()) && rng.u8(..5) == 0 {
        return lines.join(pick(rng, &["/", " / ", "/\n"]));
    }
    let (mut corner, mut is_upside_down) = (String::new(), false);
    if rng.bool() {
        let after = if is_sheet { gap } else { pick(rng, &[" ", "  ", ": ", " | "]) };
        let first = usize::from(rng.u8(..4) > 0);
        is_upside_down = first == 1 && rng.u8(..4) == 0;
        for (index, line) in lines.iter_mut().enumerate() {
            let label = if first == 0 { index } else { rows.len() - index };
            *line = format!("{label}{after}{line}");
        }
        corner = if is_sheet { gap.to_owned() } else { " ".repeat(1 + after.len()) };
    }
    if is_upside_down {
        lines.reverse();
    }
    if rng.bool() {
        let letters = &["a", "b", "c", "d", "e", "f", "g", "h"][..rows[0].len()];
        lines.insert(if rng.bool() { 0 } else { lines.len() }, corner + &letters.join(gap));
    }
    let margin = if is_sheet { gap } else { " " };
    let (left, right) = (margin.repeat(rng.usize(..3)), margin.repeat(rng.usize(..2)));
    let mut lines = Vec::from_iter(lines.iter().map(|line| format!("{left}{line}{right}")));
    let padding = margin.repeat(lines[0].matches(margin).count());
    for _ in 0..rng.usize(..3) {
        let line = pick(
            rng,
            &["Puzzle 12", "# Saved on 2026-12-31", "", "```", "=====", "Start", &padding],
        );
        lines.insert(if rng.bool() { 0 } else { lines.len() }, line.to_owned());
    }
    lines.join(pick(rng, &["\n", "\r\n"]))
}

/// Draws many boards, and demands that a good share of them is read.
fn check(case: impl Fn(&mut Rng) -> (String, String, Result<String, Error>)) {
    let mut read = 0;
    let mut misread = Vec::new();
    for seed in 0..DRAWINGS {
        let (board, drawing, reading) = case(&mut Rng::with_seed(seed));
        if let Ok(reading) = reading {
            misread.extend(
                (reading != board)
                    .then(|| format!("seed {seed}: {drawing:?} is {board}, not {reading}")),
            );
            read += 1;
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
    assert!(read > DRAWINGS / 2, "only {read} were read");
}

fn in_marks<'a>(board: &[Vec<&str>], [piece, empty, off]: [&'a str; 3]) -> Vec<Vec<&'a str>> {
    let mark = |&symbol: &&str| {
        if symbol == "x" {
            piece
        } else if symbol == "." {
            empty
        } else {
            off
        }
    };
    board.iter().map(|row| row.iter().map(mark).collect()).collect()
}

/// Gives the marks, and their names for the reader if it is told them.
fn choose_marks(
    rng: &mut Rng,
    pairs: &[&'static str],
    offs: &[&'static str],
) -> ([&'static str; 3], Option<Marks>) {
    if rng.u8(..3) == 0 {
        let mut all = OWN_MARKS;
        rng.shuffle(&mut all);
        return ([all[0], all[1], all[2]], Some(all[..3].join(",").parse().unwrap()));
    }
    let pair = pick(rng, pairs);
    let (piece, empty) = pair.split_at(pair.chars().next().unwrap().len_utf8());
    let offs = Vec::from_iter(offs.iter().copied().filter(|&off| off != piece && off != empty));
    ([piece, empty, pick(rng, &offs)], None)
}

#[test]
fn a_hip_board_is_never_read_as_another() {
    check(|rng| {
        let mut board = random_board(rng, &["x", "."], 8);
        // Typed text cannot show its spacing or its edges by blanks alone.
        let (last_row, last) = (board.len() - 1, board[0].len() - 1);
        (board[0][0], board[0][1], board[last_row][last], board[1][0]) = ("x", "x", "x", ".");
        let (mut marks, names) = choose_marks(rng, &USUAL_PAIRS, &["#"]);
        if names.is_none() && rng.u8(..6) == 0 {
            marks[1] = "";
        }
        let drawing = draw(rng, &in_marks(&board, marks));
        let reading = read_marked_pieces(&drawing, names.as_ref());
        (clean(&board), drawing, reading.map(|grid| grid.to_string()))
    });
}

fn has_jump(board: &str) -> bool {
    board.contains("xx.") || board.contains(".xx")
}

#[test]
fn a_peg_board_with_a_move_is_never_read_as_another() {
    check(|rng| {
        let mut board = vec![vec![]];
        while !has_jump(&clean(&board)) || board.len() < 3 {
            let symbols =
                if rng.bool() { &["x", "."][..] } else { &["x", "x", "x", "x", "x", "."] };
            board = random_board(rng, symbols, 8);
            let (rows, columns) = (board.len(), board[0].len());
            let cut = rng.usize(..=(rows.min(columns) - 1) / 2);
            for (row, column) in
                (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
            {
                if row.min(rows - 1 - row) < cut && column.min(columns - 1 - column) < cut {
                    board[row][column] = "#";
                }
            }
        }
        let pairs = [&USUAL_PAIRS[..], &PEG_PAIRS].concat();
        let (marks, names) = choose_marks(rng, &pairs, &["#", "#", "", ".", "-", "~"]);
        let drawing = draw(rng, &in_marks(&board, marks));
        let reading = read_pegs(&drawing, names.as_ref(), |grid| has_jump(&grid.to_string()));
        (clean(&board), drawing, reading.map(|grid| grid.to_string()))
    });
}

#[test]
fn a_deal_is_never_read_as_another() {
    check(|rng| {
        // Few values make it common for coins to look like labels.
        let symbols = &[".", "1", "2", "0", "3", "4", "5"][rng.usize(..2)..rng.usize(4..=7)];
        let mut deal = random_board(rng, symbols, 6);
        let (last_row, last) = (deal.len() - 1, deal[0].len() - 1);
        // Typed text cannot show its spacing or its edges by blanks alone.
        for (row, column) in (0..=last).map(|column| (0, column)).chain([(last_row, last)]) {
            deal[row][column] = pick(rng, &symbols[1..]);
        }
        let (gap, has_names) = (pick(rng, &[".", ".", "-", "_", ""]), rng.bool());
        let mark = |&coin: &&'static str| match coin {
            "." => gap,
            "0" if has_names => "n",
            "1" if has_names => "a",
            _ => coin,
        };
        let drawing =
            draw(rng, &Vec::from_iter(deal.iter().map(|row| row.iter().map(mark).collect())));
        let reading = read_deal(&drawing).map(|grid| grid.to_string());
        (clean(&deal), drawing, reading)
    });
}
