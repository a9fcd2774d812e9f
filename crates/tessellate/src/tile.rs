//! Plans one tile of a drawing, and cuts it smaller when it does not fit in memory.

use glam::{Affine2, UVec2, Vec2};
use spritekiln_vector::internal::{DrawingExt, Node, PixelRect};
use spritekiln_vector::{Drawing, Quality};

use crate::planner::schedule::{Booking, Task, schedule};
use crate::planner::{PendingContent, PendingSurface, Planner};
use crate::{MAX_SURFACE_SIDE, Mesh, Mesher, Plan, PlanError, Surface, SurfaceContent, SurfaceId};

/// Tiles are not cut smaller than this, and are cut at multiples of it.
const SMALLEST_SIDE: u32 = 16;
/// A tile with more vertices is cut up. That bounds the GPU's buffers and lyon's sweep.
const COMFORTABLE_VERTICES: usize = 150_000;
/// The limit for a tile that cannot be cut.
const MAX_VERTICES: usize = 400_000;
/// A plan may upload this much for each vertex of its limit, bitmaps and filters' tables included.
const MAX_BYTES_PER_VERTEX: usize = 32;

/// How far, in atlas pixels, an edge may stray from its curve.
const FAST_TOLERANCE: f32 = 0.1;
const FINE_TOLERANCE: f32 = 0.03;
/// One of the 16 samples of `Quality::Standard` is 0.06 of a pixel, which hides an error of about this much.
const LARGE_ART_TOLERANCE: f32 = 0.07;
/// Art up to this many pixels across is mostly edges, so it gets the fine tolerance.
const SMALL_ART_SIDE: f32 = 72.0;

/// How many surface pixels span an atlas pixel. Each of them has four samples.
pub fn supersampling(quality: Quality) -> u32 {
    match quality {
        Quality::Fast => 1,
        Quality::Best => 4,
        _ => 2,
    }
}

/// The flattening tolerance, in atlas pixels, for art of this size.
fn tolerance(quality: Quality, size: UVec2) -> f32 {
    match quality {
        Quality::Fast => FAST_TOLERANCE,
        Quality::Best => FINE_TOLERANCE,
        _ => {
            let growth = (size.max_element() as f32 / SMALL_ART_SIDE).sqrt();
            (FINE_TOLERANCE * growth).clamp(FINE_TOLERANCE, LARGE_ART_TOLERANCE)
        }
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
        let root = self.drawing.root();
        let mut plans = Vec::new();
        let mut windows = vec![self.window];
        while let Some(window) = windows.pop() {
            let side = window.size().max_element();
            let can_be_cut = side > SMALLEST_SIDE;
            let max_vertices = if can_be_cut { COMFORTABLE_VERTICES } else { MAX_VERTICES };
            match self.plan_window(mesher, &root, window, max_vertices) {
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
        let mut mesh_window = window.intersection(painted).scaled(factor);
        if mesh_window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        let transform = Affine2::from_scale(Vec2::splat(factor as f32)) * self.transform;
        let mut planner = Planner::new(factor);
        let canvas = planner.paint_canvas(std::slice::from_ref(root), transform, mesh_window)?;

        let tasks: Vec<Task> = planner.surfaces.iter().map(PendingSurface::task).collect();
        let tile_inputs: Vec<SurfaceId> =
            canvas.items.iter().flat_map(|item| item.shading.inputs()).collect();
        let schedule = schedule(&tasks, &tile_inputs).ok_or(PlanError::NoRoom)?;

        mesher.begin_tile(tolerance(self.quality, painted.size()) * factor as f32, max_vertices);
        let mut surfaces = Vec::with_capacity(tasks.len());
        for (pending, booking) in planner.surfaces.into_iter().zip(schedule.bookings) {
            surfaces.push(finish_surface(pending, booking, mesher)?);
        }
        let mesh = mesher.mesh(canvas.items, mesh_window)?;
        if mesh.draws.is_empty() {
            // An empty tile is drawn too, from one clear pixel, since its texels may hold older art.
            mesh_window = PixelRect::new(window.scaled(factor).min, UVec2::ONE);
        }
        let plan = Plan { window, surfaces, mesh, mesh_window, arena_size: schedule.arena_size };
        if plan.upload_bytes() > max_vertices * MAX_BYTES_PER_VERTEX {
            return Err(PlanError::TooDense);
        }
        Ok(plan)
    }
}

fn finish_surface(
    pending: PendingSurface<'_>,
    booking: Option<Booking>,
    mesher: &mut Mesher,
) -> Result<Surface, PlanError> {
    let Some(Booking { slot, stage }) = booking else {
        // A surface that nothing reads stays in the list with no pixels, so that the others keep their ids.
        let content = SurfaceContent::Mesh(Mesh::default());
        return Ok(Surface { window: PixelRect::default(), slot: UVec2::ZERO, stage: 0, content });
    };
    let content = match pending.content {
        PendingContent::Items(items) => SurfaceContent::Mesh(mesher.mesh(items, pending.window)?),
        PendingContent::Ready(content) => content,
    };
    Ok(Surface { window: pending.window, slot, stage, content })
}
