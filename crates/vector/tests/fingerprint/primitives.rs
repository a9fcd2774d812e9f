//! Every filter primitive, with each of its fields changed alone.

use spritekiln_vector::internal::Node;
use spritekiln_vector::internal::filters::*;

use crate::scene::square;

const GREY: Color = Color::new(0.5, 0.5, 0.5, 0.5);

/// Primitives of which no two are equal.
pub fn variants() -> Vec<Primitive<Node>> {
    let mut all = vec![
        Primitive::Merge(Merge),
        Primitive::Tile(Tile),
        Primitive::Image(square(2.0)),
        Primitive::Image(square(3.0)),
    ];
    add_compositing(&mut all);
    add_color_changes(&mut all);
    add_kernels(&mut all);
    add_offsets(&mut all);
    add_generators(&mut all);
    add_lighting(&mut all);
    all
}

/// A value as it is, and then with each change made alone.
fn vary<T: Clone, U>(value: T, wrap: fn(T) -> U, changes: &[fn(&mut T)]) -> Vec<U> {
    let mut variants = vec![wrap(value.clone())];
    for change in changes {
        let mut changed = value.clone();
        change(&mut changed);
        variants.push(wrap(changed));
    }
    variants
}

fn add_compositing(all: &mut Vec<Primitive<Node>>) {
    for mode in [
        BlendMode::Normal,
        BlendMode::Multiply,
        BlendMode::Screen,
        BlendMode::Overlay,
        BlendMode::Darken,
        BlendMode::Lighten,
        BlendMode::ColorDodge,
        BlendMode::ColorBurn,
        BlendMode::HardLight,
        BlendMode::SoftLight,
        BlendMode::Difference,
        BlendMode::Exclusion,
        BlendMode::Hue,
        BlendMode::Saturation,
        BlendMode::Color,
        BlendMode::Luminosity,
    ] {
        all.push(Primitive::Blend(Blend { mode, no_composite: false }));
    }
    all.push(Primitive::Blend(Blend { mode: BlendMode::Normal, no_composite: true }));
    for operator in [
        CompositeOperator::Over,
        CompositeOperator::In,
        CompositeOperator::Out,
        CompositeOperator::Atop,
        CompositeOperator::Xor,
        CompositeOperator::Lighter,
        CompositeOperator::Arithmetic { k1: 0.0, k2: 0.0, k3: 0.0, k4: 0.0 },
        CompositeOperator::Arithmetic { k1: 1.0, k2: 0.0, k3: 0.0, k4: 0.0 },
        CompositeOperator::Arithmetic { k1: 0.0, k2: 1.0, k3: 0.0, k4: 0.0 },
        CompositeOperator::Arithmetic { k1: 0.0, k2: 0.0, k3: 1.0, k4: 0.0 },
        CompositeOperator::Arithmetic { k1: 0.0, k2: 0.0, k3: 0.0, k4: 1.0 },
    ] {
        all.push(Primitive::Composite(Composite { operator }));
    }
}

fn add_color_changes(all: &mut Vec<Primitive<Node>>) {
    for matrix in [
        ColorMatrix::Matrix([0.0; 20]),
        ColorMatrix::Saturate(1.0),
        ColorMatrix::Saturate(2.0),
        ColorMatrix::HueRotate(1.0),
        ColorMatrix::HueRotate(2.0),
        ColorMatrix::LuminanceToAlpha,
    ] {
        all.push(Primitive::ColorMatrix(matrix));
    }
    for index in 0..20 {
        let mut values = [0.0; 20];
        values[index] = 1.0;
        all.push(Primitive::ColorMatrix(ColorMatrix::Matrix(values)));
    }
    let transfer = ComponentTransfer::default();
    all.extend(vary(
        transfer,
        Primitive::ComponentTransfer,
        &[
            |transfer| transfer.red = TransferFunction::Table(vec![1.0]),
            |transfer| transfer.green = TransferFunction::Table(vec![1.0]),
            |transfer| transfer.blue = TransferFunction::Table(vec![1.0]),
            |transfer| transfer.alpha = TransferFunction::Table(vec![1.0]),
            |transfer| transfer.red = TransferFunction::Table(vec![0.5]),
            |transfer| transfer.red = TransferFunction::Table(vec![1.0, 1.0]),
            |transfer| transfer.red = TransferFunction::Discrete(vec![1.0]),
            |transfer| transfer.red = TransferFunction::Discrete(vec![0.5]),
            |transfer| transfer.red = TransferFunction::Linear { slope: 1.0, intercept: 1.0 },
            |transfer| transfer.red = TransferFunction::Linear { slope: 2.0, intercept: 1.0 },
            |transfer| transfer.red = TransferFunction::Linear { slope: 1.0, intercept: 2.0 },
            |transfer| transfer.red = TransferFunction::Gamma { amplitude: 1.0, exponent: 1.0, offset: 1.0 },
            |transfer| transfer.red = TransferFunction::Gamma { amplitude: 2.0, exponent: 1.0, offset: 1.0 },
            |transfer| transfer.red = TransferFunction::Gamma { amplitude: 1.0, exponent: 2.0, offset: 1.0 },
            |transfer| transfer.red = TransferFunction::Gamma { amplitude: 1.0, exponent: 1.0, offset: 2.0 },
        ],
    ));
}

