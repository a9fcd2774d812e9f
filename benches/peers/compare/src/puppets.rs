//! A crowd of puppets, beside as many plain sprites and beside vello_gpu's drawing of the same shapes.

use peers_work::{LARGE, Mover, SURFACE, Work};
use serde_json::Value;
use spritekiln::prelude::{Library, PartId, Pose, Puppet, Puppets, Sprite, SpriteId, lottie};
use vello::kurbo::{Affine, BezPath, Cap, Join, Point, Stroke};
use vello::peniko::{Color, Fill};

use crate::Outcome;
use crate::art::{Command, Style};
use crate::gpu::{Gpu, Ours};
use crate::report::{Report, check_within, quartiles, rounds, timed};
use crate::vellos::{Canvas, VelloGpu};

const SCOUT: &str = include_str!("../../../../assets/scout.json");
const COUNT: usize = 1000;
/// The side of a puppet's composition, in pixels. The character is 0.85 of that high.
const SIDE: f32 = 64.0;
const STEP: f32 = 1.0 / 60.0;
/// Enough frames for every part to be baked at its resting size.
const SETTLING_FRAMES: usize = 30;
const CPU_ROUNDS: usize = 64;
const FRAME_ROUNDS: usize = 9;
/// In levels. Parts are turned and lie between pixels, so their edges are filtered where vello's are exact.
const LIKENESS: f64 = 12.0;

/// The puppets. Each is at its own time.
struct Crowd {
    walk: Puppet,
    members: Vec<Mover>,
    seconds: f32,
}

impl Crowd {
    fn poses(&self) -> impl Iterator<Item = (Pose, [f32; 2])> {
        self.members.iter().map(|member| (self.walk.at(self.seconds + member.angle.abs()), member.position))
    }

    /// The seconds of the CPU's part and of the whole frame.
    fn frame(&mut self, ours: &mut Ours<'_>) -> Outcome<[f64; 2]> {
        self.seconds += STEP;
        ours.frame(|list| list.extend(self.poses().map(|(pose, position)| Sprite::new(pose).at(position))))
    }
}

pub fn compare(report: &mut Report) -> Outcome {
    let gpu = Gpu::open(wgpu::Backends::PRIMARY)?;
    let mut library = Library::new();
    library.add(lottie::Options::new().puppets().size([SIDE; 2]).file_name("scout").parse(SCOUT)?)?;
    let members = Work { count: COUNT, ..LARGE }.movers();
    let mut crowd = Crowd { walk: library.puppet("scout.walk")?, members, seconds: 0.0 };
    let mut ours = Ours::keeping_baked(&gpu, &library)?;
    for _ in 0..SETTLING_FRAMES {
        crowd.frame(&mut ours)?;
    }
    let stats = ours.stats();
    println!("{COUNT} puppets are {} sprites in {} draw calls", stats.sprites, stats.draw_calls);
    report.add("puppet_draw_calls", 1.0, stats.draw_calls as f64);

    let plain = Ours::keeping_baked(&gpu, &library)?;
    beside_plain_sprites(&mut crowd, &mut ours, plain, report)?;
    beside_vello_gpu(&mut crowd, &mut ours, report)
}

/// The plain sprites show the same art, and each is moved and turned.
fn beside_plain_sprites(
    crowd: &mut Crowd,
    ours: &mut Ours<'_>,
    mut plain: Ours<'_>,
    report: &mut Report,
) -> Outcome {
    let art: Vec<SpriteId> = crowd.walk.at(0.0).sprites();
    let work = Work { count: COUNT * art.len(), ..LARGE };
    let mut movers = work.movers();
    let times = rounds(CPU_ROUNDS, || {
        work.step(&mut movers);
        let sprites = movers.iter().zip(art.iter().cycle());
        let sprites = sprites.map(|(mover, id)| Sprite::new(*id).at(mover.position).rotated(mover.angle));
        Ok([crowd.frame(ours)?[0], plain.frame(|list| list.extend(sprites))?[0]])
    })?;
    let [_, median, _] = quartiles(times.iter().map(|[ours, _]| ours * 1e9 / work.count as f64));
    println!("a part takes {median:.0} ns of the CPU");
    report.compare("puppet_part_cpu_vs_sprite", 10.0, times.into_iter());
    Ok(())
}

