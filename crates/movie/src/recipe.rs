//! Frames that are drawn only when they are needed, from a recipe that a pack can store.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{Layer, Node, TreeSource};
use spritekiln_files::limits;

use crate::{FrameResult, StepCounter, layer_node, lottie, past_the_steps_of_a_file, swf};

/// All that it takes to draw one picture of an animation, or of a part of one.
#[derive(Clone)]
pub enum Recipe {
    Still(Node),
    Lottie(Arc<lottie::Animation>, lottie::Frame),
    Swf(Arc<swf::Movie>, swf::Frame),
}

impl Recipe {
    /// Returns the picture, and the steps that it has taken.
    pub fn draw(&self) -> FrameResult<(Node, StepCounter)> {
        let mut steps = StepCounter::default();
        let node = match self {
            Self::Still(node) => node.clone(),
            Self::Lottie(animation, frame) => frame.draw(animation, &mut steps)?,
            Self::Swf(movie, frame) => frame.draw(movie, &mut steps)?,
        };
        steps.spend(node.segments())?;
        Ok((node, steps))
    }
}

/// The steps that the deferred frames of one file have taken. Clones share the count.
#[derive(Clone, Default)]
pub struct StepBudget(Arc<AtomicU64>);

/// The tree of a drawing that is one frame.
pub struct DeferredFrame {
    recipe: Box<dyn Fn() -> FrameResult<Recipe> + Send + Sync>,
    /// The frame of a part is scaled to the largest size that the part shows at.
    pub scale: Option<Vec2>,
    /// What an error starts with, such as the file and the frame.
    place: String,
    /// What an error calls the part, if the frame is of one.
    label: Arc<str>,
    budget: StepBudget,
    is_counted: AtomicBool,
}

impl DeferredFrame {
    /// `recipe` is called for each drawing, so that a pack can decode a timeline when it is first needed.
    pub fn new(
        recipe: impl Fn() -> FrameResult<Recipe> + Send + Sync + 'static,
        scale: Option<Vec2>,
        place: String,
        label: Arc<str>,
        budget: &StepBudget,
    ) -> Self {
        let is_counted = AtomicBool::new(false);
        Self { recipe: Box::new(recipe), scale, place, label, budget: budget.clone(), is_counted }
    }

    pub fn recipe(&self) -> FrameResult<Recipe> {
        (self.recipe)()
    }

    /// Loading may only have estimated the steps of a file's frames. So each is counted when it is first drawn.
    fn draw(&self) -> FrameResult<Node> {
        let spent_steps = &self.budget.0;
        if !self.is_counted.load(Ordering::Relaxed)
            && spent_steps.load(Ordering::Relaxed) > limits::ANIMATION_STEPS
        {
            return Err(past_the_steps_of_a_file());
        }
        let drawn = self.recipe()?.draw();
        let was_counted = self.is_counted.swap(true, Ordering::Relaxed);
        if !was_counted {
            let steps = drawn.as_ref().map_or(limits::FRAME_STEPS, |(_, steps)| steps.total());
            spent_steps.fetch_add(steps, Ordering::Relaxed);
        }
        let (node, _) = drawn?;
        self.scale.map_or(Ok(node.clone()), |scale| scaled(node, scale))
    }
}

impl TreeSource for DeferredFrame {
    fn build(&self) -> Result<Node, String> {
        self.draw().map_err(|cause| format!("{}: {}", self.place, labelled(&self.label, cause)))
    }
}

pub fn scaled(node: Node, scale: Vec2) -> FrameResult<Node> {
    layer_node(Layer { transform: Affine2::from_scale(scale), ..Layer::of(vec![node]) })
}

/// Puts a part's label before a cause, unless it is there already.
pub fn labelled(label: &str, cause: String) -> String {
    if label.is_empty() || cause.starts_with(label) { cause } else { format!("{label}: {cause}") }
}
