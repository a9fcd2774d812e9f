//! Adds a symbol or the stage to a file's art, with the pivot, points and hit shapes of each frame.

use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::{Asset, HitShape, Result};
use spritekiln_movie::swf::{CharacterId, Frame, Instance, MAIN_TIMELINE, Movie, Subject};
use spritekiln_movie::{FrameResult, Recipe, Role, StepCounter};

use super::puppet::{Cast, add_stage_puppet, add_symbol_puppet};
use crate::animation::{ArtBuilder, FrameSource, Label, TimelineInfo};

pub(super) struct SymbolAdder<'a> {
    movie: &'a Arc<Movie>,
    /// It is there if puppets are wanted.
    cast: Option<Arc<Cast>>,
}

impl<'a> SymbolAdder<'a> {
    pub fn new(movie: &'a Arc<Movie>, builder: &ArtBuilder) -> Self {
        Self { movie, cast: builder.wants_puppets().then(|| Arc::new(Cast::new(movie.clone()))) }
    }

    /// Adds the main timeline as a player shows it.
    pub fn add_stage(&self, builder: &mut ArtBuilder) -> Result<()> {
        let mut timeline = timeline_info(self.movie, builder.file_stem(), MAIN_TIMELINE);
        timeline.bounds = Some(self.movie.stage);
        if self.wants_sprites(&timeline) {
            builder.add_timeline(&timeline, StageFrames { movie: self.movie.clone() })?;
        }
        self.cast.as_ref().map_or(Ok(()), |cast| add_stage_puppet(cast, timeline, builder))
    }

    pub fn add_symbol(&self, name: String, instance: Instance, builder: &mut ArtBuilder) -> Result<()> {
        let mut timeline = timeline_info(self.movie, name, instance.character);
        let scaling_grid = self.movie.scaling_grids.get(&instance.character);
        timeline.scaling_grid = scaling_grid.map(|grid| grid.transformed(instance.transform));
        if self.wants_sprites(&timeline) {
            builder.add_timeline(
                &timeline,
                SymbolFrames { movie: self.movie.clone(), instance: instance.clone() },
            )?;
        }
        self.cast.as_ref().map_or(Ok(()), |cast| add_symbol_puppet(cast, &timeline, instance, builder))
    }

    /// A symbol that does not move is a sprite in any case, so that it can be swapped into a puppet.
    fn wants_sprites(&self, timeline: &TimelineInfo) -> bool {
        self.cast.is_none() || timeline.length.is_none()
    }
}

fn timeline_info(movie: &Movie, name: String, id: CharacterId) -> TimelineInfo {
    let mut labels = Vec::new();
    if let Some(timeline) = movie.timeline(id) {
        for label in &timeline.labels {
            // A frame label has no duration, so it gets no clip of its own.
            let frame = f64::from(label.frame);
            labels.push(Label { name: label.name.clone(), span: frame..frame });
        }
    }
    TimelineInfo {
        name,
        length: movie.clip_lengths.get(&id).copied().map(f64::from),
        frame_rate: movie.frame_rate,
        labels,
        bounds: None,
        scaling_grid: None,
    }
}

struct StageFrames {
    movie: Arc<Movie>,
}

impl FrameSource for StageFrames {
    fn recipe(&self, time: f64) -> Recipe {
        let hides_markers = false;
        Recipe::Swf(self.movie.clone(), Frame::of(Subject::Stage, time as u32, hides_markers))
    }

    fn add_markers(&self, asset: Asset, _time: f64, _steps: &mut StepCounter) -> FrameResult<Asset> {
        Ok(asset.with_origin(self.movie.stage.min))
    }
}

struct SymbolFrames {
    movie: Arc<Movie>,
    instance: Instance,
}

impl FrameSource for SymbolFrames {
    fn recipe(&self, time: f64) -> Recipe {
        let hides_markers = true;
        Recipe::Swf(
            self.movie.clone(),
            Frame::of(Subject::Instance(self.instance.clone()), time as u32, hides_markers),
        )
    }

    fn add_markers(&self, asset: Asset, time: f64, steps: &mut StepCounter) -> FrameResult<Asset> {
        self.add_markers_in(asset, self.instance.character, time as u32, self.instance.transform, steps)
    }
}

impl SymbolFrames {
    /// Finds children named `pivot`, `point…` and `hitbox…` at any depth. They mean what they do in an SVG.
    fn add_markers_in(
        &self,
        mut asset: Asset,
        parent: CharacterId,
        age: u32,
        parent_to_sprite: Affine2,
        steps: &mut StepCounter,
    ) -> FrameResult<Asset> {
        let Some(timeline) = self.movie.timeline(parent) else { return Ok(asset) };
        for object in timeline.display_list(age) {
            steps.spend(1)?;
            let child = object.instance;
            let name = child.name.as_deref().unwrap_or_default();
            let to_sprite = parent_to_sprite * child.transform;
            match child.role {
                Role::Art if child.is_hidden || child.clip_depth.is_some() => {}
                Role::Art => {
                    asset = steps.nested(|steps| {
                        self.add_markers_in(asset, child.character, object.age, to_sprite, steps)
                    })?;
                }
                Role::Pivot => asset = asset.with_origin(to_sprite.translation),
                Role::Point => asset = asset.with_point(name, to_sprite.translation),
                Role::Hitbox => {
                    let bounds = self.movie.fill_bounds(child.character, object.age, steps)?;
                    if !bounds.is_empty() {
                        asset = asset.with_hit_shape(name, HitShape::Rect(bounds).transformed(to_sprite));
                    }
                }
            }
        }
        Ok(asset)
    }
}
