//! The packs of the games and of the web's `hello`, which `build.rs` makes from `assets`.

/// The ship and the planet.
pub const HELLO: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/hello.kiln"));
/// The puzzle's tiles and its font.
pub const PUZZLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/puzzle.kiln"));
/// The runner's level, its fox and its font.
pub const RUNNER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runner.kiln"));
/// The shooter's ships, its explosion and its font.
pub const SHOOTER: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/shooter.kiln"));
/// The showcase's island, its soldiers and their foes, and its fonts.
pub const SHOWCASE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/showcase.kiln"));
