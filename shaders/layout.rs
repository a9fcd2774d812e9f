//! Checks, for tests, that a struct in Rust and its twin in WGSL hold the same fields at the same bytes.
//!
//! WebGL2 has no storage buffers, so some structs travel as RGBA32F texels. A shader reads such a struct with a
//! loader: a function that fetches texels by number, and returns the struct made of their components.

use naga::{ArraySize, Expression, Function, Handle, Literal, Module, Statement, Type, TypeInner};

const FLOAT_BYTES: u32 = 4;
const TEXEL_BYTES: u32 = 4 * FLOAT_BYTES;

/// Where one field of a struct lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// The same in both languages.
    pub name: String,
    /// In bytes from the start of the struct.
    pub offset: usize,
    /// In bytes.
    pub size: usize,
}

impl Field {
    /// A field of a Rust struct. `select` is there only to give the field's type.
    pub fn of<Struct, Value>(name: &str, offset: usize, _select: fn(&Struct) -> &Value) -> Self {
        Self { name: name.to_owned(), offset, size: size_of::<Value>() }
    }
}

/// The [`Field`]s of a Rust struct: `rust_fields!(View { origin, scale })`. Leave its padding out.
#[macro_export]
macro_rules! rust_fields {
    ($type:ty { $($field:ident),+ $(,)? }) => {
        vec![$($crate::layout::Field::of(
            stringify!($field),
            std::mem::offset_of!($type, $field),
            |value: &$type| &value.$field,
        )),+]
    };
}

/// A parsed WGSL module, to ask about its structs.
#[derive(Debug)]
pub struct Shader(Module);

impl Shader {
    /// # Panics
    /// The source is not WGSL.
    pub fn parse(wgsl: &str) -> Self {
        match naga::front::wgsl::parse_str(wgsl) {
            Ok(module) => Self(module),
            Err(error) => panic!("{}", error.emit_to_string(wgsl)),
        }
    }

    /// The fields of a struct, but for those whose names start with `padding`.
    ///
    /// # Panics
    /// There is no such struct.
    pub fn fields(&self, name: &str) -> Vec<Field> {
        let TypeInner::Struct { members, .. } = self.named_type(name) else {
            panic!("`{name}` is no struct")
        };
        let fields = members.iter().map(|member| Field {
            name: member.name.clone().unwrap_or_default(),
            offset: member.offset as usize,
            size: self.0.types[member.ty].inner.size(self.0.to_ctx()) as usize,
        });
        fields.filter(|field| !field.name.starts_with("padding")).collect()
    }

    /// The bytes that a struct takes, with its padding.
    ///
    /// # Panics
    /// There is no such struct.
    pub fn size_of(&self, name: &str) -> usize {
        self.named_type(name).size(self.0.to_ctx()) as usize
    }

    /// The value of a `const` that is a whole number.
    ///
    /// # Panics
    /// There is no such constant.
    pub fn constant(&self, name: &str) -> u32 {
        let found = self.0.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name));
        match found.map(|(_, constant)| &self.0.global_expressions[constant.init]) {
            Some(Expression::Literal(Literal::U32(value))) => *value,
            _ => panic!("there is no `const {name}` of type u32"),
        }
    }

    /// Whether a loader takes each number of its struct from the bytes where the struct's layout puts it.
    ///
    /// # Panics
    /// There is no such function, or it does more than fetch texels and return their components.
    pub fn loads_in_order(&self, loader: &str) -> bool {
        let found = self.0.functions.iter().find(|(_, function)| function.name.as_deref() == Some(loader));
        let Some((_, function)) = found else { panic!("there is no `fn {loader}`") };
        let (Some(Statement::Return { value: Some(value) }), Some(result)) =
            (function.body.last(), &function.result)
        else {
            panic!("`{loader}` does not end with a `return`")
        };
        source_offsets(function, *value) == self.scalar_offsets(result.ty, 0)
    }

    fn named_type(&self, name: &str) -> &TypeInner {
        let found = self.0.types.iter().find(|(_, candidate)| candidate.name.as_deref() == Some(name));
        found.map_or_else(|| panic!("there is no `struct {name}`"), |(_, found)| &found.inner)
    }

    /// The offset of each number in a value of this type that starts at `start`.
    fn scalar_offsets(&self, value_type: Handle<Type>, start: u32) -> Vec<u32> {
        match &self.0.types[value_type].inner {
            TypeInner::Scalar(_) => vec![start],
            TypeInner::Vector { size, .. } => {
                (0..*size as u32).map(|index| start + index * FLOAT_BYTES).collect()
            }
            TypeInner::Array { base, size: ArraySize::Constant(count), stride } => (0..count.get())
                .flat_map(|index| self.scalar_offsets(*base, start + index * stride))
                .collect(),
            TypeInner::Struct { members, .. } => members
                .iter()
                .flat_map(|member| self.scalar_offsets(member.ty, start + member.offset))
                .collect(),
            other => panic!("a loader cannot return {other:?}"),
        }
    }
}

