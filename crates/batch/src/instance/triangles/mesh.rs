//! Adds the triangles of a game's mesh.

use glam::{Affine2, UVec2, Vec2};
use spritekiln_atlas::internal::NoEntry;
use spritekiln_core::internal::{Aabb, MeshData, MeshExt, SpriteKind};
use spritekiln_core::{Mesh, Rect, Sampling, SpriteId};
use spritekiln_tessellate::MeshVertex;

use super::MeshParameters;
use super::art_sight::ArtSight;
use crate::instance::builder::{BuildInput, InstanceBuilder};
use crate::instance::layout::Appearance;
use crate::instance::pieces::push_piece_list;
use crate::instance::region::PackedRegion;
use crate::instance::style::PackedStyle;
use crate::retained::Holder;
use crate::textures::SpriteTexture;

/// The border of a grid or a rope is moved out by this many pixels, which gives its edge room to fade in.
const BORDER_PIXELS: f32 = 1.0;
/// A cell that is narrower than this, in pixels, has no direction for its border to move in.
const MIN_CELL_PIXELS: f32 = 1e-3;

/// Where a mesh's colours come from.
struct MeshArt<'a> {
    kind: SpriteKind,
    region: PackedRegion,
    sampling: Sampling,
    texture: Option<&'a SpriteTexture>,
}

impl MeshArt<'_> {
    const NONE: Self = Self {
        kind: SpriteKind::Solid,
        region: PackedRegion::NONE,
        sampling: Sampling::Smooth,
        texture: None,
    };
}

impl InstanceBuilder {
    pub(in crate::instance) fn push_mesh(
        &mut self,
        mesh: &Mesh,
        holder: &Holder<'_>,
        input: &mut BuildInput<'_>,
    ) {
        let mesh = mesh.data();
        if mesh.is_invalid
            || !mesh.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite())
        {
            self.summary.invalid += 1;
            return;
        }
        let sprite = &holder.placement;
        let to_pixels = input.view.to_pixels(sprite).as_affine2();
        let pixels =
            input.view.pixels_of(sprite, Rect::around(mesh.vertices.iter().map(|vertex| vertex.position)));
        let viewport = input.view.viewport().expanded(Vec2::splat(BORDER_PIXELS));
        if mesh.indices.is_empty() || !to_pixels.is_finite() || !pixels.overlaps(viewport) {
            return;
        }
        if self.table.is_full() {
            self.summary.overflow += 1;
            return;
        }
        let has_effect = holder.detail.is_some_and(|detail| detail.effect.is_some());
        let sight = (mesh.art.is_some() || has_effect).then(|| ArtSight::of(mesh, to_pixels, viewport));
        let art = match mesh.art.zip(sight.as_ref()) {
            Some((id, sight)) => self.find_mesh_art(id, sight, holder, input),
            None => Some(MeshArt::NONE),
        };
        let Some(art) = art else { return };
        self.measure(holder.detail, input, || Some(pixels));

        let uv_bounds = || Rect::around(mesh.vertices.iter().map(|vertex| vertex.uv)).into();
        let pixels_per_unit = to_pixels.matrix2.determinant().abs().sqrt();
        let parameters = self.table.push(&MeshParameters {
            x_axis: to_pixels.x_axis,
            y_axis: to_pixels.y_axis,
            appearance: Appearance::new(
                sprite,
                art.region,
                PackedStyle::new(sprite.style.with_kind(art.kind), art.sampling),
            ),
            smooth_edges: if mesh.lattice.is_some() { uv_bounds() } else { Aabb::EVERYWHERE },
            origin: to_pixels.translation,
            size: sight.map_or(Vec2::ONE, |sight| sight.size / pixels_per_unit),
        });
        let start = self.triangle_count();
        self.copy_mesh(mesh, parameters, to_pixels);
        self.push_triangles(start, holder.material(art.texture), input);
    }

    /// Notes what is in sight of a mesh's art. There is none if the sprite has nothing to draw.
    fn find_mesh_art<'a>(
        &mut self,
        id: SpriteId,
        sight: &ArtSight,
        holder: &Holder<'_>,
        input: &mut BuildInput<'a>,
    ) -> Option<MeshArt<'a>> {
        let kind = SpriteKind::Plain;
        match input.view.table.note_stretched(id, sight.size, sight.parts.into_iter().flatten()) {
            Ok((_, [])) => self.summary.missing += 1,
            Ok((summary, regions)) => {
                let sampling = holder.placement.style.sampling().unwrap_or(summary.sampling);
                let region = PackedRegion::in_table(push_piece_list(&mut self.table, regions, sampling));
                return Some(MeshArt { kind, region, sampling, texture: None });
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            Err(reason) => match input.view.textures.of_sprite(id) {
                Some(texture) => {
                    self.texture_sprites.push(id);
                    return Some(MeshArt {
                        kind,
                        region: texture.region,
                        sampling: texture.sampling,
                        texture: Some(texture),
                    });
                }
                None => self.summary.missing += usize::from(reason == NoEntry::Missing),
            },
        }
        None
    }

    fn copy_mesh(&mut self, mesh: &MeshData, parameters: u32, to_pixels: Affine2) {
        let first = self.triangles.vertices.len();
        self.triangles.indices.extend(mesh.indices.iter().map(|index| first as u32 + index));
        self.triangles.vertices.extend(mesh.vertices.iter().map(|vertex| MeshVertex {
            position: vertex.position,
            coordinates: vertex.uv,
            color: u32::from_le_bytes(vertex.color.to_array()),
            parameters,
        }));
        if let Some(size) = mesh.lattice {
            widen_lattice(mesh, size, to_pixels, &mut self.triangles.vertices[first..]);
        }
    }
}

/// Moves the border of a grid or a rope outwards along its lines, with its uv, so that the art stays where it is.
fn widen_lattice(mesh: &MeshData, size: UVec2, to_pixels: Affine2, vertices: &mut [MeshVertex]) {
    let [columns, rows] = size.to_array().map(|count| count as usize);
    let mut move_out = |border: usize, inner: usize| {
        let step = mesh.vertices[border].position - mesh.vertices[inner].position;
        let pixels = to_pixels.transform_vector2(step).length();
        let cells = if pixels < MIN_CELL_PIXELS { 0.0 } else { BORDER_PIXELS / pixels };
        vertices[border].position += step * cells;
        vertices[border].coordinates += (mesh.vertices[border].uv - mesh.vertices[inner].uv) * cells;
    };
    for top in 0..columns {
        let bottom = (rows - 1) * columns + top;
        move_out(top, top + columns);
        move_out(bottom, bottom - columns);
    }
    for left in (0..rows).map(|row| row * columns) {
        let right = left + columns - 1;
        move_out(left, left + 1);
        move_out(right, right - 1);
    }
}
