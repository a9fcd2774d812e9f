//! A drawing with each kind of brush, a stroke, a clip, a mask and a filter, whose fields can be changed singly.

use std::sync::Arc;

use glam::{Affine2, UVec2, Vec2, vec2};
use spritekiln_vector::internal::filters::{BlendMode, EdgeMode, GaussianBlur, Input, Primitive};
use spritekiln_vector::internal::{
    Bitmap, Brush, DrawingExt, Filter, FilterStep, GradientBrush, GradientGeometry, Layer, LayerBlend, Mask,
    MaskKind, Node, Outline, Pattern, Shape, StrokeStyle,
};
use spritekiln_vector::{Color, Drawing, FillRule, Rect, Sampling, Spread};
use tiny_skia_path::{LineCap, LineJoin, Path, PathBuilder, Stroke};

pub struct Scene {
    pub fill_path: Arc<Path>,
    pub fill_rule: FillRule,
    pub color: Color,
    pub shape_opacity: f32,
    pub stroke: Stroke,
    pub dashes: Vec<f32>,
    pub dash_offset: f32,
    pub linear: GradientBrush,
    pub radial: GradientGeometry,
    pub bitmap_size: UVec2,
    pub bitmap_pixels: [u8; 8],
    pub sampling: Sampling,
    pub pattern_cell: Node,
    pub pattern_size: Vec2,
    pub pattern_transform: Affine2,
    pub filter_region: Rect,
    pub filter_step: FilterStep,
    pub filter_steps: usize,
    /// The layer that holds the shapes. Its children and its filter come from the other fields.
    pub layer: Layer,
}

impl Scene {
    pub fn new() -> Self {
        let blur = GaussianBlur { std_dev_x: 1.0, std_dev_y: 2.0, edge_mode: EdgeMode::None };
        Self {
            fill_path: curve(20.0),
            fill_rule: FillRule::NonZero,
            color: Color::rgba(10, 20, 30, 40),
            shape_opacity: 0.75,
            stroke: Stroke {
                width: 2.0,
                miter_limit: 4.0,
                line_cap: LineCap::Butt,
                line_join: LineJoin::Miter,
                dash: None,
            },
            dashes: vec![3.0, 2.0],
            dash_offset: 1.0,
            linear: GradientBrush {
                geometry: linear(Vec2::ZERO, vec2(30.0, 0.0)),
                transform: Affine2::IDENTITY,
                spread: Spread::Pad,
                stops: vec![(0.0, Color::WHITE), (1.0, Color::BLACK)],
            },
            radial: radial(Vec2::ZERO, 1.0, Vec2::ONE, 9.0),
            bitmap_size: UVec2::new(2, 1),
            bitmap_pixels: [1, 2, 3, 255, 4, 5, 6, 255],
            sampling: Sampling::Smooth,
            pattern_cell: square(2.0),
            pattern_size: vec2(4.0, 4.0),
            pattern_transform: Affine2::IDENTITY,
            filter_region: Rect::new([-8.0, -8.0], [64.0, 64.0]),
            filter_step: FilterStep {
                primitive: Primitive::GaussianBlur(blur),
                inputs: vec![Input::SourceGraphic],
                region: Rect::new([-4.0, -4.0], [56.0, 56.0]),
                is_linear: true,
            },
            filter_steps: 1,
            layer: Layer {
                clip: Some(Outline::Fill(curve(10.0), FillRule::NonZero)),
                mask: mask(24.0, MaskKind::Alpha),
                opacity: 0.5,
                ..Layer::default()
            },
        }
    }

