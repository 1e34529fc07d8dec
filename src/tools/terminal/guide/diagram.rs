//! Diagrams of how a piece moves. They ask the move generator, so they cannot disagree with the game.

use crate::game::{MoveDetails, Rules, Setup};
use crate::position::{Position, Variant};
use crate::tools::terminal::board::{Look, Mark, Picture};
use crate::tools::terminal::listing;
use crate::tools::terminal::view::{self, Marks};
use crate::types::{Color, Piece, PieceKind, Square};

/// The enemy that is put on each square in turn, to see whether it can be captured there.
const BAIT: Piece = PieceKind::plain('P').of(Color::Black);

/// The position in which a piece is shown.
#[derive(Clone, Copy)]
pub enum Scene {
    /// Alone in the middle of the board.
    Centre,
    /// Alone on this square.
    On(&'static str),
    /// On this square among other pieces, each written as a letter and a square: `Pf8 nf10`.
    Among(&'static str, &'static str),
    /// It has no moves of its own.
    Nowhere,
}

/// The middle of the board, how far a diagram extends from it, and royal pieces that stand in nobody's way.
fn stage(variant: Variant) -> (&'static str, u8, &'static str) {
    match variant {
        Variant::Congo => ("d4", 3, "Lc1 le7"),
        Variant::Courier => ("d4", 3, "Kl1 kl8"),
        Variant::Evochess => ("f6", 4, "Kl2 kl10"),
    }
}

fn placed(list: &str) -> impl Iterator<Item = (Square, Piece)> {
    list.split_whitespace().filter_map(|word| {
        let letter = word.chars().next()?;
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        Some((Square::split_off(word.get(1..)?)?.0, PieceKind::plain(letter.to_ascii_uppercase()).of(color)))
    })
}

pub fn draw(variant: Variant, rules: Rules, kind: PieceKind, scene: Scene, look: Look) -> Option<String> {
    let (centre, radius, royals) = stage(variant);
    let (origin, company) = match scene {
        Scene::Centre => (centre, ""),
        Scene::On(origin) => (origin, ""),
        Scene::Among(origin, company) => (origin, company),
        Scene::Nowhere => return None,
    };
    let (centre, origin) = (Square::split_off(centre)?.0, Square::split_off(origin)?.0);
    let shown = placed(company).chain([(origin, kind.of(Color::White))]).collect();
    let mut picture = Picture::new(variant, look, shown, Color::White);
    picture.files.retain(|file| file.abs_diff(centre.file) <= radius);
    picture.ranks.retain(|rank| rank.abs_diff(centre.rank) <= radius);

    let mut setup = Setup { board: picture.pieces.clone(), ..Setup::new(variant.size(), Color::White) };
    setup.board.extend(placed(royals).filter(|(_, royal)| !picture.pieces.values().any(|piece| piece == royal)));
    let moves = |setup: &Setup| {
        let position = Position::from_fen(variant, rules, &setup.to_string());
        position.map(|position| listing::from(&position, origin)).unwrap_or_default()
    };
    picture.marks = if company.is_empty() { reach(&setup, moves) } else { view::targets(&moves(&setup)) };
    picture.marks.retain(|square, _| picture.files.contains(&square.file) && picture.ranks.contains(&square.rank));
    Some(picture.beside(&view::legend(&picture.marks, look)))
}

/// For each empty square, whether the piece can move there, capture there, or both.
fn reach(setup: &Setup, moves: impl Fn(&Setup) -> Vec<MoveDetails>) -> Marks {
    let quiet = moves(setup);
    let mark = |square: Square| {
        let mut baited = setup.clone();
        baited.board.insert(square, BAIT);
        let arrives = |moves: &[MoveDetails]| moves.iter().any(|details| details.to == square);
        match (arrives(&quiet), arrives(&moves(&baited))) {
            (true, true) => Some((square, Mark::Target)),
            (true, false) => Some((square, Mark::MoveOnly)),
            (false, true) => Some((square, Mark::CaptureOnly)),
            (false, false) => None,
        }
    };
    setup.size.squares().filter(|square| !setup.board.contains_key(square)).filter_map(mark).collect()
}
