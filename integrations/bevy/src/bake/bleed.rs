//! Colours the clear texels beside the art.

use spritekiln::image::RgbaImage;

/// Gives each clear texel the colour of its neighbours, and leaves it clear.
///
/// Bevy filters straight alpha, so the black of a clear texel would darken the edge of a sprite that is moved or turned.
pub(super) fn bleed(image: &mut RgbaImage) {
    let (width, height) = image.dimensions();
    for y in 0..height {
        for x in 0..width {
            if image[(x, y)][3] > 0 {
                continue;
            }
            let mut color_sum = [0; 3];
            let mut alpha_sum = 0;
            for near_y in y.saturating_sub(1)..height.min(y + 2) {
                for near_x in x.saturating_sub(1)..width.min(x + 2) {
                    let [color @ .., alpha] = image[(near_x, near_y)].0.map(u32::from);
                    color_sum = std::array::from_fn(|channel| color_sum[channel] + color[channel] * alpha);
                    alpha_sum += alpha;
                }
            }
            if alpha_sum > 0 {
                let [red, green, blue] = color_sum.map(|sum: u32| (sum / alpha_sum) as u8);
                image[(x, y)].0 = [red, green, blue, 0];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_texel_takes_the_colour_of_its_neighbours_by_their_alpha() {
        let row = [[200, 0, 0, 150], [0; 4], [0, 100, 0, 50], [0; 4], [0; 4]];
        let mut image = RgbaImage::from_raw(5, 1, row.concat()).unwrap();
        bleed(&mut image);
        assert_eq!(image.into_raw(), [row[0], [150, 25, 0, 0], row[2], [0, 100, 0, 0], [0; 4]].concat());
    }
}
