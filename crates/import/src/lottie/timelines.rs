//! Adds the animations of a file to its art, each as a timeline whose labels are the animation's markers.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use serde_json::Value;
use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Asset, Result};
use spritekiln_files::internal::Source;
use spritekiln_movie::lottie::{Animation, Frame, Moment, ROOT_COMPOSITION, Subject};
use spritekiln_movie::{FrameResult, Recipe, Role, StepCounter};

use super::animation::AnimationReader;
use super::markers::FrameMarkers;
use super::package::Package;
use super::puppet::add_puppets;
use super::theme::apply_theme;
use crate::animation::{ArtBuilder, FrameSource, Label, TimelineInfo};
use crate::fonts::Fonts;
use crate::json::{self, list};
use crate::puppet::hash_of;

/// The default pivot, as a share of the composition.
const CENTER: Vec2 = Vec2::splat(0.5);

/// What the caller wants of a file's animations, apart from their frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Request {
    pub only: Option<Vec<String>>,
    /// The pivot, as a share of a composition.
    pub anchor: Option<Vec2>,
    /// The size that a composition is fitted into.
    pub size: Option<Vec2>,
    pub ignores_names: bool,
    pub theme: Option<String>,
    pub fonts: Option<Fonts>,
}

/// How a composition lies in the space of its sprite or its puppet.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub scale: f32,
    /// In the composition's coordinates.
    pub pivot: Vec2,
    /// Whether a `pivot` layer takes the place of that.
    pub takes_pivot: bool,
}

impl Framing {
    pub fn scaling(self) -> Affine2 {
        Affine2::from_scale(Vec2::splat(self.scale))
    }
}

impl Request {
    fn framing(&self, size: Vec2) -> Framing {
        Framing {
            scale: self.size.map_or(1.0, |wanted| (wanted / size).min_element()),
            pivot: size * self.anchor.unwrap_or(CENTER),
            takes_pivot: self.anchor.is_none(),
        }
    }
}

/// Adds the animations that are asked for. Returns a hash of the other files that went into them.
pub(super) fn add_animations(
    source: &Source<'_>,
    request: &Request,
    builder: &mut ArtBuilder,
) -> Result<u64> {
    if request.size.is_some_and(|size| !size.is_finite() || size.min_element() <= 0.0) {
        return Err(builder.error(None, "the size to load it at must be two numbers above 0"));
    }
    let only = request.only.as_deref();
    let mut package = Package::open(source).map_err(|cause| builder.error(None, cause))?;
    let listings = package.animations().map_err(|cause| builder.error(None, cause))?;
    let ids = listings.iter().map(|listing| listing.id.clone());
    let names = if listings.len() == 1 { vec![builder.file_stem()] } else { ids.collect() };
    for wanted in only.unwrap_or_default() {
        if !names.contains(wanted) {
            return Err(builder.error(None, unknown_name(wanted, names.iter().map(String::as_str))));
        }
    }
    if let Some(theme) = request.theme.as_deref().filter(|theme| !package.theme_ids().contains(theme)) {
        let cause = format!("it has no theme `{theme}`; its themes are {:?}", package.theme_ids());
        return Err(builder.error(None, cause));
    }

    let default_fonts = if source.links.is_unconfined() { Fonts::system() } else { Fonts::new() };
    let fonts = request.fonts.as_ref().unwrap_or(&default_fonts);
    let mut reader = AnimationReader::new(package, fonts, request.ignores_names);
    for (listing, name) in listings.iter().zip(names) {
        if only.is_some_and(|only| !only.contains(&name)) {
            continue;
        }
        let id = &listing.id;
        let element = reader.package.is_archive().then(|| format!("animation {id}"));
        let json = reader.package.animation_json(listing);
        let mut root = json.map_err(|cause| builder.error(element.as_deref(), cause))?;
        if let Some(theme) = request.theme.as_ref().or(listing.initial_theme.as_ref()) {
            let mut warn = |cause: String| builder.warn(&format!("theme {theme}"), cause);
            match reader.package.theme_json(theme) {
                Ok(json) => apply_theme(&json, id, &mut root, warn),
                Err(cause) => warn(format!("it is left out: {cause}")),
            }
        }
        let animation = Arc::new(reader.read(&root, element.as_deref(), builder)?);
        let markers = list(&root["markers"]);
        let framing = request.framing(animation.bounds.size());
        let timeline = TimelineInfo {
            name,
            length: Some(animation.length()),
            frame_rate: animation.frame_rate,
            labels: markers.iter().filter_map(|marker| read_marker(marker, animation.in_point)).collect(),
            bounds: Some(animation.bounds.transformed(framing.scaling())),
            scaling_grid: None,
        };
        if builder.wants_puppets() {
            add_puppets(animation, hash_of(id), framing, timeline, builder)?;
        } else {
            let has_markers = animation.compositions.iter().flatten().any(|layer| layer.role != Role::Art);
            builder.add_timeline(&timeline, AnimationFrames { animation, framing, has_markers })?;
        }
    }
    Ok(reader.digest())
}

struct AnimationFrames {
    animation: Arc<Animation>,
    framing: Framing,
    has_markers: bool,
}

impl AnimationFrames {
    fn moment(&self, time: f64) -> Moment {
        Moment {
            composition: ROOT_COMPOSITION,
            time: self.animation.in_point + time % self.animation.length(),
        }
    }
}

impl FrameSource for AnimationFrames {
    fn recipe(&self, time: f64) -> Recipe {
        let subject = Subject::Whole { scale: self.framing.scale };
        Recipe::Lottie(self.animation.clone(), Frame { subject, time: self.moment(time).time })
    }

    fn add_markers(&self, asset: Asset, time: f64, steps: &mut StepCounter) -> FrameResult<Asset> {
        let asset = asset.with_origin(self.framing.pivot * self.framing.scale);
        if !self.has_markers {
            return Ok(asset);
        }
        let markers = FrameMarkers { animation: &self.animation, takes_pivot: self.framing.takes_pivot };
        markers.add(asset, self.moment(time), self.framing.scaling(), steps)
    }
}

fn read_marker(marker: &Value, in_point: f64) -> Option<Label> {
    let start = marker["tm"].as_f64()? - in_point;
    let duration = marker["dr"].as_f64().unwrap_or(0.0);
    Some(Label { name: marker_name(marker["cm"].as_str()?), span: start..start + duration })
}

/// A marker's comment can hold more than its name, as JSON or as lines of `key: value`.
fn marker_name(comment: &str) -> String {
    let fields = json::value(comment).unwrap_or_default();
    if let Some(name) = fields["name"].as_str() {
        return name.to_owned();
    }
    match comment.split(['\r', '\n']).find_map(|line| line.strip_prefix("name:")) {
        Some(name) => name.trim().to_owned(),
        None => comment.to_owned(),
    }
}