fn add_kernels(all: &mut Vec<Primitive<Node>>) {
    let blur = GaussianBlur { std_dev_x: 1.0, std_dev_y: 1.0, edge_mode: EdgeMode::None };
    all.extend(vary(
        blur,
        Primitive::GaussianBlur,
        &[
            |blur| blur.std_dev_x = 2.0,
            |blur| blur.std_dev_y = 2.0,
            |blur| blur.edge_mode = EdgeMode::Duplicate,
            |blur| blur.edge_mode = EdgeMode::Wrap,
            |blur| blur.edge_mode = EdgeMode::Mirror,
        ],
    ));
    let morphology = Morphology { operator: MorphologyOperator::Erode, radius_x: 1.0, radius_y: 1.0 };
    all.extend(vary(
        morphology,
        Primitive::Morphology,
        &[
            |morphology| morphology.operator = MorphologyOperator::Dilate,
            |morphology| morphology.radius_x = 2.0,
            |morphology| morphology.radius_y = 2.0,
        ],
    ));
    let convolution = ConvolveMatrix {
        order_x: 1,
        order_y: 1,
        kernel: vec![1.0],
        divisor: None,
        bias: 0.0,
        target_x: None,
        target_y: None,
        edge_mode: EdgeMode::None,
        kernel_unit_length: None,
        preserve_alpha: false,
    };
    all.extend(vary(
        convolution,
        Primitive::ConvolveMatrix,
        &[
            |convolution| convolution.order_x = 2,
            |convolution| convolution.order_y = 2,
            |convolution| convolution.kernel = vec![2.0],
            |convolution| convolution.divisor = Some(1.0),
            |convolution| convolution.divisor = Some(2.0),
            |convolution| convolution.bias = 1.0,
            |convolution| convolution.target_x = Some(0),
            |convolution| convolution.target_x = Some(-1),
            |convolution| convolution.target_y = Some(0),
            |convolution| convolution.edge_mode = EdgeMode::Wrap,
            |convolution| convolution.kernel_unit_length = Some((1.0, 1.0)),
            |convolution| convolution.kernel_unit_length = Some((2.0, 1.0)),
            |convolution| convolution.kernel_unit_length = Some((1.0, 2.0)),
            |convolution| convolution.preserve_alpha = true,
        ],
    ));
}

fn add_offsets(all: &mut Vec<Primitive<Node>>) {
    let offset = Offset { dx: 1.0, dy: 1.0 };
    all.extend(vary(offset, Primitive::Offset, &[|offset| offset.dx = 2.0, |offset| offset.dy = 2.0]));
    let shadow = DropShadow { dx: 1.0, dy: 1.0, std_dev_x: 1.0, std_dev_y: 1.0, color: GREY, opacity: 1.0 };
    all.extend(vary(
        shadow,
        Primitive::DropShadow,
        &[
            |shadow| shadow.dx = 2.0,
            |shadow| shadow.dy = 2.0,
            |shadow| shadow.std_dev_x = 2.0,
            |shadow| shadow.std_dev_y = 2.0,
            |shadow| shadow.color = Color::BLACK,
            |shadow| shadow.opacity = 0.5,
        ],
    ));
    let map = DisplacementMap { scale: 1.0, x_channel: ColorChannel::A, y_channel: ColorChannel::A };
    all.extend(vary(
        map,
        Primitive::DisplacementMap,
        &[
            |map| map.scale = 2.0,
            |map| map.x_channel = ColorChannel::R,
            |map| map.x_channel = ColorChannel::G,
            |map| map.x_channel = ColorChannel::B,
            |map| map.y_channel = ColorChannel::R,
        ],
    ));
}

