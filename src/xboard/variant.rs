//! The games by their names in XBoard, and the lines that teach them to it.

use std::fmt;
use std::str::FromStr;

use super::write_fen;
use crate::game::Rules;
use crate::position::{Position, UnknownVariant, Variant};

/// The array before the customary first moves, from which XBoard's built-in `courier` starts.
const UNMOVED_COURIER: &str = "rnebmkfwbenr/pppppppppppp/12/12/12/12/PPPPPPPPPPPP/RNEBMKFWBENR w - - 0 1";

// A letter's place in a table picks its picture and XBoard's built-in behaviour. Congo's pawn avoids the first place,
// which captures en passant, and it has no king, so that there is no check.
const CONGO_TABLE: &str = "(.....PE...^P=S............ZG.M...C.L......pe...^p=s............zg.m...c.l.) 7x7+0_elven";
const COURIER_TABLE: &str = "(PNBR.FE..WMKpnbr.fe..wmk) 12x8+0_courier";
const EVOCHESS_TABLE: &str = "(PNBR.F^F..W^PC..^R^L.......^MM^W.J.AH^NL.^BTY.Z...^C^A^TIEO...QS...........UK\
                              pnbr.f^f..w^pc..^r^l.......^mm^w.j.ah^nl.^bty.z...^c^a^tieo...qs...........uk) 12x13+13_chu";

/// These allow more than the rules do, so that XBoard's legality test passes every line: `mpabK` is a move in place.
const CONGO_PIECES: [&str; 8] = [
    "P& fWfFmbW2mpabK",
    "+P& fsWfFmbW2mbF2mpabK",
    "L& QmpabK",
    "E& WDmpabK",
    "G& mKDAmpabK",
    "C& KRmpabK",
    "Z& NmpabK",
    "M& mKDAmpafDmpafAmpafsDmpafmpafDmpafmpafAmpafmpafsDmpafmpafsAmpabK",
];

/// A game and its start position, as XBoard's `variant` command names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum XboardVariant {
    Congo,
    /// XBoard's own Courier chess, from the unmoved array.
    Courier,
    /// Courier chess from our start position.
    GermanCourier,
    Evochess,
}

impl XboardVariant {
    /// XBoard starts in the first.
    pub const ALL: [Self; 4] = [Self::Congo, Self::Courier, Self::GermanCourier, Self::Evochess];

    /// The variant that opens at the game's own start position.
    pub const fn of(variant: Variant) -> Self {
        match variant {
            Variant::Congo => Self::Congo,
            Variant::Courier => Self::GermanCourier,
            Variant::Evochess => Self::Evochess,
        }
    }

    pub const fn variant(self) -> Variant {
        match self {
            Self::Congo => Variant::Congo,
            Self::Courier | Self::GermanCourier => Variant::Courier,
            Self::Evochess => Variant::Evochess,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::GermanCourier => Variant::COURIER_ALIAS,
            _ => self.variant().name(),
        }
    }

    pub fn start(self, rules: Rules) -> Position {
        match self {
            Self::Courier => {
                Position::from_fen(Variant::Courier, rules, UNMOVED_COURIER).expect("the unmoved array is valid")
            }
            _ => Position::start(self.variant(), rules),
        }
    }

    /// The answer to `variant`: `setup` and `piece` lines for a game from `start`. XBoard's own game needs none.
    pub fn definition(self, start: &Position) -> Vec<String> {
        let (table, pieces): (_, &[&str]) = match self {
            Self::Courier if *start == self.start(start.rules()) => return Vec::new(),
            Self::Congo => (CONGO_TABLE, &CONGO_PIECES),
            Self::Courier | Self::GermanCourier => (COURIER_TABLE, &[]),
            Self::Evochess => (EVOCHESS_TABLE, &[]),
        };
        let setup = format!("setup {table} {}", write_fen(start));
        [setup].into_iter().chain(pieces.iter().map(|piece| format!("piece {piece}"))).collect()
    }
}

/// Reads a name in any letter case.
impl FromStr for XboardVariant {
    type Err = UnknownVariant;

    fn from_str(text: &str) -> Result<Self, UnknownVariant> {
        let named = Self::ALL.into_iter().find(|variant| variant.name().eq_ignore_ascii_case(text.trim()));
        named.map_or_else(|| text.parse().map(Self::of), Ok)
    }
}

impl fmt::Display for XboardVariant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
