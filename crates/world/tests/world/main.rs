//! Worlds, cameras and maps, with no GPU.

mod actors;
mod brute_force;
mod cameras;
mod maps;

use glam::{Affine2, IVec2, Vec2, vec2};
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::*;
use spritekiln_world::map::*;
use spritekiln_world::*;

/// Blank sprites of these sizes, centred on their pivots.
fn library_of<const N: usize>(sizes: [[f32; 2]; N]) -> (Library, [SpriteId; N]) {
    let (mut library, mut names) = (Library::new(), 0..);
    let ids =
        sizes.map(|size| library.insert(names.next().unwrap().to_string(), Asset::blank(size)).unwrap());
    (library, ids)
}

fn looking_at(center: impl Into<Vec2>) -> Camera {
    Camera::with_scale(1.0, [200, 100]).looking_at(center)
}

/// What a call adds to a list, and where.
fn drawn(draw: impl FnOnce(&mut DrawList)) -> Vec<(SpriteId, Vec2)> {
    let mut list = DrawList::new();
    draw(&mut list);
    list.placements().iter().map(|placed| (placed.id, placed.position)).collect()
}

fn point(random: &mut fastrand::Rng, reach: f32) -> Vec2 {
    (vec2(random.f32(), random.f32()) * 2.0 - 1.0) * reach
}
