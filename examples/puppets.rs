//! A cut-out character from one Lottie file, in front of a crowd of 300 more.
//!
//! It walks with the arrow keys, runs with Shift, aims at the pointer, and changes its hat with H.
//! Hold S for slow motion, and scroll to zoom.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(1280.0, 720.0);
const HATS: [&str; 4] = ["crown", "wizard", "helmet", "topper"];
/// In the scout's own units a second. At these speeds its feet do not slide.
const WALK_SPEED: f32 = 105.0;
const RUN_SPEED: f32 = 280.0;
/// How long it takes to go from one gait to the next.
const FADE_SECONDS: f32 = 0.3;
/// The crowd leaves the window by this much before it comes round again.
const MARGIN: f32 = 80.0;

/// The animations, and the parts that the code poses.
struct Rig {
    idle: Puppet,
    walk: Puppet,
    run: Puppet,
    hat: PartId,
    head: PartId,
    arm: PartId,
    muzzle: PartId,
    hats: Vec<SpriteId>,
}

struct Scout {
    position: Vec2,
    scale: f32,
    faces_left: bool,
    /// It stands at 0, walks at 1 and runs at 2.
    gait: f32,
    /// The strides taken. The walk and the run share it, so that their legs agree in a blend.
    strides: f32,
    /// Past the last of the rig's hats, it wears its own.
    hat: usize,
}

impl Rig {
    fn load(library: &mut Library) -> spritekiln::Result<Self> {
        let options = lottie::Options::new().puppets().file_name("scout");
        library.add(options.parse(include_bytes!("../assets/scout.json"))?)?;
        library.add(svg::parse(include_bytes!("../assets/hats.svg"))?)?;
        let scout = library.puppet("scout")?;
        Ok(Self {
            idle: library.puppet("scout.idle")?,
            walk: library.puppet("scout.walk")?,
            run: library.puppet("scout.run")?,
            hat: scout.part("hat")?,
            head: scout.part("head")?,
            arm: scout.part("arm")?,
            muzzle: scout.part("point_muzzle")?,
            hats: HATS.iter().map(|name| library.sprite(name)).collect::<Result<_, _>>()?,
        })
    }
}

impl Scout {
    fn advance(&mut self, rig: &Rig, seconds: f32) {
        let walking = self.gait.min(1.0);
        let running = self.gait - walking;
        let speed = walking * WALK_SPEED + running * (RUN_SPEED - WALK_SPEED);
        let direction = if self.faces_left { -1.0 } else { 1.0 };
        self.position.x += direction * speed * self.scale * seconds;

        let stride_seconds = (1.0 - running) * rig.walk.clip().seconds() + running * rig.run.clip().seconds();
        self.strides = (self.strides + seconds / stride_seconds).fract();
    }

    fn pose(&self, rig: &Rig, seconds: f32) -> Pose {
        let in_stride = |puppet: &Puppet| puppet.at(self.strides * puppet.clip().seconds());
        let pose = in_stride(&rig.walk)
            .blended(rig.idle.at(seconds), 1.0 - self.gait)
            .blended(in_stride(&rig.run), self.gait - 1.0);
        match rig.hats.get(self.hat) {
            Some(&hat) => pose.swapped(rig.hat, hat),
            None => pose,
        }
    }

    fn sprite(&self, pose: Pose) -> Sprite<Pose> {
        Sprite::new(pose).at(self.position).scaled(self.scale).flipped_x(self.faces_left)
    }

    fn steer(&mut self, input: &Input, seconds: f32) {
        let goes_left = input.key_down(Key::ArrowLeft);
        let goes = goes_left != input.key_down(Key::ArrowRight);
        if goes {
            self.faces_left = goes_left;
        }
        let gait = match (goes, input.key_down(Key::ShiftLeft) || input.key_down(Key::ShiftRight)) {
            (false, _) => 0.0,
            (true, false) => 1.0,
            (true, true) => 2.0,
        };
        let step = seconds / FADE_SECONDS;
        self.gait += (gait - self.gait).clamp(-step, step);
        if input.key_pressed(Key::KeyH) {
            self.hat = (self.hat + 1) % (HATS.len() + 1);
        }
    }