/// The offset in the texels that each number of an expression is read from.
fn source_offsets(function: &Function, expression: Handle<Expression>) -> Vec<u32> {
    match &function.expressions[expression] {
        Expression::CallResult(_) => {
            let start = texel_number(function, expression) * TEXEL_BYTES;
            (0..4).map(|component| start + component * FLOAT_BYTES).collect()
        }
        Expression::AccessIndex { base, index } => vec![source_offsets(function, *base)[*index as usize]],
        Expression::Swizzle { size, vector, pattern } => {
            let offsets = source_offsets(function, *vector);
            pattern[..*size as usize].iter().map(|component| offsets[*component as usize]).collect()
        }
        Expression::As { expr, .. } | Expression::Bitcast { expr, .. } => source_offsets(function, *expr),
        Expression::Compose { components, .. } => {
            components.iter().flat_map(|component| source_offsets(function, *component)).collect()
        }
        other => panic!("a loader cannot compute {other:?}"),
    }
}

/// The last argument of the call that fetched a texel.
fn texel_number(function: &Function, texel: Handle<Expression>) -> u32 {
    let last_argument = function.body.iter().find_map(|statement| match statement {
        Statement::Call { arguments, result, .. } if *result == Some(texel) => arguments.last(),
        _ => None,
    });
    match last_argument.map(|argument| &function.expressions[*argument]) {
        Some(Expression::Literal(Literal::U32(number))) => *number,
        _ => panic!("a loader must give each texel's number as a literal, in the last argument"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    struct Light {
        position: [f32; 2],
        kind: f32,
        padding: f32,
        color: [f32; 4],
    }

    fn shader(arguments: &str) -> Shader {
        Shader::parse(&format!(
            "struct Light {{ position: vec2f, kind: u32, color: vec4f }}
            fn fetch(number: u32) -> vec4f {{ return vec4f(); }}
            fn load_light() -> Light {{
                let first = fetch(0u);
                let second = fetch(1u);
                return Light({arguments});
            }}"
        ))
    }

    #[test]
    fn twins_agree_only_with_the_same_fields_in_the_same_order() {
        let shader = shader("first.xy, u32(first.z), second");
        assert_eq!(shader.fields("Light"), rust_fields!(Light { position, kind, color }));
        assert_ne!(shader.fields("Light"), rust_fields!(Light { position, padding, color }));
        assert_eq!(shader.size_of("Light"), size_of::<Light>());
    }

    #[test]
    fn a_loader_that_reads_the_wrong_component_or_texel_is_caught() {
        assert!(shader("first.xy, u32(first.z), second").loads_in_order("load_light"));
        assert!(!shader("first.xy, u32(first.w), second").loads_in_order("load_light"));
        assert!(!shader("second.xy, u32(first.z), first").loads_in_order("load_light"));
    }
}
