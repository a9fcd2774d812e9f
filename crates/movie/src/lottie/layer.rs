//! The layers of a composition.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::internal::{LayerBlend, MaskKind};
use spritekiln_core::{Color, Rect};

use crate::Role;
use crate::lottie::{Effects, GraphicElement, Image, Mask, Property, Text, Transform};

/// Editors write frame 12 as 12.0000005, and a layer that starts there must show in frame 12.
const TIME_TOLERANCE: f64 = 1e-3;

pub struct Layer {
    /// What messages call the layer.
    pub name: String,
    /// What the artist called it, if anything.
    pub own_name: Option<Arc<str>>,
    /// A marker is never visible.
    pub role: Role,
    pub content: Content,
    /// The frames from its in point to its out point.
    pub frames: Range<f64>,
    pub transform: Transform,
    /// The index of the parent layer in the same composition.
    pub parent: Option<usize>,
    pub matte: Option<TrackMatte>,
    /// A layer that is not visible can still be a parent or a matte.
    pub is_visible: bool,
    pub masks: Vec<Mask>,
    pub effects: Effects,
    pub blend: Option<LayerBlend>,
}

#[derive(Clone, Copy)]
pub struct TrackMatte {
    /// The index of the matte's layer in the same composition.
    pub layer: usize,
    pub kind: MaskKind,
}

pub enum Content {
    /// A null layer, or a layer whose content is left out.
    Null,
    Shapes(Arc<[GraphicElement]>),
    Solid {
        color: Color,
        size: Vec2,
    },
    Image(Image),
    Text(Box<Text>),
    Precomposition(Precomposition),
}

impl Content {
    /// The rectangle of a solid, an image or a precomposition.
    pub fn frame(&self) -> Option<Rect> {
        let size = match self {
            Self::Solid { size, .. } | Self::Image(Image { size, .. }) => *size,
            Self::Precomposition(precomposition) => precomposition.size?,
            Self::Null | Self::Shapes(_) | Self::Text(_) => return None,
        };
        Some(Rect::new(Vec2::ZERO, size))
    }
}

pub struct Precomposition {
    /// The index of the composition that the layer shows.
    pub composition: usize,
    /// The size that the composition is clipped to.
    pub size: Option<Vec2>,
    pub start_time: f64,
    pub time_stretch: f64,
    /// The composition's time in seconds. It takes the place of the start time and the time stretch.
    pub time_remap: Option<Property>,
}

impl Layer {
    /// The times at which it is there.
    pub fn active_times(&self) -> Range<f64> {
        self.frames.start - TIME_TOLERANCE..self.frames.end - TIME_TOLERANCE
    }

    pub fn is_active(&self, time: f64) -> bool {
        self.active_times().contains(&time)
    }

    /// Whether it has a gradient ramp that stays where it is in the composition, as one on shapes or text does.
    pub fn has_fixed_ramp(&self) -> bool {
        self.effects.has_ramp() && self.content.frame().is_none()
    }

    /// The index of the composition that a precomposition layer shows.
    pub fn precomposition(&self) -> Option<usize> {
        match &self.content {
            Content::Precomposition(precomposition) => Some(precomposition.composition),
            _ => None,
        }
    }
}

impl Precomposition {
    /// The time of its composition.
    pub fn inner_time(&self, time: f64, frame_rate: f64) -> f64 {
        match &self.time_remap {
            Some(seconds) => seconds.scalar(time, 0.0) * frame_rate,
            None => (time - self.start_time) / self.time_stretch,
        }
    }
}
