//! Gradients whose colours mix in linear light.

use spritekiln_core::Color;

/// A span that mixes in linear light is cut into this many that mix in sRGB.
const LINEAR_SPANS: u8 = 32;

/// Stops that give the same look when they are mixed in sRGB.
pub(crate) fn mixed_in_linear_light(stops: Vec<(f32, Color)>) -> Vec<(f32, Color)> {
    if stops.len() < 2 { stops } else { stops.windows(2).flat_map(|ends| span(ends[0], ends[1])).collect() }
}

fn span(from: (f32, Color), to: (f32, Color)) -> impl Iterator<Item = (f32, Color)> {
    let light =
        |value: f32| if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) };
    let srgb =
        |light: f32| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    let (first, last) = (from.1.to_f32(), to.1.to_f32());
    (0..=LINEAR_SPANS).map(move |step| {
        // Closer together at the ends, where one of the colours may be dark and change fast.
        let along = 0.5 - 0.5 * (f32::from(step) / f32::from(LINEAR_SPANS) * std::f32::consts::PI).cos();
        let mix = |a: f32, b: f32| a + (b - a) * along;
        let [red, green, blue] = [0, 1, 2]
            .map(|channel| (srgb(mix(light(first[channel]), light(last[channel]))) * 255.0).round() as u8);
        (mix(from.0, to.0), Color::rgb(red, green, blue).with_alpha(mix(first[3], last[3])))
    })
}
