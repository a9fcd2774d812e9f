//! Makes the quads of one sprite of any kind.

use spritekiln_atlas::internal::{NoEntry, Provenance, ViewTable};
use spritekiln_core::Sampling;
use spritekiln_core::internal::{Detail, DrawListExt, Placement, SpriteKind};

use super::builder::{BuildInput, InstanceBuilder};
use super::layout::Instance;
use super::region::PackedRegion;
use super::style::PackedStyle;
use crate::buffers::details::MAX_DETAILS;

impl InstanceBuilder {
    /// Adds the quads of one of the list's placements. It is never inlined, to keep the loop over plain sprites small.
    #[inline(never)]
    pub(super) fn push_listed(&mut self, sprite: &Placement, input: &mut BuildInput<'_>) {
        let ViewTable { lookup, feedback, .. } = input.view.table;
        if self.writer.has_default_material()
            && let Some(quad) = Instance::simple(sprite, lookup, feedback)
        {
            self.writer.push(quad);
            return;
        }
        let detail = sprite.style.detail().and_then(|index| input.list.list.details().get(index));
        self.push_sprite(sprite, detail, Provenance::List, input);
    }

    /// `detail` is the one that the sprite's style names.
    #[inline]
    pub(super) fn push_sprite(
        &mut self,
        sprite: &Placement,
        detail: Option<&Detail>,
        provenance: Provenance,
        input: &mut BuildInput<'_>,
    ) {
        if sprite.style.detail().is_some_and(|index| index >= MAX_DETAILS) {
            self.summary.overflow += 1;
            return;
        }
        if !sprite.is_finite() || detail.is_some_and(|detail| !detail.is_finite()) {
            self.summary.invalid += 1;
            return;
        }
        if let Some(detail) = detail.filter(|_| sprite.style.is(SpriteKind::Composite)) {
            self.push_composite(sprite, detail, input);
            return;
        }
        let blend = sprite.style.blend();
        let effect = detail.and_then(|detail| detail.effect.as_ref());
        if sprite.style.is(SpriteKind::Solid) {
            self.writer.set_material(blend, effect, None);
            let style = PackedStyle::new(sprite.style, Sampling::default());
            self.writer.push(Instance::new(sprite, PackedRegion::NONE, style));
            return;
        }
        match input.view.table.note(sprite, detail, provenance) {
            Ok((_, [])) => self.summary.missing += 1,
            Ok((summary, regions)) => {
                self.writer.set_material(blend, effect, None);
                let style = PackedStyle::new(sprite.style, summary.sampling);
                for &region in regions {
                    self.writer.push(Instance::new(sprite, PackedRegion::in_atlas(region), style));
                }
            }
            Err(NoEntry::Full) => self.summary.overflow += 1,
            Err(reason) => match input.view.textures.of_sprite(sprite.id) {
                Some(texture) => {
                    let is_new_run = self.writer.set_material(blend, effect, Some(texture));
                    if is_new_run {
                        self.texture_sprites.push(sprite.id);
                    }
                    let style = PackedStyle::new(sprite.style, texture.sampling);
                    self.writer.push(Instance::new(sprite, texture.region, style));
                }
                None => self.summary.missing += usize::from(reason == NoEntry::Missing),
            },
        }
    }
}
