use std::cell::Cell;

use hiptrix_equation::{Binary, Equation, Expression, Ratio, Refusal, RuleSet, Trig, Unary};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn expression(depth: u32) -> impl Strategy<Value = Expression> {
    use {Binary::*, Ratio::*, Unary::*};
    let trig = (select(&[Sin, Cos, Tan, Cot, Sec, Csc]), any::<bool>(), any::<bool>());
    let trig = trig.prop_map(|(ratio, hyperbolic, inverse)| {
        Unary::Trig(self::Trig { ratio, hyperbolic, inverse })
    });
    let unary = prop_oneof![5 => select(&[Negate, Abs, Sqrt, Factorial, Log, Alog, Ln, Exp, Floor, Ceil, Sign]), 1 => trig];
    let binary = select(&[Add, Subtract, Multiply, Divide, Power, Choose, Permute, LogBase, Root]);
    (0..=5u8).prop_map(Expression::Coin).prop_recursive(depth, 12, 2, move |inner| {
        prop_oneof![
            (unary.clone(), inner.clone()).prop_map(|(unary, x)| unary.of(x)),
            (binary.clone(), inner.clone(), inner).prop_map(|(binary, x, y)| binary.of(x, y)),
        ]
    })
}

/// The obvious evaluator. `None` wherever floating point cannot be trusted.
fn roughly(expression: &Expression) -> Option<f64> {
    let whole = |x: f64| (x.fract() == 0.0 && (0.0..20.0).contains(&x)).then_some(x as u32);
    let factorial = |x: f64| Some((1..=whole(x)?).map(f64::from).product::<f64>());
    let clear_of_whole = |x: f64| ((x - x.round()).abs() > 1e-6).then_some(x);
    let value = match expression {
        Expression::Coin(coin) => f64::from(*coin),
        Expression::Unary(unary, x) => match (unary, roughly(x)?) {
            (Unary::Negate, x) => -x,
            (Unary::Abs, x) => x.abs(),
            (Unary::Sqrt, x) => x.sqrt(),
            (Unary::Factorial, x) => factorial(x)?,
            (Unary::Log, x) => x.log10(),
            (Unary::Alog, x) => 10f64.powf(x),
            (Unary::Ln, x) => x.ln(),
            (Unary::Exp, x) => x.exp(),
            (Unary::Floor, x) => clear_of_whole(x)?.floor(),
            (Unary::Ceil, x) => clear_of_whole(x)?.ceil(),
            (Unary::Sign, x) => clear_of_whole(x)?.signum(),
            // Out here, floating point rounds tanh to 1.
            (Unary::Trig(_), x) if x.abs() > 10.0 => return None,
            (Unary::Trig(Trig { ratio, hyperbolic, inverse }), x) => {
                let functions = [
                    [f64::sin, f64::cos, f64::tan],
                    [f64::sinh, f64::cosh, f64::tanh],
                    [f64::asin, f64::acos, f64::atan],
                    [f64::asinh, f64::acosh, f64::atanh],
                ];
                let function = functions[usize::from(*hyperbolic) + 2 * usize::from(*inverse)]
                    [[0, 1, 2, 2, 1, 0][*ratio as usize]];
                match (*ratio as usize >= 3, inverse) {
                    (false, _) => function(x),
                    (true, false) => 1.0 / function(x),
                    (true, true) => function(1.0 / x),
                }
            }
        },
        Expression::Binary(binary, x, y) => match (binary, roughly(x)?, roughly(y)?) {
            (Binary::Add, x, y) => x + y,
            (Binary::Subtract, x, y) => x - y,
            (Binary::Multiply, x, y) => x * y,
            (Binary::Divide, x, y) => x / y,
            (Binary::Power, x, y) => x.powf(y),
            (Binary::Choose, n, k) => factorial(n)? / factorial(k)? / factorial(n - k)?,
            (Binary::Permute, n, k) => factorial(n)? / factorial(n - k)?,
            (Binary::LogBase, base, x) => x.ln() / base.ln(),
            (Binary::Root, degree, x) => x.powf(1.0 / degree),
        },
    };
    (value == 0.0 || (1e-3..1e3).contains(&value.abs())).then_some(value)
}

fn config() -> Config {
    Config {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn printing_and_parsing_round_trip(left in expression(6), right in expression(2)) {
        let equation = Equation { left, right };
        prop_assert_eq!(equation.to_string().parse(), Ok(equation));
    }
}

#[test]
fn verdicts_agree_with_floating_point() {
    let (accepted, called_false) = (Cell::new(0), Cell::new(0));
    proptest!(config(), |(left in expression(3), right in expression(2))| {
        let gap = roughly(&left).zip(roughly(&right)).map(|(left, right)| (left - right).abs());
        let equation = Equation { left, right };
        match (equation.judge(RuleSet::Open), gap) {
            (Ok(()), Some(gap)) => {
                prop_assert!(gap < 1e-6, "{} was accepted", equation);
                accepted.set(accepted.get() + 1);
            }
            (Err(Refusal::False { .. }), Some(gap)) => {
                prop_assert!(gap > 1e-13, "{} was called false", equation);
                called_false.set(called_false.get() + 1);
            }
            (Err(Refusal::Undecided(why)), Some(gap)) => prop_assert!(gap < 1e-6, "{}: {}", equation, why),
            _ => {}
        }
    });
    // Otherwise a judge that called everything undefined would pass.
    assert!(accepted.get() > 100 && called_false.get() > 1000, "{accepted:?}, {called_false:?}");
}
