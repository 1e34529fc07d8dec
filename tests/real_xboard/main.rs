//! The engine in the real XBoard, on a display of its own. These tests need Debian's `xboard`, `xvfb` and `xdotool`.
#![cfg(unix)]

mod desk;
mod mouse;
mod self_play;
