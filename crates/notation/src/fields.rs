//! One line of a CSV, TSV or Markdown table. Each is read by itself, so that a stray quote cannot swallow the rows below it.

pub(crate) const DELIMITERS: [char; 4] = [';', '|', ',', '\t'];

/// Finds the character that parts the fields of a line.
pub fn delimiter(text: &str) -> Option<char> {
    let has_decimal_commas = text.contains('\t') && text.contains(",0");
    DELIMITERS.into_iter().find(|&c| text.contains(c) && !(c == ',' && has_decimal_commas))
}

/// Gives the fields, trimmed and unquoted.
pub fn fields(text: &str, delimiter: Option<char>) -> Vec<String> {
    let Some(delimiter) = delimiter else { return vec![unquote(text).to_owned()] };
    // Only quotes need a reader, which is slow to set up for each line.
    if !text.contains('"') {
        return text.split(delimiter).map(|field| unquote(field).to_owned()).collect();
    }
    let text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).delimiter(delimiter as u8);
    let record = reader.from_reader(text.as_bytes()).records().flatten().next().unwrap_or_default();
    record.iter().map(|field| unquote(field).to_owned()).collect()
}

pub(crate) fn unquote(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '"' || c == '\'')
}
