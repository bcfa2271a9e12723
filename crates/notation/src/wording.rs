//! Numbers and lists as they stand in a sentence.

/// Groups the digits in threes, as in "1,234".
pub fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Keeps so many significant decimal digits, which must be at least one.
pub fn rounded(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().expect("it was written as a number")
}

/// Puts a noun after a number, as in "1 move", "2 moves" or "3 discoveries".
pub fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    let digits = grouped(number);
    match noun.strip_suffix("ry") {
        _ if number == 1 => format!("{digits} {noun}"),
        Some(stem) => format!("{digits} {stem}ries"),
        None => format!("{digits} {noun}s"),
    }
}

/// Joins items with commas and a last conjunction, as in "a1, b2 or c3".
pub fn listed(items: &[impl ToString], conjunction: &str) -> String {
    let names: Vec<String> = items.iter().map(ToString::to_string).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => names.concat(),
    }
}
