//! Laid-out text, as the text crate makes it and the renderer reads it.

mod asset;
mod carets;
pub(crate) mod cluster;
pub(crate) mod layout;
pub(crate) mod shown;

use std::sync::Arc;

use glam::Vec2;

use self::cluster::{Cluster, ClusterPose};
use self::layout::TextLayout;
use self::shown::ShownGlyphs;
use crate::{Rect, Warning};

/// A string that has been laid out. Keep it and draw it as often as you like, with
/// [`Sprite::new(&text)`](crate::Sprite::new). It is white, so that a tint gives it any colour. What has a colour of
/// its own, such as an outline, a span, an emoji or an icon, keeps that, and only fades with the tint.
///
/// Its points and areas are measured from its pivot, and its indices are bytes of its [string](Self::string).
/// Cloning it is cheap, and it stays valid across every bake.
#[derive(Clone, Debug)]
pub struct Text(TextState);

#[derive(Clone, Debug)]
struct TextState {
    layout: Arc<TextLayout>,
    /// How many clusters show.
    revealed: usize,
    /// A pose for each cluster, once the text has been animated.
    poses: Option<Arc<[ClusterPose]>>,
}

impl Text {
    /// The box of its lines, around its pivot. Accents and outlines may reach a little outside.
    pub fn bounds(&self) -> Rect {
        self.0.layout.bounds
    }

    /// The width and height of that box, in design units.
    pub fn size(&self) -> Vec2 {
        self.0.layout.bounds.size()
    }

    /// The number of lines, after wrapping.
    pub fn line_count(&self) -> usize {
        self.0.layout.lines.len()
    }

    /// The characters that no font could draw, each once. They show as the font's sign for that, if it has one.
    pub fn missing(&self) -> &[char] {
        &self.0.layout.missing
    }

    /// What else could not be drawn as it was meant, such as a damaged colour glyph.
    pub fn warnings(&self) -> &[Warning] {
        &self.0.layout.warnings
    }

    /// What it says, with no markup and with U+FFFC for each icon. A text that was cut short ends in its ellipsis.
    pub fn string(&self) -> &str {
        &self.0.layout.string
    }

    /// Whether it was cut short to fit a box.
    pub fn is_truncated(&self) -> bool {
        self.0.layout.is_truncated
    }

    /// Its clusters, in the order that they are read. A cluster is what a reader sees as one character: a letter with
    /// its accents, a whole emoji, an icon or a space.
    pub fn clusters(&self) -> impl ExactSizeIterator<Item = Cluster<'_>> + DoubleEndedIterator {
        (0..self.0.layout.clusters.len()).map(|index| Cluster::new(&self.0.layout, index))
    }

    /// One of its [clusters](Self::clusters).
    pub fn cluster(&self, index: usize) -> Option<Cluster<'_>> {
        (index < self.0.layout.clusters.len()).then(|| Cluster::new(&self.0.layout, index))
    }

    /// The same text with only its first `count` [clusters](Self::clusters) showing, as a typewriter would have it.
    /// Nothing is laid out again, so no word jumps to the next line as it grows.
    #[must_use]
    pub fn revealed(&self, count: usize) -> Self {
        Self(TextState { revealed: count, ..self.0.clone() })
    }

    /// Gives each cluster a new pose, in place of its last one. Nothing is laid out again, and carets and hit tests
    /// stay where the layout put them.
    ///
    /// ```
    /// # use spritekiln_core::*;
    /// # fn wave(text: &mut Text, seconds: f32) {
    /// text.animate(|cluster| {
    ///     let phase = seconds * 6.0 - cluster.index() as f32 * 0.5;
    ///     ClusterPose::new().moved([0.0, phase.sin() * 3.0])
    /// });
    /// # }
    /// ```
    pub fn animate(&mut self, mut pose: impl FnMut(Cluster<'_>) -> ClusterPose) {
        let count = self.0.layout.clusters.len();
        let poses = self.0.poses.get_or_insert_with(|| vec![ClusterPose::new(); count].into());
        // The poses are copied only while a list still holds the last ones.
        for (index, slot) in Arc::make_mut(poses).iter_mut().enumerate() {
            *slot = pose(Cluster::new(&self.0.layout, index));
        }
    }
}

/// Two texts are equal if one is a clone of the other.
impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        let has_same_poses =
            self.0.poses.as_ref().map(Arc::as_ptr) == other.0.poses.as_ref().map(Arc::as_ptr);
        Arc::ptr_eq(&self.0.layout, &other.0.layout) && self.0.revealed == other.0.revealed && has_same_poses
    }
}

/// Reaches the glyphs behind a [`Text`].
pub trait TextExt {
    /// Finishes a layout.
    fn from_layout(layout: TextLayout) -> Self;

    /// The glyphs and their places.
    fn layout(&self) -> &TextLayout;

    /// The glyphs that are revealed, with their poses, in the order to draw them.
    fn shown_glyphs(&self) -> ShownGlyphs<'_>;
}

#[doc(hidden)]
impl TextExt for Text {
    fn from_layout(layout: TextLayout) -> Self {
        Self(TextState { layout: Arc::new(layout), revealed: usize::MAX, poses: None })
    }

    #[inline]
    fn layout(&self) -> &TextLayout {
        &self.0.layout
    }

    #[inline]
    fn shown_glyphs(&self) -> ShownGlyphs<'_> {
        ShownGlyphs::new(&self.0.layout, self.0.revealed, self.0.poses.as_deref().unwrap_or_default())
    }
}
