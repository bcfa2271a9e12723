use fastrand::Rng;

use crate::{Sample, mostly, pick};

#[rustfmt::skip]
const EQUATIONS: [&str; 24] = [
    "4=4", "1=1", "5-4=1", "1 + 1 = 2", "2² = 4", "√4 × 1 = 2", "4:2=2", "1:1=1", "|1 − 3| = 2", "c(5,2) = p(5,2) ÷ 2!", "[3-1] = 2",
    "(0 + 3)^0 = 1", "3 x2 = 3!", "-1 = 0 - 1", "1 - 1 = 0", "４＝４", "cos(0) = 1", "5 C2 = 5×2", "log_2(4) = 2", "2 (3 - 1) = 4",
    "3! = 2 * 3", "4 / 2 = 2", "sqrt 4 = 2", "2 x 2 = 4",
];
const NUMBERING: [&str; 11] =
    ["", "N. ", "N) ", "N: ", "N ", "Move N: ", "#N ", "N.", "N\t", "N,", "- "];
const TITLES: [&str; 7] = [
    "",
    "My game\n",
    "Solution: ",
    "# saved\n",
    "Solution\n--------\n",
    "Puzzle 12\n\n",
    "## Moves\n",
];

fn cell(random: &mut Rng) -> String {
    format!("{}{}", random.char('a'..='f'), random.u8(1..=6))
}

/// `forms` write a move's halves as `A` and `B`. Each table has its header and a row.
fn listed(
    random: &mut Rng,
    halves: &[[String; 2]],
    forms: &[&str],
    tables: &[[&str; 2]],
) -> String {
    let (header, form, gap) = if random.u8(..4) == 0 {
        let [header, row] = pick(random, tables);
        (format!("{header}\n"), row.to_owned(), "\n")
    } else {
        let form = format!("{}{}", mostly(random, &NUMBERING), pick(random, forms));
        (
            mostly(random, &TITLES).to_owned(),
            form,
            mostly(random, &["\n", " ", ", ", "; ", " # a note\n"]),
        )
    };
    let write = |([first, second], number): (&[String; 2], u8)| {
        form.replace('N', &number.to_string()).replace('B', second).replace('A', first)
    };
    let moves = Vec::from_iter(halves.iter().zip(1..).map(write)).join(gap);
    format!(
        "{header}{moves}{}",
        mostly(random, &["", ".", "\nSolved in 2 moves.", "\n,,,", "\n# end"])
    )
}

pub fn steps(random: &mut Rng) -> Sample {
    let halves = Vec::from_iter((0..random.u8(1..9)).map(|_| [cell(random), cell(random)]));
    let forms = [
        "A-B",
        "A–B",
        "A - B",
        "AB",
        "A B",
        "AxB",
        "A->B",
        "A → B",
        "A to B",
        "A,B",
        "A-B (takes b1, f3)",
        "[A-B]",
        "`A-B`",
        "A×B",
    ];
    let tables = [
        ["number,move,captures", "N,A-B,\"b1,f3\""],
        ["To;From", "B;A"],
        ["| move | left |\n|---|---|", "| A-B | N |"],
        ["n\tfrom\tto", "N.0\tA\tB"],
        ["Move", "A-B"],
        ["n, note, move", "N, \"yes, good\", A-B"],
    ];
    let meaning = Vec::from_iter(halves.iter().map(|halves| halves.join("-"))).join("\n");
    let text = listed(random, &halves, &forms, &tables);
    Sample { text: if random.u8(..8) == 0 { text.to_uppercase() } else { text }, meaning }
}

pub fn removals(random: &mut Rng) -> Sample {
    let has_equations = random.u8(..5) > 0;
    let halves = Vec::from_iter((0..random.u8(1..9)).map(|_| {
        [if has_equations { pick(random, &EQUATIONS) } else { "" }.to_owned(), cell(random)]
    }));
    let forms =
        ["A [B]", "A[B]", "A [ B ]", "A (B)", "A B", "A,B", "B: A", "[B] A", "\"A\" B", "A\tB"];
    let tables = [
        ["number,move", "N,\"A [B]\""],
        ["Cell;Equation", "B;'A"],
        ["move\tequation\tcell", "N\tA\t[B]"],
        ["move", "A [B]"],
    ];
    let clean = |[equation, cell]: &[String; 2]| format!("{equation} [{cell}]").trim().to_owned();
    let meaning = Vec::from_iter(halves.iter().map(clean)).join("\n");
    Sample { text: listed(random, &halves, &forms, &tables), meaning }
}
