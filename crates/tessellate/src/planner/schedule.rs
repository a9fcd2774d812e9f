//! Gives each surface a slot in the arena, and a stage at which it is drawn.

use glam::UVec2;
use guillotiere::{AllocId, AtlasAllocator, size2};

use crate::{ARENA_SIDE, SurfaceId};

/// Packing wastes room, so the first arena that is tried has this many times the area of the surfaces.
const PACKING_MARGIN: f32 = 1.5;
const SMALLEST_ARENA_SIDE: u32 = 16;

/// What the scheduler needs to know about a surface.
pub(crate) struct Task {
    pub size: UVec2,
    pub inputs: Vec<SurfaceId>,
}

/// Where and when a surface is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Booking {
    pub slot: UVec2,
    pub stage: u32,
}

pub(crate) struct Schedule {
    /// One for each task. A task that nothing reads has none.
    pub bookings: Vec<Option<Booking>>,
    pub arena_size: UVec2,
}

/// A slot that is in use until this task has been drawn.
struct LiveSlot {
    last_reader: usize,
    id: AllocId,
}

/// Uses the smallest arena that works, so that many tiles can share the GPU's surface store.
pub(crate) fn schedule(tasks: &[Task], tile_inputs: &[SurfaceId]) -> Option<Schedule> {
    let last_readers = last_readers(tasks, tile_inputs);
    let area: f32 = tasks.iter().map(|task| task.size.as_vec2().element_product()).sum();
    let estimate = (area * PACKING_MARGIN).sqrt() as u32;
    let mut side = estimate.clamp(SMALLEST_ARENA_SIDE, ARENA_SIDE).next_power_of_two();
    while side <= ARENA_SIDE {
        if let Some(schedule) = schedule_in(side, tasks, &last_readers) {
            return Some(schedule);
        }
        side *= 2;
    }
    None
}

/// For each task, the last one that reads it and is itself needed. The tile counts as one past the last task.
fn last_readers(tasks: &[Task], tile_inputs: &[SurfaceId]) -> Vec<Option<usize>> {
    let mut last_readers = vec![None; tasks.len()];
    for &input in tile_inputs {
        last_readers[input] = Some(tasks.len());
    }
    for (index, task) in tasks.iter().enumerate().rev() {
        if last_readers[index].is_none() {
            continue;
        }
        for &input in &task.inputs {
            last_readers[input].get_or_insert(index);
        }
    }
    last_readers
}

/// Admits tasks in order until the arena is full. That wave is drawn, in as few stages as its
/// dependencies allow, and the slots that it no longer needs go to the next wave.
fn schedule_in(side: u32, tasks: &[Task], last_readers: &[Option<usize>]) -> Option<Schedule> {
    let mut arena = AtlasAllocator::new(size2(side as i32, side as i32));
    let mut schedule = Schedule { bookings: vec![None; tasks.len()], arena_size: UVec2::ZERO };
    let mut live: Vec<LiveSlot> = Vec::new();
    let mut first_stage_of_wave = 0;
    let mut stage_count = 0;
    for (index, task) in tasks.iter().enumerate() {
        let Some(last_reader) = last_readers[index] else { continue };
        let size = size2(task.size.x as i32, task.size.y as i32);
        let mut allocation = arena.allocate(size);
        if allocation.is_none() {
            for finished in live.extract_if(.., |slot| slot.last_reader < index) {
                arena.deallocate(finished.id);
            }
            first_stage_of_wave = stage_count;
            allocation = arena.allocate(size);
        }
        let allocation = allocation?;
        live.push(LiveSlot { last_reader, id: allocation.id });

        let input_bookings = task.inputs.iter().filter_map(|&input| schedule.bookings[input]);
        let stage = input_bookings.map(|booking| booking.stage + 1).fold(first_stage_of_wave, u32::max);
        stage_count = stage_count.max(stage + 1);
        let corner = allocation.rectangle.min;
        let slot = UVec2::new(corner.x as u32, corner.y as u32);
        schedule.bookings[index] = Some(Booking { slot, stage });
        schedule.arena_size = schedule.arena_size.max(slot + task.size);
    }
    Some(schedule)
}

#[cfg(test)]
mod tests {
    use spritekiln_vector::internal::PixelRect;

    use super::*;

    #[test]
    fn no_surface_is_overwritten_before_its_last_reader() {
        let (mut reused_slots, mut scheduled) = (0, 0);
        for seed in 0..40 {
            let mut random = fastrand::Rng::with_seed(seed);
            let tasks: Vec<Task> = (0..120usize)
                .map(|index| Task {
                    size: UVec2::new(random.u32(1..500), random.u32(1..500)),
                    inputs: (index.saturating_sub(4)..index).filter(|_| random.bool()).collect(),
                })
                .collect();
            // A fragmented arena gives no schedule, and the caller then cuts the tile.
            let Some(Schedule { bookings, .. }) = schedule(&tasks, &[118, 119]) else { continue };
            scheduled += 1;
            let rect =
                |index: usize| PixelRect::new(bookings[index].unwrap().slot.as_ivec2(), tasks[index].size);
            let stage = |index: usize| bookings[index].unwrap().stage;
            let booked = || (0..tasks.len()).filter(|&index| bookings[index].is_some());
            for reader in booked() {
                for &input in &tasks[reader].inputs {
                    assert!(stage(input) < stage(reader));
                    for other in booked().filter(|&other| other != input) {
                        if !rect(other).intersection(rect(input)).is_empty() {
                            reused_slots += 1;
                            assert!(
                                stage(other) < stage(input) || stage(other) > stage(reader),
                                "seed {seed}"
                            );
                        }
                    }
                }
            }
        }
        assert!(reused_slots > 0 && scheduled >= 30, "{scheduled}");
    }
}
