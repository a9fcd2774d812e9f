//! The emitter: where it is, and when it gives birth.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::births::{
    Birth, Births, EmitterSnapshot, EmitterState, MAX_PARTICLES, TICKS_PER_SECOND, wrapped_ticks,
};
use super::motion::Particle;
use super::settings::tamed;
use super::style::ParticleStyle;
use crate::clip::sprite_art::SpriteArt;
use crate::internal::{Composite, GenerationalId};
use crate::{Draw, DrawList, Sprite, SpriteId};

/// A birth is due this share of its interval early, so that steps which add up to its time do reach it.
const DUE_TOLERANCE: f64 = 1e-4;

/// A source of particles: sparks, smoke, rain or an explosion's debris.
///
/// The GPU works each particle out from its birth, so the CPU pays only for births. Draw it as one [`Sprite`], which
/// gives the particles their layer and blend mode, and can tint them all. Older particles are drawn first.
///
/// An emitter holds up to 1,048,576 particles. Past that, the oldest go early.
///
/// ```
/// # use spritekiln_core::*;
/// # let (mut list, spark) = (DrawList::new(), Library::new().insert("a", Drawing::default())?);
/// let mut sparks = Emitter::new(spark)
///     .rate(300.0)
///     .life(0.4..=0.9)
///     .speed(60.0..=180.0)
///     .gravity([0.0, 200.0])
///     .color_over_life([Color::hex(0xffd080), Color::hex(0xff4000).with_alpha(0.0)]);
/// sparks.burst_at([90.0, 40.0], 50);
///
/// // Each frame:
/// sparks.move_to([200.0, 100.0]);
/// sparks.update(1.0 / 60.0);
/// list.push(Sprite::new(&sparks).blend(BlendMode::Add).layer(2));
/// # assert_eq!(sparks.particles().count(), 55);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Emitter {
    pub(super) state: Arc<EmitterState>,
    /// Tells a batch when to free its copy.
    _alive: Arc<()>,
    seconds: f64,
    rate: f32,
    /// How much of the interval before the next birth has passed.
    progress: f64,
    pose: Pose,
    /// The pose at the end of the last step, if there was one. The births of a step are spread along the way from there.
    last_pose: Option<Pose>,
    is_local: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Pose {
    position: Vec2,
    rotation: f32,
}

impl Pose {
    fn birth(self, time: u32) -> Birth {
        Birth { position: self.position, rotation: self.rotation, time }
    }
}

/// The same angle, within half a turn of 0.
fn wrapped(radians: f32) -> f32 {
    (radians + PI).rem_euclid(TAU) - PI
}

/// A clone goes on by itself from the same particles.
impl Clone for Emitter {
    fn clone(&self) -> Self {
        let alive = Arc::new(());
        let owner = Arc::downgrade(&alive);
        let state = EmitterState { lineage: GenerationalId::unique(), owner, ..(*self.state).clone() };
        Self { state: Arc::new(state), _alive: alive, ..*self }
    }
}

impl Emitter {
    /// An emitter at (0, 0) of a [`SpriteId`] or a [`&Clip`](crate::Clip). It has no particles until it is given a
    /// [rate](Self::rate) or a [burst](Self::burst).
    pub fn new(art: impl Into<SpriteArt>) -> Self {
        let alive = Arc::new(());
        let state = EmitterState {
            lineage: GenerationalId::unique(),
            owner: Arc::downgrade(&alive),
            style: Arc::new(ParticleStyle::new(art.into())),
            births: Births::default(),
            now: 0,
        };
        Self {
            state: Arc::new(state),
            _alive: alive,
            seconds: 0.0,
            rate: 0.0,
            progress: 0.0,
            pose: Pose::default(),
            last_pose: None,
            is_local: false,
        }
    }

