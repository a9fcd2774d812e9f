//! Makes the quads of what a list draws off screen: its groups, their chains, and its drawn masks.

use std::ops::Range;

use glam::Vec2;
use spritekiln_atlas::internal::Provenance;
use spritekiln_core::internal::{Detail, DrawListExt, Placement, SpriteStyle, solid_placement};
use spritekiln_core::{Color, Rect, Sampling};

use super::builder::{BuildInput, InstanceBuilder};
use super::layout::Instance;
use super::region::PackedRegion;
use super::run::{Material, Painter};
use super::style::PackedStyle;
use super::writer::QuadSink;
use crate::retained::Holder;
use crate::surfaces::chain::GroupUse;
use crate::surfaces::plan::{Contents, MASK_STAGE, Picture};

/// A background reaches past the view by this share of its distance from the origin too, which is more than rounding
/// can move it.
const BACKGROUND_SLACK: f32 = 1e-4;

impl InstanceBuilder {
    /// Adds the picture of a group. Its sprites are left for [`build_surfaces`](Self::build_surfaces).
    pub(super) fn push_group(&mut self, index: usize, holder: &Holder<'_>, input: &mut BuildInput<'_>) {
        let Some(group) = input.list.list.nesting().groups.get(index) else { return };
        if self.is_drawing_mask() {
            self.summary.invalid += 1;
            return;
        }
        let used = GroupUse {
            group,
            drawn_on: self.writer.surface(),
            scale: group.chain_scale(input.view.camera),
            has_outer_effect: holder.detail.is_some_and(|detail| detail.effect.is_some()),
        };
        let extent = self.surfaces.extents.len();
        let planned = if self.table.is_full() { None } else { self.surfaces.add_group(&used, input.effects) };
        let Some(picture) = planned else {
            self.summary.overflow += group.placements.len();
            return;
        };
        self.surfaces.extents[extent].reach +=
            holder.detail.map_or(0.0, |detail| detail.effect_margin) * used.scale;
        self.push_picture(&picture, None, holder, input);
    }

    /// Whether the quads that are added now go on the surface of a mask, which can read no other surface.
    pub(super) fn is_drawing_mask(&self) -> bool {
        self.writer.surface().is_some_and(|surface| self.surfaces.surfaces[surface].stage == MASK_STAGE)
    }

    fn push_picture(
        &mut self,
        picture: &Picture,
        fills: Option<usize>,
        holder: &Holder<'_>,
        input: &BuildInput<'_>,
    ) {
        let mut style = holder.placement.style;
        let mut effect = holder.detail.and_then(|detail| detail.effect.as_ref());
        if let Some(own) = &picture.effect {
            let mut detail = holder.detail_for(&Detail::default());
            own.apply_to(&mut detail);
            style = style.with_detail(self.add_detail(&detail, input));
            effect = Some(&own.source);
        }
        if !self.has_room_for(style) {
            return;
        }
        let parameters = self.surfaces.add_picture(picture, fills, &mut self.table);
        let painter = Painter::Picture { stage: self.surfaces.surfaces[picture.source].stage };
        self.writer.use_material(Material::new(style.blend(), effect, None).painted_by(painter));
        let style = PackedStyle::new(style, Sampling::Smooth);
        self.writer.push(Instance::new(&holder.placement, PackedRegion::in_table(parameters), style));
    }

    /// Adds the quads of each surface, which may add more surfaces, and then works out their areas.
    pub(super) fn build_surfaces(&mut self, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        let mut index = 0;
        while let Some(surface) = self.surfaces.surfaces.get(index) {
            let extent = surface.extent;
            let contents = surface.contents.clone();
            self.writer.begin_surface(index);
            match contents {
                Contents::Sprites(placements, background) => {
                    self.push_background(background, input);
                    self.bounds = self.surfaces.extents[extent].bounds;
                    self.push_nested(placements, input, sink);
                    self.surfaces.extents[extent].bounds = self.bounds.take();
                }
                Contents::Pictures(under, over) => {
                    for picture in [Some(under), over].into_iter().flatten() {
                        let white = solid_placement(Rect::new(Vec2::ZERO, Vec2::ONE), Color::WHITE);
                        let placement =
                            Placement { style: SpriteStyle::default().with_blend(picture.blend), ..white };
                        self.push_picture(&picture, Some(index), &Holder { placement, detail: None }, input);
                    }
                }
            }
            index += 1;
        }
        self.surfaces.measure(input.view.camera);
    }

    fn push_background(&mut self, color: Color, input: &mut BuildInput<'_>) {
        if color.alpha() == 0.0 {
            return;
        }
        let visible = input.view.camera.visible_area();
        let area = visible.expanded(visible.size() + visible.center().abs() * BACKGROUND_SLACK);
        self.push_sprite(&solid_placement(area, color), None, Provenance::Composite, input);
    }

    /// Adds some of the list's nested placements, in layer order.
    fn push_nested(&mut self, placements: Range<usize>, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        let sprites = input.list.list.nesting().placements.get(placements).unwrap_or_default();
        if sprites.is_sorted_by_key(|sprite| sprite.layer) {
            for sprite in sprites {
                self.push_nested_sprite(sprite, input, sink);
            }
            return;
        }
        // The order is borrowed from the sorter while the builder changes, so the sorter is taken out meanwhile.
        let mut sorter = std::mem::take(&mut self.nested_sorter);
        for entry in sorter.sort(sprites.iter().map(|sprite| sprite.layer)) {
            self.push_nested_sprite(&sprites[entry.index()], input, sink);
        }
        self.nested_sorter = sorter;
    }

    #[inline(always)]
    fn push_nested_sprite(&mut self, sprite: &Placement, input: &mut BuildInput<'_>, sink: QuadSink<'_>) {
        if self.bounds.is_none() {
            self.push_quickly(sprite, input);
        } else {
            // Only this way looks at where a sprite is.
            let detail = sprite.style.detail().and_then(|index| input.list.list.details().get(index));
            self.push_sprite(sprite, detail, Provenance::List, input);
        }
        self.writer.flush_if_full(sink);
    }

    /// Adds to the bounds of the group or the mask that is being built, if it has any. `pixels` gives what a sprite
    /// paints, or `None` if that is not known.
    #[inline]
    pub(super) fn measure(
        &mut self,
        detail: Option<&Detail>,
        input: &BuildInput<'_>,
        pixels: impl FnOnce() -> Option<Rect>,
    ) {
        let Some(bounds) = self.bounds else { return };
        let mut painted = pixels().filter(|area| area.size().is_finite()).unwrap_or(input.view.viewport());
        if let Some(scissor) = detail.and_then(|detail| detail.scissor).filter(|area| area.size().is_finite())
        {
            painted = painted.intersection(scissor.transformed(input.view.world_to_pixels().as_affine2()));
        }
        if !painted.is_empty() {
            self.bounds = Some(bounds.union(painted));
        }
    }
}
