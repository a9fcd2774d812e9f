//! Finished drawings, and the builder that makes them in code.

pub mod ext;
pub mod group;
pub mod quality;

use self::ext::DrawingExt;
use crate::scene::Content;
use crate::{Error, Group, Rect, Result};

/// A finished vector picture. Cloning it is cheap.
///
/// ```
/// # use spritekiln_vector::*;
/// let disc = Path::circle([0.0, 0.0], 20.0);
/// let coin = Drawing::new(
///     Group::new()
///         .fill(disc.clone(), Color::hex(0xffc83d))
///         .stroke(disc, 4.0, Color::hex(0x8a5a00)),
/// )?;
/// assert!((coin.bounds().size().x - 44.0).abs() < 0.01);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Drawing {
    pub(crate) content: Content,
    /// For a lazy tree, this is only the area that it is cropped to.
    pub(crate) bounds: Rect,
    /// The area that it is cropped to. Hairlines can outgrow the bounds, but not this.
    pub(crate) crop: Rect,
}

impl Default for Drawing {
    /// A drawing of nothing.
    fn default() -> Self {
        Self::new(Group::new()).expect("an empty group is valid")
    }
}

impl Drawing {
    /// Checks and measures a group.
    ///
    /// # Errors
    /// A number is not finite, or the group is nested too deeply or too complex to bake.
    pub fn new(group: Group) -> Result<Self> {
        let root = group.finish().map_err(|error| Error::InvalidDrawing { cause: error.to_string() })?;
        Ok(Self::from_root(root))
    }

    /// The area that it paints, strokes included.
    pub fn bounds(&self) -> Rect {
        match &self.content {
            Content::Lazy(tree) => tree.bounds_within(self.bounds),
            _ => self.bounds,
        }
    }

    /// Leaves out every pixel that does not touch `area`.
    #[must_use]
    pub fn cropped(mut self, area: Rect) -> Self {
        self.bounds = self.bounds.intersection(area);
        self.crop = self.crop.intersection(area);
        self
    }
}
