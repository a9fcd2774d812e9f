use std::collections::HashMap;
use std::sync::Arc;

use filtra_types::Primitive;

use super::{Brush, Content, Filter, GradientBrush, Layer, Node, NodeKind, Pattern, Shape};
use crate::{Color, ColorMap, Drawing};

/// The same drawing in other colours.
pub(crate) fn recolored(drawing: &Drawing, colors: &ColorMap) -> Drawing {
    if *colors == ColorMap::new() {
        return drawing.clone();
    }
    let recolor = |root: &Node, colors: &ColorMap| Recolorer { colors, done: HashMap::new() }.node(root);
    let content = match drawing.content.clone() {
        Content::Tree(root) => Content::Tree(recolor(&root, colors)),
        Content::Deferred(mut digest, remake) => {
            digest.add(colors);
            let colors = colors.clone();
            Content::Deferred(digest, Arc::new(move || recolor(&remake(), &colors)))
        }
    };
    Drawing { content, bounds: drawing.bounds }
}

struct Recolorer<'a> {
    colors: &'a ColorMap,
    /// By address, so that what was shared stays shared.
    done: HashMap<usize, Node>,
}

impl Recolorer<'_> {
    fn node(&mut self, node: &Node) -> Node {
        let address = std::ptr::from_ref(node.kind()).addr();
        if let Some(done) = self.done.get(&address) {
            return done.clone();
        }
        let rebuilt = match node.kind() {
            NodeKind::Shape(shape) => Node::shape(Shape { brush: self.brush(&shape.brush), ..shape.clone() }),
            NodeKind::Layer(layer) => Node::layer(Layer {
                children: layer.children.iter().map(|child| self.node(child)).collect(),
                filter: layer.filter.as_ref().map(|filter| Arc::new(self.filter(filter))),
                ..layer.clone()
            }),
        };
        // Colours play no part in the checks that the node has already passed.
        let rebuilt = rebuilt.unwrap_or_else(|_| node.clone());
        self.done.insert(address, rebuilt.clone());
        rebuilt
    }

    fn brush(&mut self, brush: &Brush) -> Brush {
        match brush {
            Brush::Solid(color) => Brush::Solid(self.colors.apply(*color)),
            Brush::Gradient(ramp) => {
                let stops = ramp.stops.iter().map(|&(offset, color)| (offset, self.colors.apply(color)));
                Brush::Gradient(Arc::new(GradientBrush { stops: stops.collect(), ..**ramp }))
            }
            Brush::Pattern(pattern) => {
                Brush::Pattern(Arc::new(Pattern { cell: self.node(&pattern.cell), ..**pattern }))
            }
            Brush::Bitmap(..) => brush.clone(),
        }
    }

    fn filter(&mut self, filter: &Filter) -> Filter {
        let mut steps = filter.steps.clone();
        for step in &mut steps {
            let color = match &mut step.primitive {
                Primitive::Flood(flood) => &mut flood.color,
                Primitive::DropShadow(shadow) => &mut shadow.color,
                Primitive::Image(image) => {
                    *image = self.node(image);
                    continue;
                }
                _ => continue,
            };
            let [red, green, blue] = [color.r, color.g, color.b].map(|value| (value * 255.0).round() as u8);
            let [r, g, b, a] = self.colors.apply(Color::rgb(red, green, blue)).to_f32();
            *color = filtra_types::Color::new(r, g, b, a * color.a);
        }
        Filter { steps, ..*filter }
    }
}
