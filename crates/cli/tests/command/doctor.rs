//! `spritekiln doctor`.

use serde_json::{Value, json};

use crate::Folder;

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

fn check_adapter(adapter: &Value) {
    assert_eq!(
        keys(adapter),
        ["name", "backend", "driver", "device_type", "software", "error", "scenes", "timings"]
    );
    assert_eq!(adapter["error"], Value::Null);
    assert!(adapter["software"].is_boolean());
    if adapter["name"].as_str().unwrap().contains("llvmpipe") {
        assert_eq!(adapter["software"], true);
    }

    let scenes = adapter["scenes"].as_array().unwrap();
    assert!(scenes.len() >= 50);
    for scene in scenes {
        assert_eq!(*scene, json!({ "name": scene["name"].as_str().unwrap(), "passed": true, "fault": null }));
    }

    let timings = &adapter["timings"];
    assert_eq!(keys(timings), ["first_bake", "bake", "prepare", "draw", "draw_and_wait"]);
    assert_eq!(timings["draw"]["sprites"], 100_000);
    for timing in timings.as_object().unwrap().values() {
        assert_eq!(keys(timing), ["sprites", "milliseconds", "clock"]);
        assert!(timing["milliseconds"].is_number());
        assert!(timing["clock"] == "wall" || timing["clock"] == "timestamps");
    }
}

#[test]
fn every_adapter_passes_and_the_json_has_its_documented_shape() {
    let output = Folder::new().command("doctor --json").env_remove("WGPU_BACKEND").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success(), "{report:#}");
    assert_eq!(keys(&report), ["version", "os", "arch", "debug_build", "passed", "adapters"]);
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(report["passed"], true);

    let adapters = report["adapters"].as_array().unwrap();
    adapters.iter().for_each(check_adapter);
    if cfg!(target_os = "linux") {
        for backend in ["vulkan", "gl"] {
            assert!(adapters.iter().any(|adapter| adapter["backend"] == backend), "no adapter for {backend}");
        }
    }
}

#[test]
fn the_text_report_covers_only_the_back_end_that_was_asked_for() {
    let backend = match std::env::consts::OS {
        "macos" => "metal",
        "windows" => "dx12",
        _ => "vulkan",
    };
    let output = Folder::new().command("doctor").env("WGPU_BACKEND", backend).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{report}");
    for part in [
        std::env::consts::OS,
        "driver:",
        "software:",
        "  ok     drop shadow",
        "draw 100000 sprites",
        "PASSED",
    ] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    let mut backends: Vec<&str> = report.lines().filter_map(|line| line.strip_prefix("back end: ")).collect();
    backends.dedup();
    assert_eq!(backends, [backend]);
}

#[test]
fn with_no_adapter_it_fails_and_says_what_to_install() {
    let output = Folder::new().command("doctor --json").env("WGPU_BACKEND", "noop").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["passed"], false);
    assert_eq!(report["adapters"], json!([]));
}
