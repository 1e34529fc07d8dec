//! Weaker play on request. A low level looks less far ahead and misjudges what it sees, as a beginner does.

/// The weakest level's nodes. They double every second level.
const SKILL_LEAST_NODES: u64 = 64;
/// The evaluation errs by up to this many centipawns times the square of the levels below the top.
const SKILL_NOISE: i32 = 2;

/// A level of play, from 0 for a beginner to 20 for full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skill(u8);

impl Skill {
    pub const FULL: Self = Self(20);

    /// Levels past the top are full strength.
    pub fn new(level: u8) -> Self {
        Self(level).min(Self::FULL)
    }

    pub const fn level(self) -> u8 {
        self.0
    }

    pub const fn is_limited(self) -> bool {
        self.0 < Self::FULL.0
    }

    pub(super) fn depth_limit(self) -> Option<u32> {
        self.is_limited().then_some(u32::from(self.0) + 1)
    }

    pub(super) fn node_limit(self) -> Option<u64> {
        let doubled = SKILL_LEAST_NODES << (self.0 / 2);
        self.is_limited().then_some(doubled + doubled / 2 * u64::from(self.0 % 2))
    }

    /// The error in judging a position. It depends on the key alone, so that the search agrees with itself.
    #[inline(always)]
    pub(super) fn noise(self, key: u64) -> i32 {
        if !self.is_limited() {
            return 0;
        }
        let amplitude = SKILL_NOISE * i32::from(Self::FULL.0 - self.0).pow(2);
        (i32::from(key as i16) * amplitude) >> 15
    }
}
