//! Groups: parts of a list that are drawn as one picture.

use std::ops::Range;

use super::nesting::{MAX_NESTING, MAX_SCOPES, Scope};
use super::post_process::PostProcess;
use crate::internal::{AsEffect, CameraExt, Composite, Placement};
use crate::{BlendMode, Camera, Color, DrawList, Sprite, SpriteId};

/// How the picture of a [group](DrawList::grouped) is drawn.
///
/// ```
/// # use spritekiln_core::*;
/// /// The arm does not show through the body, as it would if each were faded.
/// fn draw_ghost(list: &mut DrawList, body: Sprite, arm: Sprite) {
///     list.grouped(&GroupStyle::new().opacity(0.5), |list| list.extend([arm, body]));
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GroupStyle {
    tint: Color,
    opacity: f32,
    flash: Color,
    blend: BlendMode,
    layer: Option<i32>,
    chain: PostProcess,
    /// If there is one, the picture covers the whole view and starts as this colour.
    background: Option<Color>,
}

impl Default for GroupStyle {
    fn default() -> Self {
        Self {
            tint: Color::WHITE,
            opacity: 1.0,
            flash: Color::TRANSPARENT,
            blend: BlendMode::Normal,
            layer: None,
            chain: PostProcess::new(),
            background: None,
        }
    }
}

impl GroupStyle {
    /// Draws the picture as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fades it, from 0 for clear to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// The same as [`Sprite::tinted`].
    pub fn tinted(self, multiply: Color) -> Self {
        Self { tint: multiply, ..self }
    }

    /// The same as [`Sprite::flashed`].
    pub fn flashed(self, add: Color) -> Self {
        Self { flash: add, ..self }
    }

    /// Chooses how it is mixed with what is under it.
    pub fn blend(self, mode: BlendMode) -> Self {
        Self { blend: mode, ..self }
    }

    /// Puts it on a layer. It is otherwise on the lowest layer of its sprites.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer: Some(layer), ..self }
    }

    /// Passes it through an `Effect`, whose `uv` runs across the box around all its sprites.
    pub fn effect(self, effect: &impl AsEffect, parameters: [f32; 4]) -> Self {
        Self { chain: self.chain.effect(effect, parameters), ..self }
    }

    /// Passes it through a chain, such as a blur, after any effects that it has so far.
    pub fn post_processed(self, chain: &PostProcess) -> Self {
        Self { chain: self.chain.followed_by(chain), ..self }
    }
}

/// A group as a list keeps it.
#[derive(Clone, Debug)]
pub struct ListedGroup {
    /// Its sprites, among the list's nested placements.
    pub placements: Range<usize>,
    /// What its picture passes through.
    pub chain: PostProcess,
    /// If there is one, the picture covers the whole view and starts as this colour.
    pub background: Option<Color>,
}

impl ListedGroup {
    /// The pixels to a design unit of its chain.
    pub fn chain_scale(&self, camera: &Camera) -> f32 {
        if self.background.is_some() { camera.screen_scale().abs() } else { camera.pixels_per_unit().abs() }
    }
}

impl DrawList {
    /// Draws all that `fill` adds as one picture, so that a character that fades does not show through itself.
    ///
    /// Inside the group, sprites are ordered by their layers and blend only with each other. In a list that is
    /// [sorted by y](Self::y_sorted), the group goes by its first sprite. Groups can be nested 8 deep.
    ///
    /// ```
    /// # use spritekiln_core::*;
    /// # let (mut list, body) = (DrawList::new(), Sprite::new(Shape::circle(9.0)));
    /// # let head = body;
    /// list.grouped(&GroupStyle::new().opacity(0.5), |list| list.extend([body, head]));
    /// ```
    pub fn grouped<T>(&mut self, style: &GroupStyle, fill: impl FnOnce(&mut Self) -> T) -> T {
        let open = OpenGroup::begin(self);
        let result = fill(self);
        open.end(self, style);
        result
    }

