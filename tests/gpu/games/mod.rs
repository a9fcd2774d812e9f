//! The games, and the examples of puppets and dialogue, played from scripts.
//!
//! Most tests play a game twice, with inputs that should or should not mean the same, and compare the pictures.
#![allow(dead_code, clippy::duplicate_mod, reason = "each game is a program, with a `main` and the menu")]

#[path = "../../../examples/dialogue/main.rs"]
mod dialogue;
#[path = "../../../examples/puppets.rs"]
mod puppets;
#[path = "../../../examples/puzzle/main.rs"]
mod puzzle;
#[path = "../../../examples/runner/main.rs"]
mod runner;
#[path = "../../../examples/shooter/main.rs"]
mod shooter;
#[path = "../../../examples/showcase/main.rs"]
mod showcase;

mod conversation;
mod falls;
mod keys;
mod lantern_watch;
mod playthroughs;
mod results;
mod scripts;
mod seeds;
mod touches;
