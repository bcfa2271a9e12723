use hiptrix_equation::RuleSet::{Arithmetic, Classic, Open, Powers, Sums};
use hiptrix_equation::effort::{Model, PEOPLE};
use hiptrix_equation::routine::is_routine;
use hiptrix_equation::{Finder, table};

#[test]
fn the_table_is_what_the_model_gives() {
    for rules in [Sums, Arithmetic, Powers, Classic, Open] {
        let mut model = Model::new(PEOPLE, rules);
        for coins in table::strings().step_by(211) {
            let expected =
                table::cost(&coins, rules).map(|_| table::in_tenths(model.effort(&coins)));
            assert_eq!(table::effort(&coins, rules), expected, "stale: see src/table.rs");
            let difficulty = table::difficulty(&coins, rules);
            let is_marked = matches!(difficulty, Some(table::Difficulty::Routine(_)));
            assert_eq!(is_marked, is_routine(&coins, rules), "stale: see src/table.rs");
        }
    }
}

#[test]
fn sums_products_and_stock_tricks_are_routine_and_other_equations_are_not() {
    let coins = |text: &str| text.bytes().map(|digit| digit - b'0').collect::<Vec<u8>>();
    // These are 5−4=1, 2×2=4, 0!=1, √4=2, 3^0=1, 1^5=1, 0×5×3=0 and 2+0×5=2.
    for text in ["541", "224", "01", "42", "301", "151", "0530", "2052"] {
        assert!(is_routine(&coins(text), Classic), "{text}");
    }
    // These are 3!÷2=3, 0!=1, 5×2=5+5 and 1+1+1=3.
    for (text, rules) in [("323", Classic), ("01", Arithmetic), ("5255", Classic), ("1113", Sums)] {
        assert!(!is_routine(&coins(text), rules), "{text}");
    }
}

#[test]
fn a_string_takes_the_same_effort_from_either_end() {
    let mut model = Model::new(PEOPLE, Classic);
    for coins in table::strings().step_by(97) {
        let backward: Vec<u8> = coins.iter().rev().copied().collect();
        let [one, other] = [coins, backward].map(|coins| table::in_tenths(model.effort(&coins)));
        assert_eq!(one, other);
    }
}

#[test]
fn chances_are_those_of_the_expressions_written_out() {
    let step = (-2.5f64).exp();
    let size = |value: f64| (-PEOPLE.size * value.log2()).exp();
    // 2 + 2 and 2 × 2; then (6 ÷ 4) × 2, 6 ÷ (4 ÷ 2) and 6 ÷ (4 − 2).
    let division = (-PEOPLE.division).exp();
    let fraction = (-PEOPLE.fraction).exp();
    let by_fraction = division * fraction * size(3.0);
    for (left, right, expected) in [
        (&[2, 2][..], 4, 2.0 * step * size(4.0)),
        (
            &[6, 4, 2],
            3,
            step * step * size(3.0) * (by_fraction + division * size(2.0) * (1.0 + division)),
        ),
    ] {
        let found = Model::for_four_operations(PEOPLE).chance_of_equality(left, &[right]);
        assert!((found / expected - 1.0).abs() < 1e-12, "{left:?}: {found} and {expected}");
    }
}

#[test]
fn whole_numbers_rule_out_negative_steps() {
    assert!(Finder::in_whole_numbers(Arithmetic).simplest(&[5, 4, 1]).is_some());
    for coins in table::strings().take_while(|coins| coins.len() <= 4) {
        let Some((equation, _)) = Finder::in_whole_numbers(Arithmetic).simplest(&coins) else {
            // A plain sum or product never needs such a step.
            let is_plain = matches!(coins[..], [a, b, c] if a + b == c || a * b == c);
            assert!(!is_plain, "{coins:?}");
            continue;
        };
        assert_eq!(equation.judge(Arithmetic), Ok(()));
        assert!(whole(&equation.left).is_some() && whole(&equation.right).is_some(), "{equation}");
    }
}

fn whole(expression: &hiptrix_equation::Expression) -> Option<u32> {
    use hiptrix_equation::{Binary, Expression};
    let (binary, a, b) = match expression {
        Expression::Coin(coin) => return Some((*coin).into()),
        Expression::Unary(..) => return None,
        Expression::Binary(binary, a, b) => (binary, whole(a)?, whole(b)?),
    };
    match binary {
        Binary::Add => Some(a + b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => Some(a * b),
        _ => a.checked_div(b).filter(|_| a % b == 0),
    }
}
