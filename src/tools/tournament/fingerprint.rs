//! A digest of the settings that shape a match's games. It tells one match from another, and what has changed.

use std::fmt;
use std::path::PathBuf;

use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use super::Tournament;
use super::schedule::Openings;

/// The value of each game's `Match` tag: the format's version, then a digest of each part of the settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint([u32; Self::PARTS.len()]);

impl Fingerprint {
    pub const TAG: &str = "Match";
    const VERSION: &str = "1";
    const PARTS: [&str; 5] = ["game or rules", "engines", "limits", "openings", "adjudication"];

    /// The number of games, the concurrency, the shard and the SPRT change no game, and so are left out.
    pub fn of(tournament: &Tournament) -> Self {
        let Tournament { start, engines, schedule, openings, adjudication, .. } = tournament;
        let rules: Vec<_> = start.variant().rule_options().map(|rule| rule.value(start.rules())).collect();
        let players: Vec<_> = engines
            .iter()
            .map(|engine| {
                let within = |directory: &PathBuf| {
                    format!("{}/{}", directory.display(), engine.command.as_deref().unwrap_or_default())
                };
                let command = engine.directory.as_ref().map(within).or_else(|| engine.command.clone());
                json!([engine.name, command, engine.arguments, engine.protocol, engine.options])
            })
            .collect();
        let parts = [
            json!([start.variant().name(), rules]),
            json!([players, schedule.is_gauntlet]),
            json!(engines.iter().map(|engine| engine.budget).collect::<Vec<_>>()),
            match openings {
                Openings::Random { seed } => json!(seed),
                Openings::Book(book) => json!(book),
            },
            json!(adjudication),
        ];
        Self(parts.map(|part| xxh3_64(part.to_string().as_bytes()) as u32))
    }

    /// Why a game with this tag is not of our match.
    pub fn objection(&self, tag: Option<&str>) -> Option<String> {
        let Some(tag) = tag else { return Some("it was not played by 'menagerie match'".to_owned()) };
        let (ours, mut words) = (self.to_string(), tag.split(' '));
        if words.next() != Some(Self::VERSION) {
            return Some("it was written in another version of the format".to_owned());
        }
        let parts = Self::PARTS.into_iter().zip(ours.split(' ').skip(1));
        let changed: Vec<_> = parts.filter(|&(_, digest)| words.next() != Some(digest)).map(|(part, _)| part).collect();
        (!changed.is_empty()).then(|| format!("it was played with different {}", changed.join(" and ")))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(Self::VERSION)?;
        self.0.iter().try_for_each(|digest| write!(formatter, " {digest:08x}"))
    }
}
