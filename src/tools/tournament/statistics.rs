//! What a run of results says about strength. The two games of a pair share an opening, so they count as one sample.

use std::ops::Add;

use serde::Serialize;

/// The standard deviations on each side of a 95% interval.
const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that an advantage in Elo is expected to win.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

/// One side's results. Each array counts samples by the half points that they won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Losses, draws and wins, over all games.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    /// The games that have no partner.
    pub singles: [u64; 3],
}

/// A figure is `None` while the results cannot bound it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub score: Option<f64>,
    pub elo: Option<f64>,
    /// Half the width of the 95% interval.
    pub elo_error: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// The likelihood of superiority.
    pub los: Option<f64>,
}

impl Results {
    pub fn count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    /// The same games as the opponent saw them.
    pub fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    pub fn estimate(&self) -> Estimate {
        if self.count() == 0 {
            return Estimate::default();
        }
        let score = self.points() / self.count() as f64;
        let squares = |counts: &[u64], games: f64| -> f64 {
            let deviation = |half_points: u8| f64::from(half_points) / 2.0 - games * score;
            (0..).zip(counts).map(|(half_points, &count)| count as f64 * deviation(half_points).powi(2)).sum()
        };
        let deviation = (squares(&self.pairs, 2.0) + squares(&self.singles, 1.0)).sqrt() / self.count() as f64;
        // Samples that are all alike say nothing about their spread.
        let deviation = Some(deviation).filter(|&deviation| deviation > 0.0);
        let [elo_low, elo_high] = [-Z_95, Z_95].map(|z| elo(score + z * deviation?));
        Estimate {
            score: Some(score),
            elo: elo(score),
            elo_error: elo_low.zip(elo_high).map(|(low, high)| (high - low) / 2.0),
            elo_low,
            elo_high,
            los: deviation.map(|deviation| libm::erfc((0.5 - score) / deviation / std::f64::consts::SQRT_2) / 2.0),
        }
    }
}

impl Add for Results {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        fn sum<const N: usize>(one: [u64; N], other: [u64; N]) -> [u64; N] {
            std::array::from_fn(|index| one[index] + other[index])
        }
        Self {
            games: sum(self.games, other.games),
            pairs: sum(self.pairs, other.pairs),
            singles: sum(self.singles, other.singles),
        }
    }
}
