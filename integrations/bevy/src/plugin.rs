//! The plug-in, and the order of its systems.

use bevy::app::AnimationSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use crate::{VectorArt, VectorArtLoader, VectorImage, VectorPlayer, bake, image, player, sprite};

/// Loads vector art, and keeps it baked for every [`VectorImage`]. Add it after `DefaultPlugins`.
///
/// To change its budgets, insert [`BakeSettings`](crate::BakeSettings).
#[derive(Default)]
pub struct SpritekilnPlugin;

/// The plug-in's systems in `PostUpdate`, in their order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpritekilnSystems {
    /// Advances each [`VectorPlayer`], and triggers its events.
    Play,
    /// Gives each `Sprite` and `ImageNode` the best image that is baked.
    Show,
    /// Finds how large each image is on screen.
    Measure,
    /// Orders the bakes that are lacking, and frees images that are past the budget.
    Bake,
}

impl Plugin for SpritekilnPlugin {
    fn build(&self, app: &mut App) {
        use SpritekilnSystems::{Bake, Measure, Play, Show};

        app.init_asset::<VectorArt>()
            .init_asset_loader::<VectorArtLoader>()
            .register_type::<VectorImage>()
            .register_type::<VectorPlayer>()
            .add_message::<RequestRedraw>()
            .add_observer(image::add_sprite)
            .add_observer(image::remove_sprite)
            .add_observer(player::rewind)
            .configure_sets(PostUpdate, (Play, Show, Measure, Bake).chain())
            .configure_sets(
                PostUpdate,
                (
                    Play.in_set(AnimationSystems),
                    Show.before(VisibilitySystems::CalculateBounds),
                    Measure
                        .after(CameraUpdateSystems)
                        .after(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible),
                ),
            )
            .add_systems(
                PostUpdate,
                (player::play.in_set(Play), sprite::show.in_set(Show), sprite::measure.in_set(Measure)),
            )
            .add_plugins(bake::plugin);
        #[cfg(feature = "ui")]
        app.add_plugins(crate::ui::plugin);
    }
}
