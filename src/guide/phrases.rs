//! Words that hold for more than one game.

pub const DRAWS: &str = "It is a draw when a position occurs for the third time, or after fifty moves each with no \
                         progress, such as a capture.";

pub const KNIGHT_LEAP: &str = "Leaps two squares along a rank or file and one to the side, over anything.";
pub const SHORT_STRAIGHT_LEAP: &str = "Leaps one or two squares along a rank or file, over anything.";
pub const STRAIGHT_SLIDE: &str = "Slides any distance along a rank or file.";
pub const DIAGONAL_SLIDE: &str = "Slides any distance along a diagonal.";
pub const STRAIGHT_STEP: &str = "Steps one square along a rank or file.";
pub const DIAGONAL_STEP: &str = "Steps one square diagonally.";
pub const ANY_STEP: &str = "Steps one square in any direction, like a king, but may be captured like any other piece.";
