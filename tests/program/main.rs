//! Tests of the built program, as its users drive it.

mod driver;
mod perft;
mod uci;
