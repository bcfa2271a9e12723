//! One line of a CSV, TSV or Markdown table. The delimiter is found line by line, and a quote
//! never reaches past its line, so a stray one cannot swallow the rows below it.

pub(crate) const DELIMITERS: [char; 4] = [';', '|', ',', '\t'];

pub(crate) fn delimiter(text: &str) -> Option<char> {
    let commas_are_decimal = text.contains('\t')
        && text
            .split('\t')
            .all(|field| !field.contains(',') || whole_number(unquote(field)).is_some());
    DELIMITERS.into_iter().find(|&c| text.contains(c) && !(c == ',' && commas_are_decimal))
}

/// The fields, trimmed and unquoted, without a table's outer borders.
pub(crate) fn fields(text: &str, delimiter: char) -> Vec<&str> {
    let text = match text.trim().strip_prefix('|') {
        Some(inner) if delimiter == '|' => inner.strip_suffix('|').unwrap_or(inner),
        _ => text,
    };
    let mut quoted = false;
    text.split(|c| {
        quoted ^= c == '"';
        c == delimiter && !quoted
    })
    .map(unquote)
    .collect()
}

pub(crate) fn unquote(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}

/// The digit of a number that a spreadsheet wrote as `1.0` or `1,00`.
pub(crate) fn whole_number(text: &str) -> Option<&str> {
    let (whole, fraction) = text.split_once(['.', ','])?;
    let is_whole = !fraction.is_empty() && fraction.bytes().all(|b| b == b'0');
    (is_whole && matches!(whole.as_bytes(), [b'0'..=b'9'])).then_some(whole)
}

/// Whether the text starts with a spreadsheet's error value, which must not pass for a comment.
pub(crate) fn starts_with_sheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"]
        .iter()
        .any(|error| text.starts_with(error))
}

/// A drawn line that cannot be a row of `-` cells: `|---|---|`, `+-+-+`, `====` or `├──┤`.
pub(crate) fn is_table_rule(text: &str) -> bool {
    let text = text.trim_matches(|c| c == ' ' || ",;\t".contains(c));
    let is_box = |c| ('\u{2500}'..='\u{257F}').contains(&c);
    let is_markdown = || {
        let fields = fields(text, '|');
        fields.len() > 1
            && fields.iter().all(|f| f.len() > 1 && f.contains('-') && !f.contains(' '))
    };
    text.chars().all(|c| "-=+|: ".contains(c) || is_box(c))
        && (text.contains("===")
            || text.contains(is_box)
            || (text.starts_with("+-") && text.ends_with("-+"))
            || is_markdown())
}
