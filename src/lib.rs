//! An engine for Congo, Courier chess and Evochess.

#![allow(dead_code, unused_imports, unused_macros, reason = "the layers that use these are being added")]

mod cpu;
mod eval;
mod game;
mod games;
mod memory;
mod perft;
mod text;
mod types;
