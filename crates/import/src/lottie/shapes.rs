//! Draws the contents of a shape layer.
//!
//! A modifier also changes what the styles above it paint. So all the paths are worked out first.

use std::ops::Range;

use kurbo::Affine;
use spritekiln_core::internal::{Layer, LayerBlend, Node};
use spritekiln_files::limits;

use super::contour::{self, Contour};
use super::items::{Item, Repeater};
use super::style::Style;
use super::transform::narrowed;
use crate::animation::{Outcome, Work, checked};

/// Listed from the top down.
enum Paint<'a> {
    Style { style: &'a Style, figures: Range<usize>, to_layer: Affine },
    Group { paints: Vec<Self>, opacity: f64, blend: Option<LayerBlend> },
}

struct Sketch {
    time: f64,
    figures: Vec<Vec<Contour>>,
    /// For each figure, from its own coordinates to the layer's.
    places: Vec<Affine>,
}

pub(super) fn draw(items: &[Item], time: f64, work: &mut Work) -> Outcome<Vec<Node>> {
    let mut sketch = Sketch { time, figures: Vec::new(), places: Vec::new() };
    let paints = sketch.gather(items, Affine::IDENTITY, work)?;
    sketch.nodes(&paints, work)
}

impl Sketch {
    fn gather<'a>(
        &mut self,
        items: &'a [Item],
        to_layer: Affine,
        work: &mut Work,
    ) -> Outcome<Vec<Paint<'a>>> {
        let (first, mut paints) = (self.figures.len(), Vec::new());
        let last_repeater = items.iter().rposition(|item| matches!(item, Item::Repeater(_))).unwrap_or(0);
        for (position, item) in items.iter().enumerate().skip(last_repeater) {
            work.part()?;
            match item {
                Item::Figure(figure) => {
                    self.figures.push(vec![figure.at(self.time, work)?]);
                    self.places.push(to_layer);
                }
                Item::Style(style) => {
                    paints.push(Paint::Style { style, figures: first..self.figures.len(), to_layer })
                }
                Item::Modifier(modifier) => modifier.apply(&mut self.figures[first..], self.time, work)?,
                Item::Group(group) => {
                    let inner = work.inside(|work| {
                        self.gather(&group.items, to_layer * group.transform.at(self.time), work)
                    })?;
                    paints.push(Paint::Group {
                        paints: inner,
                        opacity: group.transform.opacity.share(self.time),
                        blend: group.blend,
                    });
                }
                Item::Repeater(repeater) => {
                    paints = self.repeat(repeater, &items[..position], to_layer, work)?
                }
            }
        }
        Ok(paints)
    }

    fn repeat<'a>(
        &mut self,
        repeater: &Repeater,
        items: &'a [Item],
        to_layer: Affine,
        work: &mut Work,
    ) -> Outcome<Vec<Paint<'a>>> {
        let (time, mut copies) = (self.time, Vec::new());
        let count = repeater.copies.number(time, 1.0).ceil().max(0.0);
        if count > f64::from(limits::REPEATER_COPIES) {
            return Err(format!(
                "a repeater of {count} is past the limit of {} copies",
                limits::REPEATER_COPIES
            ));
        }
        let [first, last] = repeater.opacities.each_ref().map(|opacity| opacity.share(time));
        for number in (0..count as u32).map(f64::from) {
            let to_layer =
                to_layer * repeater.transform.repeated(time, number + repeater.offset.number(time, 0.0));
            let opacity = first + (last - first) * number / (count - 1.0).max(1.0);
            copies.push(Paint::Group {
                paints: work.inside(|work| self.gather(items, to_layer, work))?,
                opacity,
                blend: None,
            });
        }
        if repeater.later_copies_cover {
            copies.reverse();
        }
        Ok(copies)
    }

    fn nodes(&self, paints: &[Paint<'_>], work: &mut Work) -> Outcome<Vec<Node>> {
        let mut nodes = Vec::new();
        for paint in paints.iter().rev() {
            let layer = match *paint {
                Paint::Group { opacity: 0.0, .. } => continue,
                Paint::Group { ref paints, opacity, blend } => {
                    Layer { opacity: opacity as f32, blend, ..Layer::of(self.nodes(paints, work)?) }
                }
                Paint::Style { style, ref figures, to_layer } => {
                    let figures = self.figures[figures.clone()].iter().zip(&self.places[figures.clone()]);
                    let segments = |(figure, _): (&Vec<Contour>, _)| {
                        1 + figure.iter().map(|contour| contour.segments.len() as u64).sum::<u64>()
                    };
                    work.spend(style.size() + figures.clone().map(segments).sum::<u64>())?;
                    let contours = figures.flat_map(|(figure, place)| {
                        let to_style =
                            if *place == to_layer { Affine::IDENTITY } else { to_layer.inverse() * *place };
                        figure.iter().map(move |contour| (contour, to_style))
                    });
                    let Some(path) = contour::path(contours) else { continue };
                    let shape = checked(Node::shape(style.shape(path, self.time)))?;
                    Layer { transform: narrowed(to_layer), blend: style.blend, ..Layer::of(vec![shape]) }
                }
            };
            nodes.push(checked(Node::layer(layer))?);
        }
        Ok(nodes)
    }
}
