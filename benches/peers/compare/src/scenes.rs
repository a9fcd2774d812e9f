//! The work, drawn by Spritekiln.

use peers_work::{
    BAR, Kind, LABEL, LABEL_SIZE, LABEL_TEXT, Mover, PANEL, PARTICLE_GRAVITY, PARTICLE_LIFE, PARTICLE_SPEED,
    SURFACE, Work, camera_offset,
};
use spritekiln::prelude::*;

use crate::Outcome;
use crate::gpu::{Gpu, Ours};

/// A step is this long, and so is a frame of the crowd's clip.
const STEP: f32 = 1.0 / 60.0;

pub struct Scene<'a> {
    work: Work,
    pictures: Vec<SpriteId>,
    pub movers: Vec<Mover>,
    label: Text,
    crowd: RetainedLayer,
    emitter: Emitter,
    steps: u32,
    pub ours: Ours<'a>,
}

fn tint_of(mover: &Mover) -> Color {
    let [red, green, blue] = mover.tint;
    Color::rgb(red, green, blue)
}

fn crowd_of(movers: &[Mover], pictures: &[SpriteId]) -> Outcome<RetainedLayer> {
    let clip = Clip::from_sprites(pictures.iter().copied(), STEP.recip())?;
    let sprite = |mover: &Mover| {
        let start = -(f64::from(mover.picture) + 0.5) * f64::from(STEP);
        Sprite::new(clip.playing(start, 1.0)).at(mover.position).rotated(mover.angle).tinted(tint_of(mover))
    };
    Ok(movers.iter().map(sprite).collect())
}

fn emitter_of(work: Work, disc: SpriteId) -> Emitter {
    let size = vec2(SURFACE[0] as f32, SURFACE[1] as f32);
    let mut emitter = Emitter::new(disc)
        .at(size / 2.0)
        .shape(EmitterShape::Rect(size))
        .rate(work.count as f32 / PARTICLE_LIFE)
        .life(PARTICLE_LIFE..=PARTICLE_LIFE)
        .speed(0.0..=PARTICLE_SPEED)
        .gravity([0.0, PARTICLE_GRAVITY])
        .size_over_life([1.0, 0.5])
        .color_over_life([Color::WHITE, Color::rgb(255, 128, 0), Color::rgb(0, 0, 255)]);
    emitter.update(PARTICLE_LIFE);
    emitter
}

impl<'a> Scene<'a> {
    pub fn new(gpu: &'a Gpu, work: Work) -> Outcome<Self> {
        let mut library = Library::new();
        let mut pictures = Vec::new();
        for grey in (0..work.pictures).map(|picture| work.grey(picture)) {
            let disc = Group::new()
                .fill(Path::circle(Vec2::ZERO, work.side as f32 / 2.0), Color::rgb(grey, grey, grey));
            pictures.push(library.insert(grey.to_string(), Drawing::new(disc)?)?);
        }
        // Pages this small spread the pictures of an animation over several.
        let ours = Ours::new(gpu, &library, BakeOptions::new(1.0).quality(Quality::Best).page_size(64))?;
        let movers = work.movers();
        Ok(Self {
            work,
            label: TextStyle::new(&Font::default(), LABEL_SIZE).layout(LABEL_TEXT),
            crowd: crowd_of(if work.kind == Kind::Crowd { &movers } else { &[] }, &pictures)?,
            emitter: emitter_of(work, pictures[0]),
            steps: 0,
            pictures,
            movers,
            ours,
        })
    }

    /// The seconds of the CPU's part and of the whole frame.
    pub fn frame(&mut self) -> Outcome<[f64; 2]> {
        let Self { work, pictures, movers, label, crowd, emitter, steps, ours } = self;
        *steps += 1;
        match work.kind {
            Kind::Crowd => {
                let still = Camera::with_scale(1.0, SURFACE);
                ours.camera = still.looking_at(still.center() + Vec2::from(camera_offset(*steps)));
            }
            Kind::Particles => {}
            _ => work.step(movers),
        }
        let sprite = |mover: &Mover| {
            Sprite::new(pictures[mover.picture as usize])
                .at(mover.position)
                .rotated(mover.angle)
                .tinted(tint_of(mover))
        };
        let add_movers = |list: &mut DrawList| list.extend_in_parallel(movers, sprite);
        ours.frame(|list| match work.kind {
            Kind::Moving => add_movers(list),
            Kind::UnderHud => {
                add_movers(list);
                list.push(
                    Sprite::panel(pictures[0], Rect::new(PANEL[0], PANEL[1])).tinted(Color::rgb(0, 0, 128)),
                );
                list.push(Sprite::rect(Rect::new(BAR[0], BAR[1])));
                list.push(Sprite::new(&*label).at(LABEL));
            }
            Kind::Circles => list.extend(movers.iter().map(|mover| {
                Sprite::new(Shape::circle(work.radius(mover))).at(mover.position).tinted(tint_of(mover))
            })),
            Kind::Sorted => list.y_sorted(add_movers),
            Kind::Crowd => {
                crowd.update(STEP);
                list.push(&*crowd);
            }
            Kind::Particles => {
                emitter.update(STEP);
                list.push(&*emitter);
            }
        })
    }
}
