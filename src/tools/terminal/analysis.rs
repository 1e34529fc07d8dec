//! The best lines of a position, for a person to read.

use std::cmp::Reverse;

use super::{Look, hanging, listing, view};
use crate::engine::{Engine, Report};
use crate::position::{GameRecord, Position};
use crate::review::narration;
use crate::search::Limits;
use crate::types::Color;

/// The board, and whose turn it is or how the game has ended.
pub fn heading(position: &Position, look: Look) -> String {
    let state = match position.outcome() {
        Some(outcome) => format!("The game is over. {outcome}."),
        None => format!("{} to move. Scores are in pawns, and + favours White.", position.side()),
    };
    format!("{}\n\n{state}", view::draw(position, view::Marks::new(), Color::White, look))
}

/// Searches for as many lines as the engine's `MultiPV`, best first. `progress` hears of each new best line.
pub fn best_lines(engine: &mut Engine, position: &Position, limits: Limits, progress: impl Fn(String)) -> Vec<Report> {
    let mut lines: Vec<Report> = Vec::new();
    let best = engine.search_with(&GameRecord::new(position.clone()), limits, |report| {
        if report.rank == 1 {
            progress(summary(position, report));
        }
        // A search can end halfway through an iteration, so a move keeps its last report whatever its rank was.
        lines.retain(|line| line.best_move() != report.best_move());
        lines.push(report.clone());
    });
    lines.retain(|line| line.best_move() != best.best_move());
    lines.sort_by_key(|line| (Reverse(line.depth), line.rank));
    lines.insert(0, best);
    lines.truncate(engine.options().lines);
    lines
}

/// A line's score and first move in words, and under them all its moves.
pub fn describe(position: &Position, report: &Report, look: Look) -> String {
    let summary = look.bold(&hanging("", &summary(position, report)));
    format!("{summary}\n{}", hanging("    ", &listing::numbered(position, &report.line)))
}

fn summary(position: &Position, report: &Report) -> String {
    let first = report.best_move().and_then(|chosen| position.details(chosen).ok());
    let told = first.map(|details| narration::tell(position, &details)).unwrap_or_default();
    format!("{}  {told} (depth {})", narration::verdict(report.score, position.side()), report.depth)
}
