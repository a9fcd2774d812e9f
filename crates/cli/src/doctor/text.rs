//! The doctor's report as text.

use std::env::consts::{ARCH, OS};

use super::expectation::{Fault, WrongPixel};
use super::frame_timer::Clock;
use super::report::{AdapterReport, Findings, Report, SceneResult, VERSION};
use super::timing::{BAKED_SPRITES, DRAWN_SPRITES, Timings};

pub fn report(report: &Report) -> String {
    let build =
        if cfg!(debug_assertions) { "a debug build, whose times are too long" } else { "a release build" };
    let mut lines = vec![format!("spritekiln {VERSION} on {OS} {ARCH}, {build}")];
    for adapter in &report.adapters {
        lines.push(String::new());
        lines.extend(adapter_lines(adapter));
    }
    lines.push(String::new());
    lines.push(match report.verdict() {
        Ok(()) => "PASSED".to_owned(),
        Err(cause) => format!("FAILED: {cause}"),
    });
    lines.join("\n") + "\n"
}

fn adapter_lines(adapter: &AdapterReport) -> Vec<String> {
    let identity = &adapter.identity;
    let software = if identity.is_software { "yes, so the times are not a GPU's" } else { "no" };
    let mut lines = vec![
        format!("adapter:  {} ({})", identity.name, identity.device_type),
        format!("back end: {}", identity.backend),
        format!("driver:   {}", identity.driver),
        format!("software: {software}"),
    ];
    match &adapter.findings {
        Ok(findings) => lines.extend(findings_lines(findings)),
        Err(cause) => lines.push(format!("NOT OPENED: {cause}")),
    }
    lines
}

fn findings_lines(findings: &Findings) -> Vec<String> {
    let total = findings.scenes.len();
    let mut lines = vec![format!("scenes:   {} of {total} are right", total - findings.failed_scenes())];
    lines.extend(findings.scenes.iter().map(scene_line));
    match &findings.timings {
        Ok(timings) => lines.extend(timing_lines(timings)),
        Err(cause) => lines.push(format!("NOT TIMED: {cause}")),
    }
    lines
}

fn scene_line(SceneResult { name, fault }: &SceneResult) -> String {
    match fault {
        None => format!("  ok     {name}"),
        Some(Fault::Pixels { count, first: WrongPixel { place, min, max, actual } }) => format!(
            "  WRONG  {name}: {count} wrong, the first pixel at {place}: expected {min:?} to {max:?}, got {actual:?}"
        ),
        Some(Fault::Statistic { name: statistic, range, actual }) => format!(
            "  WRONG  {name}: {statistic}: expected {:.1} to {:.1}, got {actual:.1}",
            range.start(),
            range.end()
        ),
        Some(Fault::Error { cause }) => format!("  ERROR  {name}: {cause}"),
    }
}

fn timing_lines(timings: &Timings) -> Vec<String> {
    let Timings { first_bake, bake, prepare, draw, draw_clock, draw_and_wait } = timings;
    let draw_clock = match draw_clock {
        Clock::Wall => "wall clock",
        Clock::Timestamps => "timestamp queries",
    };
    vec![
        "times:".to_owned(),
        format!("  bake {BAKED_SPRITES} sprites and build pipelines: {first_bake:.2?} (wall clock)"),
        format!("  bake {BAKED_SPRITES} sprites: {bake:.2?} (wall clock)"),
        format!("  prepare {DRAWN_SPRITES} sprites: {prepare:.2?} (wall clock)"),
        format!("  draw {DRAWN_SPRITES} sprites: {draw:.2?} ({draw_clock})"),
        format!("  draw {DRAWN_SPRITES} sprites and wait for them: {draw_and_wait:.2?} (wall clock)"),
    ]
}
