//! Keeps an effect's names apart from those of the sprite shaders.
//!
//! WGSL has no namespaces, and an effect shares a module with a sprite shader. So each word of the effect that a
//! sprite shader declares too gets a suffix.

use std::collections::HashSet;

use spritekiln_shaders::sprite::SpriteModule;

/// What an effect may use, or must define.
const SHARED_NAMES: [&str; 3] = ["Pixel", "art_at", "effect"];
/// Effects may use this too, but it is reserved, since an effect is also free to declare that name itself.
pub(super) const SECOND_AT: &str = "second_at";
const SUFFIX: &str = "_own";

/// The top-level names of every sprite module, but for those that are shared with effects.
pub(super) struct ReservedNames(HashSet<String>);

impl ReservedNames {
    pub fn new() -> Self {
        let mut names = HashSet::new();
        for module in SpriteModule::all() {
            for name in module.wgsl().lines().filter_map(declared_name) {
                if !SHARED_NAMES.contains(&name) {
                    names.insert(name.to_owned());
                }
            }
        }
        Self(names)
    }

    /// Adds the suffix to each reserved word of an effect. Every line keeps its number.
    pub fn renamed(&self, wgsl: &str) -> String {
        map_words(wgsl, |word| if self.collides(word) { format!("{word}{SUFFIX}") } else { word.to_owned() })
    }

    /// A function that gives a renamed effect the shader's [`SECOND_AT`].
    pub fn second_at_bridge(&self) -> String {
        format!("fn {}(uv: vec2f) -> vec4f {{ return {SECOND_AT}(uv); }}\n", self.renamed(SECOND_AT))
    }

    /// Undoes [`renamed`](Self::renamed) in an error message, so that it has the words that the user wrote.
    pub fn restored(&self, message: &str) -> String {
        map_words(message, |word| match word.strip_suffix(SUFFIX) {
            Some(original) if self.collides(original) => original.to_owned(),
            _ => word.to_owned(),
        })
    }

    /// A word that looks like a renamed one counts too, so that `view` and `view_own` stay two names.
    fn collides(&self, word: &str) -> bool {
        self.0.contains(word.trim_end_matches(SUFFIX))
    }
}

fn is_separator(character: char) -> bool {
    !(character.is_alphanumeric() || character == '_')
}

/// Replaces each word of a text, and keeps what lies between the words.
fn map_words(text: &str, replace: impl Fn(&str) -> String) -> String {
    let mut result = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        result += &replace(word);
        result += &piece[word.len()..];
    }
    result
}

/// The top-level name that a line of a sprite shader declares, if any. This relies on how those files are
/// formatted, so a test compares it with what naga finds.
fn declared_name(line: &str) -> Option<&str> {
    let is_indented_or_comment = line.starts_with([' ', '/']);
    if is_indented_or_comment {
        return None;
    }
    let mut words = line.split(is_separator).filter(|word| !word.is_empty());
    match words.next()? {
        "fn" | "const" | "struct" => words.next(),
        // A variable's name is the last word before its type, whatever attributes come first.
        "group" | "var" => {
            let (before_type, _) = line.split_once(':')?;
            before_type.rsplit(' ').next()
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::sprite::SpriteShader;

    use super::*;
    use crate::Effect;

    /// The names that naga finds at the top level of a module.
    fn top_level_names(wgsl: &str) -> Vec<String> {
        let module = naga::front::wgsl::parse_str(wgsl).unwrap();
        let mut names = Vec::new();
        names.extend(module.types.iter().filter_map(|(_, item)| item.name.clone()));
        names.extend(module.constants.iter().filter_map(|(_, item)| item.name.clone()));
        names.extend(module.global_variables.iter().filter_map(|(_, item)| item.name.clone()));
        names.extend(module.functions.iter().filter_map(|(_, item)| item.name.clone()));
        names.extend(module.entry_points.iter().map(|item| item.name.clone()));
        names.retain(|name| !SHARED_NAMES.contains(&name.as_str()));
        names
    }

    fn assert_valid_in_every_module(wgsl: &str) {
        let effect = Effect::new("test.wgsl", wgsl).unwrap();
        for module in SpriteModule::all() {
            let whole = SpriteModule { effect: effect.source.wgsl(), ..module }.wgsl();
            let parsed = naga::front::wgsl::parse_str(&whole).unwrap();
            naga::valid::Validator::new(Default::default(), Default::default()).validate(&parsed).unwrap();
        }
    }

    #[test]
    fn an_effect_can_declare_every_name_of_every_sprite_module() {
        let mut names = HashSet::from(["place", "Stored", "sprites", "view_own"].map(String::from));
        for module in SpriteModule::all() {
            names.extend(top_level_names(&module.wgsl()));
        }
        assert!(names.contains("vertex_main") && names.contains("instances"));
        let mut wgsl = "fn effect(pixel: Pixel) -> vec4f { return pixel.color; }\n".to_owned();
        for name in names {
            wgsl += &format!("const {name} = 1.0;\n");
        }
        assert_valid_in_every_module(&wgsl);
    }

    #[test]
    fn no_reserved_name_is_a_field_of_a_pixel_or_a_swizzle() {
        let shader = spritekiln_shaders::layout::Shader::parse(&SpriteModule::new(SpriteShader::Full).wgsl());
        let fields = Vec::from_iter(shader.fields("Pixel").into_iter().map(|field| field.name));
        assert_eq!(fields, ["color", "uv", "size", "world", "parameters"]);
        for name in &ReservedNames::new().0 {
            let is_swizzle = name.len() <= 4 && name.chars().all(|letter| "xyzwrgba".contains(letter));
            assert!(!fields.contains(name) && !is_swizzle, "{name}");
        }
    }

    #[test]
    fn no_reserved_name_hides_a_built_in() {
        for name in &ReservedNames::new().0 {
            let call = format!("fn test() {{ _ = {name}(); }}");
            let error = naga::front::wgsl::parse_str(&call).unwrap_err();
            assert!(error.message().starts_with("no definition in scope"), "{name}: {}", error.message());
        }
    }

    #[test]
    fn an_error_has_the_words_that_the_user_wrote() {
        let error =
            Effect::new("test.wgsl", "fn effect(pixel: Pixel) -> vec4f { return view; }").unwrap_err();
        assert!(error.to_string().contains("`view`"), "{error}");
    }
}
