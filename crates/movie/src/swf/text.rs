//! Static text, drawn from the glyph outlines that the file holds.

use glam::Affine2;
use spritekiln_core::Color;
use spritekiln_core::internal::{Brush, Node, Outline};

use crate::swf::{DrawContext, transformed_shape};
use crate::{FrameResult, StepCounter};

pub struct StaticText {
    pub glyphs: Vec<PlacedGlyph>,
    /// Whether the text uses a font or a glyph that the file does not hold.
    pub lacks_glyphs: bool,
}

pub struct PlacedGlyph {
    pub outline: Outline,
    pub transform: Affine2,
    pub color: Color,
}

impl StaticText {
    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    pub fn draw(
        &self,
        context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        for glyph in &self.glyphs {
            steps.spend_on_element()?;
            let color =
                if context.is_mask { Color::WHITE } else { context.color_transform.apply(glyph.color) };
            let transform = context.transform * glyph.transform;
            nodes.push(transformed_shape(glyph.outline.clone(), Brush::Solid(color), transform)?);
        }
        Ok(())
    }
}
