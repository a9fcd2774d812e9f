//! Plans one tile of a drawing, or cuts it smaller when it is too much work or does not fit in memory.

use glam::{Affine2, UVec2, Vec2};
use spritekiln_vector::internal::{DrawingExt, Node, PixelRect};
use spritekiln_vector::{Drawing, Quality};

use crate::planner::schedule::{Booking, Task, schedule};
use crate::planner::{PendingContent, PendingSurface, Planner};
use crate::work;
use crate::{MAX_SURFACE_SIDE, Mesh, Mesher, Plan, PlanError, Surface, SurfaceContent, SurfaceId};

/// Tiles are not cut smaller than this, and are cut at multiples of it.
pub(crate) const SMALLEST_SIDE: u32 = 16;
/// A tile with more vertices is cut up. That bounds the GPU's buffers.
const COMFORTABLE_VERTICES: usize = 150_000;
/// The limit for a tile that cannot be cut.
const MAX_VERTICES: usize = 400_000;
/// A plan may upload this much for each vertex of its limit, bitmaps and filters' tables included.
const MAX_BYTES_PER_VERTEX: usize = 32;
/// A tile that fills more texels is cut up, so that no single pass keeps a GPU busy until its watchdog fires.
const COMFORTABLE_FILL: u64 = 256 << 20;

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

/// What one bounded step of planning makes of a tile.
#[derive(Debug)]
pub enum PlanStep {
    /// Its plan.
    Planned(Plan),
    /// Smaller tiles to plan in its place.
    Cut(Vec<Tile>),
}

impl Tile {
    /// The longest side that a tile of this quality can have.
    pub fn max_side(quality: Quality) -> u32 {
        MAX_SURFACE_SIDE / supersampling(quality)
    }

    /// Plans that cover the window. There is one, unless the tile had to be cut up.
    pub fn plan(&self, mesher: &mut Mesher) -> Result<Vec<Plan>, PlanError> {
        let mut plans = Vec::new();
        let mut tiles = vec![self.clone()];
        while let Some(tile) = tiles.pop() {
            match tile.plan_or_cut(mesher)? {
                PlanStep::Planned(plan) => plans.push(plan),
                PlanStep::Cut(parts) => tiles.extend(parts),
            }
        }
        Ok(plans)
    }

    /// Plans the tile, or cuts it. No clock has a say in that, so all bakes give the same pixels.
    pub fn plan_or_cut(&self, mesher: &mut Mesher) -> Result<PlanStep, PlanError> {
        if let Some(cause) = self.drawing.failure() {
            return Err(PlanError::NoTree(cause.to_owned()));
        }
        let drawing = self.drawing.resolved_for(self.transform).map_err(PlanError::NoTree)?;
        let root = drawing.root();
        let part = |window: PixelRect| Self { drawing: drawing.clone(), window, ..*self };
        if let Some(halves) = work::cheaper_halves(&root, self) {
            return Ok(PlanStep::Cut(halves.map(part).into()));
        }
        let side = self.window.size().max_element();
        if side <= SMALLEST_SIDE {
            return self.plan_whole(mesher, &root, MAX_VERTICES).map(PlanStep::Planned);
        }
        match self.plan_whole(mesher, &root, COMFORTABLE_VERTICES) {
            Ok(plan) if plan.fill() <= COMFORTABLE_FILL => Ok(PlanStep::Planned(plan)),
            Err(PlanError::TooManyLayers) => Err(PlanError::TooManyLayers),
            _ => {
                let quarters = self.window.tiles(side.div_ceil(2).next_multiple_of(SMALLEST_SIDE));
                Ok(PlanStep::Cut(quarters.map(part).collect()))
            }
        }
    }

    fn plan_whole(&self, mesher: &mut Mesher, root: &Node, max_vertices: usize) -> Result<Plan, PlanError> {
        let factor = supersampling(self.quality);
        let mesh_window = self.window.scaled(factor);
        if mesh_window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        let painted =
            PixelRect::covering(self.drawing.bounds_under(self.transform).transformed(self.transform));
        let canvas_window = self.window.intersection(painted).scaled(factor);
        let transform = Affine2::from_scale(Vec2::splat(factor as f32)) * self.transform;
        let mut planner = Planner::new(factor);
        let canvas = planner.paint_canvas(std::slice::from_ref(root), transform, canvas_window)?;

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
        let plan = Plan {
            window: self.window,
            surfaces,
            supersampling: factor,
            mesh,
            live_texels: schedule.live_texels,
        };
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
    let Some(Booking { stage, last_read_stage }) = booking else {
        // A surface that nothing reads stays in the list with no pixels, so that the others keep their ids.
        let content = SurfaceContent::Mesh(Mesh::default());
        return Ok(Surface { window: PixelRect::default(), stage: 0, last_read_stage: 0, content });
    };
    let content = match pending.content {
        PendingContent::Items(items) => SurfaceContent::Mesh(mesher.mesh(items, pending.window)?),
        PendingContent::Ready(content) => content,
    };
    Ok(Surface { window: pending.window, stage, last_read_stage, content })
}
