//! Gives each surface the stage at which it is drawn.
//!
//! A surface is drawn as late as it can be, so most are read in the next stage and their memory is soon free again.

use glam::UVec2;

use crate::{MAX_LIVE_TEXELS, SurfaceId};

/// Scratch textures are square, so a thin surface counts as if it were at least this share of a square.
const THINNEST_SHARE: u64 = 4;

/// What the scheduler needs to know about a surface.
pub(crate) struct Task {
    pub size: UVec2,
    pub inputs: Vec<SurfaceId>,
}

impl Task {
    fn texels(&self) -> u64 {
        let size = self.size.as_u64vec2();
        size.element_product().max(size.max_element().pow(2) / THINNEST_SHARE)
    }
}

/// When a surface is drawn, and until when it is kept. Stages count down to the tile's, which is 0.
#[derive(Clone, Copy)]
pub(crate) struct Booking {
    pub stage: u32,
    pub last_read_stage: u32,
}

pub(crate) struct Schedule {
    /// One for each task. A task that nothing reads has none.
    pub bookings: Vec<Option<Booking>>,
    /// The most that are needed at one time.
    pub live_texels: u64,
}

/// Works back from the tile, and puts tasks in one wave until their surfaces would take too much memory. The next
/// wave then comes wholly before that one. There is no schedule if a single task is too much.
pub(crate) fn schedule(tasks: &[Task], tile_inputs: &[SurfaceId]) -> Option<Schedule> {
    let mut scheduler = Scheduler { tasks, bookings: vec![None; tasks.len()], booked_texels: 0 };
    scheduler.book_inputs(tile_inputs, 0);
    let mut live_texels = scheduler.booked_texels;
    // The texels of the surfaces that this wave draws.
    let mut wave_texels = 0;
    let mut last_stage_of_wave = 1;
    let mut earliest_stage = 0;
    for (index, task) in tasks.iter().enumerate().rev() {
        let Some(mut booking) = scheduler.bookings[index] else { continue };
        if scheduler.booked_texels + scheduler.unbooked_texels(&task.inputs) > MAX_LIVE_TEXELS {
            scheduler.booked_texels -= wave_texels;
            wave_texels = 0;
            last_stage_of_wave = earliest_stage + 1;
        }
        booking.stage = booking.stage.max(last_stage_of_wave);
        scheduler.bookings[index] = Some(booking);
        scheduler.book_inputs(&task.inputs, booking.stage);
        earliest_stage = earliest_stage.max(booking.stage);
        wave_texels += task.texels();
        live_texels = live_texels.max(scheduler.booked_texels);
    }
    (live_texels <= MAX_LIVE_TEXELS).then_some(Schedule { bookings: scheduler.bookings, live_texels })
}

struct Scheduler<'a> {
    tasks: &'a [Task],
    bookings: Vec<Option<Booking>>,
    /// Those of the surfaces that the present wave draws or reads, and of all that later waves read.
    booked_texels: u64,
}

impl Scheduler<'_> {
    fn unbooked_texels(&self, inputs: &[SurfaceId]) -> u64 {
        let unbooked = inputs.iter().filter(|input| self.bookings[**input].is_none());
        unbooked.map(|input| self.tasks[*input].texels()).sum()
    }

    fn book_inputs(&mut self, inputs: &[SurfaceId], reading_stage: u32) {
        for &input in inputs {
            let mut booking = Booking { stage: reading_stage + 1, last_read_stage: reading_stage };
            match self.bookings[input] {
                Some(other) => {
                    booking.stage = booking.stage.max(other.stage);
                    booking.last_read_stage = booking.last_read_stage.min(other.last_read_stage);
                }
                None => self.booked_texels += self.tasks[input].texels(),
            }
            self.bookings[input] = Some(booking);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_are_drawn_before_their_readers_and_kept_until_then_within_the_limit() {
        let mut scheduled = 0;
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let tasks: Vec<Task> = (0..random.usize(1..60))
                .map(|index| Task {
                    size: UVec2::new(random.u32(1..1000), random.u32(1..1000)),
                    inputs: (0..index.min(2)).map(|_| random.usize(index.saturating_sub(5)..index)).collect(),
                })
                .collect();
            let Some(Schedule { bookings, live_texels }) = schedule(&tasks, &[tasks.len() - 1]) else {
                continue;
            };
            scheduled += 1;
            let booked =
                || tasks.iter().zip(&bookings).filter_map(|(task, booking)| Some((task, (*booking)?)));
            for (task, reader) in booked() {
                for input in task.inputs.iter().map(|input| bookings[*input].unwrap()) {
                    assert!(
                        input.stage > reader.stage && input.last_read_stage <= reader.stage,
                        "seed {seed}"
                    );
                }
                let live = booked()
                    .filter(|(_, other)| (other.last_read_stage..=other.stage).contains(&reader.stage));
                assert!(live.map(|(task, _)| task.texels()).sum::<u64>() <= live_texels, "seed {seed}");
            }
        }
        assert!(scheduled > 150);
    }
}
