use hiptrix_equation::RuleSet::{Arithmetic, Classic, Open, Powers, Sums};
use hiptrix_equation::{Equation, Refusal, RuleSet};

fn judge(text: &str, rules: RuleSet) -> Result<(), Refusal> {
    text.parse::<Equation>()?.judge_as_written(text, rules)
}

/// The equations are separated by three spaces or a line end.
fn assert_valid(rules: RuleSet, equations: &str) {
    let equations = equations.lines().flat_map(|line| line.trim().split("   "));
    let refused: Vec<_> = equations
        .filter_map(|text| Some(format!("{text}: {}", judge(text, rules).err()?)))
        .collect();
    assert!(refused.is_empty(), "{refused:#?}");
}

fn assert_refused(cases: &[(&str, RuleSet, &str)]) {
    let verdicts = cases.iter().map(|&(text, rules, reason)| {
        (text, judge(text, rules).map_err(|why| why.to_string()), reason)
    });
    let wrong: Vec<_> = verdicts
        .filter(|(_, verdict, reason)| !verdict.as_ref().is_err_and(|why| why.contains(reason)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn sums_have_only_plus_and_minus_between_coins() {
    assert_valid(Sums, "5-4+1=2   3 = 3   1−4+5=2   1+4=2+3");
    assert_refused(&[
        ("2*2=4", Sums, "arithmetic"),
        ("0!=1", Sums, "powers"),
        ("5-(4-1)=2", Sums, "a bracket"),
        ("-1+3=2", Sums, "a minus sign"),
        ("+1+2=3", Sums, "a sign in front"),
    ]);
}

#[test]
fn arithmetic_is_read_however_it_is_typed() {
    assert_valid(Arithmetic, "2x2=4   2 * 2 = 4   2X2=4   2×2=4   2·2=4   4÷2=2   4/2=2   4:2=2   5−4=1   5–4=1
        2(3-1)=4   (3-1)2=4   (1+1)(1+1)=4   [3-1]{2}=4   |2-5|=3   abs(2-5)=3   ||1-5|-5|=1   2|1-3|=4   |1-3||2|=4
        ４＝２＋２   2+2==4   +2=2   2--2=4   2×-2=-4   1/3+2/3=1   1+2×2=5   4-2-1=1   4/2/2=1");
}

#[test]
fn powers_follow_the_usual_precedence() {
    assert_valid(Powers, "4=2²   2**2=4   -2^2=-4   (-2)^2=4   2^2^0=2   2^-1=1/2   2⁻¹=1/2   2¹⁺¹=4   √4=2   sqrt(4)=2   SQRT 4=2
        2√4=4   0!=1   3×2^3=4!   2^3!=4^3   -3!=-3×2   3!2=4×3   4^(1/2)=2   (-1)^(1/3)=-1");
}

#[test]
fn functions_are_read_in_all_their_spellings() {
    assert_valid(Classic, "C(5,2)=5×2   c(5;2)=5×2   5C2=5×2   5 nCr 2=5×2   nCr(5,2)=5×2   ₅C₂=5×2   ⁵C₂=5×2   2C(2,1)=4   5P2=5×4
        log_2(4)=2   log₂4=2   log2(4)=2   log(2,4)=2   log_(1+1)4=2   log10(1)=0   log2+log5=1   root(2,4)=2   ²√4=2   ∛(4+4)=2
        arccos(1)=0   ACOS 1=0   cos⁻¹(1)=0   cos(0)=1   2xcos0=2   cosh(0)=1   exp(0)=1   ln(1)=0   sec(0)=1   atanh(0)=0
        alog(0)-4=-3   antilog(1)=2×5");
    assert_valid(Open, "⌊5/2⌋=2   ⌈5/2⌉=3   floor(-5/2)=-3   sgn(2)=sign(5)");
}

#[test]
fn latex_is_read_as_it_is_pasted() {
    assert_valid(
        Classic,
        r"\frac{4}{2}=2   \dfrac42=2   \sqrt{4}=2   2\times2=4   $2\cdot 2=4$   \(4\div2=2\)   \[2^{1+1}\;=\;4\]
        \sqrt[3]{4+4}=2   \binom{5}{2}=5\times2   \log_{2}4=2   \cos 0=1   \left|2-5\right|=3   2\left(\frac{3-1}{2}\right)=2",
    );
    assert_valid(
        Classic,
        r"\sqrt [3]{1}=1   $$2+2=4.$$   \[ 2+2=4. \]   2+2=4\\   \log_{10}1=0   \Biggl(2\Biggr)\qquad=2   \mathrm{C}(4,1)=4",
    );
    assert_valid(
        Open,
        r"\operatorname{sgn}(2)=1   \left\lfloor\frac{5}{2}\right\rfloor=2   \lceil\sqrt5\rceil=3",
    );
    assert_refused(&[
        (r"\frac{4}{2}=2", Sums, "arithmetic"),
        (r"\frac{2}{4}=2", Classic, "the left side is 1/2"),
        (r"2\pi=2", Classic, r"\pi is not an operation"),
        (r"\sqrt [4]{1}=2", Classic, "the left side is 1"),
        (r"\frac{42}{2}=2", Classic, "cannot be joined"),
    ]);
}

#[test]
fn a_fraction_is_two_coins_and_digits_may_be_of_any_script() {
    for (text, coins) in [
        ("½×4=2", [1, 2, 4, 2].as_slice()),
        ("¾=3÷4", &[3, 4, 3, 4]),
        ("٢+٢=٤", &[2, 2, 4]),
        ("५-४=१", &[5, 4, 1]),
    ] {
        assert_valid(Arithmetic, text);
        assert_eq!(text.parse::<Equation>().unwrap().coins(), coins, "{text}");
    }
    // A mixed number is a sum to some readers, and a product to others.
    assert_refused(&[
        ("2½=1", Classic, "write + or ×"),
        ("⅛=1", Classic, "8 is not a coin"),
        ("١٢=١", Classic, "cannot be joined"),
    ]);
}

#[test]
fn roots_and_logarithms_are_exact() {
    assert_valid(Classic, "√5^2=5   (√5)^2=5   √5×2=√(5!÷3!)   log(2)+log(5)=1   √2+√2=√(4+4)   1/(√2-1)=√2+1   √(3+2√2)=1+√2
        alog(log(2)+log(3))=3!   2^log_2(5)=5   log(4)/log(2)=2   2^log(5)=5^log(2)   (2^√2)^√2=4   root(3,2)^3=2
        log_2(3)×log_3(4)=2   √(1+√2)^2=1+√2   √(3+2√2)-1=√2   √((1-√2)^2)+1=√2   |2|∛1=2   log₂∛4=2/3   4=4.   5^5^5=5^5^5");
}

#[test]
fn huge_values_need_not_be_written_out() {
    assert_valid(
        Classic,
        "0×5^5^5^5=0   (5!×5!)!^0=1   1^(5!^5!)=1   (-1)^(5!^5!)=1   log(5^(5!×5!))×0=0",
    );
}

#[test]
fn open_rules_allow_any_function_on_any_value() {
    assert_valid(Open, "(3!)!=3!×5!   √√(4×4)=2   floor(√5)=2   ceil(exp(1))=3   floor(ln(5!))=4   ln(exp(3))=3   sin(2)=sin(2)   exp(1)×exp(2)=exp(3)
        acos(-1)=4×atan(1)   cos(acos(-1))=-1   sin(asin(1/3))=1/3   tan(atan(5))=5   atan(tan(1))=1   acos(cos(2))=2   asinh(sinh(2))=2   floor(acos(-1))=3   cosh(2)^2-sinh(2)^2=1");
}

#[test]
fn a_false_equation_is_refused_with_both_values() {
    assert_refused(&[
        ("5-3=1", Classic, "the left side is 2 and the right side is 1"),
        ("-2^2=4", Classic, "the left side is -4"),
        ("|2|∛1=2^3", Classic, "the left side is 2 "),
        ("asin(sin(2))=2", Open, "about 1.142"),
        ("(3!5!)!^4=1", Classic, "more than 10^300"),
        ("2^(1/5^5^5)=1", Classic, "differ in later digits"),
        ("2/3=1", Classic, "is 2/3 and"),
        ("√5=2", Classic, "is about 2.236 and"),
        ("5^5^5^5=1", Classic, "more than 10^300"),
        ("1+1/5^5!=1", Classic, "the left side is about 1.0"),
        ("√2+1/5^5!=√2", Classic, "the left side is about 1.414"),
    ]);
}

#[test]
fn what_cannot_be_proved_is_not_called_false() {
    assert_refused(&[
        ("sin(2)^2+cos(2)^2=1", Open, "cannot decide"),
        ("(-1)^5^5^5^5=-1", Classic, "cannot decide"),
    ]);
}

#[test]
fn an_operation_outside_the_rules_names_the_set_that_allows_it() {
    assert_refused(&[
        (
            "3^0=1",
            Arithmetic,
            "a power, as in 3^0, is not in the arithmetic rules; it needs powers",
        ),
        ("2^cos(0)=2", Arithmetic, "needs classic"),
        ("C(2,1)=2", Powers, "needs classic"),
        ("sgn(2)=1", Classic, "needs open"),
        ("(3!)!=3!×5!", Classic, "a function applied directly to another"),
        ("√|-√(4×4)|=2", Classic, "a function applied directly to another"),
        ("sin(2)=sin(2)", Classic, "irrational"),
        ("acos(0)=asin(1)", Classic, "irrational"),
    ]);
}

#[test]
fn undefined_values_are_refused() {
    for text in [
        "0^0=1",
        "1/0=1",
        "0×(1/0)=0",
        "√-4=2",
        "(-4)^(1/2)=2",
        "(1/2)!=1",
        "(-1)!=1",
        "C(2,3)=0",
        "log(0)=1",
        "log_1(1)=1",
        "root(0,1)=1",
        "0^-1=0",
        "acos(2)=0",
        "(√2)!=1",
    ] {
        assert!(
            matches!(judge(text, Open), Err(Refusal::Undefined { .. })),
            "{text}: {:?}",
            judge(text, Open)
        );
    }
}

#[test]
fn a_syntax_error_has_a_place() {
    assert_refused(&[
        ("2+=2", Open, "at character 3: a coin is missing"),
        ("2×(1+1=4", Open, "at character 7: a bracket or bar is still open"),
        ("2=2=2", Open, "at character 4: an equation has only one ="),
        ("2+2", Open, "needs an ="),
        ("3×4=12", Open, "at character 5: coins cannot be joined"),
        ("3+3=6", Open, "6 is not a coin"),
        ("2 2=4", Open, "two coins need an operation"),
        ("cos(pi)=-1", Open, "pi is not a function"),
        ("log²(1)=log(2)", Open, "exponent after its argument"),
        ("cos^2(0)=1", Open, "exponent after its argument"),
        ("2₂=4", Open, "small digits"),
        ("1<2", Open, "only ="),
        ("2.5×2=5", Open, "decimal point"),
        ("1+1+1+1+1+0=5", Open, "7 coins"),
    ]);
}

#[test]
fn text_past_the_limits_is_refused() {
    assert_eq!(judge(&format!("1={}1", " ".repeat(998)), Open), Err(Refusal::TooLong));
    for (before, after) in [("(", ")"), ("-", ""), ("√", ""), ("", "!"), ("|", "|"), ("1^", "")] {
        assert_eq!(
            judge(&format!("{}1{}=1", before.repeat(400), after.repeat(400)), Open),
            Err(Refusal::TooDeep)
        );
    }
}

#[test]
fn an_equation_that_would_take_seconds_runs_out_of_budget_and_spoils_no_later_one() {
    let laborious = format!("{}√2+√3+√5{}=1", "sech(ln(".repeat(45), "))".repeat(45));
    assert_refused(&[(&laborious, Open, "takes too many steps")]);
    assert_valid(Open, "exp(ln(√2+√3))=√2+√3");
}
