//! Builds a drawing's nodes from the calls that skrifa makes as it walks a colour glyph.

use glam::{Affine2, Vec2, vec2};
use skrifa::color::{Brush as Paint, ColorPainter, CompositeMode, Transform};
use skrifa::instance::LocationRef;
use skrifa::raw::types::BoundingBox;
use skrifa::{FontRef, GlyphId};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Layer, Node, Outline, Shape, invert};

use super::composite::composite;
use super::palette::Palette;
use crate::outline::path_pen::glyph_path;

/// What a paint with no clip fills, in ems around the pen.
const LARGEST_GLYPH: Rect = Rect { min: Vec2::splat(-4.0), max: Vec2::splat(4.0) };
/// The most path segments in one glyph, counting each copy.
const MAX_SEGMENTS: u64 = 500_000;

/// All nodes are in ems, whatever transforms they were painted under, so a group needs no transform.
pub(super) struct Painter<'a> {
    font: &'a FontRef<'a>,
    location: LocationRef<'a>,
    palette: &'a mut Palette,
    /// From the present coordinates to ems, and what that was before each push.
    transform: Affine2,
    outer_transforms: Vec<Affine2>,
    /// The clip or the layer that is being painted in, and those around it.
    group: Group,
    outer_groups: Vec<Group>,
    segments: u64,
    /// The first thing that went wrong. Skrifa's calls cannot fail.
    failure: Option<String>,
}

struct Group {
    children: Vec<Node>,
    clip: Option<Outline>,
    /// Nothing shows outside this area.
    bounds: Rect,
}

impl<'a> Painter<'a> {
    pub fn new(
        font: &'a FontRef<'a>,
        location: LocationRef<'a>,
        to_ems: Affine2,
        palette: &'a mut Palette,
    ) -> Self {
        Self {
            font,
            location,
            palette,
            transform: to_ems,
            outer_transforms: Vec::new(),
            group: Group { children: Vec::new(), clip: None, bounds: LARGEST_GLYPH },
            outer_groups: Vec::new(),
            segments: 0,
            failure: None,
        }
    }

    pub fn finish(self) -> Result<Node, String> {
        if let Some(cause) = self.failure {
            return Err(cause);
        }
        let root = Node::layer(Layer::of(self.group.children)).map_err(|error| error.to_string())?;
        if root.segments() > MAX_SEGMENTS {
            return Err(too_complex());
        }
        Ok(root)
    }

    /// The inside of a glyph under the present transform, unless it is empty.
    fn glyph_outline(&mut self, id: GlyphId) -> Option<Outline> {
        if self.failure.is_some() {
            return None;
        }
        let path = glyph_path(self.font, id, self.location, self.transform);
        let outline = path.ok_or_else(|| format!("the outline of its layer {id} cannot be read"));
        let outline = self.ok_or_fail(outline.map(Outline::of_fill))?;
        let outline = self.ok_or_fail(outline)??;
        self.segments += outline.segments();
        if self.segments > MAX_SEGMENTS {
            self.failure = Some(too_complex());
        }
        Some(outline)
    }

    fn ok_or_fail<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(cause) => {
                self.failure.get_or_insert_with(|| cause.to_string());
                None
            }
        }
    }

    fn push_shape(&mut self, outline: Outline, paint: Paint<'_>, paint_to_ems: Affine2) {
        // A paint that is squashed flat covers nothing.
        if invert(paint_to_ems).is_none() {
            return;
        }
        let brush = self.palette.brush(paint, paint_to_ems);
        let Some(brush) = self.ok_or_fail(brush) else { return };
        let node = self.ok_or_fail(Node::shape(Shape { outline, brush, opacity: 1.0 }));
        self.group.children.extend(node);
    }

    /// A clip that is empty has no outline, and hides all that is painted in it.
    fn push_clip(&mut self, clip: Option<Outline>) {
        let bounds =
            clip.as_ref().map_or(Rect::EMPTY, |clip| clip.loose_bounds().intersection(self.group.bounds));
        self.open_group(Group { children: Vec::new(), clip, bounds });
    }

    fn open_group(&mut self, group: Group) {
        self.outer_groups.push(std::mem::replace(&mut self.group, group));
    }

    fn close_group(&mut self) -> Option<Node> {
        let outer = self.outer_groups.pop()?;
        let Group { mut children, clip, bounds } = std::mem::replace(&mut self.group, outer);
        if bounds.is_empty() {
            children.clear();
        }
        // Most glyphs have a box that cuts nothing off, and a clip would only slow their bake.
        let painted = children.iter().map(Node::loose_bounds).fold(Rect::EMPTY, Rect::union);
        let clip = clip.filter(|clip| !clip.as_rect().is_some_and(|area| area.encloses(painted)));
        self.ok_or_fail(Node::layer(Layer { clip, ..Layer::of(children) }))
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.outer_transforms.push(self.transform);
        self.transform *= to_affine(transform);
    }

    fn pop_transform(&mut self) {
        self.transform = self.outer_transforms.pop().unwrap_or(self.transform);
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let outline = self.glyph_outline(id);
        self.push_clip(outline);
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        let area = Rect { min: vec2(area.x_min, area.y_min), max: vec2(area.x_max, area.y_max) };
        let corners = area.corners().map(|corner| self.transform.transform_point2(corner));
        let outline = self.ok_or_fail(Outline::of_fill(spritekiln_core::Path::polygon(corners)));
        self.push_clip(outline.flatten());
    }

    fn pop_clip(&mut self) {
        let node = self.close_group();
        self.group.children.extend(node);
    }

    fn fill(&mut self, paint: Paint<'_>) {
        if let Some(outline) = Outline::rect(self.group.bounds) {
            self.push_shape(outline, paint, self.transform);
        }
    }

    fn fill_glyph(&mut self, id: GlyphId, paint_transform: Option<Transform>, paint: Paint<'_>) {
        if let Some(outline) = self.glyph_outline(id) {
            self.push_shape(
                outline,
                paint,
                self.transform * paint_transform.map(to_affine).unwrap_or_default(),
            );
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open_group(Group { children: Vec::new(), clip: None, bounds: self.group.bounds });
    }

    /// Skrifa paints a backdrop in a layer of its own, so all that lies under this layer is that backdrop.
    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let Some(source) = self.close_group() else { return };
        if mode == CompositeMode::SrcOver {
            self.group.children.push(source);
            return;
        }
        let backdrop = Node::layer(Layer::of(std::mem::take(&mut self.group.children)));
        let node = self.ok_or_fail(backdrop.and_then(|backdrop| composite(backdrop, source, mode)));
        self.group.children.extend(node);
    }
}

fn to_affine(transform: Transform) -> Affine2 {
    let Transform { xx, yx, xy, yy, dx, dy } = transform;
    Affine2::from_cols_array(&[xx, yx, xy, yy, dx, dy])
}

fn too_complex() -> String {
    format!("it has more than the limit of {MAX_SEGMENTS} path segments")
}
