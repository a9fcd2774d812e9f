//! Checks an effect's WGSL with naga, so that a mistake is an error with a line and needs no GPU.

use spritekiln_core::{Error, Result};
use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};
use wgpu::naga;

use super::names::ReservedNames;

/// The sprite shader has two entry points. One more is never run, and effects that have one have always passed.
const MAX_ENTRY_POINTS: usize = 3;

/// Returns the effect's WGSL, ready to go in a sprite module. Errors call the effect `file_name`.
pub(super) fn checked_wgsl(file_name: &str, wgsl: &str) -> Result<String> {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    let names = ReservedNames::new();
    // The line break ends a comment on the effect's last line.
    let effect = names.renamed(wgsl.trim_start_matches(BYTE_ORDER_MARK)) + "\n";
    let module = SpriteModule { effect: &effect, ..SpriteModule::new(SpriteShader::Full) };
    let checker = Checker {
        file_name,
        names,
        module_wgsl: module.wgsl_without_directive(),
        effect_length: effect.len(),
    };
    checker.check()?;
    Ok(effect)
}

struct Checker<'a> {
    file_name: &'a str,
    names: ReservedNames,
    /// A whole module, which starts with the effect.
    module_wgsl: String,
    /// In bytes.
    effect_length: usize,
}

impl Checker<'_> {
    fn check(&self) -> Result<()> {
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
        let mut validator = naga::valid::Validator::new(Default::default(), Default::default());
        let validated = validator.validate(&module);
        if let Err(error) = validated {
            let innermost = error.spans().last().map(|(span, _)| span.location(&self.module_wgsl));
            return Err(self.error_at(innermost, &with_causes(error.as_inner())));
        }
        Ok(())
    }

    fn has_own_binding(&self, module: &naga::Module) -> bool {
        module.global_variables.iter().any(|(handle, variable)| {
            let range = module.global_variables.get_span(handle).to_range();
            variable.binding.is_some() && range.is_some_and(|range| range.start < self.effect_length)
        })
    }

    /// An error outside the effect's own text means that the sprite shader could not call it.
    fn error_at(&self, location: Option<naga::SourceLocation>, message: &str) -> Error {
        let cause = self.names.restored(message);
        match location {
            Some(location) if (location.offset as usize) < self.effect_length => {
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
