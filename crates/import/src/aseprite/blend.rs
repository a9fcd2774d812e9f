//! Blends one pixel over another, with straight alpha and in whole numbers, as Aseprite does.
//!
//! The formulas are those of W3C's Compositing and Blending, with addition, subtraction and division besides.

use std::array;

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::DVec3;

type Pixel = [u8; 4];

const FULL: u8 = u8::MAX;
const LUMINOSITY_WEIGHTS: DVec3 = DVec3::new(0.3, 0.59, 0.11);

pub(super) fn blend(under: Pixel, over: Pixel, opacity: u8, mode: BlendMode) -> Pixel {
    let alpha = multiply(over[3], opacity);
    if alpha == 0 {
        return under;
    }
    let plain = cover(under, [over[0], over[1], over[2]], alpha);
    if mode == BlendMode::Normal || under[3] == 0 {
        return plain;
    }
    // A mode has its effect only as far as there is something under the pixel. Aseprite fades it in with two steps.
    let blended = cover(under, mix(under, over, mode), alpha);
    let faded = fade(plain, blended, under[3]);
    fade(faded, blended, multiply(under[3], alpha))
}

/// The product of two shares of 255.
pub(super) fn multiply(left: u8, right: u8) -> u8 {
    ((u32::from(left) * u32::from(right) + 127) / 255) as u8
}

/// The quotient of two shares of 255, up to the whole.
fn divide(dividend: u8, divisor: u8) -> u8 {
    if dividend == 0 {
        0
    } else if dividend >= divisor {
        FULL
    } else {
        ((u32::from(dividend) * 255 + u32::from(divisor) / 2) / u32::from(divisor)) as u8
    }
}

/// Puts a colour over a pixel. `alpha` is above 0.
fn cover(under: Pixel, color: [u8; 3], alpha: u8) -> Pixel {
    let total = screen(under[3], alpha);
    let channel = |index: usize| {
        let change = i32::from(color[index]) - i32::from(under[index]);
        (i32::from(under[index]) + change * i32::from(alpha) / i32::from(total)) as u8
    };
    [channel(0), channel(1), channel(2), total]
}

fn fade(from: Pixel, to: Pixel, share: u8) -> Pixel {
    array::from_fn(|index| {
        let step = multiply(from[index].abs_diff(to[index]), share);
        if to[index] > from[index] { from[index] + step } else { from[index] - step }
    })
}

/// The colour that a mode makes of two opaque ones.
fn mix(under: Pixel, over: Pixel, mode: BlendMode) -> [u8; 3] {
    let each = |formula: fn(u8, u8) -> u8| array::from_fn(|index| formula(under[index], over[index]));
    let whole = |formula: fn(DVec3, DVec3) -> DVec3| {
        let shares = |pixel: Pixel| DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()) / 255.0;
        formula(shares(under), shares(over)).to_array().map(|share| (share * 255.0) as u8)
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => each(|_, over| over),
        BlendMode::Multiply => each(multiply),
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|under, over| hard_light(over, under)),
        BlendMode::Darken => each(u8::min),
        BlendMode::Lighten => each(u8::max),
        BlendMode::ColorDodge => each(|under, over| divide(under, FULL - over)),
        BlendMode::ColorBurn => each(|under, over| FULL - divide(FULL - under, over)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => each(u8::abs_diff),
        BlendMode::Exclusion => each(|under, over| screen(under, over) - multiply(under, over)),
        BlendMode::Hue => whole(|under, over| with_luminosity_of(with_saturation_of(over, under), under)),
        BlendMode::Saturation => {
            whole(|under, over| with_luminosity_of(with_saturation_of(under, over), under))
        }
        BlendMode::Color => whole(|under, over| with_luminosity_of(over, under)),
        BlendMode::Luminosity => whole(with_luminosity_of),
        BlendMode::Addition => each(u8::saturating_add),
        BlendMode::Subtract => each(u8::saturating_sub),
        BlendMode::Divide => each(divide),
    }
}

fn screen(under: u8, over: u8) -> u8 {
    under + (over - multiply(under, over))
}

fn hard_light(under: u8, over: u8) -> u8 {
    if over < 128 { multiply(under, over * 2) } else { screen(under, over - (FULL - over)) }
}

fn soft_light(under: u8, over: u8) -> u8 {
    let under = f64::from(under) / 255.0;
    let strength = 2.0 * f64::from(over) / 255.0 - 1.0;
    let room = if strength <= 0.0 {
        under * (1.0 - under)
    } else if under <= 0.25 {
        ((16.0 * under - 12.0) * under + 3.0) * under
    } else {
        under.sqrt() - under
    };
    ((under + strength * room) * 255.0).round() as u8
}

fn with_saturation_of(color: DVec3, model: DVec3) -> DVec3 {
    let saturation = |color: DVec3| color.max_element() - color.min_element();
    if saturation(color) == 0.0 {
        return DVec3::ZERO;
    }
    (color - color.min_element()) * saturation(model) / saturation(color)
}

fn with_luminosity_of(color: DVec3, model: DVec3) -> DVec3 {
    let luminosity = model.dot(LUMINOSITY_WEIGHTS);
    let from_grey = color - color.dot(LUMINOSITY_WEIGHTS);
    // A colour that would leave the gamut is pulled towards its grey.
    let mut scale: f64 = 1.0;
    if luminosity + from_grey.min_element() < 0.0 {
        scale = luminosity / -from_grey.min_element();
    }
    if luminosity + from_grey.max_element() > 1.0 {
        scale = scale.min((1.0 - luminosity) / from_grey.max_element());
    }
    luminosity + from_grey * scale
}
