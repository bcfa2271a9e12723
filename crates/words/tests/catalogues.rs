use hiptrix_words::{CATALOGUES, Reading, Words, read};

#[test]
fn each_language_has_every_phrase_with_all_its_values() {
    for (tag, catalogue) in CATALOGUES {
        let Reading { words, missing, unknown, shortened } = read(catalogue).unwrap();
        assert_eq!([missing, unknown, shortened].concat(), Vec::<String>::new(), "{tag}");
        assert_eq!(words.language(), tag);
    }
    assert_eq!(read("moves-made = Some moves").unwrap().shortened, ["moves-made"]);
}

#[test]
fn plurals_follow_the_language() {
    let polish = "language-tag = pl-PL\nmoves-made = { $count } { $count ->\n [0] nic\n [one] ruch\n \
        [few] ruchy\n *[many] ruchów\n}";
    let moves = |words: &Words, count: u32| words.say_with("moves-made", &[("count", &count)]);
    let words = read(polish).unwrap().words;
    let forms = [0, 1, 2, 5, 22].map(|count| moves(&words, count));
    assert_eq!(forms, ["0 nic", "1 ruch", "2 ruchy", "5 ruchów", "22 ruchy"]);
    assert_eq!(moves(&Words::shipped("fr").unwrap(), 0), "0 coup");
    assert_eq!(moves(&Words::default(), 0), "0 moves");
}

#[test]
fn signs_and_dates_follow_the_language() {
    let german = Words::shipped("de").unwrap();
    assert_eq!([german.in_signs("4÷2×1=2"), german.date(2027, 1, 4)], ["4:2·1=2", "04.01.2027"]);
}

#[test]
fn a_missing_phrase_is_english_and_terms_take_arguments() {
    let own = "-game = { $case ->\r\n [dative] dem Spiel\r\n *[other] das Spiel\r\n}\r\n\
        hip-name = { -game }\r\nplay = Mit\r\n  { -game(case: \"dative\") }\r\nplya = ?\r\n";
    let reading = read(own).unwrap();
    assert_eq!(reading.words.say("play"), "Mit dem Spiel");
    assert_eq!(reading.words.say("hip-credit"), "das Spiel is by Mark Thompson.");
    assert_eq!(reading.missing.len(), reading.words.phrases().len() - 2);
    assert_eq!(reading.unknown, ["plya"]);
}

#[test]
fn a_broken_catalogue_is_refused_by_its_line() {
    for (line, problem) in [
        ("play = { $count", "Expected"),
        ("Spielen!", "Expected"),
        ("today = Oggi", "today is on line 1 already"),
        ("play = { $count }", "there is no $count; this phrase is given no value"),
        ("moves-made = { count }", "there is no count, and a value's name begins with $"),
        ("moves-made = { NUMBER($count) }", "leave out NUMBER()"),
        ("play = { play }", "refers to itself"),
        ("hip-name = { hip-credit }", "refers to itself"),
        ("play = { \"\\u0007\" }", "U+0007 is not printable"),
        ("sign-times = +", "write ×, · or *"),
        ("sign-divide = ×", "write ÷, : or /"),
        ("language-tag = Italiano!", "write a tag"),
        ("language-tag = german", "write a tag"),
        ("moves-made = { $count ->\n [eins] Zug\n *[other] Züge\n}", "[eins] must be a number"),
    ] {
        let refusal = read(&format!("today = Oggi\n\n{line}\nmore = Altro\n")).unwrap_err();
        assert!(refusal.line == 3 && refusal.problem.contains(problem), "{line}: {refusal}");
    }
    assert!(read("").unwrap_err().problem.contains("none of Hiptrix's phrases"));
}
