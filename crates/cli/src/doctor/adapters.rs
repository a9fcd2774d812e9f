//! Finds the adapters, and draws the scenes on each.

use spritekiln::{Headless, wgpu};

use super::expectation::Fault;
use super::report::{AdapterReport, Findings, Identity, SceneResult};
use super::scene::Scene;
use super::{guard, timing};
use crate::CommandResult;

/// Examines each adapter of each back end that `WGPU_BACKEND` allows.
pub fn examine_all(scenes: &[Scene]) -> Vec<AdapterReport> {
    let allowed = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all());
    let mut reports = Vec::new();
    for backend in wgpu::Backend::ALL {
        // The no-op back end draws nothing.
        if backend == wgpu::Backend::Noop || !allowed.contains(backend.into()) {
            continue;
        }
        match guard::without_panic(|| Ok(adapters_of(backend))) {
            Ok(adapters) => reports.extend(adapters.iter().map(|adapter| examine(adapter, scenes))),
            Err(cause) => {
                reports.push(AdapterReport { identity: Identity::unknown(backend), findings: Err(cause) })
            }
        }
    }
    reports
}

/// Each back end has an instance of its own, so that one which fails to start does not hide the others.
fn adapters_of(backend: wgpu::Backend) -> Vec<wgpu::Adapter> {
    let backends = backend.into();
    let from_environment = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..from_environment });
    pollster::block_on(instance.enumerate_adapters(backends))
}

fn examine(adapter: &wgpu::Adapter, scenes: &[Scene]) -> AdapterReport {
    let identity = Identity::of(&adapter.get_info());
    // A driver that crashes the process leaves no report, and then this line says which it was.
    eprintln!("Checking {} on {}", identity.name, identity.backend);
    let findings = guard::without_panic(|| open_and_check(adapter, scenes));
    AdapterReport { identity, findings }
}

fn open_and_check(adapter: &wgpu::Adapter, scenes: &[Scene]) -> CommandResult<Findings> {
    let descriptor = wgpu::DeviceDescriptor {
        label: Some("spritekiln doctor device"),
        required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
        required_limits: adapter.limits(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    let mut headless = guard::on_device(&device, || Ok(Headless::with_device(&device, &queue)?));
    let mut results = Vec::new();
    for scene in scenes {
        let fault = match &mut headless {
            Ok(headless) => check(&device, headless, scene),
            Err(cause) => Some(Fault::Error { cause: cause.clone() }),
        };
        results.push(SceneResult { name: scene.name, fault });
    }
    let timings = guard::on_device(&device, || timing::measure(&device, &queue));
    Ok(Findings { scenes: results, timings })
}

fn check(device: &wgpu::Device, headless: &mut Headless, scene: &Scene) -> Option<Fault> {
    match guard::on_device(device, || (scene.draw)(headless)) {
        Ok(picture) => scene.expectation.fault_in(&picture),
        Err(cause) => Some(Fault::Error { cause }),
    }
}
