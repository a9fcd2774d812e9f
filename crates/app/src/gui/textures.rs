//! The textures that egui manages, such as its font atlas. Each shows on a blank sprite in the game's library.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ImageData, ImageDelta};
use egui::{ColorImage, TextureFilter, TextureId, TexturesDelta};
use spritekiln_core::{Asset, Error, Library, Result, Sampling, SpriteId};
use spritekiln_render::{Alpha, Renderer};

const TEXEL_BYTES: u32 = 4;

#[derive(Debug, Default)]
pub(crate) struct Textures {
    textures: HashMap<TextureId, Texture>,
    /// egui frees a texture in the last pass that draws it, so these go in the next.
    freed: Vec<TextureId>,
    /// Sprites whose textures have gone or were replaced.
    unused_sprites: Vec<SpriteId>,
}

#[derive(Debug)]
struct Texture {
    /// egui sends each texel once, so a new device is filled from here.
    image: Arc<ColorImage>,
    sampling: Sampling,
    upload: Option<Upload>,
}

#[derive(Debug)]
struct Upload {
    sprite: SpriteId,
    texture: wgpu::Texture,
}

impl Textures {
    pub fn sprite(&self, id: TextureId) -> Option<SpriteId> {
        Some(self.textures.get(&id)?.upload.as_ref()?.sprite)
    }

    /// Makes the next [`update`](Self::update) upload everything again.
    pub fn forget_device(&mut self) {
        let uploads = self.textures.values_mut().filter_map(|texture| texture.upload.take());
        self.unused_sprites.extend(uploads.map(|upload| upload.sprite));
    }

    /// Takes in a pass's changes, and gives each texture a sprite. After an error, it still does so for the others.
    pub fn update(
        &mut self,
        mut delta: TexturesDelta,
        library: &mut Library,
        renderer: &mut Renderer,
    ) -> Result<()> {
        for id in std::mem::take(&mut self.freed) {
            self.remove(id);
        }
        self.freed.extend(delta.free.drain());
        for (id, changes) in delta.set.drain() {
            for change in changes {
                self.change(id, change, renderer.queue());
            }
        }
        for sprite in self.unused_sprites.drain(..) {
            library.remove(sprite);
        }
        let mut result = Ok(());
        for (id, texture) in &mut self.textures {
            // The game may have removed the sprite, or replaced its whole library.
            if texture.upload.as_ref().is_none_or(|upload| library.get(upload.sprite).is_none()) {
                result = result.and(texture.upload(*id, library, renderer));
            }
        }
        result
    }

    fn remove(&mut self, id: TextureId) {
        let upload = self.textures.remove(&id).and_then(|texture| texture.upload);
        self.unused_sprites.extend(upload.map(|upload| upload.sprite));
    }

    fn change(&mut self, id: TextureId, change: ImageDelta, queue: &wgpu::Queue) {
        let ImageData::Color(image) = change.image;
        let sampling = match change.options.magnification {
            TextureFilter::Nearest => Sampling::Nearest,
            TextureFilter::Linear => Sampling::Smooth,
        };
        let is_like =
            |old: &Texture| old.image.resolution() == image.resolution() && old.sampling == sampling;
        match (self.textures.get_mut(&id), change.pos) {
            (Some(texture), Some(corner)) => texture.patch(corner, &image, queue),
            // A video's texture is replaced in each frame, and keeps its sprite.
            (Some(texture), None) if is_like(texture) => texture.patch([0, 0], &image, queue),
            (_, None) => {
                self.remove(id);
                self.textures.insert(id, Texture { image, sampling, upload: None });
            }
            (None, Some(_)) => {}
        }
    }
}

impl Texture {
    fn patch(&mut self, corner: [usize; 2], patch: &ColorImage, queue: &wgpu::Queue) {
        let fits = (0..2).all(|axis| {
            corner[axis].saturating_add(patch.resolution()[axis]) <= self.image.resolution()[axis]
        });
        if !fits || patch.pixels().is_empty() {
            return;
        }
        let image = Arc::make_mut(&mut self.image);
        for (y, row) in (corner[1]..).zip(patch.pixels().chunks(patch.width())) {
            let start = y * image.width() + corner[0];
            image.pixels_mut()[start..start + row.len()].copy_from_slice(row);
        }
        if let Some(upload) = &self.upload {
            write(queue, &upload.texture, corner, patch);
        }
    }

    fn upload(&mut self, id: TextureId, library: &mut Library, renderer: &mut Renderer) -> Result<()> {
        let (TextureId::Managed(number) | TextureId::User(number)) = id;
        let [width, height] = self.image.resolution();
        let limit = renderer.device().limits().max_texture_dimension_2d;
        if width.min(height) == 0 || width.max(height) > limit as usize {
            let cause = format!(
                "egui's texture {number} is {width} x {height}, and a side must be from 1 to {limit}"
            );
            return Err(Error::Platform { cause });
        }
        let texture = renderer.device().create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln egui texture"),
            size: extent_of(&self.image),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        write(renderer.queue(), &texture, [0, 0], &self.image);
        let name = format!("egui/texture {number}");
        // A library that the game has cloned and gone back to may hold an older one.
        if let Some(old) = library.find(&name) {
            library.remove(old);
        }
        let asset = Asset::blank([width as f32, height as f32]).with_sampling(self.sampling);
        let sprite = library.insert(name, asset)?;
        let upload = self.upload.insert(Upload { sprite, texture });
        match renderer.set_texture(library, sprite, &upload.texture, Alpha::Premultiplied) {
            // The app opens another device, and all is then uploaded again.
            Err(Error::DeviceLost) => Ok(()),
            result => result,
        }
    }
}

fn extent_of(image: &ColorImage) -> wgpu::Extent3d {
    wgpu::Extent3d { width: image.width() as u32, height: image.height() as u32, depth_or_array_layers: 1 }
}

fn write(queue: &wgpu::Queue, texture: &wgpu::Texture, [x, y]: [usize; 2], image: &ColorImage) {
    let origin = wgpu::Origin3d { x: x as u32, y: y as u32, z: 0 };
    let size = extent_of(image);
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(size.width * TEXEL_BYTES),
        rows_per_image: None,
    };
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        image.as_raw(),
        layout,
        size,
    );
}
