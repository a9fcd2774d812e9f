//! The post-processing: bloom, grading and a vignette, in that order.

use spritekiln::prelude::*;

use super::settings::{Feature, Settings};

const BLOOM_RADIUS: f32 = 12.0;
/// This is just over what one light makes of the floor, so flames, crystals and lit fog glow.
const BLOOM_THRESHOLD: f32 = 0.68;
const BLOOM_INTENSITY: f32 = 0.8;
const BRIGHTNESS: f32 = 1.22;
const CONTRAST: f32 = 1.04;
const COLD_SHADOWS: Color = Color::hex(0x040614);
const WARM_LIGHTS: Color = Color::hex(0xfffaf0);
const VIGNETTE_STRENGTH: f32 = 0.6;
const VIGNETTE_START: f32 = 0.6;

pub fn chosen_by(settings: &Settings) -> PostProcess {
    let mut chain = PostProcess::new();
    if settings.is_on(Feature::Bloom) {
        chain = chain.bloom(Bloom::new(BLOOM_RADIUS).threshold(BLOOM_THRESHOLD).intensity(BLOOM_INTENSITY));
    }
    if settings.is_on(Feature::Grading) {
        let grading = ColorGrading::new().brightness(BRIGHTNESS).contrast(CONTRAST);
        chain = chain.graded(grading.toned(COLD_SHADOWS, WARM_LIGHTS));
    }
    if settings.is_on(Feature::Vignette) {
        chain = chain.vignette(Vignette::new(VIGNETTE_STRENGTH).range(VIGNETTE_START, 1.0));
    }
    chain
}
