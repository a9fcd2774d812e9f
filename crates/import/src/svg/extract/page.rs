//! Works out the size of the page, and the scale from CSS pixels to design units.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{DrawingExt, Layer, Node};
use spritekiln_core::{Drawing, Rect, Result};
use usvg::Tree;
use usvg::roxmltree::Document;

use crate::svg::Units;
use crate::svg::convert::Converter;
use crate::svg::diagnostics::Diagnostics;

/// The page of a file, and its units.
#[derive(Clone, Copy)]
pub(super) struct Page {
    /// The page's rectangle, in design units.
    pub area: Rect,
    /// The transform from CSS pixels to design units.
    pub transform: Affine2,
    /// One unit of the root's `viewBox`, in design units.
    pub user_unit: f32,
}

impl Page {
    pub fn new(
        document: &Document<'_>,
        tree: &Tree,
        units: Units,
        diagnostics: &Diagnostics,
    ) -> Result<Self> {
        let pixels = Vec2::new(tree.size().width(), tree.size().height());
        let view_box = document.root_element().attribute("viewBox").and_then(|text| text.parse().ok());
        let user_unit = view_box.map_or(1.0, |view_box: svgtypes::ViewBox| {
            (pixels / Vec2::new(view_box.w as f32, view_box.h as f32)).min_element()
        });
        let scale = match units {
            Units::Pixels => 1.0,
            Units::ViewBox => user_unit.recip(),
            Units::PageWidth(width) => width / pixels.x,
            Units::PageHeight(height) => height / pixels.y,
        };
        if !(scale.is_finite() && scale > 0.0) {
            return Err(diagnostics.error(None, format!("the units {units:?} do not give a size above 0")));
        }
        let transform = Affine2::from_scale(Vec2::splat(scale));
        Ok(Self { area: Rect::new(Vec2::ZERO, pixels * scale), transform, user_unit: user_unit * scale })
    }

    pub fn in_design_units(&self, node: Node, converter: &Converter<'_>) -> Result<Node> {
        converter.layer(Layer { transform: self.transform, ..Layer::of(vec![node]) })
    }

    pub fn drawing(&self, node: Node, converter: &Converter<'_>) -> Result<Drawing> {
        self.in_design_units(node, converter).map(Drawing::from_root)
    }
}
