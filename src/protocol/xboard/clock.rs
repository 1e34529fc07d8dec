//! XBoard's time controls, and the limits that they put on a search.

use std::time::Duration;

use crate::search::{Clock, Limits};

/// XBoard's own default: 40 moves in five minutes.
const DEFAULT_MOVES: u32 = 40;
const DEFAULT_BASE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeControl {
    /// `level`. No moves means one session for the whole game.
    Sessions { moves: u32, base: Duration, increment: Duration },
    /// `st`.
    PerMove(Duration),
}

pub struct Timer {
    control: TimeControl,
    pub remaining: Duration,
    pub depth: Option<u32>,
}

impl Default for Timer {
    fn default() -> Self {
        let control = TimeControl::Sessions { moves: DEFAULT_MOVES, base: DEFAULT_BASE, increment: Duration::ZERO };
        Self { control, remaining: DEFAULT_BASE, depth: None }
    }
}

impl Timer {
    pub fn set_control(&mut self, control: TimeControl) {
        self.control = control;
        if let TimeControl::Sessions { base, .. } = control {
            self.remaining = base;
        }
    }

    pub fn new_game(&mut self) {
        self.set_control(self.control);
        self.depth = None;
    }

    /// The limits of a move after so many of XBoard's plies, by which it counts sessions: every line of a split move.
    pub fn limits(&self, plies: usize) -> Limits {
        let limits = Limits { depth: self.depth, ..Limits::default() };
        match self.control {
            TimeControl::PerMove(time) => Limits { move_time: Some(time), ..limits },
            TimeControl::Sessions { moves, increment, .. } => {
                let moves_to_go = ((plies / 2) as u32).checked_rem(moves).map(|made| moves - made);
                Limits { clock: Some(Clock { remaining: self.remaining, increment, moves_to_go }), ..limits }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sessions_count_xboards_plies() {
        let moves_to_go = |plies| Timer::default().limits(plies).clock.unwrap().moves_to_go.unwrap();
        assert_eq!([0, 1, 2, 79, 80].map(moves_to_go), [40, 40, 39, 1, 40]);
    }
}