    pub fn drawing(&self) -> Drawing {
        let fill = Shape {
            outline: Outline::Fill(self.fill_path.clone(), self.fill_rule),
            brush: Brush::Solid(self.color),
            opacity: self.shape_opacity,
        };
        let style = StrokeStyle::dashed(self.stroke.clone(), &self.dashes, self.dash_offset);
        let line = Shape {
            outline: Outline::Stroke(curve(20.0), style),
            brush: Brush::Solid(Color::BLACK),
            opacity: 1.0,
        };
        let mut children = vec![Node::shape(fill).unwrap(), Node::shape(line).unwrap()];
        for brush in self.brushes() {
            children.push(painted(Rect::new(Vec2::ZERO, [32.0, 32.0]), brush));
        }
        let filter =
            Filter { region: self.filter_region, steps: vec![self.filter_step.clone(); self.filter_steps] };
        let layer =
            Node::layer(Layer { children, filter: Some(Arc::new(filter)), ..self.layer.clone() }).unwrap();

        // The backdrop fixes the bounds, so that a field cannot change the fingerprint by way of them.
        let backdrop = painted(Rect::new([-100.0, -100.0], [300.0, 300.0]), Brush::Solid(Color::WHITE));
        Drawing::from_root(Node::layer(Layer::of(vec![backdrop, layer])).unwrap())
    }

    pub fn fingerprint(&self) -> u64 {
        self.drawing().fingerprint(Vec2::ZERO)
    }

    fn brushes(&self) -> [Brush; 4] {
        let pattern = Pattern {
            cell: self.pattern_cell.clone(),
            size: self.pattern_size,
            transform: self.pattern_transform,
        };
        [
            Brush::Gradient(Arc::new(self.linear.clone())),
            Brush::Gradient(Arc::new(GradientBrush { geometry: self.radial, ..self.linear.clone() })),
            Brush::Bitmap(Arc::new(Bitmap::new(self.bitmap_size, &self.bitmap_pixels)), self.sampling),
            Brush::Pattern(Arc::new(pattern)),
        ]
    }
}

