//! The fields of one retained sprite, and what it collides on.

use glam::{Affine2, Vec2};
use spritekiln_animate::internal::PoseExt;
use spritekiln_animate::{Pose, Puppet};
use spritekiln_core::internal::NumberedClip;
use spritekiln_core::{BlendMode, Clip, ClipPlayer, Color, HitShape, SpriteId};

use crate::puppet_play::PuppetPlay;

/// A sprite that stays in a [`World`](crate::World) from frame to frame.
///
/// With a parent, its position, rotation, scale and layer are on top of the parent's.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct Actor {
    /// Its art, while it has no clip. With neither, the actor draws nothing, and can serve as a parent or a trigger.
    pub sprite: Option<SpriteId>,
    /// Its animation. Change it with [`play`](Self::play) or [`play_puppet`](Self::play_puppet).
    pub clip: Option<Clip>,
    /// Its place in the clip.
    pub player: ClipPlayer,
    /// Where its pivot is.
    pub position: Vec2,
    /// Its rotation, clockwise, in radians.
    pub rotation: f32,
    /// Its scale along each axis. A factor below 0 flips it.
    pub scale: Vec2,
    /// Its speed along each axis, in design units a second.
    pub velocity: Vec2,
    /// How fast it turns, in radians a second.
    pub spin: f32,
    /// See [`Sprite::tinted`](spritekiln_core::Sprite::tinted).
    pub tint: Color,
    /// See [`Sprite::flashed`](spritekiln_core::Sprite::flashed).
    pub flash: Color,
    /// See [`Sprite::blend`](spritekiln_core::Sprite::blend).
    pub blend: BlendMode,
    /// Higher layers cover lower ones.
    pub layer: i32,
    /// A hidden actor hides its children too. It still moves and collides.
    pub is_visible: bool,
    /// Bits for the game's own kinds and states. [`World::overlaps`](crate::World::overlaps) picks by them.
    pub flags: u32,
    /// The area that it is hit on.
    pub collider: Collider,
    /// It shows while `clip` is a puppet's. It is boxed, so that other actors stay small.
    puppet: Option<Box<PuppetPlay>>,
}

/// The area that collisions and picking use.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Collider {
    /// The hit shapes drawn in its present art, or its bounds if that has none.
    #[default]
    Art,
    /// The bounds of its present art.
    Bounds,
    /// A box, a circle or a polygon around its pivot.
    Shape(HitShape),
    /// Nothing hits it.
    None,
}

/// An actor at (0, 0) with no art.
impl Default for Actor {
    fn default() -> Self {
        Self {
            sprite: None,
            clip: None,
            player: ClipPlayer::new(),
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            velocity: Vec2::ZERO,
            spin: 0.0,
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            blend: BlendMode::Normal,
            layer: 0,
            is_visible: true,
            flags: 0,
            collider: Collider::Art,
            puppet: None,
        }
    }
}

impl Actor {
    /// A still sprite at (0, 0).
    pub fn new(sprite: SpriteId) -> Self {
        Self { sprite: Some(sprite), ..Self::default() }
    }

    /// An animation at (0, 0).
    pub fn animated(clip: &Clip) -> Self {
        Self { clip: Some(clip.clone()), ..Self::default() }
    }

    /// A puppet at (0, 0).
    pub fn puppet(puppet: &Puppet) -> Self {
        let mut actor = Self::default();
        actor.play_puppet(puppet, 0.0);
        actor
    }

