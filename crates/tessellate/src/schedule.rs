//! Gives each surface a slot in the arena and a step at which it is drawn.

use glam::UVec2;
use guillotiere::{AllocId, AtlasAllocator, size2};

use crate::{ARENA_SIDE, SurfaceId};

/// What the scheduler needs to know about a surface.
pub(crate) struct Task {
    pub size: UVec2,
    pub inputs: Vec<SurfaceId>,
}

pub(crate) struct Schedule {
    /// A slot and a step for each task, or `None` where nothing reads the task.
    pub bookings: Vec<Option<(UVec2, u32)>>,
    pub arena_size: UVec2,
}

/// Uses the smallest arena that works, so that many tiles can share the GPU's.
pub(crate) fn schedule(tasks: &[Task], root_inputs: &[SurfaceId]) -> Option<Schedule> {
    let mut last_reader = vec![None; tasks.len()];
    root_inputs.iter().for_each(|&input| last_reader[input] = Some(tasks.len()));
    for (index, task) in tasks.iter().enumerate().rev() {
        if last_reader[index].is_some() {
            task.inputs.iter().for_each(|&input| _ = last_reader[input].get_or_insert(index));
        }
    }
    let area: f32 = tasks.iter().map(|task| task.size.as_vec2().element_product()).sum();
    let first_side = ((area * 1.5).sqrt() as u32).clamp(16, ARENA_SIDE).next_power_of_two();
    std::iter::successors(Some(first_side), |side| (*side < ARENA_SIDE).then_some(side * 2))
        .find_map(|side| schedule_in(side, tasks, &last_reader))
}

/// Admits tasks in order until the arena is full. That wave is drawn, in as few steps as its
/// dependencies allow, and the slots that it no longer needs go to the next wave.
fn schedule_in(side: u32, tasks: &[Task], last_reader: &[Option<usize>]) -> Option<Schedule> {
    let mut arena = AtlasAllocator::new(size2(side as i32, side as i32));
    let mut schedule = Schedule { bookings: vec![None; tasks.len()], arena_size: UVec2::ZERO };
    let mut live: Vec<(usize, AllocId)> = Vec::new();
    let (mut first_step_of_wave, mut steps) = (0, 0);
    for (index, task) in tasks.iter().enumerate() {
        let Some(reader) = last_reader[index] else { continue };
        let size = size2(task.size.x as i32, task.size.y as i32);
        let room = arena.allocate(size).or_else(|| {
            live.extract_if(.., |(reader, _)| *reader < index).for_each(|(_, id)| arena.deallocate(id));
            first_step_of_wave = steps;
            arena.allocate(size)
        })?;
        live.push((reader, room.id));
        let after_inputs =
            task.inputs.iter().filter_map(|&input| schedule.bookings[input]).map(|(_, step)| step + 1);
        let step = after_inputs.fold(first_step_of_wave, u32::max);
        steps = steps.max(step + 1);
        let slot = UVec2::new(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
        schedule.bookings[index] = Some((slot, step));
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
                |index: usize| PixelRect::new(bookings[index].unwrap().0.as_ivec2(), tasks[index].size);
            let step = |index: usize| bookings[index].unwrap().1;
            let booked = || (0..tasks.len()).filter(|&index| bookings[index].is_some());
            for reader in booked() {
                for &input in &tasks[reader].inputs {
                    assert!(step(input) < step(reader));
                    for other in booked().filter(|&other| other != input) {
                        if !rect(other).intersection(rect(input)).is_empty() {
                            reused_slots += 1;
                            assert!(step(other) < step(input) || step(other) > step(reader), "seed {seed}");
                        }
                    }
                }
            }
        }
        assert!(reused_slots > 0 && scheduled >= 30, "{scheduled}");
    }
}
