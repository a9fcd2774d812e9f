//! Shapes, as lists of filled and stroked paths.

use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::internal::{Node, Outline};
use spritekiln_core::{Color, FillRule};
use tiny_skia_path::Path;

use crate::swf::{
    CharacterId, DrawContext, Edge, FillStyle, LineStyle, Movie, draw_fill, fill_paths, line_paths,
    stroke_style, style_at, transformed_path,
};
use crate::{FrameResult, StepCounter};

/// The id that Flash gives to a bitmap fill which no edge uses.
const NO_BITMAP: CharacterId = CharacterId::MAX;

#[derive(Default)]
pub struct Shape {
    /// The paths, from the bottom up.
    pub paths: Vec<StyledPath>,
    /// The groups of edges that it has. The fills of one group never overlap.
    pub group_count: usize,
}

pub struct StyledPath {
    pub path: Arc<Path>,
    /// The paint of the fill, or of the line if there is one.
    pub fill_style: FillStyle,
    pub fill_rule: FillRule,
    /// A path with a line style is stroked, and not filled.
    pub line_style: Option<LineStyle>,
}

impl Shape {
    /// Adds the fills of a group of edges, and then its lines, which lie over them.
    pub fn add_edges(
        &mut self,
        edges: &[Edge],
        fill_styles: &[FillStyle],
        line_styles: &[LineStyle],
        fill_rule: FillRule,
    ) {
        self.group_count += usize::from(!edges.is_empty());
        for (number, path) in fill_paths(edges) {
            let Some(style) = style_at(fill_styles, number) else { continue };
            self.paths.push(StyledPath {
                path: Arc::new(path),
                fill_style: style.clone(),
                fill_rule,
                line_style: None,
            });
        }
        for (number, path) in line_paths(edges, line_styles) {
            let Some(style) = style_at(line_styles, number) else { continue };
            self.paths.push(StyledPath {
                path: Arc::new(path),
                fill_style: style.fill_style.clone(),
                fill_rule,
                line_style: Some(style.clone()),
            });
        }
    }

    pub fn line_styles(&self) -> impl Iterator<Item = &LineStyle> {
        self.paths.iter().filter_map(|path| path.line_style.as_ref())
    }

    /// Whether one of its paths may cover another.
    pub fn may_overlap(&self) -> bool {
        self.paths.len() > 1 && (self.group_count > 1 || self.line_styles().next().is_some())
    }

    /// The bitmaps that the shape is painted with.
    pub fn bitmap_ids(&self) -> impl Iterator<Item = CharacterId> {
        self.paths.iter().filter_map(|path| match path.fill_style {
            FillStyle::Bitmap { id, .. } if id != NO_BITMAP => Some(id),
            _ => None,
        })
    }

    pub fn draw(
        &self,
        movie: &Movie,
        context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        for path in &self.paths {
            steps.spend_on_element()?;
            steps.spend(path.path.len() as u64)?;
            nodes.extend(path.draw(movie, context)?);
        }
        Ok(())
    }
}

impl StyledPath {
    fn draw(&self, movie: &Movie, context: DrawContext) -> FrameResult<Option<Node>> {
        // A mask is the area of its fills, whatever their paint, and its lines do not count.
        let Some(line_style) = &self.line_style else {
            let fill_style = if context.is_mask { &FillStyle::Color(Color::WHITE) } else { &self.fill_style };
            let outline = Outline::Fill(self.path.clone(), self.fill_rule);
            return draw_fill(outline, fill_style, Affine2::IDENTITY, context, movie);
        };
        if context.is_mask {
            return Ok(None);
        }
        // A line keeps an even width however its shape is stretched, so the path is transformed before
        // stroking.
        let Some(path) = transformed_path(&self.path, context.transform) else { return Ok(None) };
        let outline = Outline::Stroke(path, stroke_style(line_style, context.transform));
        let untransformed = DrawContext { transform: Affine2::IDENTITY, ..context };
        draw_fill(outline, &self.fill_style, context.transform, untransformed, movie)
    }
}
