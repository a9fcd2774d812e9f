use glam::{Affine2, UVec2, Vec2};
use spritekiln_vector::internal::{DrawingExt, Node, PixelRect};
use spritekiln_vector::{Drawing, Quality};

use crate::mesh::Mesher;
use crate::planner::{Planner, Recipe};
use crate::schedule::{Task, schedule};
use crate::{Content, MAX_SURFACE_SIDE, Plan, PlanError, Surface};

/// Tiles are not cut smaller than this, and are cut at multiples of it.
const SMALLEST_SIDE: u32 = 16;
/// A tile with more vertices is cut up. That bounds the GPU's buffers and lyon's sweep.
const COMFORTABLE_VERTICES: usize = 150_000;
/// The limit for a tile that cannot be cut.
const MAX_VERTICES: usize = 400_000;

/// How many surface pixels span an atlas pixel. Each of them has four samples.
pub fn supersampling(quality: Quality) -> u32 {
    match quality {
        Quality::Fast => 1,
        Quality::Best => 4,
        _ => 2,
    }
}

/// How far, in atlas pixels, an edge may stray from its curve, in art of this size.
fn tolerance(quality: Quality, size: UVec2) -> f32 {
    match quality {
        Quality::Fast => 0.1,
        Quality::Best => 0.03,
        // Small art is mostly edges. In large art, a step of the 16 samples (0.06) hides the rest.
        _ => (0.03 * (size.max_element() as f32 / 72.0).sqrt()).clamp(0.03, 0.07),
    }
}

/// A part of a drawing at a scale.
#[derive(Clone, Debug)]
pub struct Tile {
    /// What to draw.
    pub drawing: Drawing,
    /// From the drawing's coordinates to atlas pixels.
    pub transform: Affine2,
    /// The pixels wanted.
    pub window: PixelRect,
    /// How finely to sample them.
    pub quality: Quality,
}

impl Tile {
    /// The longest side that a tile of this quality can have.
    pub fn max_side(quality: Quality) -> u32 {
        MAX_SURFACE_SIDE / supersampling(quality)
    }

    /// Plans that cover the window. There is one, unless the tile had to be cut up to fit in memory.
    pub fn plan(&self, mesher: &mut Mesher) -> Result<Vec<Plan>, PlanError> {
        let (root, mut plans) = (self.drawing.root(), Vec::new());
        let mut windows = vec![self.window];
        while let Some(window) = windows.pop() {
            let side = window.size().max_element();
            let can_be_cut = side > SMALLEST_SIDE;
            match self.plan_window(
                mesher,
                &root,
                window,
                if can_be_cut { COMFORTABLE_VERTICES } else { MAX_VERTICES },
            ) {
                Ok(plan) => plans.push(plan),
                Err(error) if error == PlanError::TooManyLayers || !can_be_cut => return Err(error),
                Err(_) => windows.extend(window.tiles(side.div_ceil(2).next_multiple_of(SMALLEST_SIDE))),
            }
        }
        Ok(plans)
    }

    fn plan_window(
        &self,
        mesher: &mut Mesher,
        root: &Node,
        window: PixelRect,
        max_vertices: usize,
    ) -> Result<Plan, PlanError> {
        let factor = supersampling(self.quality);
        let painted = PixelRect::covering(self.drawing.bounds().transformed(self.transform));
        let root_window = window.intersection(painted).scaled(factor);
        if root_window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        let transform = Affine2::from_scale(Vec2::splat(factor as f32)) * self.transform;
        let mut planner = Planner::new(factor);
        let root = planner.paint_all(std::slice::from_ref(root), transform, root_window)?;

        let tasks: Vec<Task> = planner
            .surfaces
            .iter()
            .map(|surface| Task { size: surface.window.size(), inputs: surface.inputs() })
            .collect();
        let root_inputs: Vec<usize> = root.items.iter().flat_map(|item| item.shading.inputs()).collect();
        let schedule = schedule(&tasks, &root_inputs).ok_or(PlanError::NoRoom)?;

        mesher.begin(tolerance(self.quality, painted.size()) * factor as f32, max_vertices);
        let mut surfaces = Vec::with_capacity(tasks.len());
        for (pending, booking) in planner.surfaces.into_iter().zip(schedule.bookings) {
            // A surface that nothing reads keeps its id, with no pixels.
            let window = if booking.is_some() { pending.window } else { PixelRect::default() };
            let (slot, step) = booking.unwrap_or((UVec2::ZERO, 0));
            let content = match pending.recipe {
                _ if booking.is_none() => Content::Mesh(Default::default()),
                Recipe::Items(items) => Content::Mesh(mesher.mesh(items, window)?),
                Recipe::Ready(content) => content,
            };
            surfaces.push(Surface { window, slot, step, content });
        }
        let mesh = mesher.mesh(root.items, root_window)?;
        // An empty tile is drawn too, since its texels may hold older art.
        let root = (
            if mesh.draws.is_empty() {
                PixelRect::new(window.scaled(factor).min, UVec2::ONE)
            } else {
                root_window
            },
            mesh,
        );
        let plan = Plan { window, surfaces, root, arena_size: schedule.arena_size };
        if plan.upload_bytes() > max_vertices * 32 { Err(PlanError::TooDense) } else { Ok(plan) }
    }
}
