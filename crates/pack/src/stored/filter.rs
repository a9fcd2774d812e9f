//! Filters, with each of SVG's primitives.

use spritekiln_core::internal::filters::{
    Blend, BlendMode, Color, ColorChannel, ColorMatrix, ComponentTransfer, Composite, CompositeOperator,
    ConvolveMatrix, DiffuseLighting, DisplacementMap, DistantLight, DropShadow, EdgeMode, Flood,
    GaussianBlur, Input, LightSource, Merge, Morphology, MorphologyOperator, Offset, PointLight, Primitive,
    SpecularLighting, SpotLight, Tile, TransferFunction, Turbulence, TurbulenceType,
};
use spritekiln_core::internal::{Filter, FilterStep, Node};

use crate::codec::{Decoded, Reader, Stored, Writer, stored_enum, stored_struct};

stored_struct!(Filter { region, steps }, |filter| {
    let is_earlier = |input: &Input, index: usize| !matches!(input, Input::Result(other) if *other >= index);
    filter
        .steps
        .iter()
        .enumerate()
        .all(|(index, step)| step.inputs.iter().all(|input| is_earlier(input, index)))
});
stored_struct!(FilterStep { primitive, inputs, region, is_linear });
stored_enum!(Input { 0 => SourceGraphic, 1 => SourceAlpha, 2 => Result(index) });
stored_enum!(Primitive<Node> {
    0 => Blend(blend),
    1 => ColorMatrix(matrix),
    2 => ComponentTransfer(functions),
    3 => Composite(composite),
    4 => ConvolveMatrix(matrix),
    5 => DiffuseLighting(lighting),
    6 => DisplacementMap(map),
    7 => DropShadow(shadow),
    8 => Flood(flood),
    9 => GaussianBlur(blur),
    10 => Image(node),
    11 => Merge(merge),
    12 => Morphology(morphology),
    13 => Offset(offset),
    14 => SpecularLighting(lighting),
    15 => Tile(tile),
    16 => Turbulence(noise),
});

stored_struct!(Color { r, g, b, a });
stored_struct!(Blend { mode, no_composite });
stored_struct!(ComponentTransfer { red, green, blue, alpha });
stored_struct!(Composite { operator });
stored_struct!(ConvolveMatrix {
    order_x,
    order_y,
    kernel,
    divisor,
    bias,
    target_x,
    target_y,
    edge_mode,
    kernel_unit_length,
    preserve_alpha,
});
stored_struct!(DiffuseLighting {
    surface_scale,
    diffuse_constant,
    kernel_unit_length,
    lighting_color,
    light_source
});
stored_struct!(DisplacementMap { scale, x_channel, y_channel });
stored_struct!(DropShadow { dx, dy, std_dev_x, std_dev_y, color, opacity });
stored_struct!(Flood { color, opacity });
stored_struct!(GaussianBlur { std_dev_x, std_dev_y, edge_mode });
stored_struct!(Morphology { operator, radius_x, radius_y });
stored_struct!(Offset { dx, dy });
stored_struct!(SpecularLighting {
    surface_scale,
    specular_constant,
    specular_exponent,
    kernel_unit_length,
    lighting_color,
    light_source,
});
stored_struct!(Turbulence { base_frequency_x, base_frequency_y, num_octaves, seed, stitch_tiles, kind });
stored_struct!(DistantLight { azimuth, elevation });
stored_struct!(PointLight { x, y, z });
stored_struct!(SpotLight {
    x,
    y,
    z,
    points_at_x,
    points_at_y,
    points_at_z,
    specular_exponent,
    limiting_cone_angle
});

stored_enum!(BlendMode {
    0 => Normal,
    1 => Multiply,
    2 => Screen,
    3 => Overlay,
    4 => Darken,
    5 => Lighten,
    6 => ColorDodge,
    7 => ColorBurn,
    8 => HardLight,
    9 => SoftLight,
    10 => Difference,
    11 => Exclusion,
    12 => Hue,
    13 => Saturation,
    14 => Color,
    15 => Luminosity,
});
stored_enum!(ColorMatrix { 0 => Matrix(matrix), 1 => Saturate(share), 2 => HueRotate(degrees), 3 => LuminanceToAlpha });
stored_enum!(TransferFunction {
    0 => Identity,
    1 => Table(values),
    2 => Discrete(values),
    3 => Linear { slope, intercept },
    4 => Gamma { amplitude, exponent, offset },
});
stored_enum!(CompositeOperator {
    0 => Over,
    1 => In,
    2 => Out,
    3 => Atop,
    4 => Xor,
    5 => Lighter,
    6 => Arithmetic { k1, k2, k3, k4 },
});
stored_enum!(ColorChannel { 0 => R, 1 => G, 2 => B, 3 => A });
stored_enum!(EdgeMode { 0 => Duplicate, 1 => Wrap, 2 => Mirror, 3 => None });
stored_enum!(LightSource { 0 => Distant(light), 1 => Point(light), 2 => Spot(light) });
stored_enum!(MorphologyOperator { 0 => Erode, 1 => Dilate });
stored_enum!(TurbulenceType { 0 => FractalNoise, 1 => Turbulence });

// These two primitives have no parameters. They are never in a list, so they need take no byte.

impl Stored for Merge {
    fn write(&self, _writer: &mut Writer<'_>) {}

    fn read(_reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self)
    }
}

impl Stored for Tile {
    fn write(&self, _writer: &mut Writer<'_>) {}

    fn read(_reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self)
    }
}
