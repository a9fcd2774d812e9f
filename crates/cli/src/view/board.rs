//! Lays out a file's clips and sprites, with their markers and names, and its atlas pages after them.

use std::collections::{HashMap, HashSet};

use spritekiln::Alpha;
use spritekiln::prelude::*;

use super::WINDOW;
use super::markers::markers;
use super::pages::page_textures;
use crate::Outcome;
use crate::flow::Flow;

const GROUP: &str = "board";
/// A clip with more frames than this shows only its first among the sprites.
const LONG_CLIP: usize = 24;
const PLATE: Color = Color::hex(0x2b2f3d);
const LABEL: Color = Color::hex(0xc9d1e6);

pub struct Board {
    cards: Vec<Card>,
    /// For each sprite of the file, its copy and its markers in the window's library.
    copies: HashMap<SpriteId, [SpriteId; 2]>,
    pub bounds: Rect,
}

struct Card {
    /// Of the art, around its pivot.
    bounds: Rect,
    pivot: Vec2,
    label: Text,
    shows: Shown,
}

enum Shown {
    Sprite(SpriteId),
    Clip(Clip, ClipPlayer),
    Page(SpriteId),
}

impl Board {
    /// Puts copies of the sprites of `file` in the frame's library, in place of the last board's.
    pub fn new(file: &Library, frame: &mut Frame, font: &Font, zoom: f32) -> Outcome<Self> {
        let pages = page_textures(file, frame.renderer(), zoom)?;
        let long_clips = file.clips().filter(|(_, clip)| clip.frames().len() > LONG_CLIP);
        let later = |clip: &Clip| {
            Vec::from_iter(
                clip.frames().iter().map(|frame| frame.sprite).filter(|id| *id != clip.frames()[0].sprite),
            )
        };
        let unlisted: HashSet<SpriteId> = long_clips.flat_map(|(_, clip)| later(clip)).collect();
        let listed = || file.sprites().filter(|(id, ..)| !unlisted.contains(id));
        let area: f32 = listed().map(|(.., asset)| asset.size().element_product()).sum();
        // The size of a letter, and of all else that is not art.
        let unit = (area.sqrt() / 22.0).min((area / listed().count().max(1) as f32).sqrt() / 6.0).max(0.1);
        let style = TextStyle::new(font, unit);
        let card = |name: &str, bounds: Rect, shows: Shown| Card {
            bounds,
            pivot: Vec2::ZERO,
            label: style.layout(&name.replace(char::is_control, " ")),
            shows,
        };
        let (mut cards, mut copies) = (Vec::new(), HashMap::new());
        for (name, clip) in file.clips() {
            let bounds =
                clip.frames().iter().map(|frame| file[frame.sprite].bounds()).fold(Rect::EMPTY, Rect::union);
            cards.push(card(&format!("▶ {name}"), bounds, Shown::Clip(clip.looping(), ClipPlayer::new())));
        }
        let library = frame.library_mut();
        library.remove_group(GROUP);
        for (id, name, asset) in file.sprites() {
            let copy = library.insert_into(GROUP, format!("art {name}"), asset.clone())?;
            copies.insert(
                id,
                [copy, library.insert_into(GROUP, format!("markers {name}"), markers(asset, unit)?)?],
            );
        }
        cards.extend(listed().map(|(id, name, asset)| card(name, asset.bounds(), Shown::Sprite(id))));
        // The pages must not dwarf the art.
        let texels: f32 = pages.iter().map(|page| (page.width() * page.height()) as f32).sum();
        let page_zoom = zoom.max((texels / (area * 2.0).max(1.0)).sqrt());
        for (number, page) in pages.iter().enumerate() {
            let name = format!("page {number}: {} x {}", page.width(), page.height());
            let blank = Asset::blank(vec2(page.width() as f32, page.height() as f32) / page_zoom)
                .with_sampling(Sampling::Crisp);
            let (bounds, sprite) = (blank.bounds(), frame.library_mut().insert_into(GROUP, &name, blank)?);
            frame.set_texture(sprite, page, Alpha::Premultiplied)?;
            cards.push(card(&name, bounds, Shown::Page(sprite)));
        }

        // Rows of each width are tried, to find the one that shows the largest.
        let (gap, total) =
            (unit * 1.5, cards.iter().map(|card| card.size().element_product()).sum::<f32>().sqrt());
        let widths = (4..32).map(|eighths| total * eighths as f32 / 8.0);
        let fits =
            widths.map(|width| ((arrange(&mut cards, width, gap).size() / WINDOW).max_element(), width));
        let width = fits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(total, |(_, width)| width);
        let bounds = arrange(&mut cards, width, gap);
        Ok(Self { cards, copies, bounds })
    }

    /// Moves each clip on by some time, or by some frames.
    pub fn play(&mut self, seconds: f32, frames: isize) {
        for card in &mut self.cards {
            let Shown::Clip(clip, player) = &mut card.shows else { continue };
            _ = player.advance(clip, seconds);
            if frames != 0 {
                let next = (player.frame(clip) as isize + frames).rem_euclid(clip.frames().len() as isize);
                player.seek(clip, clip.frames()[..next as usize].iter().map(|frame| frame.seconds).sum());
            }
        }
    }

    pub fn draw(&self, list: &mut DrawList, shows_markers: bool) {
        for Card { bounds, pivot, label, shows } in &self.cards {
            let plate = bounds.translated(*pivot);
            list.push(Sprite::rect(plate).tinted(PLATE));
            list.push(Sprite::new(label).at([plate.min.x, plate.max.y + label.size().y * 0.2]).tinted(LABEL));
            let sprites = match shows {
                Shown::Sprite(id) => &self.copies[id][..],
                Shown::Clip(clip, player) => &self.copies[&player.sprite(clip)],
                Shown::Page(id) => std::slice::from_ref(id),
            };
            for (id, layer) in sprites.iter().zip(0..=i32::from(shows_markers)) {
                list.push(Sprite::new(*id).at(*pivot).layer(layer));
            }
        }
    }
}

impl Card {
    fn size(&self) -> Vec2 {
        let (art, label) = (self.bounds.size(), self.label.size());
        vec2(art.x.max(label.x), art.y + label.y * 1.2)
    }
}

/// Returns the bounds of all the cards, with a margin.
fn arrange(cards: &mut [Card], width: f32, gap: f32) -> Rect {
    let mut flow = Flow::new(width, gap);
    cards.iter_mut().for_each(|card| card.pivot = flow.place(card.size()) - card.bounds.min);
    flow.bounds.expanded([gap; 2])
}
