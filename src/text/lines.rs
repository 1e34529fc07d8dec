//! Splits a byte stream into lines as they arrive, holding at most one bounded line in memory.

use std::io::{self, BufRead, BufReader, Read};

use thiserror::Error;

/// The longest line, in bytes of UTF-8 or units of UTF-16.
const LINE_LIMIT: usize = 1 << 20;
/// So much of a line that is too long is kept, to tell which command it was.
const KEPT_START: usize = 64;

/// Why a line could not be read. Reading may go on after any but `Io`.
#[derive(Debug, Error)]
pub enum LineError {
    #[error("the line is longer than the limit of 1 MiB")]
    TooLong { start: String },
    #[error("the line is not valid UTF-8: '{as_latin1}'")]
    NotUtf8 { as_latin1: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl LineError {
    /// The first word of the line, as far as it can be made out.
    pub fn first_word(&self) -> &str {
        match self {
            Self::TooLong { start: text } | Self::NotUtf8 { as_latin1: text } => {
                text.split_whitespace().next().unwrap_or("")
            }
            Self::Io(_) => "",
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Bytes,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Encoding {
    /// UTF-16 shows in its byte-order mark or, without one, in the zero half of each ASCII character.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => Self::Utf16LittleEndian,
            [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => Self::Utf16BigEndian,
            _ => Self::Bytes,
        }
    }
}

/// The lines of a stream in UTF-8 or UTF-16, ended by LF, CRLF or CR, without their endings and byte-order marks.
pub struct Lines<R> {
    reader: BufReader<R>,
    encoding: Option<Encoding>,
    after_carriage_return: bool,
    /// The rest of a line that was too long is still to be passed over.
    skipping: bool,
    failed: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::new(reader),
            encoding: None,
            after_carriage_return: false,
            skipping: false,
            failed: false,
        }
    }

    fn next_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let mut bytes = [0; 2];
        let width = if encoding == Encoding::Bytes { 1 } else { 2 };
        match self.reader.read_exact(&mut bytes[..width]) {
            Ok(()) if encoding == Encoding::Utf16BigEndian => Ok(Some(u16::from_be_bytes(bytes))),
            Ok(()) => Ok(Some(u16::from_le_bytes(bytes))),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(error) => Err(error),
        }
    }

    fn next_line(&mut self) -> Result<Option<String>, LineError> {
        let encoding = match self.encoding {
            Some(encoding) => encoding,
            None => *self.encoding.insert(Encoding::of(self.reader.fill_buf()?)),
        };
        let mut units = Vec::new();
        while let Some(unit) = self.next_unit(encoding)? {
            let (is_feed, is_return) = (unit == u16::from(b'\n'), unit == u16::from(b'\r'));
            let completes_pair = std::mem::replace(&mut self.after_carriage_return, is_return) && is_feed;
            if self.skipping || completes_pair {
                self.skipping &= !(is_feed || is_return);
            } else if is_feed || is_return {
                return decode(&units, encoding).map(Some);
            } else if units.len() < LINE_LIMIT {
                units.push(unit);
            } else {
                self.skipping = true;
                return Err(LineError::TooLong { start: String::from_utf16_lossy(&units[..KEPT_START]) });
            }
        }
        if units.is_empty() { Ok(None) } else { decode(&units, encoding).map(Some) }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<String, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let line = self.next_line().transpose();
        self.failed = matches!(line, Some(Err(LineError::Io(_))));
        line
    }
}

fn decode(units: &[u16], encoding: Encoding) -> Result<String, LineError> {
    let text = if encoding == Encoding::Bytes {
        String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
            .map_err(|_| LineError::NotUtf8 { as_latin1: String::from_utf16_lossy(units) })?
    } else {
        String::from_utf16_lossy(units)
    };
    // Files joined by `cat` have marks in the middle, and DOS editors end a file with Ctrl-Z.
    Ok(text.trim_matches(['\u{feff}', '\u{1a}']).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<String> {
        Lines::new(bytes).map(|line| line.unwrap_or_else(|error| format!("<{error}>"))).collect()
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for text in ["one\n\ntwo é", "one\r\n\r\ntwo é\r\n", "\u{feff}one\r\rtwo é\r"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(read(bytes), ["one", "", "two é"]);
            }
        }
    }

    #[test]
    fn reading_goes_on_after_a_bad_line() {
        let bytes = [b"caf\xe9\n".as_slice(), &vec![b'x'; LINE_LIMIT + 1], b"\r\nnext\n"].concat();
        let expected =
            ["<the line is not valid UTF-8: 'café'>", "<the line is longer than the limit of 1 MiB>", "next"];
        assert_eq!(read(&bytes), expected);
    }

    #[test]
    fn an_endless_line_is_refused_at_the_limit() {
        assert!(matches!(Lines::new(io::repeat(b'x')).next(), Some(Err(LineError::TooLong { .. }))));
    }
}
