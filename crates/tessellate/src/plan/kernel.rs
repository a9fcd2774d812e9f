//! The shaders that filter passes run, and the parameters of each.
//!
//! Each struct has a twin of the same name in `shaders/filter`, and a test of the bake crate compares them. A
//! uniform cannot hold a `bool`, so a flag is a `u32` that is 0 or 1.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::{Vec2, Vec3};
use spritekiln_vector::internal::{Aabb, LayerBlend};

/// A shader that makes a surface from others.
#[derive(Clone, Debug)]
pub enum Kernel {
    /// The input, with its shift, clip and tint applied.
    Copy,
    /// The same, from sRGB to linear light.
    ToLinear,
    /// The same, from linear light to sRGB.
    ToSrgb,
    /// A weighted sum of the two inputs.
    Composite(CompositeParameters),
    /// The first input over the second, with a blend mode.
    Blend(BlendParameters),
    /// A matrix on the straight colour.
    ColorMatrix(ColorMatrixParameters),
    /// What each of the 256 levels of red, green, blue and alpha becomes.
    Transfer(Vec<[f32; 4]>),
    /// A Gaussian blur along one axis.
    Blur(BlurParameters),
    /// The least or the greatest value along one axis.
    Morphology(MorphologyParameters),
    /// A convolution, with its weights row by row, each repeated for the four channels.
    Convolve(ConvolveParameters, Vec<[f32; 4]>),
    /// The first input, moved by the colours of the second.
    Displace(DisplaceParameters),
    /// One cell of the input, repeated.
    Tile(TileParameters),
    /// The input's alpha, lit as a height map.
    Lighting(LightingParameters),
    /// Perlin noise, with its lattice.
    Turbulence(TurbulenceParameters, Vec<LatticePoint>),
}

impl Kernel {
    /// The bytes of its struct of parameters.
    pub fn parameters(&self) -> &[u8] {
        match self {
            Self::Composite(parameters) => bytes_of(parameters),
            Self::Blend(parameters) => bytes_of(parameters),
            Self::ColorMatrix(parameters) => bytes_of(parameters),
            Self::Copy | Self::ToLinear | Self::ToSrgb | Self::Transfer(_) => &[],
            Self::Blur(parameters) => bytes_of(parameters),
            Self::Morphology(parameters) => bytes_of(parameters),
            Self::Convolve(parameters, _) => bytes_of(parameters),
            Self::Displace(parameters) => bytes_of(parameters),
            Self::Tile(parameters) => bytes_of(parameters),
            Self::Lighting(parameters) => bytes_of(parameters),
            Self::Turbulence(parameters, _) => bytes_of(parameters),
        }
    }

    /// About how many texels it reads for each one that it makes.
    pub fn taps(&self) -> u64 {
        match self {
            Self::Blur(blur) => 2 * u64::from(blur.taps_per_side),
            Self::Morphology(morphology) => 2 * morphology.radius as u64 + 3,
            Self::Convolve(_, weights) => 2 * weights.len() as u64,
            Self::Lighting(_) => 13,
            Self::Turbulence(noise, _) => 16 * u64::from(noise.octaves) + 1,
            _ => 2,
        }
    }

    /// The bytes of its table. Most kernels have none.
    pub fn table(&self) -> &[u8] {
        match self {
            Self::Transfer(levels) => cast_slice(levels),
            Self::Convolve(_, weights) => cast_slice(weights),
            Self::Turbulence(_, lattice) => cast_slice(lattice),
            _ => &[],
        }
    }
}

/// The weights of a sum that covers every compositing operator. The first input is the source, and the second
/// is the backdrop.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct CompositeParameters {
    /// The weight of the source times the backdrop.
    pub product: f32,
    /// The weight of the source.
    pub source: f32,
    /// The weight of the backdrop.
    pub backdrop: f32,
    /// The weight of the source times the backdrop's alpha.
    pub source_in_backdrop: f32,
    /// The weight of the backdrop times the source's alpha.
    pub backdrop_in_source: f32,
    /// What is added to each channel of the sum.
    pub constant: f32,
    /// A `vec4f` starts at a multiple of 16 bytes.
    pub padding: [u32; 2],
    /// A premultiplied colour that is added too, which is how a flood is made.
    pub flood: [f32; 4],
}

/// See [`Kernel::Blend`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BlendParameters {
    /// From a [`LayerBlend`], by [`blend_mode_number`].
    pub mode: u32,
    /// Whether the result is only the blended source, with no backdrop under it.
    pub omits_backdrop: u32,
}

/// The number that `shaders/bake/blend_mode.wgsl` knows a blend mode by.
pub fn blend_mode_number(blend: LayerBlend) -> u32 {
    match blend {
        LayerBlend::Mix(mode) => mode as u32,
        LayerBlend::Plus => 16,
        LayerBlend::Minus => 17,
        LayerBlend::Invert => 18,
    }
}

