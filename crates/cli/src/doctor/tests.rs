//! Checks that a wrong picture or a failing adapter is noticed and reported.

use std::process::ExitCode;

use image::{Rgba, RgbaImage};
use serde_json::json;
use spritekiln::glam::Vec4;
use spritekiln::wgpu::Backend;

use super::color::{BACKDROP, ORANGE, WHITE, to_color};
use super::expectation::{Expectation, Expected, Fault, SIDE, Statistic};
use super::report::{AdapterReport, Findings, Identity, Report, SceneResult};
use super::{guard, json, scenes, text};
use crate::exit_code;

fn filled(color: Vec4) -> RgbaImage {
    RgbaImage::from_pixel(SIDE, SIDE, Rgba(to_color(color).to_array()))
}

fn all_orange() -> Expectation {
    Expectation::new(|_| Expected::painted(ORANGE))
}

fn adapter_with(fault: Option<Fault>) -> AdapterReport {
    let scenes = vec![SceneResult { name: "orange", fault }];
    let findings = Findings { scenes, timings: Err("no clock".to_owned()) };
    AdapterReport { identity: Identity::unknown(Backend::Vulkan), findings: Ok(findings) }
}

fn unopened_adapter() -> AdapterReport {
    AdapterReport { identity: Identity::unknown(Backend::Gl), findings: Err("no context".to_owned()) }
}

#[test]
fn a_picture_within_the_tolerance_passes() {
    let mut picture = filled(ORANGE);
    picture[(5, 9)] = Rgba([243, 137, 40, 255]);
    let report = Report { adapters: vec![adapter_with(all_orange().fault_in(&picture))] };
    assert_eq!(exit_code(report.verdict()), ExitCode::SUCCESS);
}

#[test]
fn a_wrong_picture_gives_its_first_wrong_pixel_and_status_1() {
    let mut picture = filled(ORANGE);
    picture[(5, 9)] = Rgba([240, 144, 40, 255]);
    picture[(2, 30)] = Rgba([240, 140, 40, 0]);
    let report = Report { adapters: vec![adapter_with(None), adapter_with(all_orange().fault_in(&picture))] };
    assert_eq!(exit_code(report.verdict()), ExitCode::from(1));

    let printed = text::report(&report);
    let line = "WRONG  orange: 2 wrong, the first pixel at [5, 9]: expected [237, 137, 37, 252] to [243, 143, 43, 255], \
                got [240, 144, 40, 255]";
    assert!(printed.contains(line), "{printed}");
    assert!(printed.ends_with("FAILED: 1 of 2 scenes failed\n"), "{printed}");

    let value = json::report(&report);
    assert_eq!(value["passed"], false);
    let expected = json!({ "min": [237, 137, 37, 252], "max": [243, 143, 43, 255] });
    let actual = [240, 144, 40, 255];
    let fault =
        json!({ "kind": "pixels", "count": 2, "x": 5, "y": 9, "expected": expected, "actual": actual });
    assert_eq!(
        value["adapters"][1]["scenes"][0],
        json!({ "name": "orange", "passed": false, "fault": fault })
    );
}

#[test]
fn a_statistic_out_of_its_range_is_a_fault() {
    let mut expectation = all_orange();
    let measure = |picture: &RgbaImage| f32::from(picture[(0, 0)][0]);
    expectation.statistics.push(Statistic { name: "red", measure, range: 0.0..=100.0 });
    let fault = Fault::Statistic { name: "red", range: 0.0..=100.0, actual: 240.0 };
    assert_eq!(expectation.fault_in(&filled(ORANGE)), Some(fault));
}

#[test]
fn no_scene_accepts_an_empty_or_a_white_picture() {
    for scene in scenes::all() {
        for color in [BACKDROP, WHITE] {
            assert!(scene.expectation.fault_in(&filled(color)).is_some(), "{}", scene.name);
        }
    }
}

#[test]
fn a_scene_that_cannot_be_drawn_gives_status_1() {
    let report = Report { adapters: vec![adapter_with(Some(Fault::Error { cause: "lost".to_owned() }))] };
    assert_eq!(exit_code(report.verdict()), ExitCode::from(1));
    assert!(text::report(&report).contains("ERROR  orange: lost"));
}

#[test]
fn an_adapter_that_cannot_be_opened_is_reported_and_fails_only_if_it_is_alone() {
    let report = Report { adapters: vec![unopened_adapter(), adapter_with(None)] };
    assert_eq!(exit_code(report.verdict()), ExitCode::SUCCESS);
    assert!(text::report(&report).contains("NOT OPENED: no context"));
    assert_eq!(json::report(&report)["adapters"][0]["error"], "no context");

    let alone = Report { adapters: vec![unopened_adapter()] };
    assert_eq!(exit_code(alone.verdict()), ExitCode::from(1));
}

#[test]
fn a_panic_becomes_a_message() {
    let result = guard::without_panic::<()>(|| panic!("the driver was reset"));
    assert_eq!(result, Err("panic: the driver was reset".to_owned()));
}
