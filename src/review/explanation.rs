//! A fault in words. Every statement is read off the two lines that the search found.

use super::narration::{listed, tell};
use super::{Appraisal, MoveReview};
use crate::game::{Game, MoveDetails};
use crate::order::Order;
use crate::position::{Move, Position, Registered, with_game};
use crate::search::Score;
use crate::types::Color;

/// The least that a piece is worth, in centipawns.
const PAWN: i32 = 100;
/// A trade counts as won or lost from this many centipawns.
const CLEAR_GAIN: i32 = 80;

/// A move of a line, with the position before it.
struct Step {
    before: Position,
    chosen: Move,
    details: MoveDetails,
}

impl Step {
    fn along(start: &Position, appraisal: &Appraisal) -> Vec<Self> {
        let mut position = start.clone();
        let steps = appraisal.line.iter().map_while(|&chosen| {
            let step = Self { before: position.clone(), chosen, details: position.details(chosen).ok()? };
            position.play(chosen).ok().map(|()| step)
        });
        steps.collect()
    }

    fn told(&self) -> String {
        tell(&self.before, &self.details)
    }

    /// The pieces that leave the board.
    fn casualties(&self) -> impl Iterator<Item = (Color, &'static str)> {
        let pieces = self.details.victims.iter().chain(&self.details.drowned_pieces);
        pieces.map(|piece| (piece.color, self.before.variant().piece_name(piece.kind)))
    }

    /// The centipawns that the mover wins at once, by the game's own piece values.
    fn gain(&self) -> i32 {
        let spoils = with_game!(&self.before.game, game: G => {
            G::unwrap(self.chosen).filter(|&own| game.is_noisy(own)).map(|own| game.spoils(own))
        });
        spoils.map_or(-PAWN * self.details.drowned.len() as i32, |spoils| spoils.gain)
    }
}

/// The pieces that a player loses and wins along a line, without those that are traded like for like.
#[derive(Default)]
struct Balance {
    lost: Vec<&'static str>,
    won: Vec<&'static str>,
    /// What it all comes to, in centipawns.
    gain: i32,
}

impl Balance {
    fn of(steps: &[Step], side: Color) -> Self {
        // A line may break off in the middle of an exchange, so the captures at its very end do not count.
        let settled = steps.iter().rposition(|step| step.casualties().next().is_none()).unwrap_or(0);
        let own_gain = |step: &Step| if step.before.side() == side { step.gain() } else { -step.gain() };
        let mut balance = Self { gain: steps[..settled].iter().map(own_gain).sum(), ..Self::default() };
        for (owner, name) in steps[..settled].iter().flat_map(Step::casualties) {
            let Self { lost, won, .. } = &mut balance;
            let (own, other) = if owner == side { (lost, won) } else { (won, lost) };
            match other.iter().position(|&known| known == name) {
                Some(index) => drop(other.remove(index)),
                None => own.push(name),
            }
        }
        balance
    }

    /// `a zebra`, `an elephant for 2 pawns`: what is clearly won, and more than in the `other` line.
    fn profit_over(&self, other: &Self) -> Option<String> {
        (self.gain >= other.gain.max(0) + CLEAR_GAIN).then(|| trade(&self.won, &self.lost))?
    }

    /// The same for what is lost.
    fn loss_over(&self, other: &Self) -> Option<String> {
        (self.gain <= other.gain.min(0) - CLEAR_GAIN).then(|| trade(&self.lost, &self.won))?
    }
}

fn trade(greater: &[&str], lesser: &[&str]) -> Option<String> {
    match (greater, lesser) {
        ([], _) => None,
        (_, []) => Some(pieces(greater)),
        _ => Some(format!("{} for {}", pieces(greater), pieces(lesser))),
    }
}

/// `an elephant and 2 pawns`
fn pieces(names: &[&str]) -> String {
    let mut names = names.to_vec();
    names.order();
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
        let balances = [&played, &best].map(|steps| Balance::of(steps, self.position.side()));
        let (own, better) = (played.first()?, best.first()?);
        let drowned = drowning(own).filter(|_| own.details.drowned_pieces != better.details.drowned_pieces);
        let consequence = self.consequence(own, played.get(1), &balances);
        // A drowning is reason enough.
        let consequence = consequence.or_else(|| drowned.is_none().then(|| self.weakening(played.get(1))));
        let sentences = [drowned, consequence, Some(self.remedy(better, &balances))];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// What the move costs, if that can be named: the game, a win, or material.
    fn consequence(&self, own: &Step, reply: Option<&Step>, [played, best]: &[Balance; 2]) -> Option<String> {
        let (side, reply) = (self.position.side(), reply.map(Step::told));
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
        let is_the_replys_doing = played.gain <= own.gain().min(0) - CLEAR_GAIN;
        if is_the_replys_doing && let (Some(reply), Some(loss)) = (reply, played.loss_over(best)) {
            return Some(format!("{} can answer {reply}. In the end {side} loses {loss}.", !side));
        }
        best.profit_over(played).map(|_| "This misses a chance to win material.".to_owned())
    }

    fn weakening(&self, reply: Option<&Step>) -> String {
        let side = self.position.side();
        match reply {
            Some(reply) => format!("This weakens {side}'s position. {} can answer {}.", !side, reply.told()),
            None if self.played.score == Score::Centipawns(0) => "This allows a draw.".to_owned(),
            None => format!("This weakens {side}'s position."),
        }
    }

    fn remedy(&self, better: &Step, [played, best]: &[Balance; 2]) -> String {
        let reward = match self.best.score {
            Score::Mate(moves @ 1..) => Some(format!(" That wins {}.", within(moves))),
            _ => best.profit_over(played).map(|profit| format!(" In the end that wins {profit}.")),
        };
        format!("Better was {}.{}", better.told(), reward.unwrap_or_default())
    }
}

fn drowning(step: &Step) -> Option<String> {
    let Step { before, details, .. } = step;
    let standing = details.drowned_pieces.iter().zip(&details.drowned);
    let names = standing.map(|(piece, square)| format!("the {} on {square}", before.variant().piece_name(piece.kind)));
    (!details.drowned.is_empty()).then(|| format!("This lets {} drown.", listed(names)))
}
