//! Writes the parameters of draws as the shaders read them. Each shader describes its own words.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::Color;
use spritekiln_core::internal::{GradientBrush, GradientGeometry, LayerBlend, PixelRect};
use spritekiln_tessellate::{Effect, Picture, Shading, Surface, SurfaceId, pair};

use crate::pipelines::Shader;

/// Where a surface is being drawn, and where the surfaces that it reads are kept.
#[derive(Clone, Copy)]
pub(crate) struct Site<'a> {
    pub window: PixelRect,
    /// The top left of the surface in the scratch tile.
    pub origin: IVec2,
    pub surfaces: &'a [Surface],
    /// The top left of the plan's arena in the layer store.
    pub arena: IVec2,
}

impl Site<'_> {
    /// From a pixel of another surface's grid to its texel in the layer store.
    pub fn store_offset(&self, id: SurfaceId) -> IVec2 {
        self.arena + self.surfaces[id].slot.as_ivec2() - self.surfaces[id].window.min
    }

    /// The first two words of a draw that reads a picture through a transform.
    fn mapping(&self, from_pixels: Affine2) -> [[f32; 4]; 2] {
        let map = from_pixels * Affine2::from_translation(self.window.min.as_vec2());
        [pair(self.origin.as_vec2(), map.translation), pair(map.x_axis, map.y_axis)]
    }

    /// The four words of an effect's input. A missing one is clipped to nothing.
    fn input(&self, picture: Option<Picture>) -> [[f32; 4]; 4] {
        let Some(picture) = picture else { return [[1.0, 1.0, 0.0, 0.0], [0.0; 4], [0.0; 4], [0.0; 4]] };
        let window = self.surfaces[picture.surface].window.to_rect();
        let flags = Vec2::new(f32::from(picture.is_linear), f32::from(picture.is_alpha_only));
        [
            pair(picture.texel, picture.shift),
            pair(window.min, window.max),
            pair(picture.clip.min, picture.clip.max),
            pair(self.store_offset(picture.surface).as_vec2(), flags),
        ]
    }

    /// From a pixel of the scratch tile to the same pixel of another surface.
    fn step_to(&self, id: SurfaceId) -> Vec2 {
        (self.window.min - self.origin + self.store_offset(id)).as_vec2()
    }
}

#[derive(Default)]
pub(crate) struct Records {
    pub words: Vec<[u32; 4]>,
    /// The first word of each gradient's spans, by the gradient's address.
    spans: HashMap<usize, u32>,
}

impl Records {
    /// Returns the index of the first word.
    pub fn push(&mut self, words: impl IntoIterator<Item = [f32; 4]>) -> u32 {
        let first = self.words.len() as u32;
        self.words.extend(words.into_iter().map(|word| word.map(f32::to_bits)));
        first
    }

    pub fn shading(&mut self, shading: &Shading, site: Site<'_>) -> (Shader, u32) {
        match *shading {
            Shading::Solid => (Shader::SOLID, 0),
            Shading::Gradient { ref ramp, to_ramp } => self.gradient(ramp, to_ramp, site),
            Shading::Layer(layer) => (Shader::LAYER, self.push([pair(site.step_to(layer), Vec2::ZERO)])),
            Shading::Masked { layer, mask, kind } => (
                Shader::MASKED,
                self.push([pair(site.step_to(layer), site.step_to(mask)), [f32::from(kind as u8); 4]]),
            ),
            Shading::Blended { layer, backdrop, blend } => {
                // The numbers are those in `blend.wgsl`.
                let mode = match blend {
                    LayerBlend::Mix(mode) => mode as u8,
                    LayerBlend::Plus => 16,
                    LayerBlend::Minus => 17,
                    LayerBlend::Invert => 18,
                };
                (
                    Shader::BLENDED,
                    self.push([pair(site.step_to(layer), site.step_to(backdrop)), [f32::from(mode); 4]]),
                )
            }
            Shading::Image { surface, to_image, smoothing, repeats } => {
                let window = site.surfaces[surface].window;
                let stored = window.translated(site.store_offset(surface)).to_rect();
                let first =
                    self.push(site.mapping(Affine2::from_translation(-window.min.as_vec2()) * to_image));
                self.push([
                    pair(stored.min, stored.size()),
                    [f32::from(smoothing as u8), f32::from(repeats), 0.0, 0.0],
                ]);
                (Shader::IMAGE, first)
            }
            Shading::Filtered { picture, to_filter, is_blocky } => {
                let first = self.push(site.mapping(to_filter));
                self.push(site.input(Some(picture)).into_iter().chain([[f32::from(is_blocky); 4]]));
                (Shader::FILTERED, first)
            }
        }
    }

    pub fn effect(&mut self, effect: &Effect, site: Site<'_>) -> u32 {
        let to_grid = (site.window.min - site.origin).as_vec2();
        let first = self.push([pair(to_grid, effect.texel), [f32::from(effect.is_linear); 4]]);
        self.push(effect.inputs.into_iter().flat_map(|input| site.input(input)));
        self.push(effect.parameters.iter().copied());
        first
    }

    /// `source` is in the scratch tile, and `corner` is the point of that tile which lands on `origin`.
    pub fn shrink(&mut self, origin: IVec2, corner: IVec2, source: PixelRect, factor: u32) -> u32 {
        let source = source.to_rect();
        self.push([
            pair(origin.as_vec2(), corner.as_vec2()),
            pair(source.min, source.max),
            [factor as f32; 4],
        ])
    }

    fn gradient(&mut self, ramp: &Arc<GradientBrush>, to_ramp: Affine2, site: Site<'_>) -> (Shader, u32) {
        let mut spread = ramp.spread;
        let (shader, to_unit, cone) = match ramp.shape {
            GradientGeometry::Linear { start, end } if start != end => {
                let slope = (end - start) / start.distance_squared(end);
                let project =
                    Affine2::from_cols(Vec2::X * slope.x, Vec2::X * slope.y, Vec2::X * -slope.dot(start));
                (Shader::LINEAR_GRADIENT, project, [0.0; 4])
            }
            GradientGeometry::Radial { focus, focus_radius, center, radius } if radius > 0.0 => {
                let to_unit =
                    Affine2::from_scale(Vec2::splat(radius.recip())) * Affine2::from_translation(-focus);
                let radii = Vec2::new(focus_radius, radius - focus_radius);
                (Shader::RADIAL_GRADIENT, to_unit, pair((center - focus) / radius, radii / radius))
            }
            // A gradient of no size shows its last colour.
            _ => {
                spread = Default::default();
                (Shader::LINEAR_GRADIENT, Affine2::from_cols(Vec2::ZERO, Vec2::ZERO, Vec2::ONE), [0.0; 4])
            }
        };
        let spans =
            [self.spans(ramp) as f32, ramp.stops.len().max(2) as f32 - 1.0, f32::from(spread as u8), 0.0];
        (shader, self.push(site.mapping(to_unit * to_ramp).into_iter().chain([cone, spans])))
    }

    fn spans(&mut self, ramp: &Arc<GradientBrush>) -> u32 {
        *self.spans.entry(Arc::as_ptr(ramp).addr()).or_insert_with(|| {
            let first = self.words.len() as u32;
            let packed = |color: Color| u32::from_le_bytes(color.to_array());
            let ends = &ramp.stops[usize::from(ramp.stops.len() > 1)..];
            let spans = ramp.stops.iter().zip(ends);
            self.words.extend(
                spans.map(|(from, to)| [from.0.to_bits(), to.0.to_bits(), packed(from.1), packed(to.1)]),
            );
            first
        })
    }
}
