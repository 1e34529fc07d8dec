//! Text as people save and send it: any common encoding and line ending, and lines of any length.

mod file;
mod lines;

use std::path::Path;

pub use file::{FileError, FileLine, FileLines};
pub use lines::{LineError, Lines};

/// The most characters of a user's text that a message repeats.
const EXCERPT_LIMIT: usize = 400;
/// How alike two words must be, from 0 to 1, for one to be suggested for the other.
const LEAST_LIKENESS: f64 = 0.75;

/// The lines of an EPD file that hold a record: not blank, and without a `#` comment.
pub fn epd_lines(path: &Path) -> Result<impl Iterator<Item = FileLine> + use<>, FileError> {
    let records =
        FileLines::open(path)?.map(|line| line.map(|(number, text)| (number, without_comment(&text).to_owned())));
    Ok(records.filter(|line| !matches!(line, Ok((_, text)) if text.is_empty())))
}

/// An EPD line up to its comment. A `#` within quotes or at the end of a word, as in `bm Rd8#`, starts none.
pub fn without_comment(line: &str) -> &str {
    let (mut quoted, mut after_gap) = (false, true);
    for (index, character) in line.char_indices() {
        match character {
            '"' => quoted = !quoted,
            '#' if after_gap && !quoted => return line[..index].trim(),
            _ => {}
        }
        after_gap = character.is_whitespace() || character == ';';
    }
    line.trim()
}

/// The first word, and the rest without the white space round it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A message made safe for one protocol or terminal line: no control characters, and the middle of a long one cut.
pub fn one_line(message: &str) -> String {
    let length = message.chars().count();
    let printable = || message.chars().map(|character| if character.is_control() { ' ' } else { character });
    if length <= EXCERPT_LIMIT {
        return printable().collect();
    }
    let kept = EXCERPT_LIMIT / 2;
    printable().take(kept).chain(" ... ".chars()).chain(printable().skip(length - kept)).collect()
}

/// The known word that `typed` most likely misspells, if any is near.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(EXCERPT_LIMIT).collect();
    let likeness = known.into_iter().map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word));
    likeness
        .filter(|(likeness, _)| *likeness >= LEAST_LIKENESS)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_end_an_epd_line_but_mate_signs_and_quotes_do_not() {
        assert_eq!(without_comment("  # all of it"), "");
        assert_eq!(without_comment("7/7 w ;D1 3\t# note"), "7/7 w ;D1 3");
        assert_eq!(without_comment("7/7 w bm Rd8#; id \"no # 1\";"), "7/7 w bm Rd8#; id \"no # 1\";");
    }

    #[test]
    fn a_long_message_keeps_both_ends_on_one_line() {
        let message = one_line(&format!("start\n{}end", "é".repeat(5000)));
        assert!(message.starts_with("start é") && message.ends_with("éend"));
        assert_eq!(message.chars().count(), EXCERPT_LIMIT + 5);
    }
}
