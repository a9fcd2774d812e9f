use glam::{IVec2, UVec2};
use spritekiln_core::PixelRect;

/// The clear texels on each side of a sprite, so that smooth sampling fades its edge to nothing.
pub const GUTTER: u32 = 1;

/// The windows to bake for art that paints `content`: one, unless it is larger than a page.
///
/// Each is drawn half a gutter smaller on every side. Neighbours overlap by a gutter, so their quads
/// meet on texels that both hold, and filtering shows no seam.
pub fn pieces(content: PixelRect, page_side: u32) -> impl Iterator<Item = PixelRect> {
    let whole = content.expanded(IVec2::splat(GUTTER as i32));
    let starts = PixelRect { min: whole.min, max: whole.max - GUTTER as i32 };
    let starts = if content.is_empty() { content } else { starts };
    starts.tiles(page_side - GUTTER).map(|tile| PixelRect::new(tile.min, tile.size() + UVec2::splat(GUTTER)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quads_of_the_pieces_cover_the_art_once() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let content =
                PixelRect::new(IVec2::new(-40, 7), UVec2::new(random.u32(1..700), random.u32(1..700)));
            let windows: Vec<_> = pieces(content, 128).collect();
            assert!(windows.iter().all(|window| window.size().max_element() <= 128));
            let drawn: u32 = windows.iter().map(|window| (window.size() - GUTTER).element_product()).sum();
            assert_eq!(drawn, (content.size() + GUTTER).element_product());
        }
        assert_eq!(pieces(PixelRect::default(), 128).count(), 0);
    }
}
