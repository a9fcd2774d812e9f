//! What the doctor found, and whether that is a pass.

use spritekiln::{Error, wgpu};

use super::expectation::Fault;
use super::timing::Timings;
use crate::CommandResult;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Parts of the names of software drivers. GL does not say what kind of device it has, so the name must tell.
const SOFTWARE_NAMES: [&str; 5] = ["llvmpipe", "softpipe", "swiftshader", "basic render", "software"];

pub struct Report {
    pub adapters: Vec<AdapterReport>,
}

pub struct AdapterReport {
    pub identity: Identity,
    /// The error says why the adapter could not be opened.
    pub findings: Result<Findings, String>,
}

/// What tells one adapter from another in a bug report.
pub struct Identity {
    pub name: String,
    pub backend: String,
    pub driver: String,
    pub device_type: String,
    pub is_software: bool,
}

pub struct Findings {
    pub scenes: Vec<SceneResult>,
    pub timings: Result<Timings, String>,
}

pub struct SceneResult {
    pub name: &'static str,
    pub fault: Option<Fault>,
}

impl Report {
    /// Fails if a scene is wrong, or if nothing could be checked.
    pub fn verdict(&self) -> CommandResult {
        if self.adapters.is_empty() {
            return Err(Error::NoAdapter.into());
        }
        let opened: Vec<&Findings> = self.adapters.iter().flat_map(|adapter| &adapter.findings).collect();
        if opened.is_empty() {
            return Err("no graphics adapter could be opened".into());
        }
        let failed: usize = opened.iter().map(|findings| findings.failed_scenes()).sum();
        let total: usize = opened.iter().map(|findings| findings.scenes.len()).sum();
        if failed > 0 {
            return Err(format!("{failed} of {total} scenes failed").into());
        }
        Ok(())
    }
}

impl Findings {
    pub fn failed_scenes(&self) -> usize {
        self.scenes.iter().filter(|scene| scene.fault.is_some()).count()
    }
}

impl Identity {
    pub fn of(info: &wgpu::AdapterInfo) -> Self {
        let lowercase_name = info.name.to_lowercase();
        let has_software_name = SOFTWARE_NAMES.iter().any(|part| lowercase_name.contains(part));
        let driver = format!("{} {}", info.driver, info.driver_info);
        Self {
            name: info.name.clone(),
            backend: info.backend.to_string(),
            driver: driver.trim().to_owned(),
            device_type: format!("{:?}", info.device_type),
            is_software: info.device_type == wgpu::DeviceType::Cpu || has_software_name,
        }
    }

    /// Stands for the adapters of a back end that failed before it could list them.
    pub fn unknown(backend: wgpu::Backend) -> Self {
        Self {
            name: "unknown".to_owned(),
            backend: backend.to_string(),
            driver: String::new(),
            device_type: format!("{:?}", wgpu::DeviceType::Other),
            is_software: false,
        }
    }
}