/// vello_gpu is handed its transforms, and working them out is not part of its time.
fn beside_vello_gpu(crowd: &mut Crowd, ours: &mut Ours<'_>, report: &mut Report) -> Outcome {
    let layers = layers_of(&crowd.walk).ok_or("the scout has what this benchmark does not read")?;
    let canvas = Canvas::open(SURFACE)?;
    let mut theirs = VelloGpu::new(&canvas);
    let times = rounds(FRAME_ROUNDS, || {
        let [_, our_time] = crowd.frame(ours)?;
        let mut placed: Vec<(Affine, &Command)> = Vec::new();
        for (pose, [x, y]) in crowd.poses() {
            for (part, commands) in &layers {
                let transform = pose.transform(*part).ok_or("a layer is not there")?.to_cols_array();
                let place =
                    Affine::translate((f64::from(x), f64::from(y))) * Affine::new(transform.map(f64::from));
                placed.extend(commands.iter().map(|command| (place, command)));
            }
        }
        Ok([our_time, timed(|| theirs.draw_commands(placed.iter().copied()))?])
    })?;
    check_within("vello_gpu", &ours.picture()?, &canvas.pixels()?, LIKENESS)?;
    report.compare("puppets_vs_vector", 0.2, times.into_iter());
    Ok(())
}

/// The shapes of each layer that is drawn, from the bottom up. The scout's layers all have their anchors at (0, 0).
fn layers_of(puppet: &Puppet) -> Option<Vec<(PartId, Vec<Command>)>> {
    let file: Value = serde_json::from_str(SCOUT).ok()?;
    let mut layers = Vec::new();
    for layer in file["layers"].as_array()?.iter().rev().filter(|layer| layer["nm"] != "hitbox") {
        let mut commands = Vec::new();
        for group in layer["shapes"].as_array().into_iter().flatten().rev() {
            let [shape, styles @ .., _transform] = &group["it"].as_array()?[..] else { return None };
            let path = path_of(&shape["ks"]["k"])?;
            for style in styles.iter().rev() {
                commands.push(command_of(path.clone(), style)?);
            }
        }
        layers.push((puppet.part(layer["nm"].as_str()?).ok()?, commands));
    }
    Some(layers)
}

fn path_of(shape: &Value) -> Option<BezPath> {
    let point = |list: &str, index: usize| {
        Some(Point::new(shape[list][index][0].as_f64()?, shape[list][index][1].as_f64()?))
    };
    let count = shape["v"].as_array()?.len();
    let is_closed = shape["c"].as_bool()?;
    let mut path = BezPath::new();
    path.move_to(point("v", 0)?);
    for from in 0..count - usize::from(!is_closed) {
        let to = (from + 1) % count;
        let [start, end] = [point("v", from)?, point("v", to)?];
        match [point("o", from)?, point("i", to)?] {
            [Point::ZERO, Point::ZERO] => path.line_to(end),
            [out, back] => path.curve_to(start + out.to_vec2(), end + back.to_vec2(), end),
        }
    }
    if is_closed {
        path.close_path();
    }
    Some(path)
}

fn command_of(path: BezPath, style: &Value) -> Option<Command> {
    let channel = |index: usize| Some(style["c"]["k"][index].as_f64()? as f32);
    let color = Color::new([channel(0)?, channel(1)?, channel(2)?, style["o"]["k"].as_f64()? as f32 / 100.0]);
    let style = match style["w"]["k"].as_f64() {
        Some(width) => Style::Stroke(Stroke::new(width).with_caps(Cap::Round).with_join(Join::Round)),
        None => Style::Fill(Fill::NonZero),
    };
    let [transform, paint_transform] = [Affine::IDENTITY; 2];
    Some(Command::Paint { path, transform, style, paint: color.into(), paint_transform })
}
