//! The part of the island that is shown, and its flight to another.

use spritekiln::prelude::*;

use super::island::AREA;

/// At the deepest zoom, the short side of the window shows this many units: a soldier's head.
const CLOSEST_UNITS: f32 = 40.0;
/// A flight covers most of its way in this time.
const FLIGHT_SECONDS: f32 = 0.28;

#[derive(Clone, Copy, PartialEq)]
struct Framing {
    center: Vec2,
    /// The inverse of the zoom. At 1, the whole island fits.
    span: f32,
}

const WHOLE: Framing = Framing { center: vec2(AREA.max.x / 2.0, AREA.max.y / 2.0), span: 1.0 };

pub struct View {
    now: Framing,
    goal: Framing,
    whole_island: Camera,
}

impl View {
    pub fn new() -> Self {
        Self { now: WHOLE, goal: WHOLE, whole_island: Camera::expand(AREA.size(), [1, 1]) }
    }

    pub fn camera(&self) -> Camera {
        self.whole_island.zoomed(1.0 / self.now.span).looking_at(self.now.center)
    }

    pub fn is_heading_close(&self) -> bool {
        self.goal.span < 3.0 * self.least_span()
    }

    pub fn update(&mut self, frame: &Frame) {
        self.whole_island = Camera::expand(AREA.size(), frame.screen().surface_size());
        let Self { now, goal, .. } = *self;
        let share = 1.0 - (-frame.delta() / FLIGHT_SECONDS).exp();
        let span = now.span * (goal.span / now.span).powf(share);
        let is_zooming = (now.span / goal.span - 1.0).abs() > 0.002;
        // The centre goes as far as the span does, so that one point of the island stays in its place.
        let way = if is_zooming { (span - now.span) / (goal.span - now.span) } else { share };
        self.now = Framing { center: now.center.lerp(goal.center, way), span };
        // A view that rests exactly is baked exactly.
        if !is_zooming && self.now.center.distance(goal.center) < span {
            self.now = goal;
        }
    }

    pub fn fly_out(&mut self) {
        self.goal = WHOLE;
    }

    pub fn fly_close_to(&mut self, center: Vec2) {
        self.goal = Framing { center, span: self.least_span() };
    }

    pub fn fly_to(&mut self, center: Vec2) {
        self.goal = self.bounded(Framing { center, ..self.goal });
    }

    /// Starts a flight in which this point of the island keeps its place on the screen.
    pub fn zoom_around(&mut self, point: Vec2, factor: f32) {
        let span = (self.goal.span / factor).clamp(self.least_span(), 1.0);
        self.goal = self.bounded(Framing { center: point.lerp(self.now.center, span / self.now.span), span });
    }

    /// Moves and zooms at once, so that `held` comes to the place on the screen where `hand` is now.
    pub fn drag(&mut self, held: Vec2, hand: Vec2, factor: f32) {
        let span = (self.now.span / factor).clamp(self.least_span(), 1.0);
        self.now =
            self.bounded(Framing { center: held + (self.now.center - hand) * span / self.now.span, span });
        self.goal = self.now;
    }

    fn least_span(&self) -> f32 {
        CLOSEST_UNITS / self.whole_island.visible_area().size().min_element()
    }

    fn bounded(&self, framing: Framing) -> Framing {
        let reach = AREA.size() / 2.0 * (1.0 - framing.span);
        Framing { center: framing.center.clamp(WHOLE.center - reach, WHOLE.center + reach), ..framing }
    }
}