/// The scene as it is, and then with each field changed alone.
pub fn variants() -> Vec<Scene> {
    let changes: &[fn(&mut Scene)] = &[
        |scene| scene.fill_path = curve(21.0),
        |scene| scene.fill_rule = FillRule::EvenOdd,
        |scene| scene.color = Color::rgba(11, 20, 30, 40),
        |scene| scene.color = Color::rgba(10, 21, 30, 40),
        |scene| scene.color = Color::rgba(10, 20, 31, 40),
        |scene| scene.color = Color::rgba(10, 20, 30, 41),
        |scene| scene.shape_opacity = 0.5,
        |scene| scene.stroke.width = 3.0,
        |scene| scene.stroke.miter_limit = 5.0,
        |scene| scene.stroke.line_cap = LineCap::Round,
        |scene| scene.stroke.line_cap = LineCap::Square,
        |scene| scene.stroke.line_join = LineJoin::MiterClip,
        |scene| scene.stroke.line_join = LineJoin::Round,
        |scene| scene.stroke.line_join = LineJoin::Bevel,
        |scene| scene.dashes = Vec::new(),
        |scene| scene.dashes = vec![2.0, 3.0],
        |scene| scene.dash_offset = 2.0,
        |scene| scene.linear.geometry = linear(Vec2::Y, vec2(30.0, 0.0)),
        |scene| scene.linear.geometry = linear(Vec2::ZERO, vec2(31.0, 0.0)),
        |scene| scene.linear.transform = Affine2::from_translation(Vec2::X),
        |scene| scene.linear.transform = Affine2::from_scale(vec2(1.0, 2.0)),
        |scene| scene.linear.spread = Spread::Reflect,
        |scene| scene.linear.spread = Spread::Repeat,
        |scene| scene.linear.stops[0].0 = 0.25,
        |scene| scene.linear.stops[0].1 = Color::BLACK,
        |scene| scene.linear.stops.push((1.0, Color::WHITE)),
        |scene| scene.radial = radial(Vec2::X, 1.0, Vec2::ONE, 9.0),
        |scene| scene.radial = radial(Vec2::ZERO, 2.0, Vec2::ONE, 9.0),
        |scene| scene.radial = radial(Vec2::ZERO, 1.0, Vec2::X, 9.0),
        |scene| scene.radial = radial(Vec2::ZERO, 1.0, Vec2::ONE, 8.0),
        |scene| scene.bitmap_size = UVec2::new(1, 2),
        |scene| scene.bitmap_pixels[5] = 9,
        |scene| scene.sampling = Sampling::Nearest,
        |scene| scene.sampling = Sampling::Crisp,
        |scene| scene.pattern_cell = square(3.0),
        |scene| scene.pattern_size.x = 5.0,
        |scene| scene.pattern_size.y = 5.0,
        |scene| scene.pattern_transform = Affine2::from_translation(Vec2::X),
        |scene| scene.pattern_transform = Affine2::from_scale(vec2(1.0, 2.0)),
        |scene| scene.filter_region.min.x = -9.0,
        |scene| scene.filter_region.max.y = 60.0,
        |scene| scene.filter_step.inputs = vec![Input::SourceAlpha],
        |scene| scene.filter_step.inputs = vec![Input::Result(0)],
        |scene| scene.filter_step.inputs = vec![Input::Result(1)],
        |scene| scene.filter_step.inputs.push(Input::SourceGraphic),
        |scene| scene.filter_step.region.min.x = -5.0,
        |scene| scene.filter_step.region.max.y = 50.0,
        |scene| scene.filter_step.is_linear = false,
        |scene| scene.filter_steps = 2,
        |scene| scene.layer.transform = Affine2::from_translation(Vec2::X),
        |scene| scene.layer.transform = Affine2::from_scale(vec2(1.0, 2.0)),
        |scene| scene.layer.clip = None,
        |scene| scene.layer.clip = Some(Outline::Fill(curve(11.0), FillRule::NonZero)),
        |scene| scene.layer.clip = Some(Outline::Fill(curve(10.0), FillRule::EvenOdd)),
        |scene| scene.layer.mask = None,
        |scene| scene.layer.mask = mask(25.0, MaskKind::Alpha),
        |scene| scene.layer.mask = mask(24.0, MaskKind::Luminance),
        |scene| scene.layer.mask = mask(24.0, MaskKind::LinearLuminance),
        |scene| scene.layer.mask = mask(24.0, MaskKind::InverseAlpha),
        |scene| scene.layer.mask = mask(24.0, MaskKind::InverseLuminance),
        |scene| scene.layer.opacity = 0.25,
        |scene| scene.layer.blend = Some(LayerBlend::Mix(BlendMode::Multiply)),
        |scene| scene.layer.blend = Some(LayerBlend::Mix(BlendMode::Screen)),
        |scene| scene.layer.blend = Some(LayerBlend::Plus),
        |scene| scene.layer.blend = Some(LayerBlend::Minus),
        |scene| scene.layer.blend = Some(LayerBlend::Invert),
        |scene| scene.layer.is_isolated = true,
    ];
    let mut scenes = vec![Scene::new()];
    for change in changes {
        let mut scene = Scene::new();
        change(&mut scene);
        scenes.push(scene);
    }
    scenes
}

pub fn rect_outline(rect: Rect) -> Outline {
    Outline::rect(rect).unwrap()
}

pub fn square(side: f32) -> Node {
    painted(Rect::new(Vec2::ZERO, [side, side]), Brush::Solid(Color::BLACK))
}

fn painted(rect: Rect, brush: Brush) -> Node {
    Node::shape(Shape { outline: rect_outline(rect), brush, opacity: 1.0 }).unwrap()
}

/// A path with each kind of segment.
fn curve(control_y: f32) -> Arc<Path> {
    let mut path = PathBuilder::new();
    path.move_to(0.0, 0.0);
    path.line_to(30.0, 0.0);
    path.quad_to(40.0, control_y, 30.0, 30.0);
    path.cubic_to(20.0, 40.0, 10.0, 40.0, 0.0, 30.0);
    path.close();
    Arc::new(path.finish().unwrap())
}

fn linear(start: Vec2, end: Vec2) -> GradientGeometry {
    GradientGeometry::Linear { start, end }
}

fn radial(focus: Vec2, focus_radius: f32, center: Vec2, radius: f32) -> GradientGeometry {
    GradientGeometry::Radial { focus, focus_radius, center, radius }
}

fn mask(side: f32, kind: MaskKind) -> Option<Mask> {
    Some(Mask { content: square(side), kind })
}
