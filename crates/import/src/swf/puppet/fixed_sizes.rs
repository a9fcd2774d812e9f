//! Lines and filters do not simply follow the scale of the symbols around them, as a sprite does. This tells when a
//! sprite that was drawn for one transform is near enough under another.

use glam::{Affine2, Mat2, Vec2};
use spritekiln_animate::internal::LocalTransform;
use spritekiln_movie::swf::{Filter, LineStyle};

/// A line is at least a pixel wide. The zoom is not known here, so a pixel is taken to be a design unit.
const MIN_LINE_WIDTH: f32 = 1.0;
/// A width or a distance may be off by this many design units, or by this share of itself.
const FIXED_TOLERANCE: f32 = 0.15;
const RELATIVE_TOLERANCE: f32 = 0.05;
/// An edge with this slope still counts as level.
const SLOPE_TOLERANCE: f32 = 0.001;
/// A scale to draw for is rounded to this many steps in each doubling, so that more uses can share the sprite.
const STEPS_PER_DOUBLING: f32 = 32.0;

/// The extremes among the lines and the filters of some art.
#[derive(Clone, Copy, Default)]
pub(super) struct FixedSizes {
    /// The thinnest and the thickest line that is scaled with the art.
    scaled_lines: Option<[f32; 2]>,
    /// The most that any line or blur measures which is not scaled at all.
    unscaled: f32,
    /// The most that any shadow or blur measures which is not turned either.
    directed: f32,
    /// Whether there is an opaque background, whose box follows a scale along the axes, but no turn.
    pub has_upright_box: bool,
}

impl FixedSizes {
    pub fn add_line(&mut self, line: &LineStyle) {
        let width = line.width_in_pixels();
        if line.scales_with_x || line.scales_with_y {
            self.join(Self { scaled_lines: Some([width; 2]), ..Self::default() });
        }
        match (line.scales_with_x, line.scales_with_y) {
            (true, true) => {}
            (false, false) => self.unscaled = self.unscaled.max(width).max(MIN_LINE_WIDTH),
            _ => self.directed = self.directed.max(width),
        }
    }

    pub fn add_filter(&mut self, filter: &Filter) {
        let (blur, distance) = match filter {
            Filter::Blur(deviation) => (*deviation, 0.0),
            Filter::Glow(glow) => (glow.deviation, glow.offset.length()),
            Filter::ColorMatrix(_) | Filter::LeftOut => return,
        };
        self.unscaled = self.unscaled.max(blur.max_element());
        self.directed = self.directed.max(distance).max((blur.x - blur.y).abs());
    }

    pub fn join(&mut self, other: Self) {
        self.scaled_lines = match (self.scaled_lines, other.scaled_lines) {
            (Some([thin, thick]), Some([other_thin, other_thick])) => {
                Some([thin.min(other_thin), thick.max(other_thick)])
            }
            (lines, other_lines) => lines.or(other_lines),
        };
        self.unscaled = self.unscaled.max(other.unscaled);
        self.directed = self.directed.max(other.directed);
        self.has_upright_box |= other.has_upright_box;
    }

    /// Those of the art as an instance places it.
    pub fn transformed(self, transform: Mat2) -> Self {
        Self {
            scaled_lines: self.scaled_lines.map(|widths| widths.map(|width| width * line_scale(transform))),
            ..self
        }
    }

    pub fn suits(self, drawn_for: Mat2, shown: Mat2) -> bool {
        let change = shown * drawn_for.inverse();
        if self.has_upright_box && !keeps_axes(change) {
            return false;
        }
        if self.scaled_lines.is_none() && self.unscaled == 0.0 && self.directed == 0.0 {
            return true;
        }
        let stretches = stretches(change);
        let ends_near = |drawn: f32, wanted: f32| {
            stretches.iter().all(|stretch| is_near(drawn * stretch - wanted, wanted))
        };
        let width_under = |width: f32, transform: Mat2| (width * line_scale(transform)).max(MIN_LINE_WIDTH);
        let mut lines = self.scaled_lines.into_iter().flatten();
        let [shift, _] = self::stretches(change - Mat2::IDENTITY);
        lines.all(|width| ends_near(width_under(width, drawn_for), width_under(width, shown)))
            && ends_near(self.unscaled, self.unscaled)
            && is_near(self.directed * shift, self.directed)
    }

    /// Leaves out the rotation and rounds the scales, if the result still suits.
    pub fn transform_to_draw_for(self, shown: Mat2) -> Mat2 {
        let local = LocalTransform::from_affine(Affine2::from_mat2(shown));
        let rounded =
            |scale: f32| ((scale.abs().log2() * STEPS_PER_DOUBLING).round() / STEPS_PER_DOUBLING).exp2();
        let scale = local.scale.map(rounded);
        let shear = (local.shear / scale.x * STEPS_PER_DOUBLING).round() / STEPS_PER_DOUBLING * scale.x;
        // Adding 0 makes a negative zero positive, so that equal transforms have equal bits.
        let plain = Mat2::from_cols(Vec2::new(scale.x, 0.0), Vec2::new(shear + 0.0, scale.y));
        if self.suits(plain, shown) { plain } else { shown }
    }
}

fn is_near(error: f32, size: f32) -> bool {
    error.abs() <= FIXED_TOLERANCE.max(size * RELATIVE_TOLERANCE)
}

fn keeps_axes(transform: Mat2) -> bool {
    let is_along = |along: f32, across: f32| across.abs() <= along.abs() * SLOPE_TOLERANCE;
    is_along(transform.x_axis.x, transform.x_axis.y) && is_along(transform.y_axis.y, transform.y_axis.x)
}

/// How much a player widens a line under a transform.
fn line_scale(transform: Mat2) -> f32 {
    (transform * Vec2::ONE).length() / Vec2::ONE.length()
}

/// The most and the least that a matrix stretches any direction: its singular values.
fn stretches(matrix: Mat2) -> [f32; 2] {
    let turning = (matrix.x_axis - matrix.y_axis.perp()).length();
    let mirroring = (matrix.x_axis + matrix.y_axis.perp()).length();
    [(turning + mirroring) / 2.0, (turning - mirroring).abs() / 2.0]
}
