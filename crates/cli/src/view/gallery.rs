//! Lays out a file's clips and sprites, with their markers and names, and the window's atlas after them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use spritekiln::Art;
use spritekiln::prelude::*;
use spritekiln_animate::internal::PuppetExt;

use super::WINDOW_SIZE;
use super::markers::{MARKER_LAYER, draw_pose_markers, markers};
use crate::CommandResult;
use crate::row_layout::RowLayout;

/// The atlas group that holds all of a gallery's sprites, so that they can be removed together.
const GROUP: &str = "gallery";
/// A clip with more frames than this shows only its first among the sprites.
const LONG_CLIP_FRAMES: usize = 24;
const CARD_COLOR: Color = Color::hex(0x2b2f3d);
const LABEL_COLOR: Color = Color::hex(0xc9d1e6);
/// The names of the file start with this in the window's library.
const ART_PREFIX: &str = "art ";

/// At least this many letters fit along a square of all the art's area.
const LETTERS_PER_GALLERY: f32 = 22.0;
/// At least this many letters fit along a sprite of the mean area.
const LETTERS_PER_SPRITE: f32 = 6.0;
/// Art with no area still gets labels of this size.
const MIN_FONT_SIZE: f32 = 0.1;
/// The space between two cards, in font sizes.
const CARD_GAP: f32 = 1.5;
/// The space between art and its label, as a fraction of the label's height.
const LABEL_GAP: f32 = 0.2;
/// The card of the atlas is a square of the art's area, but at least this many font sizes across.
const MIN_ATLAS_SIDE: f32 = 8.0;
/// The share of its cell that a page takes, which leaves a gap between pages.
const PAGE_SHARE: f32 = 0.98;
const PAGE_COLOR: Color = Color::hex(0x14161d);
/// The row widths that are tried, in eighths of the side of a square of all the cards' area.
const ROW_WIDTH_EIGHTHS: Range<u32> = 4..32;

/// A card for each clip and sprite of a file, and one for the atlas.
pub struct Gallery {
    cards: Vec<Card>,
    /// What the window's library holds for each sprite of the file.
    copies: HashMap<SpriteId, SpriteCopy>,
    pub bounds: Rect,
    /// The size of a marker's cross.
    marker_size: f32,
}

#[derive(Clone, Copy)]
struct SpriteCopy {
    art: SpriteId,
    markers: SpriteId,
}

struct Card {
    /// The bounds of the art, around its pivot.
    bounds: Rect,
    /// Where the art's pivot is in the gallery.
    position: Vec2,
    label: Text,
    content: CardContent,
}

enum CardContent {
    /// A sprite of the file's library.
    Sprite(SpriteId),
    Clip {
        clip: Clip,
        player: ClipPlayer,
    },
    /// A puppet of the window's library.
    Puppet {
        puppet: Puppet,
        player: ClipPlayer,
        /// Its named parts, whose pivots are marked.
        parts: Vec<PartId>,
    },
    /// The pages of the window's own atlas, as they are in each frame.
    Atlas,
}