fn add_generators(all: &mut Vec<Primitive<Node>>) {
    let flood = Flood { color: GREY, opacity: 1.0 };
    all.extend(vary(
        flood,
        Primitive::Flood,
        &[
            |flood| flood.color.r = 1.0,
            |flood| flood.color.g = 1.0,
            |flood| flood.color.b = 1.0,
            |flood| flood.color.a = 1.0,
            |flood| flood.opacity = 0.5,
        ],
    ));
    let noise = Turbulence {
        base_frequency_x: 1.0,
        base_frequency_y: 1.0,
        num_octaves: 1,
        seed: 1.0,
        stitch_tiles: false,
        kind: TurbulenceType::Turbulence,
    };
    all.extend(vary(
        noise,
        Primitive::Turbulence,
        &[
            |noise| noise.base_frequency_x = 2.0,
            |noise| noise.base_frequency_y = 2.0,
            |noise| noise.num_octaves = 2,
            |noise| noise.seed = 2.0,
            |noise| noise.stitch_tiles = true,
            |noise| noise.kind = TurbulenceType::FractalNoise,
        ],
    ));
}

fn add_lighting(all: &mut Vec<Primitive<Node>>) {
    let light_source = LightSource::Point(PointLight { x: 0.0, y: 0.0, z: 0.0 });
    let specular = SpecularLighting {
        surface_scale: 1.0,
        specular_constant: 1.0,
        specular_exponent: 1.0,
        kernel_unit_length: None,
        lighting_color: GREY,
        light_source,
    };
    all.extend(vary(
        specular,
        Primitive::SpecularLighting,
        &[
            |specular| specular.surface_scale = 2.0,
            |specular| specular.specular_constant = 2.0,
            |specular| specular.specular_exponent = 2.0,
            |specular| specular.kernel_unit_length = Some((1.0, 1.0)),
            |specular| specular.lighting_color = Color::WHITE,
            |specular| specular.light_source = LightSource::Point(PointLight { x: 1.0, y: 0.0, z: 0.0 }),
        ],
    ));
    let diffuse = DiffuseLighting {
        surface_scale: 1.0,
        diffuse_constant: 1.0,
        kernel_unit_length: None,
        lighting_color: GREY,
        light_source,
    };
    all.extend(vary(
        diffuse,
        Primitive::DiffuseLighting,
        &[
            |diffuse| diffuse.surface_scale = 2.0,
            |diffuse| diffuse.diffuse_constant = 2.0,
            |diffuse| diffuse.kernel_unit_length = Some((1.0, 1.0)),
            |diffuse| diffuse.lighting_color = Color::WHITE,
        ],
    ));
    for light_source in light_sources() {
        all.push(Primitive::DiffuseLighting(DiffuseLighting { light_source, ..diffuse }));
    }
}

fn light_sources() -> Vec<LightSource> {
    let mut all = Vec::new();
    let distant = DistantLight { azimuth: 1.0, elevation: 1.0 };
    all.extend(vary(
        distant,
        LightSource::Distant,
        &[|distant| distant.azimuth = 2.0, |distant| distant.elevation = 2.0],
    ));
    let point = PointLight { x: 1.0, y: 1.0, z: 1.0 };
    all.extend(vary(
        point,
        LightSource::Point,
        &[|point| point.x = 2.0, |point| point.y = 2.0, |point| point.z = 2.0],
    ));
    let spot = SpotLight {
        x: 1.0,
        y: 1.0,
        z: 1.0,
        points_at_x: 1.0,
        points_at_y: 1.0,
        points_at_z: 1.0,
        specular_exponent: 1.0,
        limiting_cone_angle: None,
    };
    all.extend(vary(
        spot,
        LightSource::Spot,
        &[
            |spot| spot.x = 2.0,
            |spot| spot.y = 2.0,
            |spot| spot.z = 2.0,
            |spot| spot.points_at_x = 2.0,
            |spot| spot.points_at_y = 2.0,
            |spot| spot.points_at_z = 2.0,
            |spot| spot.specular_exponent = 2.0,
            |spot| spot.limiting_cone_angle = Some(1.0),
            |spot| spot.limiting_cone_angle = Some(2.0),
        ],
    ));
    all
}
