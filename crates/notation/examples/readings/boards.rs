use fastrand::Rng;

use crate::{Sample, mostly, pick};

const CROSSES: [&str; 3] = [
    "##xxx##/##xxx##/xxxxxxx/xxxxxxx/xxxxxxx/##xxx##/##xxx##",
    "##xxx##/#xxxxx#/xxxxxxx/xxxxxxx/xxxxxxx/#xxxxx#/##xxx##",
    "##x##/#xxx#/xxxxx/#xxx#/##x##",
];
#[rustfmt::skip]
const TITLES: [&str; 19] = [
    "", "Hip Solitaire", "Puzzle 1", "Deal 12", "# my board", "// saved", "## Round 2", "--- Start ---", "Start\n-----",
    "**Start**", "*** Start ***", "Start,,,", "6x6", "2026-01-31", "Mathrix 2025-01-31", "Hip 6x6, 12/25/2026", "问题一",
    "Board\n=====", "sep=;",
];

fn rectangle(random: &mut Rng, longest: usize) -> String {
    let rows = random.usize(1..=longest);
    vec!["x".repeat(random.usize(1..=longest)); rows].join("/")
}

fn filled(random: &mut Rng, shape: &str, marks: &str) -> String {
    let marks = Vec::from_iter(marks.chars());
    shape.chars().map(|c| if c == 'x' { pick(random, &marks) } else { c }).collect()
}

pub fn pieces(random: &mut Rng) -> Sample {
    let shape = if random.bool() { rectangle(random, 8) } else { pick(random, &CROSSES).into() };
    let meaning = filled(random, &shape, "xx.");
    let [piece, empty] = mostly(
        random,
        &[
            ["x", "."],
            ["X", "O"],
            ["1", "0"],
            ["●", "○"],
            ["o", "."],
            ["x", "-"],
            ["×", "·"],
            ["x", "_"],
            ["x", ""],
            ["1", ""],
            ["1.0", "0.0"],
            ["ｘ", "．"],
            ["⚫", "⚪"],
        ],
    );
    let outside = if empty.is_empty() { "#" } else { pick(random, &["#", ""]) };
    let mark = |c| {
        if c == 'x' {
            piece
        } else if c == '.' {
            empty
        } else {
            outside
        }
        .to_owned()
    };
    Sample { text: drawn(random, &meaning, mark), meaning }
}

pub fn deal(random: &mut Rng) -> Sample {
    let shape = if random.bool() { rectangle(random, 6) } else { ["xxxxxx"; 4].join("/") };
    let coins = pick(random, &["012345", "012345.", "012."]);
    let meaning = filled(random, &shape, coins);
    let [null, ace, removed, suffix] = mostly(
        random,
        &[
            ["0", "1", ".", ""],
            ["n", "a", "-", ""],
            ["N", "A", "_", ""],
            ["0", "1", "", ""],
            ["0", "1", "", ".0"],
        ],
    );
    let mark = |c| match c {
        '.' => removed.to_owned(),
        '0' => format!("{null}{suffix}"),
        '1' => format!("{ace}{suffix}"),
        _ => format!("{c}{suffix}"),
    };
    Sample { text: drawn(random, &meaning, mark), meaning }
}

fn drawn(random: &mut Rng, clean: &str, mark: impl Fn(char) -> String) -> String {
    let mut rows =
        Vec::from_iter(clean.split('/').map(|row| Vec::from_iter(row.chars().map(&mark))));
    let mut letters = Vec::from_iter(('a'..='z').take(rows[0].len()).map(String::from));
    let gap = pick(random, &["", " ", ",", ";", "\t", ", ", " | ", "\",\""]);
    let is_typed = gap.trim_matches(' ').is_empty();
    let has_letters = random.u8(..3) == 0;
    if has_letters && random.u8(..5) == 0 {
        rows.iter_mut().chain([&mut letters]).for_each(|row| row.reverse());
    }
    let cells = |row: &[String]| {
        Vec::from_iter(row.iter().map(|cell| if cell.is_empty() && is_typed { " " } else { cell }))
            .join(gap)
    };
    let form = if is_typed {
        mostly(
            random,
            &[
                "R", "N R", "N  R", "N: R", "N | R", "N. R", "N) R", "R N", "R | N", "N R N",
                "N | R |", "|R|", "  R",
            ],
        )
    } else {
        mostly(random, &["R", "N_R", "R_N", "_R", "R__", "N_R_N"])
    };
    let form = match gap {
        " | " => format!("| {form} |"),
        "\",\"" => format!("\"{form}\""),
        _ => form.to_owned(),
    };
    let line = |label: &str, row: &[String]| {
        form.replace('_', gap).replace('N', label).replace('R', &cells(row))
    };
    let mut lines = Vec::from_iter(
        rows.iter().enumerate().map(|(index, row)| line(&(rows.len() - index).to_string(), row)),
    );
    if form.contains('N') && random.u8(..4) == 0 {
        lines.reverse();
    }
    if has_letters {
        let letters = line(if is_typed { " " } else { mostly(random, &["", "rank"]) }, &letters);
        let letters = if is_typed { letters.replace([':', '.', ')', '|'], " ") } else { letters };
        let rule = if gap == " | " {
            mostly(random, &["\n|---|---|", "\n|:-:|:-:|", "\n| - | - |"])
        } else {
            ""
        };
        if random.bool() { lines.insert(0, letters + rule) } else { lines.push(letters) }
    }
    let blank = line("", &vec![String::new(); rows[0].len()]);
    let board = match random.u8(..12) {
        0 if !has_letters => lines.join(pick(random, &["/", " / ", "/\n"])),
        1 => format!("+-------+\n{}\n+-------+", lines.join("\n")),
        2 if !is_typed => format!("{blank}\n{}\n{blank}", lines.join("\n")),
        3 => lines.join(" # a note\n"),
        _ => lines.join("\n"),
    };
    format!(
        "{}\n{board}\n{}",
        mostly(random, &TITLES),
        mostly(random, &["", "", "Good luck!", "# end"])
    )
}