impl Gallery {
    /// Puts a file's art in the frame's library, in place of the last gallery's. `file` holds only that art.
    pub fn new(file: &Library, art: Art, frame: &mut Frame, font: &Font, zoom: f32) -> CommandResult<Self> {
        let sprites = listed_sprites(file);
        let puppets: Vec<(&str, Rect)> =
            file.puppets().map(|(name, puppet)| (name, puppet.bounds())).collect();
        let sizes =
            sprites.iter().map(|id| file[*id].size()).chain(puppets.iter().map(|(_, bounds)| bounds.size()));
        let art_area: f32 = sizes.map(Vec2::element_product).sum();
        // The markers and the gaps are measured in font sizes too.
        let font_size = font_size(art_area, sprites.len() + puppets.len());
        let style = TextStyle::new(font, font_size);
        let drawn_scale = zoom / frame.screen().pixels_per_unit();
        let copies = copy_sprites(file, art, frame.library_mut(), font_size, drawn_scale)?;

        let mut cards = Vec::new();
        for (name, clip) in file.clips() {
            let frame_bounds = clip.frames().iter().map(|frame| file[frame.sprite].bounds());
            let bounds = frame_bounds.fold(Rect::EMPTY, Rect::union);
            let content = CardContent::Clip { clip: clip.looping(), player: ClipPlayer::new() };
            cards.push(Card::new(&format!("▶ {name}"), &style, bounds, content));
        }
        for (name, bounds) in puppets {
            let puppet = frame.library().puppet(&format!("{ART_PREFIX}{name}"))?.looping();
            let parts = puppet.names().filter_map(|name| puppet.part(name).ok()).collect();
            let content = CardContent::Puppet { puppet, player: ClipPlayer::new(), parts };
            cards.push(Card::new(&format!("▶ {name}"), &style, bounds, content));
        }
        for id in sprites {
            let name = file.name(id).unwrap_or_default();
            cards.push(Card::new(name, &style, file[id].bounds(), CardContent::Sprite(id)));
        }
        let atlas_side = art_area.sqrt().max(font_size * MIN_ATLAS_SIDE);
        cards.push(Card::new("atlas", &style, Rect::new([0.0; 2], [atlas_side; 2]), CardContent::Atlas));

        let gap = font_size * CARD_GAP;
        let width = best_row_width(&mut cards, gap);
        let bounds = arrange(&mut cards, width, gap);
        Ok(Self { cards, copies, bounds, marker_size: font_size })
    }

