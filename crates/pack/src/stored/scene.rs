//! The tree of a drawing: its shapes, brushes and layers.

use spritekiln_core::internal::{
    Brush, GradientBrush, GradientGeometry, Hairlines, Layer, LayerBlend, Mask, MaskKind, Node, NodeError,
    NodeKind, Outline, Pattern, Shape, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, HitShape, Rect, Sampling, Spread};
use tiny_skia_path::{LineCap, LineJoin, Stroke};

use crate::codec::{Decoded, Reader, Stored, Writer, invalid, require, stored_enum, stored_struct};

// The byte that a node starts with.
const SHAPE: u8 = 0;
const LAYER: u8 = 1;
/// The node is an earlier one of its item, whose number follows. That keeps a tree of shared copies small.
const COPY: u8 = 2;
/// About what a node takes in memory, besides its lists.
const BYTES_PER_NODE: u64 = size_of::<NodeKind>() as u64 + 128;

stored_struct!(Rect { min, max });
stored_struct!(Hairlines { width, reach });
stored_struct!(Shape { outline, brush, opacity }, |shape| shape.opacity.is_finite());
stored_struct!(Layer { transform, filter, clip, mask, opacity, blend, is_isolated, children });
stored_struct!(Mask { content, kind });
stored_struct!(Pattern { cell, size, transform }, |pattern| pattern.size.is_finite()
    && pattern.transform.is_finite());
stored_struct!(GradientBrush { geometry, transform, spread, stops });

stored_enum!(HitShape { 0 => Rect(rect), 1 => Circle { center, radius }, 2 => Polygon(corners) });
stored_enum!(Outline { 0 => Fill(path, rule), 1 => Stroke(path, style) });
stored_enum!(Brush { 0 => Solid(color), 1 => Gradient(gradient), 2 => Bitmap(bitmap, sampling), 3 => Pattern(pattern) });
stored_enum!(GradientGeometry {
    0 => Linear { start, end },
    1 => Radial { focus, focus_radius, center, radius },
    2 => Sweep { center, start, end },
});
stored_enum!(LayerBlend { 0 => Mix(mode), 1 => Plus, 2 => Minus, 3 => Invert });
stored_enum!(MaskKind { 0 => Alpha, 1 => Luminance, 2 => LinearLuminance, 3 => InverseAlpha, 4 => InverseLuminance });
stored_enum!(FillRule { 0 => NonZero, 1 => EvenOdd });
stored_enum!(Spread { 0 => Pad, 1 => Reflect, 2 => Repeat });
stored_enum!(Sampling { 0 => Smooth, 1 => Nearest, 2 => Crisp });
stored_enum!(LineCap { 0 => Butt, 1 => Round, 2 => Square });
stored_enum!(LineJoin { 0 => Miter, 1 => MiterClip, 2 => Round, 3 => Bevel });

impl Stored for Color {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.to_array());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.array::<4>().map(Self::from)
    }
}

impl Stored for StrokeStyle {
    fn write(&self, writer: &mut Writer<'_>) {
        let Stroke { width, miter_limit, line_cap, line_join, dash: _ } = self.pen();
        writer.put(&[self.true_width().unwrap_or(*width), *miter_limit]);
        writer.put(&(*line_cap, *line_join));
        writer.put(&self.true_width().is_some());
        writer.put(&self.dashes().map(|(lengths, offset)| (lengths.to_vec(), offset)));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let [width, miter_limit]: [f32; 2] = reader.get()?;
        require(width >= 0.0 && width.is_finite() && miter_limit.is_finite(), "a stroke")?;
        let (line_cap, line_join) = reader.get()?;
        let pen = Stroke { width, miter_limit, line_cap, line_join, dash: None };
        let is_hairline = reader.get()?;
        Ok(match reader.get::<Option<(Vec<f32>, f32)>>()? {
            Some((lengths, offset)) => Self::dashed(pen, &lengths, offset),
            None if is_hairline => Self::hairline(pen),
            None => Self::solid(pen),
        })
    }
}

impl Stored for Node {
    fn write(&self, writer: &mut Writer<'_>) {
        if let Some(&number) = writer.nodes.get(&self.address()) {
            writer.byte(COPY);
            return writer.put(&number);
        }
        match self.kind() {
            NodeKind::Shape(shape) => {
                writer.byte(SHAPE);
                writer.put(shape);
            }
            NodeKind::Layer(layer) => {
                writer.byte(LAYER);
                writer.put(layer);
            }
        }
        let number = writer.nodes.len();
        writer.nodes.insert(self.address(), number);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let node = match reader.byte()? {
            COPY => {
                let number: usize = reader.get()?;
                return reader.nodes.get(number).cloned().ok_or_else(|| invalid("a reference"));
            }
            SHAPE => {
                let shape: Shape = reader.nested(Reader::get)?;
                count_segments(Some(&shape.outline), reader)?;
                Self::shape(shape)
            }
            LAYER => {
                let layer: Layer = reader.nested(Reader::get)?;
                count_segments(layer.clip.as_ref(), reader)?;
                Self::layer(layer)
            }
            _ => return Err(invalid("a node")),
        };
        reader.budget.spend(BYTES_PER_NODE)?;
        let node = node.map_err(|error| error.to_string())?;
        reader.nodes.push(node.clone());
        Ok(node)
    }
}

/// Checking a node goes through its path, which any number of nodes can share. So those are counted as they come.
fn count_segments(outline: Option<&Outline>, reader: &mut Reader<'_>) -> Decoded<()> {
    reader.segments += outline.map_or(0, |outline| outline.path().len() as u64);
    if reader.segments > Node::MAX_SEGMENTS { Err(NodeError::TooComplex.to_string()) } else { Ok(()) }
}
