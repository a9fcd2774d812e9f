//! What applies to all that a closure draws: scissors, masks, groups, post-processing and lights.

use spritekiln_core::internal::{DrawListExt, GroupStyleExt, OpenGroup, OpenMask};
use spritekiln_core::{Color, Draw, DrawList, GroupStyle, PostProcess, Rect};

use super::Frame;

impl Frame {
    /// The same as [`DrawList::scissored`]. The scissor ends at a change of camera.
    pub fn scissored<T>(&mut self, area: Rect, draw: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.list().placements().len();
        self.in_scope(draw, |list| list.scissor_from(start, area))
    }

    /// The same as [`DrawList::masked`]. Set the camera first: the mask is seen through the same one as its sprites,
    /// and ends at a change of camera.
    pub fn masked<T>(&mut self, mask: impl Draw, draw: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenMask::begin(self.list(), mask, false);
        self.in_scope(draw, |list| open.end(list))
    }

    /// The same as [`DrawList::masked_outside`].
    pub fn masked_outside<T>(&mut self, mask: impl Draw, draw: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenMask::begin(self.list(), mask, true);
        self.in_scope(draw, |list| open.end(list))
    }

    /// The same as [`DrawList::grouped`]. Set the camera first, since the group ends at a change of camera.
    pub fn grouped<T>(&mut self, style: &GroupStyle, draw: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenGroup::begin(self.list());
        self.in_scope(draw, |list| open.end(list, style))
    }

    /// The same as [`DrawList::post_processed`]. If nothing has been drawn yet, the app's background is part of the
    /// picture. Set the camera first, since the picture ends at a change of camera.
    ///
    /// ```no_run
    /// # use spritekiln::prelude::*;
    /// # fn update(frame: &mut Frame, world: &mut World, hero: Vec2, score: &Text) {
    /// frame.set_camera(frame.screen().looking_at(hero));
    /// frame.post_processed(&PostProcess::new().bloom(Bloom::new(8.0)), |frame| frame.draw_world(world));
    /// frame.set_camera(frame.screen());
    /// frame.draw(Sprite::new(score).at([16.0, 16.0]));
    /// # }
    /// ```
    pub fn post_processed<T>(&mut self, chain: &PostProcess, draw: impl FnOnce(&mut Self) -> T) -> T {
        let is_first = self.views.current_index() == 0 && self.list().is_empty();
        // A translucent background would be drawn twice.
        let background =
            if is_first && self.background.alpha() == 1.0 { self.background } else { Color::TRANSPARENT };
        self.grouped(&GroupStyle::of_view(chain, background), draw)
    }

    /// The same as [`DrawList::lit`].
    pub fn lit<T>(&mut self, ambient: Color, layer: i32, lights: impl FnOnce(&mut Self) -> T) -> T {
        self.grouped(&GroupStyle::of_lights(ambient, layer), lights)
    }

    /// Runs `draw`, and then `end` on the list that was current before it.
    fn in_scope<T>(&mut self, draw: impl FnOnce(&mut Self) -> T, end: impl FnOnce(&mut DrawList)) -> T {
        let view = self.views.current_index();
        let result = draw(self);
        end(self.views.list_mut(view));
        result
    }
}
