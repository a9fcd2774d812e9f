//! Plays clips, and triggers their events.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use spritekiln::{Clip, ClipEvent, ClipPlayer};

use crate::art::ArtKey;
use crate::image::Showing;
use crate::{VectorArt, VectorImage};

/// Plays the clip of the entity's [`VectorImage`], in Bevy's virtual time. Without one, a clip shows its first frame.
///
/// It starts again when the image is given other art, and keeps its place when the file is reloaded. Its time does not
/// wait for a bake, so keep a hidden `VectorImage` of a short clip, which keeps that loaded and baked.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_spritekiln::prelude::*;
/// fn prepare(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((VectorImage(assets.load("blast.json")), Visibility::Hidden));
/// }
///
/// fn explode(mut commands: Commands, assets: Res<AssetServer>) {
///     commands
///         .spawn((VectorImage(assets.load("blast.json")), VectorPlayer::once()))
///         .observe(|finished: On<ClipFinished>, mut commands: Commands| commands.entity(finished.entity).despawn());
/// }
/// ```
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Default, Debug, Clone)]
#[require(VectorImage)]
pub struct VectorPlayer {
    /// 1 is the file's own speed.
    pub speed: f32,
    /// Whether it holds its frame.
    pub is_paused: bool,
    repeat: Repeat,
    section: Option<String>,
    #[reflect(ignore, clone)]
    player: ClipPlayer,
    #[reflect(ignore, clone)]
    playing: Option<Playing>,
    #[reflect(ignore, clone)]
    seek_to: Option<f32>,
}

#[derive(Clone, Copy, Debug, Reflect)]
enum Repeat {
    AsInFile,
    Forever,
    Times(u16),
}

/// The clip that a player's settings make of some art.
#[derive(Clone, Debug)]
struct Playing {
    id: AssetId<VectorArt>,
    key: ArtKey,
    /// A still sprite has none.
    clip: Option<Clip>,
    /// For each frame of the clip, a position among the art's sprites.
    positions: Vec<usize>,
}

/// Triggered on an entity each time that its [`VectorPlayer`] reaches a SWF's frame label or a Lottie's marker.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_spritekiln::prelude::*;
/// fn deal_damage(reached: On<ClipLabelReached>) {
///     if reached.label == "hit" {
///         info!("{} strikes", reached.entity);
///     }
/// }
/// ```
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ClipLabelReached {
    /// The entity that plays the clip.
    pub entity: Entity,
    /// The label's name.
    pub label: String,
}

/// Triggered on an entity once, when its [`VectorPlayer`] ends a clip that does not loop.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct ClipFinished {
    /// The entity that plays the clip.
    pub entity: Entity,
}

impl Default for VectorPlayer {
    /// Plays as often as the file says, which for most is for ever.
    fn default() -> Self {
        Self {
            speed: 1.0,
            is_paused: false,
            repeat: Repeat::AsInFile,
            section: None,
            player: ClipPlayer::new(),
            playing: None,
            seek_to: None,
        }
    }
}

impl VectorPlayer {
    /// Plays for ever.
    pub fn looping() -> Self {
        Self { repeat: Repeat::Forever, ..default() }
    }

    /// Plays once, and then holds the last frame.
    pub fn once() -> Self {
        Self::repeated(1)
    }

    /// Plays this many times.
    pub fn repeated(times: u16) -> Self {
        Self { repeat: Repeat::Times(times), ..default() }
    }

    /// Plays only the frames from this label to the next. If there is no such label, that is logged and nothing plays.
    #[must_use]
    pub fn with_section(mut self, label: impl Into<String>) -> Self {
        self.section = Some(label.into());
        self.playing = None;
        self
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }

    /// Goes to this time of the clip, even before the art has loaded. 0 starts it again.
    pub fn seek(&mut self, seconds: f32) {
        self.seek_to = Some(seconds);
    }

    /// The time that it has reached in the clip.
    pub fn seconds(&self) -> f32 {
        let clip = self.playing.as_ref().and_then(|playing| playing.clip.as_ref());
        self.seek_to.or(clip.map(|clip| self.player.seconds(clip))).unwrap_or(0.0)
    }

    /// Whether a clip that does not loop has ended.
    pub fn is_finished(&self) -> bool {
        self.seek_to.is_none() && self.player.is_finished()
    }

    /// Makes the clip again if the art is not what it was.
    fn follow(&mut self, id: AssetId<VectorArt>, art: &VectorArt) {
        match &self.playing {
            Some(playing) if playing.id == id && playing.key == art.key => return,
            Some(playing) if playing.id == id => {}
            _ => self.player.restart(),
        }
        let clip =
            art.clip().and_then(|clip| self.arranged(clip).inspect_err(|error| error!("{error}")).ok());
        let frames = clip.as_ref().map(Clip::frames).unwrap_or_default();
        let position_of = |sprite| art.sprites.iter().position(|other| *other == sprite).unwrap_or(0);
        let positions = frames.iter().map(|frame| position_of(frame.sprite)).collect();
        self.playing = Some(Playing { id, key: art.key, clip, positions });
    }

    fn arranged(&self, clip: &Clip) -> spritekiln::Result<Clip> {
        let clip = match &self.section {
            Some(label) => clip.section(label)?,
            None => clip.clone(),
        };
        Ok(match self.repeat {
            Repeat::AsInFile => clip,
            Repeat::Forever => clip.looping(),
            Repeat::Times(times) => clip.repeated(times),
        })
    }
}

pub(crate) fn rewind(removed: On<Remove, VectorPlayer>, mut images: Query<&mut Showing>) {
    if let Ok(mut showing) = images.get_mut(removed.entity) {
        showing.played = None;
    }
}

pub(crate) fn play(
    arts: Res<Assets<VectorArt>>,
    time: Res<Time>,
    mut players: Query<(Entity, &VectorImage, &mut VectorPlayer, &mut Showing)>,
    mut commands: Commands,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let mut is_any_playing = false;
    for (entity, image, mut component, mut showing) in &mut players {
        let Some(art) = arts.get(&image.0) else { continue };
        component.follow(image.0.id(), art);
        let VectorPlayer { speed, is_paused, player, playing, seek_to, .. } = &mut *component;
        let Some(Playing { clip: Some(clip), positions, .. }) = playing else {
            showing.played = None;
            continue;
        };
        player.set_speed(*speed);
        player.set_paused(*is_paused);
        match seek_to.take() {
            Some(0.0) => player.restart(),
            Some(seconds) => player.seek(clip, seconds),
            None => {}
        }
        for event in player.advance(clip, time.delta_secs()) {
            match event {
                ClipEvent::Label(label) => {
                    commands.trigger(ClipLabelReached { entity, label: label.to_owned() })
                }
                ClipEvent::Finished => commands.trigger(ClipFinished { entity }),
                _ => {}
            }
        }
        showing.played = Some((image.0.id(), positions[player.frame(clip)]));
        is_any_playing |= !*is_paused && !player.is_finished() && time.delta_secs() > 0.0;
    }
    // An app that updates only on input would otherwise freeze its clips.
    if is_any_playing {
        redraws.write(RequestRedraw);
    }
}
