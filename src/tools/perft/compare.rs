//! Follows a difference between two programs' counts down to the position where it arises.

use std::fmt;

use thiserror::Error;

use super::peer::PeerError;
use super::{CountError, Division, Peer, Plan, Workers};
use crate::position::Position;
use crate::tools::shard::Shard;

#[derive(Debug, Error)]
pub enum CompareError {
    #[error(transparent)]
    Count(#[from] CountError),
    #[error(transparent)]
    Peer(#[from] PeerError),
}

pub enum Verdict {
    Agreed(Division),
    Differed(Box<Difference>),
}

pub struct Difference {
    /// The moves from the root to `position`.
    path: Vec<String>,
    position: Position,
    kind: Kind,
}

enum Kind {
    /// The lists of legal moves differ.
    Moves { only_ours: Vec<String>, only_theirs: Vec<String> },
    /// The other program lists no move, and we list this many.
    GameOver(usize),
    /// The counts differ, yet no move accounts for it.
    Totals { depth: u32, ours: u128, theirs: u128 },
}

/// Compares the counts under each move, and descends through the first that differs.
pub fn compare(workers: &Workers, peer: &mut Peer, root: &Position, depth: u32) -> Result<Verdict, CompareError> {
    let (mut path, mut position, mut depth) = (Vec::new(), root.clone(), depth);
    // What the other program counted for this position from one ply higher.
    let mut claimed = None;
    loop {
        let ours = workers.count(&Plan::new(&position, depth, Shard::WHOLE).map_err(CountError::from)?, None)?;
        let theirs = in_our_spelling(peer.divide(root, &path, depth, ours.total)?, &position);
        if claimed.is_none() && ours == theirs {
            return Ok(Verdict::Agreed(ours));
        }
        let listed = list_difference(&ours, &theirs);
        let differs = |(text, _): &(String, Position)| ours.moves.get(text) != theirs.moves.get(text);
        match position.successors().into_iter().find(differs) {
            Some((text, next)) if listed.is_none() && depth > 1 => {
                (claimed, position, depth) = (theirs.moves.get(&text).copied(), next, depth - 1);
                path.push(text);
            }
            _ => {
                let totals = Kind::Totals { depth, ours: ours.total, theirs: claimed.unwrap_or(theirs.total) };
                return Ok(Verdict::Differed(Box::new(Difference { path, position, kind: listed.unwrap_or(totals) })));
            }
        }
    }
}

/// A move may have several texts, such as the routes of one monkey chain. A move listed twice keeps a mark of it.
fn in_our_spelling((lines, total): (Vec<(String, u128)>, u128), position: &Position) -> Division {
    let mut division = Division { total, ..Division::default() };
    for (text, leaves) in lines {
        let ours = position.parse_move(&text).and_then(|chosen| position.move_text(chosen));
        let spelling = ours.unwrap_or_else(|_| text.clone());
        let is_repeated = division.moves.contains_key(&spelling);
        division.moves.insert(if is_repeated { format!("{text}(again)") } else { spelling }, leaves);
    }
    division
}

fn list_difference(ours: &Division, theirs: &Division) -> Option<Kind> {
    let only = |one: &Division, other: &Division| -> Vec<String> {
        one.moves.keys().filter(|text| !other.moves.contains_key(*text)).cloned().collect()
    };
    match (only(ours, theirs), only(theirs, ours)) {
        (only_ours, only_theirs) if only_ours.is_empty() && only_theirs.is_empty() => None,
        (only_ours, _) if theirs.moves.is_empty() => Some(Kind::GameOver(only_ours.len())),
        (only_ours, only_theirs) => Some(Kind::Moves { only_ours, only_theirs }),
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |moves: &[String]| if moves.is_empty() { "(none)".to_owned() } else { moves.join(" ") };
        writeln!(formatter, "The counts differ.\nAfter the moves: {}\nFen: {}", list(&self.path), self.position)?;
        match &self.kind {
            Kind::Moves { only_ours, only_theirs } => {
                writeln!(formatter, "Only in Menagerie: {}", list(only_ours))?;
                write!(formatter, "Only in the other engine: {}", list(only_theirs))
            }
            Kind::GameOver(ours) => write!(
                formatter,
                "Menagerie has {ours} moves here and the other engine has none. It may take the game to be over, \
                 as Fairy-Stockfish does at a bared king."
            ),
            Kind::Totals { depth, ours, theirs } => write!(
                formatter,
                "At depth {depth} Menagerie counts {ours} and the other engine {theirs}, but no move accounts for \
                 that: the other engine's answers disagree with each other."
            ),
        }
    }
}
