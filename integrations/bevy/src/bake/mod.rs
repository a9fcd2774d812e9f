//! Keeps images baked: what is wanted, what is resident, and the thread that bakes.

mod bleed;
mod cache;
mod layout;
mod settings;
mod wants;
mod worker;

use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use spritekiln::image::RgbaImage;
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

pub(crate) use self::cache::{Cache, Sheet};
pub(crate) use self::layout::Grid;
pub use self::settings::{BakeSettings, BakeStats};
pub(crate) use self::wants::Wants;
use self::worker::Outcome;
pub(crate) use self::worker::Worker;
use crate::{SpritekilnSystems, VectorArt};

/// Sent when some art cannot be baked, or when nothing can, for lack of a graphics adapter. It is logged too.
///
/// ```
/// # use bevy::prelude::*;
/// fn give_up(mut failures: MessageReader<bevy_spritekiln::BakeFailed>, mut exit: MessageWriter<AppExit>) {
///     if failures.read().any(|failure| failure.art.is_none()) {
///         exit.write(AppExit::error());
///     }
/// }
/// ```
#[derive(Message, Debug)]
#[non_exhaustive]
pub struct BakeFailed {
    /// The art that is not drawn at this size. With `None`, no art is drawn.
    pub art: Option<AssetId<VectorArt>>,
    /// The cause.
    pub error: spritekiln::Error,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<BakeSettings>()
        .init_resource::<BakeStats>()
        .init_resource::<Cache>()
        .init_resource::<Wants>()
        .init_resource::<Worker>()
        .add_message::<BakeFailed>()
        .add_systems(PreUpdate, receive)
        .add_systems(PostUpdate, (order, forget_unloaded_art).chain().in_set(SpritekilnSystems::Bake));
}

/// Takes the pages that are baked, as far as the frame's budget goes.
fn receive(
    settings: Res<BakeSettings>,
    mut worker: ResMut<Worker>,
    mut cache: ResMut<Cache>,
    mut images: ResMut<Assets<Image>>,
    mut stats: ResMut<BakeStats>,
    mut failures: MessageWriter<BakeFailed>,
) {
    stats.uploaded_bytes = 0;
    while stats.uploaded_bytes < settings.upload_budget.max(1) {
        let Some(outcome) = worker.receive() else { break };
        let failure = match outcome {
            Outcome::Page(key, pixels) => {
                stats.uploaded_bytes += pixels.len() as u64;
                cache.add_page(key, images.add(bevy_image(pixels)));
                continue;
            }
            Outcome::Failed(job, error) => {
                cache.fail(job.key, &mut images);
                BakeFailed { art: Some(job.id), error }
            }
            Outcome::NoDevice(error) => {
                cache.cancel_orders(&mut images);
                BakeFailed { art: None, error }
            }
        };
        error!("vector art cannot be baked: {}", failure.error);
        failures.write(failure);
    }
}

/// The colours are in sRGB with straight alpha, which is what Bevy's sprites and nodes blend.
fn bevy_image(pixels: RgbaImage) -> Image {
    let size = Extent3d { width: pixels.width(), height: pixels.height(), depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8UnormSrgb;
    // Bevy's picking reads a sprite's pixels, so they stay in the main world too.
    let mut image =
        Image::new(size, TextureDimension::D2, pixels.into_raw(), format, RenderAssetUsages::default());
    image.sampler = ImageSampler::linear();
    image
}

/// Orders what this frame lacked, the most blurred first, and makes room for it.
fn order(
    settings: Res<BakeSettings>,
    mut wants: ResMut<Wants>,
    mut worker: ResMut<Worker>,
    mut cache: ResMut<Cache>,
    mut images: ResMut<Assets<Image>>,
    mut stats: ResMut<BakeStats>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let needs = std::mem::take(&mut *wants).into_needs(&settings);
    if needs.softened > 0 && stats.softened == 0 {
        warn!("some vector art is drawn softer, since it needs more than its BakeSettings allow");
    }
    let mut lacking = cache.note_needs(needs.in_view);
    if lacking.is_empty() {
        lacking = cache.choose_ahead(needs.out_of_view, &settings);
    }
    let is_busy = !lacking.is_empty() || needs.is_loading;
    let mut ordered_bytes = cache.ordered_bytes();
    for job in lacking {
        // Few orders wait, so that a zoom does not queue up scales that it has passed.
        if !worker.is_usable() || ordered_bytes >= settings.upload_budget.max(1) {
            break;
        }
        if cache.order(&job) {
            ordered_bytes += job.layout.bytes();
            worker.send(job);
        }
    }
    cache.evict(settings.memory_budget, &mut images);

    stats.resident_bytes = cache.bytes();
    stats.softened = needs.softened;
    stats.is_ready = !worker.is_usable() || (!is_busy && ordered_bytes == 0);
    stats.is_settled = stats.is_ready && !needs.is_zooming;
    // An app that updates only on input would otherwise never show the bake.
    if !stats.is_settled {
        redraws.write(RequestRedraw);
    }
}

/// The images of a reloaded file show until the new ones are baked, so this waits for the bakes to settle.
fn forget_unloaded_art(
    arts: Res<Assets<VectorArt>>,
    stats: Res<BakeStats>,
    mut cache: ResMut<Cache>,
    mut images: ResMut<Assets<Image>>,
    mut has_art_changed: Local<bool>,
) {
    *has_art_changed |= arts.is_changed();
    if *has_art_changed && stats.is_ready {
        cache.keep_only(&arts.iter().map(|(_, art)| art.key).collect(), &mut images);
        *has_art_changed = false;
    }
}
