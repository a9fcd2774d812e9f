//! Case Z7: a change to one sprite must cost about the same in a large library as in a small one.

use std::time::{Duration, Instant};

use spritekiln::prelude::*;
use spritekiln::wgpu;

use crate::report::{Limit, Unit};
use crate::{Outcome, samples, stars};

const MANY: usize = 10_000;
const FEW: usize = 500;
const STAR_SIZE: f32 = 24.0;
const SCALE: f32 = 1.0;
const ROUNDS: usize = 21;
const SLICE: Duration = Duration::from_millis(4);
/// A `keep_baked` that has given no report by this time never will.
const PATIENCE: Duration = Duration::from_secs(10);
const RATIO_LIMIT: Limit = Limit::new(2.0, Unit::Times);

#[derive(Clone, Copy)]
enum Edit {
    Insert,
    Replace,
    Remove,
}

#[derive(Clone, Copy)]
enum Route {
    Bake,
    KeepBaked,
}

const EDITS: [(Edit, &str); 3] =
    [(Edit::Insert, "insert"), (Edit::Replace, "replace"), (Edit::Remove, "remove")];
const ROUTES: [(Route, &str); 2] = [(Route::Bake, "bake"), (Route::KeepBaked, "keep_baked")];

pub fn run() -> Outcome {
    let mut editors = [Editor::open(MANY)?, Editor::open(FEW)?];
    for (route, route_name) in ROUTES {
        for (edit, edit_name) in EDITS {
            let label = format!("{edit_name} and {route_name}, among {MANY} against {FEW}");
            match samples::alternate(ROUNDS, &mut editors, |editor| editor.time(edit, route)) {
                Ok([many, few]) => RATIO_LIMIT.print_ratio(&label, many, few),
                Err(error) => println!("  {label}: missed, since {error}"),
            }
        }
    }
    Ok(())
}

/// A baked library, with the renderer that holds its atlas.
struct Editor {
    headless: Headless,
    library: Library,
    ids: Vec<SpriteId>,
    next_star: usize,
    random: fastrand::Rng,
}

impl Editor {
    fn open(count: usize) -> Outcome<Self> {
        let (library, ids) = stars::library(count, STAR_SIZE)?;
        let mut headless = Headless::new()?;
        headless.bake(&library, SCALE)?;
        Ok(Self { headless, library, ids, next_star: count, random: fastrand::Rng::with_seed(7) })
    }

    /// The seconds from the edit until the GPU has done its bake.
    fn time(&mut self, edit: Edit, route: Route) -> Outcome<f64> {
        let name = self.next_star.to_string();
        let star = stars::drawing(self.next_star, STAR_SIZE)?;
        self.next_star += 1;
        let place = self.random.usize(..self.ids.len());

        let started = Instant::now();
        match edit {
            Edit::Insert => self.ids.push(self.library.insert(name, star)?),
            Edit::Replace => self.library.replace(self.ids[place], star)?,
            Edit::Remove => {
                let id = self.ids.swap_remove(place);
                self.library.remove(id);
            }
        }
        match route {
            Route::Bake => {
                self.headless.renderer().bake(&self.library, SCALE)?;
            }
            Route::KeepBaked => self.keep_baked_until_report()?,
        }
        self.headless.renderer().device().poll(wgpu::PollType::wait_indefinitely())?;
        Ok(started.elapsed().as_secs_f64())
    }

    fn keep_baked_until_report(&mut self) -> Outcome {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            let report = self.headless.renderer().keep_baked(&self.library, SCALE, SLICE)?;
            if report.is_some() {
                return Ok(());
            }
        }
        Err(format!("keep_baked gave no report in {PATIENCE:?}").into())
    }
}
