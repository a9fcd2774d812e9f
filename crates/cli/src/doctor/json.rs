//! The doctor's report as JSON.

use std::env::consts::{ARCH, OS};
use std::time::Duration;

use serde_json::{Value, json};

use super::expectation::Fault;
use super::frame_timer::Clock;
use super::report::{AdapterReport, Report, SceneResult, VERSION};
use super::timing::{BAKED_SPRITES, DRAWN_SPRITES, Timings};
use crate::output::rounded;

pub fn report(report: &Report) -> Value {
    json!({
        "version": VERSION,
        "os": OS,
        "arch": ARCH,
        "debug_build": cfg!(debug_assertions),
        "passed": report.verdict().is_ok(),
        "adapters": report.adapters.iter().map(adapter).collect::<Value>(),
    })
}

fn adapter(AdapterReport { identity, findings }: &AdapterReport) -> Value {
    let scenes = findings.iter().flat_map(|findings| &findings.scenes);
    let measured = findings.as_ref().and_then(|findings| findings.timings.as_ref());
    json!({
        "name": identity.name,
        "backend": identity.backend,
        "driver": identity.driver,
        "device_type": identity.device_type,
        "software": identity.is_software,
        "error": measured.err(),
        "scenes": scenes.map(scene).collect::<Value>(),
        "timings": measured.ok().map(timings),
    })
}

fn scene(result: &SceneResult) -> Value {
    json!({ "name": result.name, "passed": result.fault.is_none(), "fault": result.fault.as_ref().map(fault) })
}

fn fault(fault: &Fault) -> Value {
    match fault {
        Fault::Pixels { count, first } => json!({
            "kind": "pixels",
            "count": count,
            "x": first.place.x,
            "y": first.place.y,
            "expected": { "min": first.min, "max": first.max },
            "actual": first.actual,
        }),
        Fault::Statistic { name, range, actual } => json!({
            "kind": "statistic",
            "name": name,
            "expected": { "min": range.start(), "max": range.end() },
            "actual": actual,
        }),
        Fault::Error { cause } => json!({ "kind": "error", "cause": cause }),
    }
}

fn timings(timings: &Timings) -> Value {
    json!({
        "first_bake": timing(BAKED_SPRITES, timings.first_bake, Clock::Wall),
        "bake": timing(BAKED_SPRITES, timings.bake, Clock::Wall),
        "prepare": timing(DRAWN_SPRITES, timings.prepare, Clock::Wall),
        "draw": timing(DRAWN_SPRITES, timings.draw, timings.draw_clock),
        "draw_and_wait": timing(DRAWN_SPRITES, timings.draw_and_wait, Clock::Wall),
    })
}

fn timing(sprites: u32, time: Duration, clock: Clock) -> Value {
    let milliseconds = rounded(time.as_secs_f64() * 1e3, 1e3);
    let clock = match clock {
        Clock::Wall => "wall",
        Clock::Timestamps => "timestamps",
    };
    json!({ "sprites": sprites, "milliseconds": milliseconds, "clock": clock })
}