/// The five columns of a colour matrix.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ColorMatrixParameters {
    /// What the input's red adds to each channel.
    pub red: [f32; 4],
    /// What its green adds.
    pub green: [f32; 4],
    /// What its blue adds.
    pub blue: [f32; 4],
    /// What its alpha adds.
    pub alpha: [f32; 4],
    /// What is added whatever the input.
    pub constant: [f32; 4],
}

/// See [`Kernel::Blur`]. Lengths are in texels of the input.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BlurParameters {
    /// The unit vector along x or along y.
    pub axis: Vec2,
    /// The step from one texel of the result to the next, which is 1 or 2.
    pub stride: Vec2,
    /// From the middle of a result to the nearest texel: a half, or 0 if it lies on one.
    pub first_distance: f32,
    /// Each tap reads two neighbouring texels.
    pub taps_per_side: u32,
    /// The weight of the nearest texel. All the weights sum to 1.
    pub first_weight: f32,
    /// The weight of the next texel over that one's.
    pub first_ratio: f32,
    /// Each such ratio over the one before it, which is the same all along a Gaussian.
    pub ratio_decay: f32,
}

/// See [`Kernel::Morphology`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MorphologyParameters {
    /// The unit vector along x or along y.
    pub axis: Vec2,
    /// In texels. It need not be whole.
    pub radius: f32,
    /// Whether it takes the greatest value. Otherwise it erodes, and takes the least.
    pub dilates: u32,
    /// The filter's region, whose edge texels repeat beyond it.
    pub region: Aabb,
}

/// See [`Kernel::Convolve`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ConvolveParameters {
    /// The number of weights in a row.
    pub columns: u32,
    /// The number of rows.
    pub rows: u32,
    /// The column and the row of the weight that lies on the pixel being made.
    pub center: Vec2,
    /// The input's region, beyond which `edge_mode` applies.
    pub region: Aabb,
    /// What is added to each channel.
    pub bias: f32,
    /// An `EdgeMode`, as a number.
    pub edge_mode: u32,
    /// Whether only the colour is convolved.
    pub preserves_alpha: u32,
}

/// See [`Kernel::Displace`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct DisplaceParameters {
    /// The shift, in texels, between a channel of 0 and a channel of 1.
    pub scale: Vec2,
    /// The channel of the map that moves a pixel along x, from 0 for red to 3 for alpha.
    pub x_channel: u32,
    /// The channel that moves it along y.
    pub y_channel: u32,
}

/// See [`Kernel::Tile`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TileParameters {
    /// The top left of the cell that repeats.
    pub cell_origin: Vec2,
    /// Its size.
    pub cell_size: Vec2,
}

/// See [`Kernel::Lighting`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct LightingParameters {
    /// The light.
    pub light: Light,
    /// The filter's region. Slopes are measured only inside it.
    pub region: Aabb,
    /// The height of full alpha.
    pub surface_scale: f32,
    /// The share of the light that the surface reflects.
    pub reflectance: f32,
    /// The specular exponent, or 0 for diffuse light.
    pub shininess: f32,
}

/// A light, in pixels of the filter's grid.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    /// Where a point light or a spot light is.
    pub position: Vec3,
    /// One of this type's constants.
    pub kind: u32,
    /// The way that a distant light or a spot light shines.
    pub direction: Vec3,
    /// The exponent by which a spot light fades away from its direction.
    pub spot_exponent: f32,
    /// In the colour space of the pass.
    pub color: Vec3,
    /// The cosine of the angle at which a spot light's cone ends.
    pub cone_cosine: f32,
}

impl Light {
    /// It shines the same way everywhere.
    pub const DISTANT: u32 = 0;
    /// It shines from a point in all directions.
    pub const POINT: u32 = 1;
    /// It shines from a point in a cone.
    pub const SPOT: u32 = 2;
}

/// See [`Kernel::Turbulence`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct TurbulenceParameters {
    /// The scale from the filter's grid to the lattice of the first octave.
    pub lattice_scale: Vec2,
    /// What is added after that scale.
    pub lattice_offset: Vec2,
    /// For stitched noise, the lattice points in a period. Otherwise 0.
    pub stitch_period: Vec2,
    /// For stitched noise, the lattice point at which the period starts again. Otherwise 0.
    pub stitch_wrap: Vec2,
    /// How many octaves are summed.
    pub octaves: u32,
    /// Whether the octaves keep their signs. Otherwise their absolute values are summed.
    pub is_fractal: u32,
}

/// One entry of the tables of Perlin noise.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct LatticePoint {
    /// The x of the gradient here, for each of the four channels.
    pub gradient_x: [f32; 4],
    /// The y of the same.
    pub gradient_y: [f32; 4],
    /// This entry of a shuffle of all the entries' positions.
    pub permutation: u32,
    /// An entry of a table is a whole number of texels.
    pub padding: [u32; 3],
}
