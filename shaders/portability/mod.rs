//! Checks, for tests, that a WGSL module suits every back end, including those that the machine cannot run.

mod indexed_stores;
#[cfg(test)]
mod tests;
mod translate;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Binding, FunctionArgument, Interpolation, Module, ShaderStage, TypeInner};

pub use self::translate::Language;

/// Validates a module, and translates each of its entry points to every [`Language`].
///
/// # Errors
/// The module is not valid, has no entry point, cannot be translated, has a uniform of an uneven size, or assigns to a vector's component through a
/// variable index, which FXC cannot compile in a loop.
pub fn check(wgsl: &str) -> Result<(), String> {
    check_for(wgsl, &Language::ALL)
}

/// The same as [`check`], for a module that only some back ends are given.
///
/// # Errors
/// As for [`check`].
pub fn check_for(wgsl: &str, languages: &[Language]) -> Result<(), String> {
    let module = parse(wgsl)?;
    let info = validate(&module, wgsl)?;
    if module.entry_points.is_empty() {
        return Err("the module has no entry point".to_owned());
    }
    if let Some(span) = indexed_stores::find(&module, &info) {
        let line = span.location(wgsl).line_number;
        let statement = &wgsl[span];
        return Err(format!("line {line} assigns to a vector through a variable index: {statement}"));
    }
    if let Some(name) = uneven_uniform(&module) {
        return Err(format!("the uniform `{name}` is not a multiple of 16 bytes, which WebGL2 refuses"));
    }
    for entry_point in &module.entry_points {
        for language in languages {
            let translated = language.translate(&module, &info, entry_point);
            translated.map_err(|cause| format!("{} in {language:?}: {cause}", entry_point.name))?;
        }
    }
    Ok(())
}

fn uneven_uniform(module: &Module) -> Option<&str> {
    let mut uniforms = module.global_variables.iter().map(|(_, variable)| variable);
    let uneven = uniforms.find(|variable| {
        variable.space == AddressSpace::Uniform
            && !module.types[variable.ty].inner.size(module.to_ctx()).is_multiple_of(16)
    });
    uneven.map(|variable| variable.name.as_deref().unwrap_or_default())
}

/// The most flat-interpolated varyings that any fragment entry point of a module takes. ANGLE makes them dear on
/// Direct3D and Metal, whose provoking vertex is not GL's.
///
/// # Errors
/// The source is not WGSL.
pub fn flat_varyings(wgsl: &str) -> Result<usize, String> {
    let module = parse(wgsl)?;
    let mut most = 0;
    for entry_point in &module.entry_points {
        if entry_point.stage == ShaderStage::Fragment {
            let arguments = entry_point.function.arguments.iter();
            let count = arguments.map(|argument| flat_varyings_in(&module, argument)).sum();
            most = most.max(count);
        }
    }
    Ok(most)
}

fn flat_varyings_in(module: &Module, argument: &FunctionArgument) -> usize {
    match &module.types[argument.ty].inner {
        TypeInner::Struct { members, .. } => members.iter().filter(|member| is_flat(&member.binding)).count(),
        _ => usize::from(is_flat(&argument.binding)),
    }
}

fn is_flat(binding: &Option<Binding>) -> bool {
    matches!(binding, Some(Binding::Location { interpolation: Some(Interpolation::Flat), .. }))
}

fn parse(wgsl: &str) -> Result<Module, String> {
    naga::front::wgsl::parse_str(wgsl).map_err(|error| error.emit_to_string(wgsl))
}

/// Validates with no optional capability, since Spritekiln asks a device for none.
fn validate(module: &Module, wgsl: &str) -> Result<ModuleInfo, String> {
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(module).map_err(|error| error.emit_to_string(wgsl))
}
