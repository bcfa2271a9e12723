use hiptrix_notation::{Grid, Mark};
use hiptrix_play::{Grade, RuleSet, Start};
use hiptrix_print::Item;
use roxmltree::{Document, Node};

pub const RULE_SETS: [RuleSet; 4] =
    [RuleSet::Arithmetic, RuleSet::Powers, RuleSet::Classic, RuleSet::Open];

fn item(start: Start, line: Vec<String>) -> Item {
    Item { start, grade: Some(Grade::Medium), date: Some("2027-01-04".to_owned()), line }
}

/// Pieces stand on the diagonal from `a1`. Printing never checks a line, so this one is arbitrary.
pub fn hip(rows: u8, columns: u8) -> Item {
    let grid = Grid::from_fn(rows, columns, |cell| {
        if cell.file == cell.rank { Mark::Piece } else { Mark::Empty }
    });
    item(Start::Hip(grid), ["c3-b3", "d2-c2", "a3-b4"].map(str::to_owned).to_vec())
}

/// Each coin shows its file, and `a1` is a gap.
pub fn mathrix(rows: u8, columns: u8, rules: RuleSet) -> Item {
    let grid =
        Grid::from_fn(rows, columns, |cell| (cell.file + cell.rank > 0).then_some(cell.file));
    let equations = ["√4=2", "(5-4)×2=√4", "log_2(4)=2", "4÷2=3−1"].iter().cycle();
    let line = grid
        .cells()
        .skip(1)
        .zip(equations)
        .map(|((cell, _), equation)| format!("{equation} [{cell}]"));
    let line = line.collect();
    item(Start::Mathrix(grid, rules), line)
}

/// Every size of both games, under every rule set.
pub fn mixture() -> Vec<Item> {
    let mut items = Vec::new();
    for (rows, columns) in (1..=8).flat_map(|rows| (1..=8).map(move |columns| (rows, columns))) {
        items.push(hip(rows, columns));
        if rows <= 6 && columns <= 6 {
            items.push(mathrix(rows, columns, RULE_SETS[usize::from(rows + columns) % 4]));
        }
    }
    items.extend(RULE_SETS.map(|rules| mathrix(6, 6, rules)));
    items
}

pub fn named<'a>(parent: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}

pub fn length(node: Node, name: &str) -> f32 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// The texts of each page, in order.
pub fn texts(svg: &str) -> Vec<Vec<String>> {
    let document = Document::parse(svg).unwrap();
    let page =
        |page| named(page, "text").map(|text| text.text().unwrap_or("").to_owned()).collect();
    named(document.root(), "g").map(page).collect()
}
