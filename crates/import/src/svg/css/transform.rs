//! Works out the matrix of CSS's transform properties.

use glam::{Affine2, Mat4, Vec2, Vec3, Vec4Swizzles};
use spritekiln_core::Rect;

use super::math::Calculator;
use super::properties::Context;
use super::value::{Value, lone_keyword, to_text};

/// A box of the element's own, which `transform-box` may put in the place of the viewport.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OwnBox {
    Fill,
    Stroke,
}

/// The transform properties of an element. One that is not set is empty.
#[derive(Clone, Default)]
pub(super) struct TransformStyle {
    translate: Vec<Value>,
    rotate: Vec<Value>,
    scale: Vec<Value>,
    transform: Vec<Value>,
    origin: Vec<Value>,
    reference_box: Vec<Value>,
}

impl TransformStyle {
    pub fn set(&mut self, name: &str, values: &[Value]) {
        let property = match name {
            "translate" => &mut self.translate,
            "rotate" => &mut self.rotate,
            "scale" => &mut self.scale,
            "transform-origin" => &mut self.origin,
            "transform-box" => &mut self.reference_box,
            _ => &mut self.transform,
        };
        let is_none = lone_keyword(values).as_deref() == Some("none");
        *property = if is_none { Vec::new() } else { values.to_vec() };
    }

    /// Sets `transform` from an attribute, whose syntax is SVG's own.
    pub fn set_attribute(&mut self, text: &str) {
        if let Ok(svgtypes::Transform { a, b, c, d, e, f }) = text.parse() {
            let numbers = [a, b, c, d, e, f].map(|number| Value::Number(number as f32));
            self.transform = vec![Value::Function("matrix".into(), numbers.into())];
        }
    }

    /// The box that must be measured before the matrix is known.
    pub fn own_box(&self) -> Option<OwnBox> {
        let moves = [&self.translate, &self.rotate, &self.scale, &self.transform];
        if moves.iter().all(|values| values.is_empty()) {
            return None;
        }
        match lone_keyword(&self.reference_box)?.as_str() {
            "fill-box" | "content-box" => Some(OwnBox::Fill),
            "stroke-box" | "border-box" => Some(OwnBox::Stroke),
            _ => None,
        }
    }

    /// The whole transform, with its origin. It is `None` if a property is invalid or needs perspective.
    pub fn matrix(&self, context: &Context, own_box: Option<Rect>) -> Option<Affine2> {
        const BOXES: [&str; 5] = ["view-box", "fill-box", "content-box", "stroke-box", "border-box"];
        if !self.reference_box.is_empty() && !BOXES.contains(&lone_keyword(&self.reference_box)?.as_str()) {
            return None;
        }
        let area = own_box.unwrap_or(Rect::new(Vec2::ZERO, context.viewport));
        let reader = Reader { calculator: context.calculator, size: area.size() };
        let mut matrix = reader.translation(&self.translate.iter().collect::<Vec<_>>())?;
        matrix *= reader.rotate_property(&self.rotate)?;
        matrix *= reader.scaling(&self.scale.iter().collect::<Vec<_>>())?;
        for function in self.transform.iter().filter(|value| **value != Value::Delimiter(',')) {
            matrix *= reader.function(function)?;
        }
        let origin = area.min + position(&self.origin, area.size(), context.calculator)?;
        let flat = Affine2::from_translation(origin) * flatten(matrix)? * Affine2::from_translation(-origin);
        flat.is_finite().then_some(flat)
    }
}

/// Drops the depth of a matrix, as a browser does when it draws an element into its parent's plane.
fn flatten(matrix: Mat4) -> Option<Affine2> {
    let has_perspective = matrix.x_axis.w != 0.0 || matrix.y_axis.w != 0.0 || matrix.w_axis.w != 1.0;
    (!has_perspective).then(|| Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy()))
}

/// Reads a position in a box, such as `center`, `top left` or `10px 50%`. With no values it is the corner.
pub(super) fn position(values: &[Value], size: Vec2, calculator: Calculator<'_>) -> Option<Vec2> {
    let center = Value::Percentage(0.5);
    let (first, second) = match values {
        [] => return Some(Vec2::ZERO),
        [only] => (only, &center),
        [first, second] | [first, second, Value::Number(_) | Value::Dimension(..)] => (first, second),
        _ => return None,
    };
    let along = |value: &Value, [start, end]: [&str; 2], length: f32| match value {
        _ if value.is_keyword(start) => Some(0.0),
        _ if value.is_keyword("center") => Some(length / 2.0),
        _ if value.is_keyword(end) => Some(length),
        _ => calculator.length(value, length),
    };
    let point = |x: &Value, y: &Value| {
        Some(Vec2::new(along(x, ["left", "right"], size.x)?, along(y, ["top", "bottom"], size.y)?))
    };
    point(first, second).or_else(|| point(second, first))
}