    /// Sets the position.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        self
    }

    /// Turns it clockwise, in radians.
    pub fn rotated(mut self, radians: f32) -> Self {
        self.rotation += radians;
        self
    }

    /// Scales it.
    pub fn scaled(mut self, factor: f32) -> Self {
        self.scale *= factor;
        self
    }

    /// Mirrors it left to right if `flip` is true.
    pub fn flipped_x(mut self, flip: bool) -> Self {
        if flip {
            self.scale.x *= -1.0;
        }
        self
    }

    /// Sets the velocity.
    pub fn moving(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Sets the spin.
    pub fn spinning(mut self, radians_per_second: f32) -> Self {
        self.spin = radians_per_second;
        self
    }

    /// Sets the tint.
    pub fn tinted(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// Sets the blend mode.
    pub fn blend(mut self, mode: BlendMode) -> Self {
        self.blend = mode;
        self
    }

    /// Sets the layer.
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }

    /// Sets the flags.
    pub fn flagged(mut self, flags: u32) -> Self {
        self.flags = flags;
        self
    }

    /// Sets the collider.
    pub fn colliding(mut self, collider: impl Into<Collider>) -> Self {
        self.collider = collider.into();
        self
    }

    /// Starts a clip from its beginning, unless it has that clip already. So it can be called in every frame.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip.as_ref() != Some(clip) {
            self.clip = Some(clip.clone());
            self.player.restart();
            self.puppet = None;
        }
    }

    /// Starts a puppet from its beginning, unless it has that one already. So it can be called in every frame.
    /// It cross-fades from the last puppet for `fade_seconds`, and keeps its [adjustments](Self::adjust). To play the same
    /// puppet again, restart [`player`](Self::player).
    pub fn play_puppet(&mut self, puppet: &Puppet, fade_seconds: f32) {
        let player = self.player;
        match self.puppet_play_mut() {
            Some(play) if play.puppet == *puppet => return,
            Some(play) => play.change_to(puppet, player, fade_seconds),
            None => self.puppet = Some(Box::new(PuppetPlay::new(puppet))),
        }
        self.clip = Some(puppet.clip().clone());
        self.player.restart();
    }

    /// Says what is done to each pose of its puppet from now on, in place of what the last call said. `edit` runs once,
    /// on the pose without those adjustments, and must return that pose with its edits. For an actor with no puppet it
    /// does not run.
    ///
    /// ```no_run
    /// # use spritekiln_animate::*;
    /// # use spritekiln_core::*;
    /// # use spritekiln_world::*;
    /// # let library = Library::new();
    /// let hero = library.puppet("hero")?;
    /// let (head, helmet) = (hero.part("head")?, library.sprite("helmet")?);
    /// let mut actor = Actor::puppet(&hero);
    /// actor.adjust(|pose| pose.swapped(head, helmet).turned(head, 0.3));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn adjust(&mut self, edit: impl FnOnce(Pose) -> Pose) {
        let player = self.player;
        let Some(play) = self.puppet_play_mut() else { return };
        let pose = play.blended_pose(&player);
        let fade_edits = pose.edit_count();
        play.edits = edit(pose).into_edits_from(fade_edits);
    }

    /// The present pose of its puppet, if it has one.
    pub fn pose(&self) -> Option<Pose> {
        self.puppet_play().map(|play| play.pose(&self.player))
    }

    #[inline]
    fn puppet_play(&self) -> Option<&PuppetPlay> {
        self.puppet.as_deref().filter(|play| self.clip.as_ref() == Some(play.puppet.clip()))
    }

    #[inline]
    pub(crate) fn puppet_play_mut(&mut self) -> Option<&mut PuppetPlay> {
        self.puppet.as_deref_mut().filter(|play| self.clip.as_ref() == Some(play.puppet.clip()))
    }

    /// The art that it shows now. A puppet is many sprites, so it gives none.
    pub fn shown(&self) -> Option<SpriteId> {
        match &self.clip {
            Some(clip) if clip.is_numbered() => None,
            Some(clip) => Some(self.player.sprite(clip)),
            None => self.sprite,
        }
    }

    pub(crate) fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.position)
    }

    /// Whether time changes the actor: it moves, spins or plays a clip.
    pub(crate) fn is_active(&self) -> bool {
        let is_playing = self.clip.is_some() && !self.player.is_finished() && !self.player.is_paused();
        let is_fading = self.puppet_play().is_some_and(PuppetPlay::is_fading);
        is_playing || is_fading || self.velocity != Vec2::ZERO || self.spin != 0.0
    }
}

impl From<HitShape> for Collider {
    fn from(shape: HitShape) -> Self {
        Self::Shape(shape)
    }
}
