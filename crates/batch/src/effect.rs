use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec4;
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{Draw, DrawList, Error, Result};
use spritekiln_shaders::sprite::{FULL_SPRITE, TEXTURE_SPRITE};
use wgpu::naga;

/// What an effect may use, or must define.
const SHARED_NAMES: [&str; 3] = ["Pixel", "art_at", "effect"];

/// WGSL of your own that decides the colour of each pixel of a sprite.
///
/// ```
/// # use spritekiln_batch::Effect;
/// # use spritekiln_core::*;
/// # let (mut list, flag, seconds) = (DrawList::new(), Library::new().insert("a", Drawing::default())?, 0.0);
/// let wave = Effect::new("wave.wgsl", "
///     fn effect(pixel: Pixel) -> vec4f {
///         return art_at(vec2f(0.0, 3.0 * sin(pixel.uv.x * 9.0 + pixel.parameters.x)));
///     }
/// ")?.margin(3.0);
/// list.push(wave.on(Sprite::new(flag), [seconds, 0.0, 0.0, 0.0]));
/// # Ok::<(), Error>(())
/// ```
///
/// | Name | Type | What it is |
/// | --- | --- | --- |
/// | `pixel.color` | `vec4f` | the art here |
/// | `pixel.uv` | `vec2f` | from 0 to 1 across the sprite's bounds, or each glyph's |
/// | `pixel.size` | `vec2f` | the size of those bounds; 1 x 1 for a rectangle |
/// | `pixel.world` | `vec2f` | the place in the world, in design units |
/// | `pixel.parameters` | `vec4f` | the four numbers given to [`on`](Self::on) |
/// | `art_at(offset)` | `vec4f` | the art at an offset from here, in the units of `size`; clear outside it |
///
/// Colours are premultiplied sRGB. The sprite's tint, flash and blend mode apply to the result.
/// Each run of sprites with one effect takes a draw call, whatever their parameters.
#[derive(Clone, Debug)]
pub struct Effect {
    source: Arc<String>,
    margin: f32,
}

struct Applied<'a, D> {
    effect: &'a Effect,
    sprite: D,
    parameters: Vec4,
}

impl Effect {
    /// Checks the source, with no GPU. Messages call it `name`.
    ///
    /// # Errors
    /// It is not valid WGSL, it lacks `fn effect(pixel: Pixel) -> vec4f`, or it has bindings or entry points.
    pub fn new(name: &str, wgsl: &str) -> Result<Self> {
        let source = renamed(wgsl.trim_start_matches('\u{feff}')) + "\n";
        let whole = format!("{source}{FULL_SPRITE}");
        let refuse = |place: Option<naga::SourceLocation>, cause: String| match place {
            Some(place) if (place.offset as usize) < source.len() => {
                Error::file(name, Some(&format!("line {}", place.line_number)), cause)
            }
            _ => Error::file(
                name,
                None,
                format!("it must define `fn effect(pixel: Pixel) -> vec4f` ({cause})"),
            ),
        };
        let module = naga::front::wgsl::parse_str(&whole)
            .map_err(|error| refuse(error.location(&whole), error.message().to_owned()))?;
        let is_own = |span: naga::Span| span.to_range().is_some_and(|range| range.start < source.len());
        let mut variables = module.global_variables.iter();
        if module.entry_points.len() > 2
            || !module.overrides.is_empty()
            || variables.any(|(handle, variable)| {
                variable.binding.is_some() && is_own(module.global_variables.get_span(handle))
            })
        {
            return Err(Error::file(
                name,
                None,
                "an effect can have no bindings, overrides or entry points of its own",
            ));
        }
        naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).map_err(
            |error| {
                let causes =
                    std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| {
                        cause.source()
                    });
                let innermost = error.spans().last().map(|(span, _)| span.location(&whole));
                refuse(innermost, causes.map(ToString::to_string).collect::<Vec<String>>().join(": "))
            },
        )?;
        Ok(Self { source: Arc::new(source), margin: 0.0 })
    }

    /// Lets it paint this far outside the art, in the art's units, as an outline or a glow does.
    #[must_use]
    pub fn margin(mut self, margin: f32) -> Self {
        self.margin = margin.max(0.0);
        self
    }

    /// A sprite, a text or a panel with this effect, ready to draw.
    pub fn on<'a, D: Draw + 'a>(&'a self, sprite: D, parameters: [f32; 4]) -> impl Draw + 'a {
        Applied { effect: self, sprite, parameters: parameters.into() }
    }
}

impl<D: Draw> Draw for Applied<'_, D> {
    fn draw(self, list: &mut DrawList) {
        let (start, Effect { source, margin }) = (list.len(), self.effect);
        list.push(self.sprite);
        list.edit_details(start, |detail| {
            (detail.effect, detail.margin, detail.parameters) =
                (Some(source.clone()), *margin, self.parameters);
        });
    }
}

/// WGSL has no namespaces, so an effect's words that the sprite shaders declare too get an ending.
fn renamed(wgsl: &str) -> String {
    let is_break = |letter: char| !(letter.is_alphanumeric() || letter == '_');
    let declared = |line: &'static str| {
        let words = || line.split(is_break).filter(|word| !word.is_empty());
        match words().next().filter(|_| !line.starts_with([' ', '/']))? {
            "fn" | "const" | "struct" => words().nth(1),
            "group" | "var" => line.split(':').next()?.rsplit(' ').next(),
            _ => None,
        }
    };
    let lines = FULL_SPRITE.lines().chain(TEXTURE_SPRITE.lines());
    let taken: HashSet<&str> =
        lines.filter_map(declared).filter(|name| !SHARED_NAMES.contains(name)).collect();
    let rename = |piece: &str| {
        let word = piece.trim_end_matches(is_break);
        [word, if taken.contains(word) { "_own" } else { "" }, &piece[word.len()..]].concat()
    };
    wgsl.split_inclusive(is_break).map(rename).collect()
}
