//! The masks of a layer, as one grey picture where white shows.

use kurbo::Affine;
use serde_json::Value;
use spritekiln_core::internal::filters::BlendMode as Mix;
use spritekiln_core::internal::{
    self, Brush, Layer, LayerBlend, MaskKind, Node, Outline, Shape, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Rect};
use tiny_skia_path::{LineJoin, Stroke};

use super::contour::{self, Contour};
use super::property::{Property, Reader, is_set};
use crate::animation::{Outcome, Work, checked};

pub(super) struct Mask {
    /// How its own picture mixes with that of the masks before it.
    mix: Mix,
    subtracts: bool,
    is_inverted: bool,
    /// Old files say this beside the path.
    is_closed: bool,
    path: Property,
    opacity: Property,
    expansion: Property,
}

fn grey(outline: Outline, level: f64) -> Outcome<Node> {
    let brush = Brush::Solid(Color::BLACK.mix(Color::WHITE, level as f32));
    checked(Node::shape(Shape { outline, brush, opacity: 1.0 }))
}

impl Mask {
    pub fn read(mask: &Value, reader: &mut Reader<'_>) -> Option<Self> {
        let mode = mask["mode"].as_str().unwrap_or("i");
        let mix = match mode {
            "n" => return None,
            "s" | "i" => Mix::Multiply,
            "l" => Mix::Lighten,
            "d" => Mix::Darken,
            "f" => Mix::Difference,
            _ => Mix::Screen,
        };
        if reader.property(&mask["f"]).ever(|width| width != 0.0) {
            reader.warn("a mask's feather is left out");
        }
        let [path, opacity, expansion] = ["pt", "o", "x"].map(|key| reader.property(&mask[key]));
        Some(Self {
            mix,
            subtracts: mode == "s",
            is_inverted: is_set(&mask["inv"]),
            is_closed: is_set(&mask["cl"]),
            path,
            opacity,
            expansion,
        })
    }

    fn outline(&self, time: f64, work: &mut Work) -> Outcome<Option<Outline>> {
        work.spend(16 + self.path.size() / 6)?;
        let contour = Contour::of_numbers(&self.path.at(time, usize::MAX), self.is_closed);
        Ok(contour::path([(&contour, Affine::IDENTITY)]).map(|path| Outline::Fill(path, FillRule::NonZero)))
    }

    fn picture(&self, area: &Outline, time: f64, work: &mut Work) -> Outcome<Node> {
        let [inside, outside] = [!self.is_inverted, self.is_inverted].map(|covers| {
            let cover = f64::from(covers) * self.opacity.share(time);
            if self.subtracts { 1.0 - cover } else { cover }
        });
        let (mut shapes, expansion) = (vec![grey(area.clone(), outside)?], self.expansion.number(time, 0.0));
        if let Some(Outline::Fill(path, rule)) = self.outline(time, work)? {
            let rim = Stroke {
                width: expansion.abs() as f32 * 2.0,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            shapes.push(grey(Outline::Fill(path.clone(), rule), inside)?);
            shapes.push(grey(
                Outline::Stroke(path, StrokeStyle::new(rim, &[])),
                if expansion > 0.0 { inside } else { outside },
            )?);
        }
        checked(Node::layer(Layer { blend: Some(LayerBlend::Mix(self.mix)), ..Layer::of(shapes) }))
    }
}

pub(super) fn apply(masks: &[Mask], layer: &mut Layer, time: f64, work: &mut Work) -> Outcome<()> {
    let bounds: Rect = layer.content_bounds();
    let (Some(first), Some(area)) =
        (masks.first(), Outline::rect(bounds.expanded(bounds.size() * 0.1 + 8.0)))
    else {
        return Ok(());
    };
    let is_plain =
        masks.len() == 1 && !first.subtracts && !first.is_inverted && first.opacity.share(time) == 1.0;
    if is_plain
        && first.expansion.number(time, 0.0) == 0.0
        && let Some(outline) = first.outline(time, work)?
    {
        layer.clip = Some(outline);
        return Ok(());
    }
    // A first mask that takes away starts from everything.
    let mut pictures = vec![grey(area.clone(), f64::from(matches!(first.mix, Mix::Multiply | Mix::Darken)))?];
    for mask in masks {
        pictures.push(mask.picture(&area, time, work)?);
    }
    layer.mask = Some(internal::Mask {
        content: checked(Node::layer(Layer::of(pictures)))?,
        kind: MaskKind::Luminance,
    });
    Ok(())
}
