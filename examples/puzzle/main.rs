//! A sliding puzzle: join equal tiles until one of them is 2048.

mod board;
mod glow;
#[path = "../shared/mod.rs"]
mod shared;

use std::f32::consts::PI;

use spritekiln::glam::IVec2;
use spritekiln::prelude::*;

use self::board::{Board, Piece, WINNING_RANK};
use self::shared::controls::{self, Action};
use self::shared::menu::Menu;

const SIZE: Vec2 = vec2(600.0, 800.0);
const FIRST_CELL: Vec2 = vec2(105.0, 295.0);
const CELL_STEP: f32 = 130.0;
const SLIDE_SECONDS: f32 = 0.1;
const POP_SECONDS: f32 = 0.14;
const RIPPLE_SECONDS: f32 = 0.22;
/// The highest tile glows from 16 on. Below that, too many tiles are the highest.
const FIRST_GLOWING_RANK: usize = 4;
const KILN: Vec2 = vec2(74.0, 132.0);
/// The kiln fits inside its gauge at this scale.
const KILN_SCALE: f32 = 0.66;
const SHORTEST_SWIPE: f32 = 30.0;
const GLAZES: [u32; WINNING_RANK] = [
    0xfff3dd, 0xffe0a3, 0xffb45c, 0xff8a52, 0xff6259, 0xe8447e, 0xb450e0, 0x7466f2, 0x3f9bfc, 0x1fc2ab,
    0xffcf33,
];
const PALE: Color = Color::hex(0xb9aef5);

struct Art {
    tile: SpriteId,
    well: SpriteId,
    tray: SpriteId,
    kiln: SpriteId,
    wallpaper: SpriteId,
    numbers: Vec<SpriteId>,
}

struct Puzzle {
    art: Art,
    menu: Menu,
    board: Board,
    random: fastrand::Rng,
    since_move: f32,
    best: u32,
}

fn main() -> spritekiln::Result<()> {
    spritekiln::app::report_errors(|| {
        let (app, library, update) = game()?;
        app.run(library, update)
    })
}

pub(crate) fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame))> {
    let pack = pack::parse(spritekiln_example_art::PUZZLE)?;
    let menu = Menu::new(
        "Kiln 2048",
        "Slide the tiles with the arrow keys, or swipe.\nEqual tiles join. P pauses.",
        SIZE,
        &pack,
    )?;
    let mut library = Library::new();
    library.add(pack.art())?;
    library.set_borders(library.sprite("tray")?, 36.0)?;
    // As sprites, the numbers can grow with their tiles and are baked only once.
    let number = |rank: usize| {
        let (label, ink) =
            ((1 << rank).to_string(), if rank < 3 { Color::hex(0x6b4a3a) } else { Color::WHITE });
        let style = TextStyle::new(&menu.font, 64.0 - 6.0 * label.len() as f32).anchor([0.5, 0.55]);
        library.insert(&label, style.layout(&label).to_asset(ink)?)
    };
    let numbers = (1..=WINNING_RANK).map(number).collect::<Result<_, _>>()?;
    let [tile, well, tray, kiln, wallpaper] =
        library.sprites_named(["tile", "well", "tray", "kiln", "wallpaper"])?;

    let art = Art { tile, well, tray, kiln, wallpaper, numbers };
    // The board behind the title is empty, since each game brings its own seed.
    let board = Board::default();
    let random = fastrand::Rng::with_seed(0);
    let mut puzzle = Puzzle { art, menu, board, random, since_move: 1.0, best: 0 };
    Ok((
        App::new("Kiln 2048", SIZE).scaling(Scaling::Expand).snapped(true),
        library,
        move |frame: &mut Frame| {
            puzzle.update(frame);
            puzzle.menu.draw_behind(frame, |frame| puzzle.draw(frame));
            puzzle.menu.draw(frame, puzzle.board.score);
        },
    ))
}

fn wanted_move(action: Action) -> Option<IVec2> {
    match action {
        Action::Press(press) => controls::way_of(press.key),
        Action::Lift(drag) => swiped_way(drag.swipe),
    }
}

fn swiped_way(swipe: Vec2) -> Option<IVec2> {
    if swipe.length() <= SHORTEST_SWIPE {
        return None;
    }
    let axis = if swipe.x.abs() >= swipe.y.abs() { IVec2::X } else { IVec2::Y };
    Some(axis * swipe.signum().as_ivec2())
}

