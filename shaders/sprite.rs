//! Puts together the WGSL modules that draw sprites. No other place joins or generates their text.

/// The name of every module's vertex entry point.
pub const VERTEX_ENTRY_POINT: &str = "vertex_main";
/// The name of every module's fragment entry point.
pub const FRAGMENT_ENTRY_POINT: &str = "fragment_main";

/// Browsers check that derivatives are uniform and naga does not, so without this directive they would refuse
/// an effect that `Effect::new` took.
const EFFECT_DIRECTIVE: &str = "diagnostic(off, derivative_uniformity);\n";

/// The start of the function that gives an effect's uniforms their values. An effect with none may leave it out.
pub const UNIFORM_LOADER: &str = "fn load_uniforms()";

const COMMON: &str = joined!(
    "color.wgsl",
    "aabb.wgsl",
    "sprite/data_texture.wgsl",
    "sprite/instance.wgsl",
    "sprite/pages.wgsl",
    "sprite/region.wgsl",
    "sprite/shade.wgsl",
    "sprite/view.wgsl"
);
/// What all the shaders but the tinted and the plain ones have.
const SHARED: &str = joined!(
    "sprite/shared/coverage.wgsl",
    "sprite/shared/data_table.wgsl",
    "sprite/shared/detail.wgsl",
    "sprite/shared/effect.wgsl",
    "sprite/shared/pieces.wgsl",
    "sprite/shared/shape.wgsl"
);
const MASK: &str = include_str!("sprite/shared/mask.wgsl");
const NO_MASK: &str = include_str!("sprite/shared/no_mask.wgsl");
const NO_EFFECT: &str = include_str!("sprite/shared/no_effect.wgsl");
const ATLAS: &str = include_str!("sprite/atlas.wgsl");
const TEXTURE: &str = include_str!("sprite/texture.wgsl");
const TINTED: &str = include_str!("sprite/tinted.wgsl");
const PLAIN: &str = include_str!("sprite/plain.wgsl");
const FULL: &str = joined!(
    "sprite/full/fragment_input.wgsl",
    "sprite/full/shape.wgsl",
    "sprite/full/vertex.wgsl",
    "sprite/full/fragment.wgsl"
);
const SHAPED_VARYINGS: &str = include_str!("sprite/full/shaped_varyings.wgsl");
const FULL_VARYINGS: &str = include_str!("sprite/full/varyings.wgsl");
const FINISH: &str = include_str!("sprite/pixel_space/finish.wgsl");
const MESH: &str = include_str!("sprite/pixel_space/mesh.wgsl");
const PICTURE: &str = include_str!("sprite/pixel_space/picture.wgsl");
const LIGHT: &str = include_str!("sprite/pixel_space/light.wgsl");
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
    /// The same, and shapes from their distance functions.
    Distance,
    /// Any kind of sprite from the atlas but a shape, through an effect.
    Full,
    /// The same and shapes, under masks. All that follow have effects and masks too.
    Masked,
    /// Any kind of sprite from a texture of its own.
    Texture,
    /// Paths, and meshes with no art or with art from the atlas.
    Mesh,
    /// Meshes with a texture of their own.
    TextureMesh,
    /// The pictures of groups.
    Picture,
    /// Lights.
    Light,
}

impl SpriteShader {
    /// Every shader.
    pub const ALL: [Self; 12] = [
        Self::Tinted,
        Self::Plain { has_mips: false },
        Self::Plain { has_mips: true },
        Self::Shaped,
        Self::Distance,
        Self::Full,
        Self::Masked,
        Self::Texture,
        Self::Mesh,
        Self::TextureMesh,
        Self::Picture,
        Self::Light,
    ];

    pub(crate) fn calls_effect(self) -> bool {
        !matches!(self, Self::Tinted | Self::Plain { .. } | Self::Shaped | Self::Distance)
    }

