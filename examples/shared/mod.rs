//! The menu and the controls that the three games share.
#![allow(dead_code, reason = "each game reads only some of the controls")]

pub mod controls;
mod hands;
pub mod menu;
