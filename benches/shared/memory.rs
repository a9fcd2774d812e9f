//! The memory that this process holds. Only Linux tells it, so elsewhere each figure is NaN.
#![allow(dead_code, reason = "each benchmark includes this file, and reads only the figure that it needs")]

/// What is resident now.
pub fn present_mebibytes() -> f64 {
    status_mebibytes("VmRSS:").unwrap_or(f64::NAN)
}

/// The most that has been resident at once.
pub fn peak_mebibytes() -> f64 {
    status_mebibytes("VmHWM:").unwrap_or(f64::NAN)
}

/// Reads a line such as `VmRSS:     5120 kB`.
fn status_mebibytes(label: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix(label))?;
    let kibibytes: f64 = figure.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kibibytes / 1024.0)
}
