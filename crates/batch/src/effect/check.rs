//! Checks an effect's WGSL with naga, so that a mistake is an error with a line and needs no GPU.

use spritekiln_core::{Error, Result};
use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

use super::names::{ReservedNames, SECOND_AT};
use super::uniforms::{Uniform, Uniforms};

/// The sprite shader has two entry points. One more is never run, and effects that have one have always passed.
const MAX_ENTRY_POINTS: usize = 3;

/// An effect that is ready to go in a sprite module.
pub(super) struct CheckedEffect {
    pub wgsl: String,
    pub uniforms: Vec<Uniform>,
    /// The numbers that the uniforms hold.
    pub number_count: usize,
}

/// Errors call the effect `file_name`.
pub(super) fn checked(file_name: &str, wgsl: &str) -> Result<CheckedEffect> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let names = ReservedNames::new();
    // The line break ends a comment on the effect's last line.
    let effect = names.renamed(wgsl.trim_start_matches(BYTE_ORDER_MARK)) + "\n";
    let mut checker = Checker::new(file_name, &names, effect);
    if checker.lacks_second_at() {
        checker = Checker::new(file_name, &names, checker.effect + &names.second_at_bridge());
    }
    let uniforms = Uniforms::find(&checker.parse()?, checker.effect.len())
        .map_err(|cause| Error::file(file_name, None, names.restored(&cause)))?;
    let checker = Checker::new(file_name, &names, uniforms.rewritten(&checker.effect));
    checker.validate()?;

    let as_written = |uniform: &Uniform| Uniform { name: names.restored(&uniform.name), ..uniform.clone() };
    let named = uniforms.named.iter().map(as_written).collect();
    Ok(CheckedEffect { wgsl: checker.effect, uniforms: named, number_count: uniforms.number_count() })
}

struct Checker<'a> {
    file_name: &'a str,
    names: &'a ReservedNames,
    effect: String,
    /// A whole module, which starts with the effect.
    module_wgsl: String,
}

impl<'a> Checker<'a> {
    fn new(file_name: &'a str, names: &'a ReservedNames, effect: String) -> Self {
        let module = SpriteModule { effect: &effect, ..SpriteModule::new(SpriteShader::Full) };
        Self { file_name, names, module_wgsl: module.wgsl_without_directive(), effect }
    }

    /// Whether the effect calls `second_at`, and declares no such name itself.
    fn lacks_second_at(&self) -> bool {
        let is_bridged = || {
            let bridged =
                Self::new(self.file_name, self.names, self.effect.clone() + &self.names.second_at_bridge());
            let parsed = naga::front::wgsl::parse_str(&bridged.module_wgsl);
            !parsed.is_err_and(|error| error.message().starts_with("redefinition"))
        };
        self.effect.contains(SECOND_AT) && is_bridged()
    }

    fn parse(&self) -> Result<naga::Module> {
        let module = match naga::front::wgsl::parse_str(&self.module_wgsl) {
            Ok(module) => module,
            Err(error) => return Err(self.error_at(error.location(&self.module_wgsl), error.message())),
        };
        if module.entry_points.len() > MAX_ENTRY_POINTS
            || !module.overrides.is_empty()
            || self.has_own_binding(&module)
        {
            let cause = "an effect can have no bindings, overrides or entry points of its own";
            return Err(Error::file(self.file_name, None, cause));
        }
        Ok(module)
    }

    fn validate(&self) -> Result<()> {
        let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
        if let Err(error) = validator.validate(&self.parse()?) {
            let innermost = error.spans().last().map(|(span, _)| span.location(&self.module_wgsl));
            return Err(self.error_at(innermost, &with_causes(error.as_inner())));
        }
        Ok(())
    }

    fn has_own_binding(&self, module: &naga::Module) -> bool {
        module.global_variables.iter().any(|(handle, variable)| {
            let range = module.global_variables.get_span(handle).to_range();
            variable.binding.is_some() && range.is_some_and(|range| range.start < self.effect.len())
        })
    }

    /// An error outside the effect's own text means that the sprite shader could not call it.
    fn error_at(&self, location: Option<naga::SourceLocation>, message: &str) -> Error {
        let cause = self.names.restored(message);
        match location {
            Some(location) if (location.offset as usize) < self.effect.len() => {
                Error::file(self.file_name, Some(&format!("line {}", location.line_number)), cause)
            }
            _ => {
                let cause = format!("it must define `fn effect(pixel: Pixel) -> vec4f` ({cause})");
                Error::file(self.file_name, None, cause)
            }
        }
    }
}

/// An error's message, followed by those of its sources.
fn with_causes(error: &dyn std::error::Error) -> String {
    let mut message = error.to_string();
    let mut source = error.source();
    while let Some(cause) = source {
        message += &format!(": {cause}");
        source = cause.source();
    }
    message
}
