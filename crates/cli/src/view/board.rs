//! Lays out a file's sprites, with their markers and names, and its atlas pages after them.

use quick_xml::escape::escape;
use spritekiln::prelude::*;
use spritekiln::svg::Fonts;
use spritekiln::{Alpha, Headless, HitShape, wgpu};

use crate::Outcome;

pub const WINDOW: Vec2 = vec2(1280.0, 800.0);
const GROUP: &str = "board";
const PLATE: Color = Color::hex(0x2b2f3d);
const HIT_SHAPE: Color = Color::hex(0x4dff88);
const POINT: Color = Color::hex(0xffd83d);
const PIVOT: Color = Color::hex(0xff4d6d);

pub struct Board {
    pub sprites: Vec<Sprite>,
    pub overlays: Vec<Sprite>,
    pub bounds: Rect,
}

/// Places things in rows, like words.
struct Flow {
    pen: Vec2,
    width: f32,
    gap: f32,
    bounds: Rect,
}

impl Flow {
    fn place(&mut self, size: Vec2) -> Vec2 {
        if self.pen.x > 0.0 && self.pen.x + size.x > self.width {
            self.pen = vec2(0.0, self.bounds.max.y + self.gap);
        }
        let corner = self.pen;
        self.pen.x += size.x + self.gap;
        self.bounds = self.bounds.union(Rect::new(corner, size));
        corner
    }
}

impl Board {
    /// Puts copies of the sprites of `file` in the frame's library, in place of the last board's.
    pub fn new(file: &Library, frame: &mut Frame, fonts: &Fonts, zoom: f32) -> Outcome<Self> {
        let pages = page_textures(file, frame.renderer(), zoom)?;
        let area: f32 = file.sprites().map(|(.., asset)| asset.size().element_product()).sum();
        // The size of a letter, and of all else that is not art.
        let unit =
            (area.sqrt() / 22.0).min((area / file.sprites().count().max(1) as f32).sqrt() / 6.0).max(0.1);
        let width = area.sqrt() * 2.6;
        let mut flow = Flow {
            pen: Vec2::ZERO,
            width,
            gap: unit * 1.5,
            bounds: Rect::new(Vec2::ZERO, Vec2::splat(unit)),
        };
        let (mut sprites, mut overlays) = (Vec::new(), Vec::new());
        let library = frame.library_mut();
        library.remove_group(GROUP);
        let mut count = 0;
        let mut add = |asset: Asset| {
            count += 1;
            library.insert_into(GROUP, count.to_string(), asset)
        };
        let plate = add(Drawing::new(
            Group::new().fill(Path::rect(Rect::new(Vec2::ZERO, Vec2::splat(unit * 16.0))), PLATE),
        )?
        .into())?;
        let plate = |corner: Vec2, size: Vec2| Sprite::new(plate).at(corner).stretched(size / (unit * 16.0));

        for (_, name, asset) in file.sprites() {
            let label = label(name, unit, fonts)?;
            let corner = flow
                .place(vec2(asset.size().x.max(label.drawing().bounds().max.x), asset.size().y + unit * 1.6));
            sprites.push(plate(corner, asset.size()));
            sprites.push(Sprite::new(add(asset.clone())?).at(corner + asset.pivot()));
            sprites.push(Sprite::new(add(label)?).at(corner + vec2(0.0, asset.size().y)));
            overlays.push(Sprite::new(add(markers(asset, unit)?.into())?).at(corner + asset.pivot()));
        }
        let mut shown = Vec::new();
        for (number, page) in pages.iter().enumerate() {
            let size = vec2(page.width() as f32, page.height() as f32) / zoom;
            let corner = flow.place(size + vec2(0.0, unit * 1.6));
            let (sprite, name) =
                (add(Asset::blank(size))?, format!("page {number}: {} x {}", page.width(), page.height()));
            sprites.extend([plate(corner, size), Sprite::new(sprite).at(corner + size / 2.0)]);
            sprites.push(Sprite::new(add(label(&name, unit, fonts)?)?).at(corner + vec2(0.0, size.y)));
            shown.push((sprite, page));
        }
        for (sprite, page) in shown {
            frame.set_texture(sprite, page, Alpha::Premultiplied)?;
        }
        Ok(Self { sprites, overlays, bounds: flow.bounds.expanded([flow.gap; 2]) })
    }
}

/// The file's own atlas. The window's holds the labels too, and changes with the view.
fn page_textures(file: &Library, window: &Renderer, zoom: f32) -> Outcome<Vec<wgpu::Texture>> {
    let (device, queue) = (window.device(), window.queue());
    let mut headless = Headless::with_device(device, queue)?;
    let pages = headless.bake(file, zoom)?.pages;
    let (atlas, mut encoder) =
        (headless.renderer().atlas_texture(), device.create_command_encoder(&Default::default()));
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..atlas.size() };
    let copy = |page: u32| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas page"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: atlas.format(),
            usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let source = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: 0, z: page },
            ..atlas.as_image_copy()
        };
        encoder.copy_texture_to_texture(source, texture.as_image_copy(), size);
        texture
    };
    let textures = (0..pages).map(copy).collect();
    queue.submit([encoder.finish()]);
    Ok(textures)
}

/// Its pivot is at the top left of its line.
fn label(text: &str, unit: f32, fonts: &Fonts) -> Outcome<Asset> {
    let text = escape(text.replace(char::is_control, " "));
    let source = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><text y="19" font-size="16" font-family="sans-serif, DejaVu Sans, Noto Sans" fill="#c9d1e6">{text}</text></svg>"##
    );
    let art = svg::Options::new()
        .fonts(fonts.clone())
        .units(svg::Units::PageHeight(unit))
        .whole("label")
        .parse(source)?;
    Ok(Asset::new(art.sprites().next().map(|(_, asset)| asset.drawing().clone()).unwrap_or_default()))
}

fn markers(asset: &Asset, unit: f32) -> Outcome<Drawing> {
    let cross = |at: Vec2| {
        let [across, down] = Vec2::AXES.map(|axis| axis * unit * 0.5);
        Path::new().move_to(at - across).line_to(at + across).move_to(at - down).line_to(at + down)
    };
    let outlines = asset.hit_shapes().map(|(_, shape)| match shape {
        HitShape::Circle { center, radius } => (Path::circle(*center, *radius), HIT_SHAPE),
        HitShape::Polygon(corners) => (Path::polygon(corners.iter().copied()), HIT_SHAPE),
        _ => (Path::rect(shape.bounds()), HIT_SHAPE),
    });
    let lines = outlines
        .chain(asset.points().map(|(_, point)| (cross(point), POINT)))
        .chain([(cross(Vec2::ZERO), PIVOT)]);
    let draw = |group: Group, (path, color): (Path, Color)| {
        group.stroke(path.clone(), unit * 0.3, Color::BLACK).stroke(path, unit * 0.17, color)
    };
    Ok(Drawing::new(lines.fold(Group::new(), draw))?)
}
