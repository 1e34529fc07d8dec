//! The `rules` command: each game and each piece in plain words.

mod diagram;
mod texts;

use thiserror::Error;

use super::{Look, command, hanging};
use crate::game::{BareKing, LionCapture, Stalemate};
use crate::position::{Position, Variant};
use crate::text::closest;
use crate::types::PieceKind;

#[derive(Debug, Error)]
pub enum UnknownPiece {
    #[error("This game has no '{typed}'. Did you mean '{meant}'?")]
    Misspelt { typed: String, meant: &'static str },
    #[error("'{0}' names no piece. Give a name, a letter or a piece's square; 'rules' lists the pieces.")]
    Other(String),
}

/// The one thing to know before the first move.
pub fn goal(variant: Variant) -> &'static str {
    match variant {
        Variant::Congo => "Capture the lion to win. A piece that stays in the river drowns.",
        Variant::Courier => "Checkmate the king to win. The queen and the bishops are weak; couriers are strong.",
        Variant::Evochess => "Checkmate the king to win. Pieces evolve, and those you capture become yours to drop.",
    }
}

/// The rules in force, and a list of the pieces.
pub fn overview(position: &Position) -> String {
    let (variant, rules) = (position.variant(), position.rules());
    let changes = [
        (Variant::Congo, rules.lion_capture == LionCapture::File, "lions capture each other along a file only"),
        (Variant::Courier, rules.stalemate == Stalemate::Win, "a stalemated player loses"),
        (Variant::Courier, rules.bare_king == BareKing::Loss, "a lone king loses, unless it bares the other at once"),
    ];
    let changes = changes.iter().filter(|(game, is_set, _)| *game == variant && *is_set);
    let mut parts: Vec<_> =
        texts::game(variant).iter().chain([&texts::DRAWS]).map(|text| hanging("- ", text)).collect();
    parts.extend(changes.map(|(.., change)| hanging("- ", &format!("By your choice of rules, {change}."))));
    let pieces: Vec<_> = variant.pieces().iter().map(|(kind, name)| format!("{kind}\u{a0}{name}")).collect();
    parts.push(hanging("Pieces: ", &pieces.join(", ")).replace('\u{a0}', " "));
    parts.push("Type 'rules' and a piece's name, letter or square to see how it moves.".to_owned());
    parts.join("\n")
}

/// How a piece moves and what it may become, with a diagram.
pub fn piece(position: &Position, typed: &str, look: Look) -> Result<String, UnknownPiece> {
    let variant = position.variant();
    let (kind, name) = find(position, typed)?;
    let (moves, scene) = texts::piece(variant, name).ok_or_else(|| UnknownPiece::Other(typed.to_owned()))?;
    let mut parts = vec![look.bold(&format!("The {name} ({kind})")), hanging("", moves)];
    parts.extend((variant == Variant::Evochess).then(|| hanging("", &evolution(kind))));
    parts.extend(diagram::draw(variant, position.rules(), kind, scene, look));
    Ok(parts.join("\n"))
}

fn find(position: &Position, typed: &str) -> Result<(PieceKind, &'static str), UnknownPiece> {
    let pieces = position.variant().pieces();
    let standing = command::square(typed).and_then(|square| position.piece_at(square)).map(|piece| piece.kind);
    let found = pieces.iter().find(|&&(kind, name)| {
        standing == Some(kind) || typed.eq_ignore_ascii_case(name) || typed.eq_ignore_ascii_case(&kind.to_string())
    });
    found.copied().ok_or_else(|| match closest(typed, pieces.iter().map(|&(_, name)| name)) {
        Some(meant) => UnknownPiece::Misspelt { typed: typed.to_owned(), meant },
        None => UnknownPiece::Other(typed.to_owned()),
    })
}

/// The family of an Evochess piece, and how the piece reaches its next tier.
fn evolution(kind: PieceKind) -> String {
    let family: Vec<_> = Variant::Evochess.pieces().iter().filter(|(other, _)| other.letter == kind.letter).collect();
    let step = match kind.tier {
        _ if family.len() == 1 => return "It never promotes.".to_owned(),
        tier if usize::from(tier) + 1 == family.len() => "It promotes no further.",
        0 => "It may promote on a move that ends in the last three ranks: add + to the move.",
        _ => "It promotes when it captures a piece that is rated higher: 'rules' gives the order.",
    };
    let names: Vec<_> = family.iter().map(|(kind, name)| format!("{name} ({kind})")).collect();
    format!("Family: {}. {step}", names.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn every_piece_has_words_and_all_but_the_joker_a_diagram() {
        for &variant in Variant::ALL {
            let position = Position::start(variant, Rules::default());
            for &(kind, name) in variant.pieces() {
                let page = piece(&position, &kind.to_string(), Look::Plain).unwrap();
                assert!(page.starts_with(&format!("The {name} ({kind})")), "{page}");
                assert_eq!(page.contains("can go here") || page.contains("only to"), name != "joker", "{page}");
            }
        }
    }
}
