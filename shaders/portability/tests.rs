//! Runs the checks on every variant of the sprite shaders, and on modules that must fail them.

use super::{Language, check, check_for, flat_varyings};
use crate::post;
use crate::sprite::{SpriteModule, SpriteShader, VertexSource};

/// An effect that uses all that an effect is promised, with a loop and a derivative.
const SAMPLE_EFFECT: &str = "
    fn effect(pixel: Pixel) -> vec4f {
        var glow = 0.0;
        for (var step = 0.0; step < pixel.parameters.x; step += 1.0) {
            glow = max(glow, art_at(vec2f(cos(step), sin(step)) / pixel.size).a);
        }
        return pixel.color * second_at(pixel.uv) + vec4f(pixel.uv, fwidth(pixel.world.x), 1.0) * glow;
    }
";

fn sprite_variants() -> Vec<SpriteModule<'static>> {
    let mut variants = Vec::new();
    for module in SpriteModule::all() {
        for is_target_linear in [false, true] {
            // Only the plain shader knows of samples.
            let is_plain = matches!(module.shader, SpriteShader::Plain { .. });
            for &is_target_multisampled in if is_plain { &[false, true][..] } else { &[false] } {
                let variant = SpriteModule { is_target_linear, is_target_multisampled, ..module };
                variants.push(variant);
                if variant.shader.calls_effect() {
                    variants.push(SpriteModule { effect: SAMPLE_EFFECT, ..variant });
                }
            }
        }
    }
    for effect in [post::BLUR, post::THRESHOLD, post::GAIN, post::GRADING, post::VIGNETTE] {
        variants.push(SpriteModule { effect, ..SpriteModule::new(SpriteShader::Picture) });
    }
    variants
}

/// A module whose fragment shader runs `statement` in a loop over `index`.
fn module_with(statement: &str) -> String {
    format!(
        "const SECOND = 1;
        struct Holder {{ color: vec4f }}
        @fragment fn fragment_main() -> @location(0) vec4f {{
            var color: vec4f;
            var holder: Holder;
            var matrix: mat4x4f;
            var list: array<vec4f, 4>;
            for (var index = 0; index < 4; index++) {{ {statement} }}
            return color + holder.color + matrix[0] + list[0];
        }}"
    )
}

#[test]
fn every_sprite_variant_translates_to_every_language() {
    for variant in sprite_variants() {
        let languages: &[Language] = match variant.vertex_source {
            VertexSource::StorageBuffer => &Language::WITH_STORAGE_BUFFERS,
            _ => &Language::ALL,
        };
        if let Err(cause) = check_for(&variant.wgsl(), languages) {
            panic!("{variant:?}\n{cause}");
        }
    }
}

#[test]
fn a_storage_buffer_is_refused_for_webgl2() {
    let module = SpriteModule {
        vertex_source: VertexSource::StorageBuffer,
        ..SpriteModule::new(SpriteShader::Tinted)
    };
    let cause = check(&module.wgsl()).unwrap_err();
    assert!(cause.contains("GlslEs"), "{cause}");
}

#[test]
fn a_module_that_is_invalid_or_empty_is_refused() {
    assert!(check("fn (").is_err());
    assert!(check("@vertex fn vertex_main() -> @location(0) vec4f { return vec4f(); }").is_err());
    assert_eq!(check("fn unused() {}").unwrap_err(), "the module has no entry point");
}

#[test]
fn assigning_to_a_vector_through_a_variable_index_is_refused() {
    for statement in [
        "color[index] = 1.0;",
        "color[index] += 1.0;",
        "holder.color[index] = 1.0;",
        "matrix[1][index] = 1.0;",
        "list[index][index] = 1.0;",
        "if index == 0 { } else { color[index] = 1.0; }",
        "switch index { default: { color[index] = 1.0; } }",
    ] {
        let cause = check(&module_with(statement)).unwrap_err();
        assert!(cause.starts_with("line 8 assigns to a vector"), "{statement} {cause}");
    }
}

#[test]
fn such_an_assignment_is_found_in_a_called_function() {
    let function = "fn set_one(color: ptr<function, vec4f>, index: i32) { (*color)[index] = 1.0; }\n";
    let wgsl = function.to_owned() + &module_with("set_one(&color, index);");
    let cause = check(&wgsl).unwrap_err();
    assert!(cause.starts_with("line 1 assigns to a vector"), "{cause}");
}

#[test]
fn other_indexing_is_allowed() {
    for statement in
        ["color[2] = 1.0;", "color[SECOND] = 1.0;", "color.x += holder.color[index];", "list[index] = color;"]
    {
        assert_eq!(check(&module_with(statement)), Ok(()), "{statement}");
    }
}

#[test]
fn flat_varyings_are_counted_in_structs_and_in_arguments() {
    let wgsl = "
        struct Varyings {
            @builtin(position) position: vec4f,
            @location(0) blended: vec2f,
            @location(1) @interpolate(flat) first: vec4u,
            @location(2) @interpolate(flat, either) second: f32,
        }
        @fragment fn many(varyings: Varyings, @location(3) @interpolate(flat) third: u32) {}
        @fragment fn few(@location(0) @interpolate(flat) only: u32) {}
    ";
    assert_eq!(flat_varyings(wgsl), Ok(3));
}

#[test]
fn the_sprite_shaders_gain_no_flat_varyings() {
    let counts = SpriteShader::ALL.map(|shader| flat_varyings(&SpriteModule::new(shader).wgsl()).unwrap());
    assert_eq!(counts, [1, 1, 1, 4, 4, 8, 8, 8, 3, 3, 3, 2]);
}

#[test]
fn a_uniform_that_is_not_a_multiple_of_16_bytes_is_refused() {
    let with_uniform =
        |kind: &str| format!("@group(0) @binding(0) var<uniform> odd: {kind};\n{}", module_with(""));
    assert!(check(&with_uniform("vec2f")).unwrap_err().contains("`odd`"));
    assert_eq!(check(&with_uniform("vec4f")), Ok(()));
}
