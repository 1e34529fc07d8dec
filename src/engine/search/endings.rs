//! What endgame tables tell the search below the root.

use std::cmp::Ordering;
use std::sync::Arc;

use super::negamax::Request;
use super::score::{DRAW, LEAST_MATE, TABLE_WIN};
use super::steps::Search;
use crate::engine::eval::Evaluation;

/// How perfect play ends for the side to move, as compared with a draw, if the tables hold the position.
pub type Lookup<G> = Arc<dyn Fn(&G) -> Option<Ordering> + Send + Sync>;

impl<G: Evaluation> Search<'_, G> {
    /// The score of a position that the tables hold. Only a move that restarts the clock can lead into one.
    #[inline(always)]
    pub fn tablebase_score(&mut self, request: Request) -> Option<i32> {
        let lookup = self.lookup.filter(|_| self.position.halfmove_clock() == 0)?;
        let result = lookup(&self.position)?;
        Some(self.score_of_result(result, request))
    }

    /// The tables know who wins but not how soon. Where the window asks for more than they say, a mate is sought.
    #[inline(never)]
    fn score_of_result(&mut self, result: Ordering, request: Request) -> i32 {
        self.control.count_table_hits(1);
        // The look-up may have waited for a disk.
        self.poll();
        let Request { alpha, beta, ply, .. } = request;
        let win = TABLE_WIN - ply as i32;
        match result {
            Ordering::Greater if win >= beta => win,
            Ordering::Greater => {
                let for_mate = Request { alpha: alpha.max(LEAST_MATE - 1), beta: beta.max(LEAST_MATE), ..request };
                let score = self.search_without_tables(for_mate);
                if score >= LEAST_MATE { score } else { win }
            }
            Ordering::Equal => DRAW,
            Ordering::Less if -win <= alpha => -win,
            Ordering::Less => {
                let for_mate = Request { alpha: alpha.min(-LEAST_MATE), beta: beta.min(1 - LEAST_MATE), ..request };
                let score = self.search_without_tables(for_mate);
                if score <= -LEAST_MATE { score } else { -win }
            }
        }
    }

    fn search_without_tables(&mut self, request: Request) -> i32 {
        let lookup = self.lookup.take();
        let score = self.search(request);
        self.lookup = lookup;
        score
    }
}