    /// Draws all that `fill` adds as one picture of the whole view, and passes that through a chain. It is a
    /// [group](Self::grouped) on the lowest layer of its sprites, so a HUD that is added after it stays above it,
    /// untouched. What is under it, such as the colour that the pass was cleared to, is not part of the picture.
    pub fn post_processed<T>(&mut self, chain: &PostProcess, fill: impl FnOnce(&mut Self) -> T) -> T {
        self.grouped(&GroupStyle::of_view(chain, Color::TRANSPARENT), fill)
    }

    /// Multiplies what has been drawn by a picture of light. That starts as the `ambient` colour, and `lights` adds to
    /// it: [`Light`](crate::Light)s, or any sprite with [`BlendMode::Add`].
    ///
    /// The picture is on `layer`. Sprites on higher layers, and later ones on that layer, stay as bright as they are.
    pub fn lit<T>(&mut self, ambient: Color, layer: i32, lights: impl FnOnce(&mut Self) -> T) -> T {
        self.grouped(&GroupStyle::of_lights(ambient, layer), lights)
    }
}

/// Makes the styles of the groups that cover a view.
pub trait GroupStyleExt {
    /// See [`DrawList::post_processed`]. The picture starts as `background`.
    fn of_view(chain: &PostProcess, background: Color) -> Self;

    /// See [`DrawList::lit`].
    fn of_lights(ambient: Color, layer: i32) -> Self;
}

#[doc(hidden)]
impl GroupStyleExt for GroupStyle {
    fn of_view(chain: &PostProcess, background: Color) -> Self {
        Self { background: Some(background), chain: chain.clone(), ..Self::new() }
    }

    fn of_lights(ambient: Color, layer: i32) -> Self {
        Self { background: Some(ambient), ..Self::new().blend(BlendMode::Multiply).layer(layer) }
    }
}

/// A group that has been begun, and is still being filled.
#[derive(Clone, Copy, Debug)]
pub struct OpenGroup {
    /// Its first placement.
    start: usize,
    outer_scope: Scope,
}

impl OpenGroup {
    /// Starts a group, which takes all that is added until it ends.
    pub fn begin(list: &mut DrawList) -> Self {
        let outer_scope = list.nesting.scope;
        list.nesting.scope = Scope { mask: None, group_depth: outer_scope.group_depth + 1, ..outer_scope };
        Self { start: list.placements.len(), outer_scope }
    }

    /// Puts one placement in the place of the group's. `list` is the one that it was begun in.
    pub fn end(self, list: &mut DrawList, style: &GroupStyle) {
        list.nesting.scope = self.outer_scope;
        if self.outer_scope.group_depth >= MAX_NESTING || list.nesting.groups.len() >= MAX_SCOPES {
            list.overflow_from(self.start);
            return;
        }
        let holder = self.holder(list, style);
        let placements = list.nest_from(self.start);
        let sprites = placements.len().max(usize::from(style.background.is_some()));
        if sprites > 0 {
            let groups = &mut list.nesting.groups;
            let composite = Composite::Group(groups.len());
            groups.push(ListedGroup { placements, chain: style.chain.clone(), background: style.background });
            list.push_composite(holder, composite, sprites);
        }
    }

    /// The placement that stands for the group. Its position serves only to sort it.
    fn holder(&self, list: &DrawList, style: &GroupStyle) -> Placement {
        let members = list.placements.get(self.start..).unwrap_or_default();
        let lowest_layer = || members.iter().map(|member| member.layer).min().unwrap_or(0);
        let figures = &list.figures.sorted;
        let figure = figures.binary_search_by_key(&self.start, |figure| figure.placements.start).ok();
        let first_y = figure.map(|index| figures[index].y).or(members.first().map(|first| first.position.y));
        let holder = Sprite::new(SpriteId::NONE)
            .at([0.0, first_y.filter(|y| y.is_finite()).unwrap_or(0.0)])
            .tinted(style.tint.with_alpha(style.tint.alpha() * style.opacity))
            .flashed(style.flash)
            .blend(style.blend)
            .layer(style.layer.unwrap_or_else(lowest_layer))
            .placement();
        if style.opacity.is_finite() && style.chain.is_valid() { holder } else { holder.invalidated() }
    }
}
