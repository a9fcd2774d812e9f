//! The flight: in from the whole map to the ladybird, with rests on the way, and out again.

use spritekiln::prelude::*;

use super::view::View;

const REST_SECONDS: f32 = 2.0;

/// A place where the flight rests.
struct Stop {
    zoom: f32,
    /// Where the map's origin is, in design units from the middle of the screen. The flight blends this
    /// rather than the view's centre, so the flower at the origin never leaves the screen.
    target: Vec2,
    /// How long the way to the next stop takes.
    travel_seconds: f32,
}

const STOPS: [Stop; 4] = [
    Stop { zoom: 1.0, target: vec2(160.0, 80.0), travel_seconds: 3.0 },
    Stop { zoom: 10.0, target: vec2(-80.0, -140.0), travel_seconds: 3.0 },
    Stop { zoom: 100.0, target: vec2(0.0, 0.0), travel_seconds: 3.0 },
    Stop { zoom: 1000.0, target: vec2(-40.0, 0.0), travel_seconds: 6.0 },
];

/// The length of one loop.
pub fn seconds() -> f32 {
    STOPS.iter().map(|stop| REST_SECONDS + stop.travel_seconds).sum()
}

/// The time in the middle of each rest.
#[allow(dead_code, reason = "only the residency benchmark stops at the rests")]
pub fn rests() -> Vec<f32> {
    let mut times = Vec::new();
    let mut arrival = 0.0;
    for stop in &STOPS {
        times.push(arrival + REST_SECONDS / 2.0);
        arrival += REST_SECONDS + stop.travel_seconds;
    }
    times
}

/// The view at a time since the start. The flight loops.
pub fn view_at(time: f32) -> View {
    let mut since_arrival = time.rem_euclid(seconds());
    for (index, stop) in STOPS.iter().enumerate() {
        let since_departure = since_arrival - REST_SECONDS;
        if since_departure <= 0.0 {
            return resting_at(stop);
        }
        if since_departure < stop.travel_seconds {
            let next = &STOPS[(index + 1) % STOPS.len()];
            return between(stop, next, since_departure / stop.travel_seconds);
        }
        since_arrival = since_departure - stop.travel_seconds;
    }
    resting_at(&STOPS[0])
}

fn resting_at(stop: &Stop) -> View {
    View { center: -stop.target / stop.zoom, zoom: stop.zoom, is_at_rest: true }
}

/// The zoom changes exponentially, which the eye takes for an even speed.
fn between(from: &Stop, to: &Stop, share: f32) -> View {
    let eased = share * share * (3.0 - 2.0 * share);
    let zoom = from.zoom * (to.zoom / from.zoom).powf(eased);
    let target = from.target.lerp(to.target, eased);
    View { center: -target / zoom, zoom, is_at_rest: false }
}
