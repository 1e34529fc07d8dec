//! One record of a perft suite: `FEN ;D1 n ;D2 n`.

use thiserror::Error;

use super::MAX_PERFT_DEPTH;

/// Why a suite's record was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SuiteError {
    #[error("expected a depth and a count, as in 'D2 576', but found '{0}'")]
    BadCount(String),
    #[error("the depth in '{0}' is past the limit of {MAX_PERFT_DEPTH}")]
    TooDeep(String),
    #[error("the position has no counts: add ';D1 n'")]
    NoCounts,
}

/// A position and its expected counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SuiteEntry {
    /// The position, with any other EPD operations.
    pub fen: String,
    /// Each depth with its leaves.
    pub counts: Vec<(u32, u128)>,
}

impl std::str::FromStr for SuiteEntry {
    type Err = SuiteError;

    fn from_str(record: &str) -> Result<Self, SuiteError> {
        let outside_quotes: String = record.split('"').step_by(2).collect();
        let mut parts = outside_quotes.split(';').map(str::trim);
        let mut entry = Self { fen: parts.next().unwrap_or_default().to_owned(), counts: Vec::new() };
        for part in parts.filter(|part| !part.is_empty()) {
            if is_other_operation(part) {
                entry.fen += &format!(" ; {part};");
            } else {
                entry.counts.push(read_count(part)?);
            }
        }
        if entry.counts.is_empty() { Err(SuiteError::NoCounts) } else { Ok(entry) }
    }
}

/// An EPD opcode such as `id`, `fmvn` or `c0`. Anything else must be a count, so that a misspelt one is not passed over.
fn is_other_operation(part: &str) -> bool {
    let opcode = part.split_whitespace().next().unwrap_or_default();
    match opcode.as_bytes() {
        [b'c' | b'v', digit] if digit.is_ascii_digit() => true,
        [b'd', ..] => opcode == "dm",
        letters => letters.len() > 1 && letters.iter().all(u8::is_ascii_lowercase),
    }
}

fn read_count(part: &str) -> Result<(u32, u128), SuiteError> {
    let numbers = part.strip_prefix(['D', 'd']).and_then(|rest| rest.split_once(char::is_whitespace));
    match numbers.map(|(depth, leaves)| (depth.parse(), leaves.trim().parse())) {
        Some((Ok(depth), Ok(leaves))) if depth <= MAX_PERFT_DEPTH => Ok((depth, leaves)),
        Some((Ok(_), Ok(_))) => Err(SuiteError::TooDeep(part.to_owned())),
        _ => Err(SuiteError::BadCount(part.to_owned())),
    }
}
