//! Puts together the WGSL modules that draw sprites. No other place joins or generates their text.

/// The name of every module's vertex entry point.
pub const VERTEX_ENTRY_POINT: &str = "vertex_main";
/// The name of every module's fragment entry point.
pub const FRAGMENT_ENTRY_POINT: &str = "fragment_main";

/// Browsers check that derivatives are uniform and naga does not, so without this directive they would refuse
/// an effect that `Effect::new` took.
const EFFECT_DIRECTIVE: &str = "diagnostic(off, derivative_uniformity);\n";

const COMMON: &str = concat!(
    include_str!("color.wgsl"),
    include_str!("aabb.wgsl"),
    include_str!("sprite/data_texture.wgsl"),
    include_str!("sprite/instance.wgsl"),
    include_str!("sprite/region.wgsl"),
    include_str!("sprite/shade.wgsl"),
    include_str!("sprite/view.wgsl"),
);
const ATLAS: &str = include_str!("sprite/atlas.wgsl");
const TEXTURE: &str = include_str!("sprite/texture.wgsl");
const TINTED: &str = include_str!("sprite/tinted.wgsl");
const PLAIN: &str = include_str!("sprite/plain.wgsl");
const FULL: &str = joined!(
    "sprite/full/detail.wgsl",
    "sprite/full/fragment_input.wgsl",
    "sprite/full/vertex.wgsl",
    "sprite/full/fragment.wgsl"
);
const SHAPED_VARYINGS: &str = include_str!("sprite/full/shaped_varyings.wgsl");
const FULL_VARYINGS: &str = include_str!("sprite/full/varyings.wgsl");
const NO_EFFECT: &str = include_str!("sprite/full/no_effect.wgsl");
const VERTEX_BUFFER: &str = include_str!("sprite/vertex_buffer.wgsl");
const STORAGE_BUFFER: &str = include_str!("sprite/storage_buffer.wgsl");
const RETAINED_LAYER: &str = joined!(
    "sprite/retained/placing.wgsl",
    "sprite/retained/art_table.wgsl",
    "sprite/retained/playhead.wgsl",
    "sprite/retained/layer.wgsl"
);
const PARTICLES: &str = joined!(
    "sprite/retained/placing.wgsl",
    "sprite/retained/art_table.wgsl",
    "sprite/retained/particles.wgsl"
);

/// What a module can draw, from the cheapest shader to the dearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteShader {
    /// Smooth sprites with no more than a tint, on a target with one sample that does not hold linear light.
    Tinted,
    /// Plain sprites from the atlas, which may also have a flash or nearest sampling.
    Plain {
        /// Whether the atlas has mip levels.
        has_mips: bool,
    },
    /// Rectangles, tiles, and sprites that are crisp or snapped too: all that needs no detail.
    Shaped,
    /// Any kind of sprite from the atlas, through an effect.
    Full,
    /// Any kind of sprite from a texture of its own, through an effect.
    Texture,
}

impl SpriteShader {
    /// Every shader.
    pub const ALL: [Self; 6] = [
        Self::Tinted,
        Self::Plain { has_mips: false },
        Self::Plain { has_mips: true },
        Self::Shaped,
        Self::Full,
        Self::Texture,
    ];

    pub(crate) fn calls_effect(self) -> bool {
        matches!(self, Self::Full | Self::Texture)
    }
}

/// Where the vertex shader finds a quad's instance.
///
/// Vertices are shaded in groups, and an instance of four vertices fills little of a group. One long mesh fills
/// the groups, but it has to read a storage buffer, and WebGL2 has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VertexSource {
    /// Each quad is an instance of a triangle strip. This works on every device.
    VertexBuffer,
    /// The quads are one indexed mesh, whose vertices fetch their instance ("vertex pulling").
    StorageBuffer,
    /// The quads are one indexed mesh, whose vertices make their instance from a retained layer's texture.
    RetainedLayer,
    /// The same, from the births of an emitter.
    Particles,
}

impl VertexSource {
    /// Every source.
    pub const ALL: [Self; 4] =
        [Self::VertexBuffer, Self::StorageBuffer, Self::RetainedLayer, Self::Particles];
}

/// Describes one whole module.
#[derive(Clone, Copy, Debug)]
pub struct SpriteModule<'a> {
    /// What the module can draw.
    pub shader: SpriteShader,
    /// Where its instances come from.
    pub vertex_source: VertexSource,
    /// Whether the target holds linear light, as sRGB and float formats do.
    pub is_target_linear: bool,
    /// Whether the target has more than one sample.
    pub is_target_multisampled: bool,
    /// WGSL that defines `fn effect`, and no name of the module's. Only the full and texture shaders call it.
    pub effect: &'a str,
}

impl SpriteModule<'_> {
    /// A module for any device and the simplest target, with the effect that changes nothing.
    pub fn new(shader: SpriteShader) -> Self {
        Self {
            shader,
            vertex_source: VertexSource::VertexBuffer,
            is_target_linear: false,
            is_target_multisampled: false,
            effect: NO_EFFECT,
        }
    }

    /// Each shader with each vertex source. Between them, these modules hold every file and declare every name.
    pub fn all() -> impl Iterator<Item = Self> {
        SpriteShader::ALL.into_iter().flat_map(|shader| {
            VertexSource::ALL.map(|vertex_source| Self { vertex_source, ..Self::new(shader) })
        })
    }

    /// The source to give to a device.
    pub fn wgsl(&self) -> String {
        let directive = if self.shader.calls_effect() { EFFECT_DIRECTIVE } else { "" };
        [directive, &self.wgsl_without_directive()].concat()
    }

    /// The source to check an effect in. The effect comes first, so an error's line is also the effect's line.
    pub fn wgsl_without_directive(&self) -> String {
        let art = if self.shader == SpriteShader::Texture { TEXTURE } else { ATLAS };
        let (effect, varyings, stages) = match self.shader {
            SpriteShader::Tinted => ("", "", TINTED),
            SpriteShader::Plain { .. } => ("", "", PLAIN),
            SpriteShader::Shaped => (NO_EFFECT, SHAPED_VARYINGS, FULL),
            SpriteShader::Full | SpriteShader::Texture => (self.effect, FULL_VARYINGS, FULL),
        };
        let vertex_entry_point = match self.vertex_source {
            VertexSource::VertexBuffer => VERTEX_BUFFER,
            VertexSource::StorageBuffer => STORAGE_BUFFER,
            VertexSource::RetainedLayer => RETAINED_LAYER,
            VertexSource::Particles => PARTICLES,
        };
        [effect, &self.switches(), COMMON, art, varyings, stages, vertex_entry_point].concat()
    }

    /// Declares the module's switches. They are constants and not overrides, because Safari draws nothing if a
    /// stage is given an override that it does not use.
    fn switches(&self) -> String {
        let mut wgsl = format!("const LINEAR_TARGET = {};\n", self.is_target_linear);
        if let SpriteShader::Plain { has_mips } = self.shader {
            wgsl += &format!("const MULTISAMPLED_TARGET = {};\n", self.is_target_multisampled);
            wgsl += &format!("const HAS_MIPS = {has_mips};\n");
        }
        wgsl
    }
}
