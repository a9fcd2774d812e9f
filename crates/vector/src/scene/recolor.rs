//! Applies a colour map to a drawing.

use std::collections::HashMap;
use std::sync::Arc;

use filtra_types::Primitive;

use super::{Brush, Content, Filter, GradientBrush, Layer, LazyTree, Node, NodeKind, Pattern, Shape};
use crate::internal::ColorMapExt;
use crate::{Color, ColorMap, Drawing};

/// The same drawing in other colours.
pub(crate) fn recolored(drawing: &Drawing, colors: &ColorMap) -> Drawing {
    if *colors == ColorMap::new() {
        return drawing.clone();
    }
    let content = match &drawing.content {
        Content::Tree(root) => Content::Tree(recolor_tree(root, colors)),
        Content::Deferred { digest, hairlines, source } => {
            let digest = digest.recolored(colors);
            let source = Arc::clone(source);
            let colors = colors.clone();
            let source = Arc::new(move || source.build().map(|root| recolor_tree(&root, &colors)));
            Content::Deferred { digest, hairlines: *hairlines, source }
        }
        Content::Lazy(tree) => {
            let identity = colors.recolored_fingerprint(tree.identity);
            let tree = Arc::clone(tree);
            let colors = colors.clone();
            let build = move || tree.source.build().map(|root| recolor_tree(&root, &colors));
            Content::Lazy(Arc::new(LazyTree::new(identity, build)))
        }
    };
    Drawing { content, ..*drawing }
}

fn recolor_tree(root: &Node, colors: &ColorMap) -> Node {
    Recolorer { colors, done: HashMap::new() }.node(root)
}

struct Recolorer<'a> {
    colors: &'a ColorMap,
    /// Recoloured nodes by the address of their originals, so that a shared node stays shared.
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
            Brush::Gradient(gradient) => {
                let stops = gradient.stops.iter().map(|&(offset, color)| (offset, self.colors.apply(color)));
                Brush::Gradient(Arc::new(GradientBrush { stops: stops.collect(), ..**gradient }))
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
            match &mut step.primitive {
                Primitive::Flood(flood) => flood.color = self.filter_color(flood.color),
                Primitive::DropShadow(shadow) => shadow.color = self.filter_color(shadow.color),
                Primitive::Image(image) => *image = self.node(image),
                _ => {}
            }
        }
        Filter { steps, ..*filter }
    }

    /// Filters hold colours as floats, which are rounded to 8 bits to be looked up in the map.
    fn filter_color(&self, color: filtra_types::Color) -> filtra_types::Color {
        let [red, green, blue] = [color.r, color.g, color.b].map(|value| (value * 255.0).round() as u8);
        let [red, green, blue, alpha] = self.colors.apply(Color::rgb(red, green, blue)).to_f32();
        filtra_types::Color::new(red, green, blue, alpha * color.a)
    }
}
