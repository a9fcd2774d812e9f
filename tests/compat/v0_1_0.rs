//! The examples and the API tests of commit 4481328.

#[rustfmt::skip]
#[path = "releases/0.1.0/examples/clips.rs"]
mod clips;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/crowd.rs"]
mod crowd;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/effects.rs"]
mod effects;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/embed.rs"]
mod embed;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/hello.rs"]
mod hello;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/loading.rs"]
mod loading;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/map.rs"]
mod map;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/puzzle/main.rs"]
mod puzzle;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/runner/main.rs"]
mod runner;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/shooter/main.rs"]
mod shooter;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/swarm.rs"]
mod swarm;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/text.rs"]
mod text;
#[rustfmt::skip]
#[path = "releases/0.1.0/examples/world.rs"]
mod world;

#[rustfmt::skip]
#[path = "releases/0.1.0/tests/api/main.rs"]
mod api;
