use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;
use spritekiln::{Draw, wgpu};

/// A validation error on it panics, or comes back as an error that the tests unwrap.
pub struct Gpu {
    pub name: String,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub headless: Headless,
}

pub fn backends() -> Vec<wgpu::Backends> {
    if cfg!(target_os = "linux") {
        vec![wgpu::Backends::VULKAN, wgpu::Backends::GL]
    } else {
        vec![wgpu::Backends::PRIMARY]
    }
}

pub fn gpus() -> impl Iterator<Item = Gpu> {
    backends().into_iter().map(Gpu::open)
}

impl Gpu {
    pub fn open(backends: wgpu::Backends) -> Self {
        Self::limited(backends, |_| {})
    }

    pub fn limited(backends: wgpu::Backends, lower: impl Fn(&mut wgpu::Limits)) -> Self {
        let flags = wgpu::InstanceFlags::VALIDATION;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
            .unwrap_or_else(|_| panic!("no adapter for {backends:?}; scripts/test installs one"));
        let is_gl = backends == wgpu::Backends::GL;
        let mut required_limits =
            if is_gl { wgpu::Limits::downlevel_webgl2_defaults() } else { wgpu::Limits::default() };
        lower(&mut required_limits);
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        let name = adapter.get_info().backend.to_string();
        eprintln!("on {name}");
        Self { name, headless: Headless::with_device(&device, &queue).unwrap(), device, queue }
    }

    /// Bakes at the camera's scale, and draws.
    pub fn picture(
        &mut self,
        library: &Library,
        sprites: impl IntoIterator<Item = impl Draw>,
        camera: Camera,
        background: Color,
    ) -> RgbaImage {
        self.headless.bake(library, camera.pixels_per_unit()).unwrap();
        self.draw(sprites, camera, background)
    }

    /// Draws from what was baked last.
    pub fn draw(
        &mut self,
        sprites: impl IntoIterator<Item = impl Draw>,
        camera: Camera,
        background: Color,
    ) -> RgbaImage {
        self.headless.render(&DrawList::from_iter(sprites), &camera, background).unwrap()
    }

    /// An SVG's page, over nothing.
    pub fn page(&mut self, source: &str, options: impl Into<BakeOptions>) -> RgbaImage {
        let mut library = Library::new();
        library.add(svg::Options::new().page("page").parse(source).unwrap()).unwrap();
        assert_eq!(library.warnings(), []);
        let page = library.sprite("page").unwrap();
        let scale = self.headless.bake(&library, options).unwrap().scale;
        let camera = Camera::with_scale(scale, (library[page].size() * scale).round().as_uvec2());
        self.draw([Sprite::new(page)], camera, Color::TRANSPARENT)
    }

    pub fn texture(&self, side: u32, format: wgpu::TextureFormat, samples: u32) -> wgpu::Texture {
        let is_plain = samples == 1 && format.has_color_aspect();
        let other = wgpu::TextureUsages::COPY_SRC
            | wgpu::TextureUsages::COPY_DST
            | wgpu::TextureUsages::TEXTURE_BINDING;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | if is_plain { other } else { wgpu::TextureUsages::empty() },
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }
}
