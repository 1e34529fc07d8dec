//! The rules of each game, as implementations of [`Game`](crate::game::Game) and [`Notation`](crate::game::Notation).

pub mod congo;
pub mod courier;

pub use congo::Congo;
pub use courier::Courier;
