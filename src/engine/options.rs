//! The engine's options, declared once for both protocols and the library.

use std::time::Duration;

use thiserror::Error;

use crate::search::Skill;

/// Why an option was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's description")]
pub enum OptionError {
    #[error("unknown option '{0}'")]
    UnknownName(String),
    #[error("{name} must be a whole number from {least} to {most}, not '{value}'")]
    OutOfRange { name: &'static str, value: String, least: usize, most: usize },
    #[error("this machine cannot give the memory for {name} {value}; the old setting stays")]
    OutOfMemory { name: &'static str, value: usize },
    #[error("cannot use {path} as a network: {cause}")]
    BadNetwork { path: String, cause: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub hash_megabytes: usize,
    pub threads: usize,
    pub lines: usize,
    pub move_overhead: Duration,
    pub skill: Skill,
}

impl Default for Options {
    fn default() -> Self {
        Self { hash_megabytes: 16, threads: 1, lines: 1, move_overhead: Duration::from_millis(20), skill: Skill::FULL }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Spin { least: usize, most: usize },
    Button,
}

/// An option as a protocol announces it.
pub struct Declaration {
    pub name: &'static str,
    pub kind: OptionKind,
    pub read: fn(&Options) -> usize,
    write: fn(&mut Options, usize),
}

pub static DECLARATIONS: [Declaration; 6] = [
    Declaration {
        name: "Hash",
        kind: OptionKind::Spin { least: 1, most: 1 << 20 },
        read: |options| options.hash_megabytes,
        write: |options, value| options.hash_megabytes = value,
    },
    Declaration {
        name: "Threads",
        kind: OptionKind::Spin { least: 1, most: 512 },
        read: |options| options.threads,
        write: |options, value| options.threads = value,
    },
    Declaration {
        name: "MultiPV",
        kind: OptionKind::Spin { least: 1, most: 256 },
        read: |options| options.lines,
        write: |options, value| options.lines = value,
    },
    Declaration {
        name: "Move Overhead",
        kind: OptionKind::Spin { least: 0, most: 10_000 },
        read: |options| options.move_overhead.as_millis() as usize,
        write: |options, value| options.move_overhead = Duration::from_millis(value as u64),
    },
    Declaration {
        name: "Skill",
        kind: OptionKind::Spin { least: 0, most: Skill::FULL.level() as usize },
        read: |options| options.skill.level().into(),
        write: |options, value| options.skill = Skill::new(value as u8),
    },
    Declaration { name: "Clear Hash", kind: OptionKind::Button, read: |_| 0, write: |_, _| {} },
];

impl Options {
    /// Sets an option by name, and says which it was.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<&'static Declaration, OptionError> {
        let declaration = DECLARATIONS.iter().find(|known| known.name.eq_ignore_ascii_case(name.trim()));
        let declaration = declaration.ok_or_else(|| OptionError::UnknownName(name.to_owned()))?;
        if let OptionKind::Spin { least, most } = declaration.kind {
            let number = value.trim().parse().ok().filter(|number| (least..=most).contains(number));
            let refusal = || OptionError::OutOfRange { name: declaration.name, value: value.to_owned(), least, most };
            (declaration.write)(self, number.ok_or_else(refusal)?);
        }
        Ok(declaration)
    }
}