struct Reader {
    calculator: Calculator<'static>,
    /// The size of the reference box, which percentages are parts of.
    size: Vec2,
}

impl Reader {
    fn function(&self, function: &Value) -> Option<Mat4> {
        const ZERO: &Value = &Value::Number(0.0);
        const ONE: &Value = &Value::Number(1.0);
        let Value::Function(name, arguments) = function else { return None };
        let arguments: Vec<&Value> =
            arguments.iter().filter(|value| **value != Value::Delimiter(',')).collect();
        match (&**name, arguments.as_slice()) {
            (_, []) => None,
            ("translate" | "translate3d", _) | ("translatex", [_]) => self.translation(&arguments),
            ("translatey", [y]) => self.translation(&[ZERO, y]),
            ("translatez", [z]) => self.translation(&[ZERO, ZERO, z]),
            ("scale" | "scale3d", _) => self.scaling(&arguments),
            ("scalex", [x]) => self.scaling(&[x, ONE]),
            ("scaley", [y]) => self.scaling(&[ONE, y]),
            ("scalez", [z]) => self.scaling(&[ONE, ONE, z]),
            ("rotate" | "rotatez", [angle]) => self.rotation(Vec3::Z, angle),
            // This form is SVG's, which some exporters write in a style too.
            ("rotate", [angle, x, y]) => {
                let to_center = self.translation(&[x, y])?;
                Some(to_center * self.rotation(Vec3::Z, angle)? * to_center.inverse())
            }
            ("rotatex", [angle]) => self.rotation(Vec3::X, angle),
            ("rotatey", [angle]) => self.rotation(Vec3::Y, angle),
            ("rotate3d", [x, y, z, angle]) => {
                self.rotation(Vec3::from_array(self.numbers(&[x, y, z])?), angle)
            }
            ("skew" | "skewx", [x]) => self.skew(x, ZERO),
            ("skewy", [y]) => self.skew(ZERO, y),
            ("skew", [x, y]) => self.skew(x, y),
            ("matrix", _) => self.numbers(&arguments).map(from_2d),
            ("matrix3d", _) => Some(Mat4::from_cols_array(&self.numbers(&arguments)?)),
            ("perspective", [distance]) => {
                let mut matrix = Mat4::IDENTITY;
                matrix.z_axis.w = -self.calculator.length(distance, 0.0)?.max(1.0).recip();
                Some(matrix)
            }
            _ => None,
        }
    }

    fn numbers<const COUNT: usize>(&self, values: &[&Value]) -> Option<[f32; COUNT]> {
        let numbers: Option<Vec<f32>> =
            values.iter().map(|value| self.calculator.number(value, 1.0)).collect();
        numbers?.try_into().ok()
    }

    fn translation(&self, values: &[&Value]) -> Option<Mat4> {
        let wholes = [self.size.x, self.size.y, 0.0];
        let mut offset = [0.0; 3];
        for (axis, value) in values.iter().enumerate() {
            let whole = *wholes.get(axis)?;
            offset[axis] = self.calculator.length(value, whole)?;
        }
        Some(Mat4::from_translation(Vec3::from_array(offset)))
    }

    fn scaling(&self, values: &[&Value]) -> Option<Mat4> {
        let one = &Value::Number(1.0);
        let factors = match *values {
            [] => [1.0; 3],
            [both] => self.numbers(&[both, both, one])?,
            [x, y] => self.numbers(&[x, y, one])?,
            _ => self.numbers(values)?,
        };
        Some(Mat4::from_diagonal(Vec3::from_array(factors).extend(1.0)))
    }

    fn rotation(&self, axis: Vec3, angle: &Value) -> Option<Mat4> {
        let radians = self.calculator.degrees(angle)?.to_radians();
        Some(axis.try_normalize().map_or(Mat4::IDENTITY, |axis| Mat4::from_axis_angle(axis, radians)))
    }

    fn rotate_property(&self, values: &[Value]) -> Option<Mat4> {
        let Some((angle, axis)) = values.split_last() else { return Some(Mat4::IDENTITY) };
        let axis = match to_text(axis).to_ascii_lowercase().as_str() {
            "x" => Vec3::X,
            "y" => Vec3::Y,
            "z" | "" => Vec3::Z,
            _ => Vec3::from_array(self.numbers(&axis.iter().collect::<Vec<_>>())?),
        };
        self.rotation(axis, angle)
    }

    fn skew(&self, x: &Value, y: &Value) -> Option<Mat4> {
        let slope = |angle| Some(self.calculator.degrees(angle)?.to_radians().tan());
        Some(from_2d([1.0, slope(y)?, slope(x)?, 1.0, 0.0, 0.0]))
    }
}

fn from_2d([a, b, c, d, e, f]: [f32; 6]) -> Mat4 {
    Mat4::from_cols_array_2d(&[[a, b, 0.0, 0.0], [c, d, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [e, f, 0.0, 1.0]])
}
