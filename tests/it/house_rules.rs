//! The table of equations, out and in.

use serde_json::{Value, json};

use crate::support::{run, run_with_input};

const COUNT: &str = "count mathrix 0103/4535/2214";

fn non_equations(rules: &str) -> Vec<String> {
    let listed = run(&format!("equation --list --rules {rules} --json")).json(0);
    serde_json::from_value(listed["non_equations"].clone()).unwrap()
}

fn under(house_rules: impl AsRef<[u8]>) -> Value {
    run_with_input(&format!("{COUNT} --house-rules - --json"), house_rules).json(0)
}

#[test]
fn the_list_has_just_the_strings_for_which_no_equation_is_found() {
    let lengths = ["sums", "arithmetic", "powers", "open"].map(|rules| non_equations(rules).len());
    assert_eq!(lengths, [32_993, 923, 48, 0]);
    let classic = non_equations("classic");
    assert_eq!(classic.len(), 37);
    assert_eq!(run("equation --list").out, classic.join("\n") + "\n");
    for string in classic {
        assert_eq!(run(&format!("equation {string} --json")).json(1)["found"], false);
    }
}

#[test]
fn forbidding_the_list_of_a_narrower_rule_set_gives_that_rule_set() {
    for rules in ["sums", "arithmetic"] {
        let lines = non_equations(rules).into_iter().map(|string| format!("- {string}\n"));
        let expected = run(&format!("{COUNT} --rules {rules} --json")).json(0);
        assert_eq!(under(String::from_iter(lines))["layers"], expected["layers"]);
    }
}

#[test]
fn the_rules_are_in_the_result_however_they_were_typed() {
    let expected = under("+ 2 2 5\n- 0 1\n");
    assert_eq!(expected["house_rules"], "-01,+225");
    for typed in [
        "\u{feff}# ours\r\n\r\n−ace null\r\n+522 # degrees",
        "\"-\";1;0;\n\"+ 2,2,5\"\n+225",
        "sep=;\r# ours\r–０１\r+225",
    ] {
        assert_eq!(under(typed), expected, "{typed}");
    }
    assert_eq!(under("# nothing yet\n"), run(&format!("{COUNT} --json")).json(0));
    let batch = run_with_input("count mathrix --batch - --house-rules +25 --json", "25/\n").json(0);
    assert_eq!(batch["solutions"], json!("2"));
}

#[test]
fn a_bad_line_is_refused_by_its_number() {
    for (line, cause) in [
        ("2 5 2", "begin it with +"),
        ("+ 2", "a sign takes 2 to 6 coins"),
        ("+ 2 7", "a sign takes 2 to 6 coins"),
        ("+ 1111111", "a sign takes 2 to 6 coins"),
        ("+ 5-4=1", "a sign takes 2 to 6 coins"),
        ("+ 225, 252", "it could be one string or several"),
        ("- 5 2 2", "5 2 2 is both allowed and forbidden"),
    ] {
        let ran = run_with_input(&format!("{COUNT} --house-rules -"), format!("+225\n\n{line}"));
        ran.assert_error(2, &format!("line 3 of the house rules: {cause}"));
    }
    run_with_input(&format!("{COUNT} --house-rules -"), "").assert_error(2, "is empty");
    run(&format!("{COUNT} --house-rules --json")).assert_error(2, "cannot read --json");
    run("count hip --house-rules +25").assert_error(2, "only for mathrix");
    run("census hip --board 3x3 --house-rules +25").assert_error(2, "hip has no --house-rules");
}

#[test]
fn a_store_is_for_one_set_of_house_rules() {
    let store = tempfile::tempdir().unwrap();
    for job in [COUNT, "census mathrix --board 2x3"] {
        let job = format!("{job} --store {}", store.path().join(&job[..3]).display());
        assert_eq!(run(&format!("{job} --house-rules +25")).code, Some(0));
        run(&format!("{job} --house-rules +35")).assert_error(2, "belongs to");
        run(&job).assert_error(2, "belongs to");
    }
}

#[test]
fn a_plot_does_not_credit_the_rule_set_alone() {
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    for job in [COUNT, "census mathrix --board 2x3"] {
        run(&format!("{job} --house-rules +25 --plot {}", plot.display()));
        assert!(std::fs::read_to_string(&plot).unwrap().contains("classic with house rules"));
        std::fs::remove_file(&plot).unwrap();
    }
}
