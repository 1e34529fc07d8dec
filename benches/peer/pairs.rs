//! The ratio of two speeds that are nearly alike, on a machine whose own speed drifts.

use anyhow::Result;

/// Each sample times both sides back to back. The best of each side would compare their luckiest moments instead.
#[derive(Default)]
pub struct Pairs {
    /// In rising order.
    ratios: Vec<f64>,
}

impl Pairs {
    /// Adds the ratio of `speed` to `base`. They take turns to go first.
    pub fn sample(&mut self, speed: impl FnOnce() -> Result<f64>, base: impl FnOnce() -> Result<f64>) -> Result<()> {
        let ratio = if self.ratios.len().is_multiple_of(2) { speed()? / base()? } else { base()?.recip() * speed()? };
        self.ratios.insert(self.ratios.partition_point(|&other| other < ratio), ratio);
        Ok(())
    }

    /// The lower quartile, the median and the upper quartile, if there is a sample.
    pub fn quartiles(&self) -> Option<[f64; 3]> {
        let last = self.ratios.len().checked_sub(1)?;
        let quartile =
            |number: usize| self.ratios[last * number / 4].midpoint(self.ratios[(last * number).div_ceil(4)]);
        Some([1, 2, 3].map(quartile))
    }
}
