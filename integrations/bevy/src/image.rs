//! The component that shows vector art.

use bevy::prelude::*;

use crate::VectorArt;
use crate::scale::ScaleWatch;

/// Shows vector art, baked for the size that it has on screen. The entity gets an `ImageNode` if it has a
/// `Node`, and otherwise a `Sprite`.
///
/// The plug-in sets their image and their `rect`, and a sprite's size and `Anchor`, so that the art's pivot lies at the
/// entity's origin. Their colour and their flips are yours. Size a sprite with its `Transform`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_spritekiln::prelude::*;
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((VectorImage(assets.load("space.svg#ship")), Transform::from_xyz(40.0, 0.0, 0.0)));
///     commands.spawn((VectorImage(assets.load("space.svg#planet")), Node { width: px(64), ..default() }));
/// }
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, FromTemplate)]
#[reflect(Component, Default, Debug, Clone, PartialEq)]
#[require(Showing)]
pub struct VectorImage(pub Handle<VectorArt>);

/// What the plug-in keeps for each [`VectorImage`].
#[derive(Component)]
pub(crate) struct Showing {
    /// The art that a player last played, and the position that it reached among that art's sprites.
    pub played: Option<(AssetId<VectorArt>, usize)>,
    /// The pixels to a unit that it should be baked with.
    pub scale: f32,
    /// Follows the size of a node. A sprite's zoom is followed for its camera.
    #[cfg_attr(not(feature = "ui"), expect(dead_code))]
    pub watch: ScaleWatch,
}

impl Default for Showing {
    /// Until it is measured, it shows the sharpest image that there is.
    fn default() -> Self {
        Self { played: None, scale: f32::INFINITY, watch: ScaleWatch::default() }
    }
}

impl Showing {
    pub fn frame(&self, image: &VectorImage) -> usize {
        self.played.filter(|(id, _)| *id == image.0.id()).map_or(0, |(_, frame)| frame)
    }
}

pub(crate) fn add_sprite(added: On<Add, VectorImage>, mut commands: Commands) {
    commands.entity(added.entity).queue_silenced(|mut entity: EntityWorldMut| {
        #[cfg(feature = "ui")]
        if entity.contains::<Node>() {
            return;
        }
        entity.insert_if_new(Sprite::default());
    });
}

pub(crate) fn remove_sprite(removed: On<Remove, VectorImage>, mut commands: Commands) {
    commands.entity(removed.entity).try_remove::<(Showing, Sprite)>();
}
