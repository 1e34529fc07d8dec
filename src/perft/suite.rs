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
    #[error("there are no counts in '{0}': add ';D1 n'")]
    NoCounts(String),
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
        if entry.counts.is_empty() { Err(SuiteError::NoCounts(record.to_owned())) } else { Ok(entry) }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn counts_are_read_whatever_the_spacing(
            counts in prop::collection::vec((0..=MAX_PERFT_DEPTH, any::<u128>()), 1..6),
            gap in r"[ \t]{0,2}",
            end in r#"(; id "a;D1 b")?;?"#,
        ) {
            let fields: String = counts.iter().map(|(depth, leaves)| format!("{gap};{gap}D{depth} {gap}{leaves}")).collect();
            prop_assert_eq!(format!("7/7 w{fields}{end}").parse::<SuiteEntry>().map(|entry| entry.counts), Ok(counts));
        }

        #[test]
        fn junk_gives_usable_counts_or_an_error(record in r#"(;|;D|;d|"|[0-9]{1,3}|[0-9]{40}|\s|-|id|.|;D[0-9]{1,2} 5){0,8}"#) {
            if let Ok(SuiteEntry { counts, .. }) = record.parse() {
                prop_assert!(!counts.is_empty() && counts.iter().all(|&(depth, _)| depth <= MAX_PERFT_DEPTH));
            }
        }
    }
}
