//! Kinds of piece that want the same squares, and so share their weights.

use crate::rules::evochess::{Group, Kind, Powers};

/// The rows of the tables by role, in order.
#[derive(Clone, Copy)]
pub enum Role {
    Pawn,
    /// Wazir, ferz, man, soul, ghost and spirit.
    Walker,
    /// Knight, camel, wildebeest and the riders.
    Jumper,
    /// Lion, amazon and spearman.
    Lion,
    /// Rook, bishop, alchemist and all that they become.
    Slider,
    /// Cannon, arrow and cheetah.
    Hopper,
    /// Chameleon and joker.
    Mimic,
    King,
}

static ROLES: [Role; Kind::COUNT] = {
    let mut roles = [Role::King; Kind::COUNT];
    let mut index = 0;
    while index < Kind::COUNT {
        let kind = Kind::ALL[index];
        roles[index] = match (kind.family(), kind.group()) {
            (Kind::King, _) => Role::King,
            (Kind::Lion, _) => Role::Lion,
            (Kind::Knight | Kind::Camel, _) => Role::Jumper,
            (_, Group::Pawns) => Role::Pawn,
            (_, Group::Leapers) => Role::Walker,
            (_, Group::Chameleons | Group::Jokers) => Role::Mimic,
            _ if kind.powers().has(Powers::HOPS) => Role::Hopper,
            _ => Role::Slider,
        };
        index += 1;
    }
    roles
};

impl Role {
    pub const COUNT: usize = Self::King as usize + 1;

    #[inline(always)]
    pub const fn of(kind: Kind) -> Self {
        ROLES[kind.index()]
    }
}