    /// Draws it with its blaster on a point of the world, and a beam from the muzzle to there.
    fn draw_aiming(&self, rig: &Rig, seconds: f32, target: Vec2, frame: &mut Frame) {
        let pose = self.pose(rig, seconds);
        let to_world = self.sprite(pose.clone()).transform();
        let own_target = to_world.inverse().transform_point2(target);
        let glance = (own_target - pose.point(rig.head).unwrap_or_default()).normalize_or_zero().y * 0.4;
        let pose = pose.turned(rig.head, glance).aimed(rig.arm, rig.muzzle, own_target);
        if let Some(muzzle) = pose.point(rig.muzzle) {
            let beam = Sprite::line(to_world.transform_point2(muzzle), target, 3.0);
            frame.draw(beam.tinted(Color::hex(0xff4f6a)));
        }
        frame.draw(self.sprite(pose));
    }
}

/// Made from the back to the front, so that nearer ones cover the others with no sorting.
fn crowd(count: usize) -> Vec<Scout> {
    let mut random = fastrand::Rng::with_seed(3);
    let member = |number: usize| {
        let nearness = (number as f32 / count as f32).powi(3);
        Scout {
            position: vec2(random.f32() * SIZE.x, 230.0 + nearness * 200.0),
            scale: 0.25 + nearness * 0.35,
            faces_left: random.bool(),
            gait: [1.0, 1.0, 2.0][random.usize(..3)],
            strides: random.f32(),
            hat: random.usize(..=HATS.len()),
        }
    };
    (0..count).map(member).collect()
}

/// The tests play this too.
pub fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame))> {
    let mut library = Library::new();
    let rig = Rig::load(&mut library)?;
    let mut crowd = crowd(300);
    let position = vec2(420.0, 680.0);
    let mut hero =
        Scout { position, scale: 2.0, faces_left: false, gait: 0.0, strides: 0.0, hat: HATS.len() };
    let mut clock = 0.0;
    let mut zoom: f32 = 1.0;

    let update = move |frame: &mut Frame| {
        let seconds = frame.delta() * if frame.input().key_down(Key::KeyS) { 0.1 } else { 1.0 };
        clock += seconds;
        hero.steer(frame.input(), seconds);
        hero.advance(&rig, seconds);
        hero.position.x = hero.position.x.clamp(MARGIN, SIZE.x - MARGIN);
        zoom = (zoom * 1.15f32.powf(frame.input().wheel().y)).clamp(1.0, 12.0);
        let face = hero.position - vec2(0.0, 245.0);
        let camera = frame.screen().zoomed(zoom).looking_at(face.lerp(SIZE / 2.0, zoom.recip()));
        frame.set_camera(camera);

        frame.draw(Sprite::rect(Rect::new([0.0, 215.0], SIZE)).tinted(Color::hex(0x8fcf74)));
        for scout in &mut crowd {
            scout.advance(&rig, seconds);
            scout.position.x = (scout.position.x + MARGIN).rem_euclid(SIZE.x + 2.0 * MARGIN) - MARGIN;
            frame.draw(scout.sprite(scout.pose(&rig, clock)));
        }
        let target = frame.input().pointer_in(&camera).unwrap_or(vec2(1100.0, 470.0));
        hero.draw_aiming(&rig, clock, target, frame);
    };
    let app = App::new("Puppets: arrows, Shift, H, S and the pointer", SIZE).background(Color::hex(0xbfe6ff));
    Ok((app, library, update))
}

fn main() -> spritekiln::Result<()> {
    let (app, library, update) = game()?;
    app.run(library, update)
}