    /// Sets the position.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.jump_to(position);
        self
    }

    /// Sets the births in each second.
    pub fn rate(mut self, per_second: f32) -> Self {
        self.set_rate(per_second);
        self
    }

    /// Makes the particles move and turn with the emitter, and their gravity too. They otherwise stay in the world.
    pub fn local(mut self) -> Self {
        self.is_local = true;
        self
    }

    /// Changes the births in each second. At 0 the particles that are alive live on.
    pub fn set_rate(&mut self, per_second: f32) {
        self.rate = tamed(per_second).max(0.0);
    }

    /// Moves the emitter. The births of the next step are spread along the way, which leaves an even trail.
    /// A position that is not finite changes nothing.
    pub fn move_to(&mut self, position: impl Into<Vec2>) {
        let position = position.into();
        if position.is_finite() {
            self.pose.position = position.map(tamed);
        }
    }

    /// Moves the emitter, and leaves no trail on the way.
    pub fn jump_to(&mut self, position: impl Into<Vec2>) {
        self.move_to(position);
        self.last_pose = Some(self.pose);
    }

    /// Turns the emitter's shape and direction to an angle, clockwise, in radians.
    pub fn turn_to(&mut self, radians: f32) {
        if radians.is_finite() {
            self.pose.rotation = wrapped(radians);
        }
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.pose.position
    }

    /// Gives birth to some particles now.
    pub fn burst(&mut self, count: usize) {
        self.burst_at(self.in_own_space(self.pose).position, count);
    }

    /// The same around another point, so that one emitter can serve all the explosions of a game. The point is in the
    /// space that the particles move in. One that is not finite gives none.
    pub fn burst_at(&mut self, position: impl Into<Vec2>, count: usize) {
        let position = position.into();
        if position.is_finite() {
            let pose = Pose { position: position.map(tamed), ..self.in_own_space(self.pose) };
            let state = Arc::make_mut(&mut self.state);
            state.births.extend(std::iter::repeat_n(pose.birth(state.now), count.min(MAX_PARTICLES)));
        }
    }

    /// Moves its time on, and gives birth at its rate. Each birth has its exact time, so the particles do not depend
    /// on the length of the steps. One long step starts an effect that is to look as if it had been running.
    /// A time that is not a number above 0 changes nothing.
    pub fn update(&mut self, seconds: f32) {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return;
        }
        let longest_life = self.state.style.life.max_element();
        if seconds >= longest_life {
            // The ages after a very long step would wrap round.
            self.clear();
        }
        // What would die within the step is never born, so the clock need not count the time before that.
        let step = f64::from(seconds);
        let counted = step.min(f64::from(longest_life));
        self.progress = (self.progress + (step - counted) * f64::from(self.rate)).fract();
        self.seconds += counted;

        let births = self.births_in(counted, step);
        let state = Arc::make_mut(&mut self.state);
        state.now = wrapped_ticks(self.seconds);
        state.births.drop_older_than(longest_life, state.now);
        state.births.extend(births);
        self.last_pose = Some(self.pose);
    }

    /// The births of the last `counted` seconds of a step that has just ended.
    fn births_in(&mut self, counted: f64, step: f64) -> impl ExactSizeIterator<Item = Birth> + use<> {
        let rate = f64::from(self.rate);
        let due = self.progress + counted * rate;
        let count = (due + DUE_TOLERANCE).floor();
        self.progress = due - count;

        let interval = rate.recip();
        let youngest_age = self.progress * interval;
        let now = self.seconds;
        let end = self.in_own_space(self.pose);
        let start = self.in_own_space(self.last_pose.unwrap_or(self.pose));
        let way_back = start.position - end.position;
        let turn_back = wrapped(start.rotation - end.rotation);
        let steps_per_second = step.recip();
        let ticks_now = wrapped_ticks(now);
        let late_ticks = (now * TICKS_PER_SECOND).round() - now * TICKS_PER_SECOND;
        (0..(count as usize).min(MAX_PARTICLES)).rev().map(move |younger| {
            let age = (youngest_age + younger as f64 * interval).clamp(0.0, counted);
            let share = (age * steps_per_second) as f32;
            let pose = Pose {
                position: end.position + way_back * share,
                rotation: end.rotation + turn_back * share,
            };
            // Counting back from the present tick gives the nearest tick, with no call to round for each birth.
            pose.birth(ticks_now.wrapping_sub((age * TICKS_PER_SECOND + late_ticks + 0.5) as u32))
        })
    }

    /// A pose of the emitter, in the space that its particles move in.
    fn in_own_space(&self, pose: Pose) -> Pose {
        if self.is_local { Pose::default() } else { pose }
    }

    /// Removes all the particles.
    pub fn clear(&mut self) {
        let births = &mut Arc::make_mut(&mut self.state).births;
        births.drop_oldest(births.len());
    }

    /// The particles that are younger than the longest life. Those with a shorter life may be dead already.
    pub fn len(&self) -> usize {
        self.state.births.len()
    }

    /// Whether all its particles are dead for certain, so that an emitter with no rate can be dropped.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Works out each live particle on the CPU, from the oldest. Drawing does not need this.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        self.state.particles()
    }
}

impl Draw for Sprite<&Emitter> {
    fn draw(self, list: &mut DrawList) {
        let emitter = *self.art();
        let mut placement = self.placement_of(SpriteId::NONE);
        if emitter.is_local {
            let Pose { position, rotation } = emitter.pose;
            let transform = placement.transform() * Affine2::from_angle_translation(rotation, position);
            placement.axes = [transform.x_axis, transform.y_axis];
            placement.position = transform.translation;
        }
        let particles = Composite::Particles(EmitterSnapshot(emitter.state.clone()));
        list.push_composite(placement, particles, emitter.len());
    }
}

impl Draw for &Emitter {
    fn draw(self, list: &mut DrawList) {
        list.push(Sprite::new(self));
    }
}