    /// Moves each clip on by some time, or by some frames.
    pub fn play(&mut self, seconds: f32, frames: isize) {
        for card in &mut self.cards {
            let (clip, player) = match &mut card.content {
                CardContent::Clip { clip, player } => (&*clip, player),
                CardContent::Puppet { puppet, player, .. } => (puppet.clip(), player),
                CardContent::Sprite(_) | CardContent::Atlas => continue,
            };
            _ = player.advance(clip, seconds);
            if frames != 0 {
                let next = (player.frame(clip) as isize + frames).rem_euclid(clip.frames().len() as isize);
                let start_seconds = clip.frames()[..next as usize].iter().map(|frame| frame.seconds).sum();
                player.seek(clip, start_seconds);
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, shows_markers: bool) {
        let atlas = frame.renderer().atlas_texture().size();
        let list = frame.list();
        for Card { bounds, position, label, content } in &self.cards {
            let area = bounds.translated(*position);
            let label_corner = vec2(area.min.x, area.max.y + label.size().y * LABEL_GAP);
            list.push(Sprite::rect(area).tinted(CARD_COLOR));
            list.push(Sprite::new(label).at(label_corner).tinted(LABEL_COLOR));
            let copy = match content {
                CardContent::Sprite(id) => self.copies[id],
                CardContent::Clip { clip, player } => self.copies[&player.sprite(clip)],
                CardContent::Puppet { puppet, player, parts } => {
                    let pose = puppet.pose(player);
                    list.push(Sprite::new(&pose).at(*position));
                    if shows_markers {
                        draw_pose_markers(&pose, parts, *position, self.marker_size, list);
                    }
                    continue;
                }
                CardContent::Atlas => {
                    draw_pages(list, atlas, area);
                    continue;
                }
            };
            list.push(Sprite::new(copy.art).at(*position));
            if shows_markers {
                list.push(Sprite::new(copy.markers).at(*position).layer(MARKER_LAYER));
            }
        }
    }
}

impl Card {
    fn new(name: &str, style: &TextStyle, bounds: Rect, content: CardContent) -> Self {
        let label = style.layout(&name.replace(char::is_control, " "));
        Self { bounds, position: Vec2::ZERO, label, content }
    }

    /// The size of the art with its label under it.
    fn size(&self) -> Vec2 {
        let art = self.bounds.size();
        let label = self.label.size();
        vec2(art.x.max(label.x), art.y + label.y * (1.0 + LABEL_GAP))
    }
}

/// The sprites that get a card of their own, which are all but parts and the later frames of long clips.
fn listed_sprites(file: &Library) -> Vec<SpriteId> {
    let mut unlisted = part_sprites(file);
    for (_, clip) in file.clips() {
        if clip.frames().len() > LONG_CLIP_FRAMES {
            let first = clip.frames()[0].sprite;
            unlisted.extend(clip.frames().iter().map(|frame| frame.sprite).filter(|id| *id != first));
        }
    }
    file.sprites().map(|(id, ..)| id).filter(|id| !unlisted.contains(id)).collect()
}

fn part_sprites(file: &Library) -> HashSet<SpriteId> {
    let mut sprites = HashSet::new();
    for (_, puppet) in file.puppets() {
        sprites.extend(puppet.parts().flat_map(|part| part.sprites));
    }
    sprites
}

/// A size for the labels that suits the art, whatever its design units are.
fn font_size(art_area: f32, sprite_count: usize) -> f32 {
    let mean_area = art_area / sprite_count.max(1) as f32;
    (art_area.sqrt() / LETTERS_PER_GALLERY).min(mean_area.sqrt() / LETTERS_PER_SPRITE).max(MIN_FONT_SIZE)
}

/// Adds the file's art to the window's library, with a second sprite for the markers of each that is not a part.
fn copy_sprites(
    file: &Library,
    art: Art,
    library: &mut Library,
    marker_size: f32,
    drawn_scale: f32,
) -> CommandResult<HashMap<SpriteId, SpriteCopy>> {
    library.remove_group(GROUP);
    library.add_to(GROUP, art.prefixed(ART_PREFIX))?;
    let parts = part_sprites(file);
    let mut copies = HashMap::new();
    for (id, name, asset) in file.sprites().filter(|(id, ..)| !parts.contains(id)) {
        let art = library.sprite(&format!("{ART_PREFIX}{name}"))?;
        library.set_drawn_scale(art, drawn_scale)?;
        let markers = library.insert_into(GROUP, format!("markers {name}"), markers(asset, marker_size)?)?;
        copies.insert(id, SpriteCopy { art, markers });
    }
    Ok(copies)
}

/// Draws the pages of an atlas of this size in a grid that fills a square area.
fn draw_pages(list: &mut DrawList, atlas: spritekiln::wgpu::Extent3d, area: Rect) {
    let columns = (atlas.depth_or_array_layers as f32).sqrt().ceil() as u32;
    let cell_side = area.size().x / columns as f32;
    let page_size = vec2(atlas.width as f32, atlas.height as f32);
    let shown_size = page_size / page_size.max_element() * cell_side * PAGE_SHARE;
    for page in 0..atlas.depth_or_array_layers {
        let cell = vec2((page % columns) as f32, (page / columns) as f32);
        let shown = Rect::centered(area.min + (cell + 0.5) * cell_side, shown_size);
        list.push(Sprite::rect(shown).tinted(PAGE_COLOR));
        list.push_atlas_page(page, shown, 0);
    }
}

/// Tries rows of many widths, and returns the one at which the window shows the cards largest.
fn best_row_width(cards: &mut [Card], gap: f32) -> f32 {
    let square_side = cards.iter().map(|card| card.size().element_product()).sum::<f32>().sqrt();
    let mut best_width = square_side;
    let mut least_extent: Option<f32> = None;
    for eighths in ROW_WIDTH_EIGHTHS {
        let width = square_side * eighths as f32 / 8.0;
        let bounds = arrange(cards, width, gap);
        let extent = (bounds.size() / WINDOW_SIZE).max_element();
        if least_extent.is_none_or(|least| extent.total_cmp(&least).is_lt()) {
            least_extent = Some(extent);
            best_width = width;
        }
    }
    best_width
}

/// Places the cards in rows, and returns the bounds of them all, with a margin.
fn arrange(cards: &mut [Card], width: f32, gap: f32) -> Rect {
    let mut rows = RowLayout::new(width, gap);
    for card in cards {
        card.position = rows.place(card.size()) - card.bounds.min;
    }
    rows.bounds.expanded([gap; 2])
}
