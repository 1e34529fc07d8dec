//! The rules of each game, as implementations of [`Game`](crate::game::Game) and [`Notation`](crate::game::Notation).

pub mod courier;

pub use courier::Courier;
