//! The work, drawn by macroquad.

mod particles;

use std::time::Instant;

use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;
use peers_work::{
    BAR, Kind, LABEL, LABEL_SIZE, LABEL_TEXT, Mover, PANEL, SURFACE, Work, camera_offset, send, send_times,
    wants_picture,
};

use self::particles::Particles;

fn configuration() -> macroquad::conf::Conf {
    let [window_width, window_height] = SURFACE.map(|side| side as i32);
    let platform = Platform { swap_interval: Some(0), ..Default::default() };
    macroquad::conf::Conf {
        miniquad_conf: Conf { window_width, window_height, sample_count: 0, platform, ..Default::default() },
        // As many as its indices of 16 bits reach.
        draw_call_vertex_capacity: 64_000,
        draw_call_index_capacity: 96_000,
        ..Default::default()
    }
}

fn draw_hud(texture: &Texture2D) {
    let [[left, top], size] = PANEL;
    let disc = Rect::new(1.0, 1.0, texture.width() - 2.0, texture.height() - 2.0);
    let stretched =
        DrawTextureParams { dest_size: Some(size.into()), source: Some(disc), ..Default::default() };
    draw_texture_ex(texture, left, top, Color::from_rgba(0, 0, 128, 255), stretched);
    let [[left, top], [width, height]] = BAR;
    draw_rectangle(left, top, width, height, WHITE);
    draw_text(LABEL_TEXT, LABEL[0], LABEL[1] + LABEL_SIZE, LABEL_SIZE, WHITE);
}

#[macroquad::main(configuration)]
async fn main() {
    let work = Work::named(&std::env::args().nth(1).unwrap_or_default());
    let ((side, pixels), quad) = (work.sheet(), work.quad());
    let texture = Texture2D::from_rgba8(side as u16, side as u16, &pixels);
    let (mut movers, mut order) = (work.movers(), Vec::<(f32, u32)>::new());
    let mut particles = (work.kind == Kind::Particles).then(|| Particles::new(work, &texture));
    let mut steps = 0;
    let draw = |mover: &Mover, picture: u32| {
        let ([x, y], [left, top], [red, green, blue]) = (mover.position, work.corner(picture), mover.tint);
        let parameters = DrawTextureParams {
            source: Some(Rect::new(left, top, quad, quad)),
            rotation: mover.angle,
            ..Default::default()
        };
        draw_texture_ex(
            &texture,
            x - quad / 2.0,
            y - quad / 2.0,
            Color::from_rgba(red, green, blue, 255),
            parameters,
        );
    };
    while let Some(wants_picture) = wants_picture() {
        if !wants_picture {
            steps += 1;
            if !matches!(work.kind, Kind::Crowd | Kind::Particles) {
                work.step(&mut movers);
            }
        }
        let started = Instant::now();
        match work.kind {
            Kind::Moving => movers.iter().for_each(|mover| draw(mover, mover.picture)),
            Kind::UnderHud => {
                movers.iter().for_each(|mover| draw(mover, mover.picture));
                draw_hud(&texture);
            }
            Kind::Sorted => {
                order.clear();
                order.extend(movers.iter().zip(0..).map(|(mover, position)| (mover.position[1], position)));
                order.sort_by(|one, other| one.0.total_cmp(&other.0));
                for mover in order.iter().map(|(_, position)| &movers[*position as usize]) {
                    draw(mover, mover.picture);
                }
            }
            Kind::Crowd => {
                let size = vec2(SURFACE[0] as f32, SURFACE[1] as f32);
                let target = size / 2.0 + Vec2::from(camera_offset(steps));
                set_camera(&Camera2D { target, zoom: 2.0 / size, ..Default::default() });
                movers.iter().for_each(|mover| draw(mover, (mover.picture + steps) % work.pictures));
            }
            Kind::Circles => {
                for mover in &movers {
                    let [red, green, blue] = mover.tint;
                    let color = Color::from_rgba(red, green, blue, 255);
                    draw_circle(mover.position[0], mover.position[1], work.radius(mover), color);
                }
            }
            Kind::Particles => particles.iter_mut().for_each(Particles::draw),
        }
        let cpu = started.elapsed();
        let picture = wants_picture.then(get_screen_data);
        next_frame().await;
        match picture {
            Some(picture) => picture.bytes.rchunks(SURFACE[0] as usize * 4).for_each(send),
            None => send_times([cpu, started.elapsed()].map(|time| time.as_secs_f64())),
        }
    }
}
