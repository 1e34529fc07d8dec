//! The options that an engine has declared, in either protocol.

use std::ops::RangeInclusive;

/// More are passed over, so that a flood of them cannot fill the memory.
const MOST_OPTIONS: usize = 2000;

#[derive(Default)]
pub struct DeclaredOptions(Vec<Declared>);

struct Declared {
    name: String,
    /// The values of a numeric option.
    range: Option<RangeInclusive<i128>>,
}

impl DeclaredOptions {
    pub fn add(&mut self, name: &str, range: Option<RangeInclusive<i128>>) {
        if self.0.len() < MOST_OPTIONS {
            self.0.push(Declared { name: name.trim().to_owned(), range });
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|option| option.name.as_str())
    }

    /// An option's name as the engine spells it.
    pub fn find(&self, name: &str) -> Option<&str> {
        self.get(name).map(|option| option.name.as_str())
    }

    pub fn range(&self, name: &str) -> Option<RangeInclusive<i128>> {
        self.get(name)?.range.clone()
    }

    fn get(&self, name: &str) -> Option<&Declared> {
        self.0.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }
}
