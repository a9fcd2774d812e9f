//! The built-in scenes. Between them they reach every kind of shader.
//!
//! Each expectation is worked out from the definition of what is drawn. Edges lie on whole pixels unless a scene is
//! about edges, so that nothing depends on where a GPU puts its samples.

mod atlas;
mod blurs;
mod color_filters;
mod edges;
mod fills;
mod layers;
mod paints;
mod sample_art;
mod spatial_filters;
mod sprites;

use super::scene::Scene;

pub fn all() -> Vec<Scene> {
    let groups = [
        fills::scenes(),
        edges::scenes(),
        paints::scenes(),
        layers::scenes(),
        blurs::scenes(),
        color_filters::scenes(),
        spatial_filters::scenes(),
        atlas::scenes(),
        sprites::scenes(),
    ];
    groups.into_iter().flatten().collect()
}