    /// The sources that it can have, with the one that every device has first.
    fn vertex_sources(self) -> &'static [VertexSource] {
        use VertexSource::{Particles, RetainedLayer, StorageBuffer, Triangles, VertexBuffer};
        match self {
            Self::Mesh | Self::TextureMesh => &[Triangles],
            Self::Picture | Self::Light => &[VertexBuffer, StorageBuffer],
            _ => &[VertexBuffer, StorageBuffer, RetainedLayer, Particles],
        }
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
    /// There are no quads, but indexed triangles in a vertex buffer.
    Triangles,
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
    /// WGSL that defines `fn effect`, and no name of the module's. The full shader and those after it call it.
    pub effect: &'a str,
}

impl SpriteModule<'_> {
    /// A module for any device and the simplest target, with the effect that changes nothing.
    pub fn new(shader: SpriteShader) -> Self {
        Self {
            shader,
            vertex_source: shader.vertex_sources()[0],
            is_target_linear: false,
            is_target_multisampled: false,
            effect: NO_EFFECT,
        }
    }

    /// Each shader with each of its vertex sources. Between them, these modules hold every file and declare every name.
    pub fn all() -> impl Iterator<Item = Self> {
        SpriteShader::ALL.into_iter().flat_map(|shader| {
            shader
                .vertex_sources()
                .iter()
                .map(move |&vertex_source| Self { vertex_source, ..Self::new(shader) })
        })
    }

    /// The source to give to a device.
    pub fn wgsl(&self) -> String {
        let directive = if self.shader.calls_effect() { EFFECT_DIRECTIVE } else { "" };
        [directive, &self.wgsl_without_directive()].concat()
    }

    /// The source to check an effect in. The effect comes first, so an error's line is also the effect's line.
    pub fn wgsl_without_directive(&self) -> String {
        let stages: &[&str] = match self.shader {
            SpriteShader::Tinted => &[TINTED],
            SpriteShader::Plain { .. } => &[PLAIN],
            SpriteShader::Shaped | SpriteShader::Distance => &[SHARED, NO_MASK, ATLAS, SHAPED_VARYINGS, FULL],
            SpriteShader::Full => &[SHARED, NO_MASK, ATLAS, FULL_VARYINGS, FULL],
            SpriteShader::Masked => &[SHARED, MASK, ATLAS, FULL_VARYINGS, FULL],
            SpriteShader::Texture => &[SHARED, MASK, TEXTURE, FULL_VARYINGS, FULL],
            SpriteShader::Mesh => &[SHARED, MASK, ATLAS, FINISH, MESH],
            SpriteShader::TextureMesh => &[SHARED, MASK, TEXTURE, FINISH, MESH],
            SpriteShader::Picture => &[SHARED, MASK, FINISH, PICTURE],
            SpriteShader::Light => &[SHARED, MASK, FINISH, LIGHT],
        };
        let vertex_entry_point = match self.vertex_source {
            VertexSource::VertexBuffer => VERTEX_BUFFER,
            VertexSource::StorageBuffer => STORAGE_BUFFER,
            VertexSource::RetainedLayer => RETAINED_LAYER,
            VertexSource::Particles => PARTICLES,
            VertexSource::Triangles => "",
        };
        [&self.effect_with_loader(), &self.switches(), COMMON, &stages.concat(), vertex_entry_point].concat()
    }

    fn effect_with_loader(&self) -> String {
        let effect = match self.shader {
            SpriteShader::Tinted | SpriteShader::Plain { .. } => return String::new(),
            SpriteShader::Shaped | SpriteShader::Distance => NO_EFFECT,
            _ => self.effect,
        };
        if effect.contains(UNIFORM_LOADER) {
            effect.to_owned()
        } else {
            format!("{effect}\n{UNIFORM_LOADER} {{}}\n")
        }
    }

    /// Declares the module's switches. They are constants and not overrides, because Safari draws nothing if a
    /// stage is given an override that it does not use.
    fn switches(&self) -> String {
        let mut wgsl = format!("const LINEAR_TARGET = {};\n", self.is_target_linear);
        wgsl += &format!(
            "const HAS_SHAPES = {};\n",
            matches!(self.shader, SpriteShader::Distance | SpriteShader::Masked)
        );
        if let SpriteShader::Plain { has_mips } = self.shader {
            wgsl += &format!("const MULTISAMPLED_TARGET = {};\n", self.is_target_multisampled);
            wgsl += &format!("const HAS_MIPS = {has_mips};\n");
        }
        wgsl
    }
}
