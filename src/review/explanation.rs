//! A fault in words. Every statement is read off the two lines that the search found.

use super::narration::{listed, name_at, tell};
use super::{Appraisal, MoveReview};
use crate::game::MoveDetails;
use crate::position::Position;
use crate::search::Score;
use crate::types::Color;

/// A move of a line, with the position before it.
struct Step {
    before: Position,
    details: MoveDetails,
}

impl Step {
    fn along(start: &Position, appraisal: &Appraisal) -> Vec<Self> {
        let mut position = start.clone();
        let steps = appraisal.line.iter().map_while(|&chosen| {
            let step = Self { before: position.clone(), details: position.details(chosen).ok()? };
            position.play(chosen).ok().map(|()| step)
        });
        steps.collect()
    }

    fn told(&self) -> String {
        tell(&self.before, &self.details)
    }

    /// The pieces that leave the board.
    fn casualties(&self) -> impl Iterator<Item = (Color, &'static str)> {
        let Self { before, details } = self;
        let drowned = details
            .drowned
            .iter()
            .map(|&square| if square == details.to { Some(details.piece) } else { before.piece_at(square) });
        let pieces = details.captured.iter().map(|&square| before.piece_at(square)).chain(drowned).flatten();
        pieces.map(|piece| (piece.color, self.before.variant().piece_name(piece.kind)))
    }
}

/// The pieces that a player loses and wins along a line, without those that are traded like for like.
#[derive(Default, PartialEq)]
struct Balance {
    lost: Vec<&'static str>,
    won: Vec<&'static str>,
}

impl Balance {
    fn of(steps: &[Step], side: Color) -> Self {
        // A line may break off in the middle of an exchange, so the captures at its very end do not count.
        let settled = steps.iter().rposition(|step| step.casualties().next().is_none()).unwrap_or(steps.len());
        let mut balance = Self::default();
        for (owner, name) in steps[..settled].iter().flat_map(Step::casualties) {
            let Self { lost, won } = &mut balance;
            let (own, other) = if owner == side { (lost, won) } else { (won, lost) };
            match other.iter().position(|&known| known == name) {
                Some(index) => drop(other.remove(index)),
                None => own.push(name),
            }
        }
        balance
    }

    /// `loses a zebra`, `gives two pawns for an elephant`.
    fn told(&self) -> String {
        match (self.lost.is_empty(), self.won.is_empty()) {
            (true, _) => format!("wins {}", pieces(&self.won)),
            (false, true) => format!("loses {}", pieces(&self.lost)),
            (false, false) => format!("gives {} for {}", pieces(&self.lost), pieces(&self.won)),
        }
    }
}

/// `an elephant and 2 pawns`
fn pieces(names: &[&str]) -> String {
    let mut names = names.to_vec();
    names.sort_unstable();
    listed(names.chunk_by(|a, b| a == b).map(|same| match (same.len(), same[0]) {
        (1, name) if name.starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {name}"),
        (1, name) => format!("a {name}"),
        (count, name) => format!("{count} {}", plural(name)),
    }))
}

fn plural(name: &str) -> String {
    match name.strip_suffix("man") {
        Some(stem) => format!("{stem}men"),
        None if name.ends_with(['s', 'z']) || name.ends_with("ch") => format!("{name}es"),
        None => format!("{name}s"),
    }
}

fn within(moves: i32) -> String {
    if moves.abs() <= 1 { "at once".to_owned() } else { format!("in {} moves", moves.abs()) }
}

impl MoveReview {
    /// For a fault, a few sentences: what the move allowed or missed, and which move was better.
    pub fn explanation(&self) -> Option<String> {
        self.severity?;
        let (played, best) = (Step::along(&self.position, &self.played), Step::along(&self.position, &self.best));
        let sentences = [drowning(played.first()?), self.consequence(&played, &best), self.remedy(&played, &best)];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    fn consequence(&self, played: &[Step], best: &[Step]) -> Option<String> {
        let (side, reply) = (self.position.side(), played.get(1).map(Step::told));
        if let Some(outcome) = self.position.after(self.played.line[0]).ok()?.outcome() {
            return Some(format!("This ends the game. {outcome}."));
        }
        if let Score::Mate(moves @ ..=0) = self.played.score {
            let means = reply.map(|reply| format!(": {reply}")).unwrap_or_default();
            return Some(format!("This lets {} win {}{means}.", !side, within(moves)));
        }
        if let Score::Mate(1..) = self.best.score {
            return Some("This misses a forced win.".to_owned());
        }
        let (balance, otherwise) = (Balance::of(played, side), Balance::of(best, side));
        let Some(reply) = reply else {
            return (self.played.score == Score::Centipawns(0)).then(|| "This allows a draw.".to_owned());
        };
        if !balance.lost.is_empty() && balance != otherwise {
            Some(format!("{} can answer {reply}. In the end {side} {}.", !side, balance.told()))
        } else if otherwise.won.len() > balance.won.len() && otherwise.lost.is_empty() {
            Some(format!("This misses a chance to win material. {} can answer {reply}.", !side))
        } else {
            Some(format!("This gives ground rather than material. {} can answer {reply}.", !side))
        }
    }

    fn remedy(&self, played: &[Step], best: &[Step]) -> Option<String> {
        let (side, better) = (self.position.side(), best.first()?.told());
        let balance = Balance::of(best, side);
        let gain = match self.best.score {
            Score::Mate(moves @ 1..) => format!(" That wins {}.", within(moves)),
            _ if balance.won.is_empty() || balance == Balance::of(played, side) => String::new(),
            _ => format!(" In the end that {}.", balance.told()),
        };
        Some(format!("Better was {better}.{gain}"))
    }
}

fn drowning(step: &Step) -> Option<String> {
    let Step { before, details } = step;
    let standing = details.drowned.iter().map(|&square| {
        let origin = details.from.filter(|_| square == details.to).unwrap_or(square);
        format!("the {} on {square}", name_at(before, origin))
    });
    (!details.drowned.is_empty()).then(|| format!("This lets {} drown.", listed(standing)))
}
