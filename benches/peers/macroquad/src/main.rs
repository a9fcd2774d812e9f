//! The work, drawn by macroquad.

use std::time::Instant;

use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;
use peers_work::{Mover, SURFACE, Work, send, send_times, wants_picture};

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

#[macroquad::main(configuration)]
async fn main() {
    let work = Work::named(&std::env::args().nth(1).unwrap_or_default());
    let ((side, pixels), quad) = (work.sheet(), work.quad());
    let texture = Texture2D::from_rgba8(side as u16, side as u16, &pixels);
    let (mut movers, mut order) = (work.movers(), Vec::<(f32, u32)>::new());
    let draw = |mover: &Mover| {
        let ([x, y], [left, top], [red, green, blue]) =
            (mover.position, work.corner(mover.picture), mover.tint);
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
            work.step(&mut movers);
        }
        let started = Instant::now();
        if work.pictures > 1 {
            order.clear();
            order.extend(movers.iter().zip(0..).map(|(mover, position)| (mover.position[1], position)));
            order.sort_by(|one, other| one.0.total_cmp(&other.0));
            order.iter().for_each(|(_, position)| draw(&movers[*position as usize]));
        } else {
            movers.iter().for_each(draw);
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
