//! `.kiln` packs. What comes out of one is held to the sources that went in.

mod art;
mod build_scripts;
mod damage;
mod fonts;
mod maps;
mod versions;

use spritekiln::Art;
use spritekiln::image::RgbaImage;
use spritekiln::pack::{self, Builder};
use spritekiln::prelude::*;
use spritekiln_animate::internal::PuppetExt;

use crate::gpu::Gpu;

/// The side of each picture's cell in a contact sheet, in pixels.
const CELL: f32 = 48.0;
const COLUMNS: usize = 12;

fn path(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn library_of(art: Art) -> Library {
    let mut library = Library::new();
    library.add(art).unwrap();
    library
}

fn packed(art: Art) -> Vec<u8> {
    Builder::new().art(art).unwrap().to_bytes().unwrap()
}

/// The same art, after it has been through a pack.
pub fn through_pack(art: Art) -> Library {
    library_of(pack::parse(packed(art)).unwrap().art())
}

/// Draws each sprite that no clip shows, and the middle of each clip and each puppet, fitted to cells.
fn contact_sheet(gpu: &mut Gpu, library: &Library) -> RgbaImage {
    let mut library = library.clone();
    let in_clips = library.clips().flat_map(|(_, clip)| clip.frames().to_vec()).map(|frame| frame.sprite);
    let parts = Vec::from_iter(
        library
            .puppets()
            .flat_map(|(_, puppet)| Vec::from_iter(puppet.parts().flat_map(|part| part.sprites))),
    );
    let hidden = Vec::from_iter(in_clips.chain(parts));
    let stills = library.sprites().map(|(id, ..)| id).filter(|id| !hidden.contains(id));
    let middles = library.clips().map(|(_, clip)| clip.frames()[clip.frames().len() / 2].sprite);
    let sprites = Vec::from_iter(stills.chain(middles));
    let puppets = Vec::from_iter(library.puppets().map(|(_, puppet)| puppet));

    let mut cells = (0..).map(|cell| vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * CELL);
    let mut fitted = |sprite: Sprite, bounds: Rect| {
        let scale = (CELL - 2.0) / bounds.size().max_element().max(1.0);
        (sprite.at(cells.next().unwrap() - bounds.min * scale + 1.0).scaled(scale), scale)
    };
    let mut list = DrawList::new();
    for &id in &sprites {
        let (sprite, scale) = fitted(Sprite::new(id), library[id].bounds());
        library.set_drawn_scale(id, scale).unwrap();
        list.push(sprite);
    }
    for puppet in &puppets {
        let scale = (CELL - 2.0) / puppet.bounds().size().max_element().max(1.0);
        let corner = cells.next().unwrap() - puppet.bounds().min * scale + 1.0;
        list.push(Sprite::new(puppet.at_frame(puppet.clip().frames().len() / 2)).at(corner).scaled(scale));
    }
    let rows = (sprites.len() + puppets.len()).div_ceil(COLUMNS);
    let camera = Camera::with_scale(1.0, [COLUMNS, rows].map(|count| count as u32 * CELL as u32));
    gpu.headless.renderer().keep_baked(&library, 1.0, std::time::Duration::ZERO).unwrap();
    gpu.headless.render(&list, &camera, Color::hex(0x808890)).unwrap()
}