fn place(cell: Vec2) -> Vec2 {
    FIRST_CELL + cell * CELL_STEP
}

fn glaze(piece: &Piece) -> Color {
    Color::hex(GLAZES[piece.rank - 1])
}

impl Puzzle {
    fn update(&mut self, frame: &Frame) {
        if let Some(seed) = self.menu.update(frame) {
            self.random.seed(seed);
            self.board = Board::new(&mut self.random);
        }
        self.since_move += frame.delta();
        for way in self.menu.take_controls().actions.into_iter().filter_map(wanted_move) {
            self.slide(way);
            if let Some(headline) = self.result() {
                self.menu.end(headline);
                break;
            }
        }
    }

    fn slide(&mut self, way: IVec2) {
        let Some(board) = self.board.slid(way) else { return };
        self.board = board;
        self.board.add_piece(&mut self.random);
        self.best = self.best.max(self.board.score);
        self.since_move = 0.0;
    }

    /// The headline for a game that is over.
    fn result(&self) -> Option<&'static str> {
        if self.board.highest_rank() == WINNING_RANK {
            Some("You made it!")
        } else if self.board.is_stuck() {
            Some("Game over")
        } else {
            None
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let Self { art, menu, board, .. } = self;
        let label = |frame: &mut Frame, string: &str, size: f32, position: Vec2, color: Color| {
            frame.draw(
                Sprite::new(&TextStyle::new(&menu.font, size).anchor([0.5; 2]).layout(string))
                    .at(position)
                    .tinted(color),
            );
        };
        let view = frame.screen().visible_area();
        frame.draw(Sprite::tiled(art.wallpaper, view).scrolled(-view.min));
        frame.draw(Sprite::new(art.kiln).at(KILN - Vec2::Y * 3.0).scaled(KILN_SCALE));
        glow::draw_gauge(frame, KILN, board.highest_rank() as f32 / WINNING_RANK as f32);
        label(frame, "2048", 62.0, vec2(204.0, 132.0), Color::hex(0xffd45c));
        for (name, points, x) in [("SCORE", board.score, 360.0), ("BEST", self.best, 505.0)] {
            frame.draw(Sprite::panel(art.tray, Rect::centered([x, 134.0], [134.0, 96.0])));
            label(frame, name, menu.readable(16.0), vec2(x, 110.0), PALE);
            label(frame, &points.to_string(), 32.0, vec2(x, 141.0), Color::WHITE);
        }

        frame.draw(Sprite::panel(
            art.tray,
            Rect::centered(place(Vec2::splat(1.5)) + Vec2::Y * 4.0, [544.0, 554.0]),
        ));
        board::cells().for_each(|cell| frame.draw(Sprite::new(art.well).at(place(cell.as_vec2()))));
        self.draw_pieces(frame);
    }

    fn draw_pieces(&self, frame: &mut Frame) {
        let Self { art, board, .. } = self;
        let slide = (self.since_move / SLIDE_SECONDS).min(1.0);
        let since_slide = self.since_move - SLIDE_SECONDS;
        let pop = (since_slide / POP_SECONDS).clamp(0.0, 1.0);
        let position = |piece: &Piece| {
            let from = piece.from.unwrap_or(piece.cell);
            place(from.as_vec2().lerp(piece.cell.as_vec2(), slide * (2.0 - slide)))
        };
        let scale = |piece: &Piece| if piece.from.is_some() { 1.0 } else { pop + 0.45 * (pop * PI).sin() };

        let glowing_rank = board.highest_rank().max(FIRST_GLOWING_RANK);
        for piece in board.pieces.iter().filter(|piece| piece.rank == glowing_rank) {
            frame.draw(glow::halo(glaze(piece)).at(position(piece)).scaled(scale(piece)));
        }
        for piece in board.merged.iter().filter(|_| pop < 1.0).chain(&board.pieces) {
            frame.draw(Sprite::new(art.tile).at(position(piece)).scaled(scale(piece)).tinted(glaze(piece)));
            frame.draw(Sprite::new(art.numbers[piece.rank - 1]).at(position(piece)).scaled(scale(piece)));
        }
        if (0.0..RIPPLE_SECONDS).contains(&since_slide) {
            for piece in board.pieces.iter().filter(|piece| board.has_joined(piece)) {
                frame.draw(glow::ripple(glaze(piece), since_slide / RIPPLE_SECONDS).at(position(piece)));
            }
        }
    }
}
