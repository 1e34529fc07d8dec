//! The rules of each game, as implementations of [`Game`](crate::game::Game) and [`Notation`](crate::game::Notation).

pub mod congo;
pub mod courier;
pub mod evochess;

pub use congo::Congo;
pub use courier::Courier;
pub use evochess::Evochess;
#[cfg(test)]
pub mod laws;
