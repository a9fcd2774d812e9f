//! A sprite as a retained layer keeps it.

use std::sync::Arc;

use crate::clip::playhead::Playhead;
use crate::internal::{Composite, Detail, Placement, SpriteKind};
use crate::{Clip, Playback, Sprite, SpriteId, Text};

/// A sprite of a retained layer, in the layer's own space.
#[derive(Clone, Debug, PartialEq)]
pub struct RetainedSprite {
    /// Its style names no detail, since the content holds that.
    pub placement: Placement,
    /// What the placement cannot hold.
    pub content: Content,
}

/// What a [`RetainedSprite`] shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// Nothing. The sprite was removed, and keeps its place so that its neighbours need not move.
    Vacant,
    /// What the placement says.
    Still,
    /// A frame of a clip, in place of the placement's art.
    Playing(Clip, Playhead),
    /// A panel or a text.
    Detailed(Arc<Detail>),
}

impl RetainedSprite {
    /// The same sprite, with the frames of a clip as its art.
    #[must_use]
    pub fn playing(self, playback: Playback<'_>) -> Self {
        let Playback { clip, start, speed } = playback;
        Self { content: Content::Playing(clip.clone(), Playhead::new(clip, start, speed)), ..self }
    }
}

/// What a retained layer can hold. It is not exported, so no other type can be.
#[diagnostic::on_unimplemented(
    message = "a retained layer holds a `Sprite` of a `SpriteId`, a `&Text` or a `Playback`, not `{Self}`"
)]
pub trait Retain {
    /// The sprite as the layer keeps it.
    fn retained(self) -> RetainedSprite;
}

impl Retain for RetainedSprite {
    fn retained(self) -> RetainedSprite {
        self
    }
}

impl Retain for SpriteId {
    fn retained(self) -> RetainedSprite {
        Sprite::new(self).retained()
    }
}

impl Retain for Sprite {
    #[inline]
    fn retained(self) -> RetainedSprite {
        let content =
            if self.needs_detail() { Content::Detailed(Arc::new(self.detail())) } else { Content::Still };
        RetainedSprite { placement: self.placement(), content }
    }
}

impl Retain for Sprite<&Text> {
    fn retained(self) -> RetainedSprite {
        let mut placement = self.placement_of(SpriteId::NONE);
        placement.style = placement.style.with_kind(SpriteKind::Composite);
        let detail = Detail { composite: Some(Composite::Text((*self.art()).clone())), ..Detail::default() };
        RetainedSprite { placement, content: Content::Detailed(Arc::new(detail)) }
    }
}

impl Retain for Sprite<Playback<'_>> {
    #[inline]
    fn retained(self) -> RetainedSprite {
        RetainedSprite { placement: self.placement_of(SpriteId::NONE), content: Content::Still }
            .playing(*self.art())
    }
}
