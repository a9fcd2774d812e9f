//! The art of the shadows of letters.

use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::internal::filters::{EdgeMode, GaussianBlur, Input, Primitive};
use spritekiln_core::internal::{
    BLUR_REACH, Brush, DrawingExt, Filter, FilterStep, GlyphArt, Layer, Mask, MaskKind, Node, Outline, Shape,
};
use spritekiln_core::{Asset, Color, Drawing, Group, Path, Rect};

use crate::cache::Cache;

/// A blur is rounded to this share of the em, so that text which grows reuses drawings.
const BLUR_STEP: f32 = 1.0 / 256.0;
/// A blur's standard deviation is no more than this many ems.
const MAX_BLUR: f32 = 1.0;

#[derive(PartialEq, Eq, Hash)]
struct ShadowKey {
    art: u64,
    /// The bits of the blur, in the art's units.
    blur: u32,
}

#[derive(Default)]
pub(crate) struct ShadowCache(Cache<ShadowKey, Option<Arc<GlyphArt>>>);

impl ShadowCache {
    /// The shadow of some art, in white. `blur` and `em` are in the art's units.
    pub fn get(
        &mut self,
        art: &Arc<GlyphArt>,
        is_colored: bool,
        blur: f32,
        em: f32,
    ) -> Option<Arc<GlyphArt>> {
        let blur = ((blur / em).min(MAX_BLUR) / BLUR_STEP).round() * BLUR_STEP * em;
        if blur == 0.0 && !is_colored {
            return Some(art.clone());
        }
        let key = ShadowKey { art: art.key, blur: blur.to_bits() };
        self.0.get_or_make(key, |_| draw_shadow(&art.asset, is_colored, blur))
    }

    /// The blurred shadow of a piece of a bar, one unit to the em. `size` and `blur` are in ems.
    pub fn of_bar(&mut self, size: Vec2, blur: f32) -> Option<Arc<GlyphArt>> {
        let bar = Group::new().fill(Path::rect(Rect::new(Vec2::ZERO, size)), Color::WHITE);
        self.get(&GlyphArt::new(Asset::new(Drawing::new(bar).ok()?))?, false, blur, 1.0)
    }
}

fn draw_shadow(asset: &Asset, is_colored: bool, blur: f32) -> Option<Arc<GlyphArt>> {
    let bounds = asset.drawing().bounds();
    let mut node = asset.drawing().root();
    if is_colored {
        let white =
            Shape { outline: Outline::rect(bounds)?, brush: Brush::Solid(Color::WHITE), opacity: 1.0 };
        let mask = Some(Mask { content: node, kind: MaskKind::Alpha });
        node = Node::layer(Layer { mask, ..Layer::of(vec![Node::shape(white).ok()?]) }).ok()?;
    }
    if blur > 0.0 {
        let region = bounds.expanded([blur * BLUR_REACH; 2]);
        let primitive = Primitive::GaussianBlur(GaussianBlur {
            std_dev_x: blur,
            std_dev_y: blur,
            edge_mode: EdgeMode::None,
        });
        let step = FilterStep { primitive, inputs: vec![Input::SourceGraphic], region, is_linear: false };
        let filter = Some(Arc::new(Filter { region, steps: vec![step] }));
        node = Node::layer(Layer { filter, ..Layer::of(vec![node]) }).ok()?;
    }
    GlyphArt::new(Asset::new(Drawing::from_root(node)).with_origin(asset.origin()))
}
