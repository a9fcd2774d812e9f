//! The pieces on the map.

use spritekiln::prelude::*;

use super::theme;

const SHADOW: Color = Color::hex(0x14301c).with_alpha(0.3);
const OUTLINE_PIXELS: f32 = 2.0;

#[rustfmt::skip]
const VILLAGE: [(&str, f32, f32); 24] = [
    ("keep", -40.0, -30.0), ("tower", 95.0, -75.0), ("tent", 130.0, 125.0), ("tent", 195.0, 75.0),
    ("soldier", -10.0, 35.0), ("soldier", 45.0, 62.0), ("menhir", -30.0, 165.0), ("menhir", 0.0, 178.0),
    ("menhir", 28.0, 162.0), ("pine", -215.0, -20.0), ("pine", -180.0, -45.0), ("pine", -190.0, 10.0),
    ("pine", -230.0, 30.0), ("pine", -150.0, -100.0), ("oak", -145.0, -15.0), ("oak", -195.0, 85.0),
    ("pine", 180.0, -70.0), ("pine", 215.0, -40.0), ("oak", 175.0, -20.0), ("pine", 245.0, 5.0),
    ("oak", 20.0, -165.0), ("pine", -115.0, -135.0), ("pine", 150.0, -110.0), ("oak", -62.0, 192.0),
];

pub struct Piece {
    pub name: String,
    pub sprite: SpriteId,
    pub position: Vec2,
    pub scale: f32,
    pub degrees: f32,
    pub is_flipped: bool,
    pub tint: [u8; 3],
}

impl Piece {
    pub fn new(name: &str, sprite: SpriteId, position: Vec2) -> Self {
        Self {
            name: name.to_owned(),
            sprite,
            position,
            scale: 1.0,
            degrees: 0.0,
            is_flipped: false,
            tint: [255; 3],
        }
    }

    fn placed(&self) -> Sprite {
        let [red, green, blue] = self.tint;
        let sprite = Sprite::new(self.sprite).at(self.position).scaled(self.scale).flipped_x(self.is_flipped);
        sprite.rotated(self.degrees.to_radians()).tinted(Color::rgb(red, green, blue))
    }

    /// Around its pivot, before it is scaled or turned.
    fn bounds(&self, library: &Library) -> Rect {
        library.get(self.sprite).map_or(Rect::new(Vec2::ZERO, Vec2::ZERO), Asset::bounds)
    }
}

pub struct Scene {
    pub name: String,
    pub pieces: Vec<Piece>,
    pub selected: Option<usize>,
}

impl Scene {
    pub fn village(library: &Library) -> spritekiln::Result<Self> {
        let mut pieces = Vec::new();
        for (name, x, y) in VILLAGE {
            pieces.push(Piece::new(name, library.sprite(name)?, vec2(x, y)));
        }
        Ok(Self { name: "Crown Isle".to_owned(), pieces, selected: Some(0) })
    }

    pub fn add(&mut self, piece: Piece) {
        self.selected = Some(self.pieces.len());
        self.pieces.push(piece);
    }

    pub fn remove_selected(&mut self) {
        if let Some(index) = self.selected.take() {
            self.pieces.remove(index);
        }
    }

    pub fn selected_mut(&mut self) -> Option<&mut Piece> {
        self.pieces.get_mut(self.selected?)
    }

    /// The index of the piece that is in front at this point.
    pub fn piece_at(&self, point: Vec2, library: &Library) -> Option<usize> {
        self.back_to_front().into_iter().rfind(|&index| {
            let piece = &self.pieces[index];
            piece.bounds(library).contains(piece.placed().transform().inverse().transform_point2(point))
        })
    }

    fn back_to_front(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.pieces.len()).collect();
        order.sort_by(|&a, &b| self.pieces[a].position.y.total_cmp(&self.pieces[b].position.y));
        order
    }

    pub fn draw(&self, frame: &mut Frame, camera: &Camera) {
        for piece in &self.pieces {
            let radius = 0.55 * piece.bounds(frame.library()).size().x * piece.scale;
            let shadow = Sprite::new(Shape::circle(radius).softened(0.6 * radius)).stretched([1.0, 0.35]);
            frame.draw(shadow.at(piece.position).tinted(SHADOW));
        }
        for index in self.back_to_front() {
            frame.draw(self.pieces[index].placed());
        }
        if let Some(piece) = self.selected.map(|index| &self.pieces[index]) {
            draw_outline(frame, piece, OUTLINE_PIXELS / camera.pixels_per_unit());
        }
    }
}

fn draw_outline(frame: &mut Frame, piece: &Piece, width: f32) {
    let transform = piece.placed().transform();
    let Rect { min, max } = piece.bounds(frame.library());
    let corners =
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)].map(|corner| transform.transform_point2(corner));
    for (index, corner) in corners.into_iter().enumerate() {
        frame.draw(Sprite::line(corner, corners[(index + 1) % 4], width).tinted(theme::ACCENT));
    }
    for corner in corners {
        frame.draw(Sprite::new(Shape::circle(2.5 * width)).at(corner).tinted(theme::ACCENT));
        frame.draw(Sprite::new(Shape::circle(1.5 * width)).at(corner));
    }
}
