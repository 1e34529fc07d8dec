//! Tests of the built program, as its users drive it.

mod analyse;
mod command_line;
mod driver;
mod launcher;
mod match_files;
mod matches;
mod mock;
mod networks;
mod perft;
mod play;
mod policy;
mod review;
mod tables;
mod training;
mod uci;
mod web;
mod xboard;
