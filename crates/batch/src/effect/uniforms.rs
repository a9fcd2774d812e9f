//! An effect's uniforms.
//!
//! The effect declares them as `var<uniform>`, with no binding. They become private variables, which a generated
//! function fills from the batch's data table. So sprites with different values still share a draw call.

use std::fmt::Write;
use std::ops::Range;

use naga::{ArraySize, Handle, Module, Scalar, ScalarKind, Type, TypeInner};
use spritekiln_shaders::sprite::UNIFORM_LOADER;

/// The most numbers that the uniforms of one effect can hold.
const MAX_NUMBERS: usize = 256;

/// A uniform, or a field of one.
#[derive(Clone, Debug)]
pub(super) struct Uniform {
    /// As in `glow` or `settings.glow`.
    pub name: String,
    /// Where it is among the numbers of all the effect's uniforms.
    pub numbers: Range<usize>,
}

/// The uniforms of an effect.
#[derive(Debug, Default)]
pub(super) struct Uniforms {
    pub named: Vec<Uniform>,
    /// The bytes of each declaration in the effect's text.
    declarations: Vec<Range<usize>>,
    /// A statement for each number.
    assignments: Vec<String>,
}

impl Uniforms {
    /// Finds those that are declared in the first `effect_length` bytes of a module.
    ///
    /// # Errors
    /// One is of a type that numbers cannot fill, or they are too large.
    pub fn find(module: &Module, effect_length: usize) -> Result<Self, String> {
        let mut uniforms = Self::default();
        for (handle, variable) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle).to_range();
            let span = span
                .filter(|span| span.start < effect_length && variable.space == naga::AddressSpace::Uniform);
            let (Some(span), Some(name)) = (span, &variable.name) else { continue };
            uniforms.declarations.push(span);
            uniforms.add_named(module, name.clone(), variable.ty)?;
        }
        Ok(uniforms)
    }

    pub fn number_count(&self) -> usize {
        self.assignments.len()
    }

    fn add_named(&mut self, module: &Module, name: String, value_type: Handle<Type>) -> Result<(), String> {
        let start = self.number_count();
        self.add_value(module, &name, value_type)?;
        self.named.push(Uniform { name, numbers: start..self.number_count() });
        Ok(())
    }

    fn add_value(&mut self, module: &Module, path: &str, value_type: Handle<Type>) -> Result<(), String> {
        match &module.types[value_type].inner {
            TypeInner::Scalar(scalar) => self.add_number(path, *scalar),
            TypeInner::Vector { size, scalar } => {
                (0..*size as u32).try_for_each(|row| self.add_number(&format!("{path}[{row}]"), *scalar))
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                (0..*columns as u32 * *rows as u32).try_for_each(|index| {
                    self.add_number(
                        &format!("{path}[{}][{}]", index / *rows as u32, index % *rows as u32),
                        *scalar,
                    )
                })
            }
            TypeInner::Array { base, size: ArraySize::Constant(count), .. } => (0..count.get())
                .try_for_each(|index| self.add_named(module, format!("{path}[{index}]"), *base)),
            TypeInner::Struct { members, .. } => members.iter().try_for_each(|member| {
                self.add_named(
                    module,
                    format!("{path}.{}", member.name.as_deref().unwrap_or_default()),
                    member.ty,
                )
            }),
            _ => Err(not_of_numbers(path)),
        }
    }

    fn add_number(&mut self, path: &str, scalar: Scalar) -> Result<(), String> {
        let index = self.number_count();
        if index == MAX_NUMBERS {
            return Err(format!("its uniforms hold more than {MAX_NUMBERS} numbers"));
        }
        let conversion = match scalar.kind {
            ScalarKind::Float => "f32",
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => return Err(not_of_numbers(path)),
        };
        self.assignments.push(format!(
            "{path} = {conversion}(uniform_numbers({}u)[{}]);",
            index / 4,
            index % 4
        ));
        Ok(())
    }

    /// The effect with private variables for its uniforms, and with the function that fills them at its end.
    pub fn rewritten(&self, effect: &str) -> String {
        let mut wgsl = effect.to_owned();
        if self.declarations.is_empty() {
            return wgsl;
        }
        for declaration in &self.declarations {
            // The two words are equally long, so nothing after them moves.
            let private = wgsl[declaration.clone()].replacen("uniform", "private", 1);
            wgsl.replace_range(declaration.clone(), &private);
        }
        _ = writeln!(wgsl, "{UNIFORM_LOADER} {{ {} }}", self.assignments.join(" "));
        wgsl
    }
}

fn not_of_numbers(path: &str) -> String {
    format!("the uniform `{path}` is not made of `f32`, `i32` or `u32` alone")
}
