//! A triangle on wgpu and winit alone. `scripts/web` measures the games' sizes against it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
use pollster::block_on as spawn;
#[cfg(target_family = "wasm")]
use wasm_bindgen_futures::spawn_local as spawn;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, OwnedDisplayHandle};
use winit::window::{Window, WindowId};

const SHADER: &str = "
@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index) - 1.0, f32(index & 1u) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment fn fragment() -> @location(0) vec4f {
    return vec4f(1.0, 0.0, 0.0, 1.0);
}";

struct Triangle {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
}

impl Triangle {
    async fn open(connection: OwnedDisplayHandle, window: Arc<Window>) -> Self {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(connection));
        let instance = wgpu::util::new_instance_with_webgpu_detection(descriptor).await;
        let surface = instance.create_surface(window.clone()).expect("a surface");
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.expect("an adapter");
        let descriptor = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).await.expect("a device");
        let config = surface.get_default_config(&adapter, 1, 1).expect("a format");
        let pipeline = create_pipeline(&device, config.format);
        Self { window, surface, config, device, queue, pipeline }
    }

    fn draw(&mut self) {
        self.config.width = self.window.inner_size().width.max(1);
        self.config.height = self.window.inner_size().height.max(1);
        self.surface.configure(&self.device, &self.config);
        let wgpu::CurrentSurfaceTexture::Success(target) = self.surface.get_current_texture() else { return };
        let view = target.texture.create_view(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
    }
}

fn create_pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

#[derive(Default)]
struct Handler {
    /// A browser opens the device some time after the window.
    triangle: Rc<RefCell<Option<Triangle>>>,
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes();
        #[cfg(target_family = "wasm")]
        let attributes = winit::platform::web::WindowAttributesExtWebSys::with_append(attributes, true);
        let window = Arc::new(event_loop.create_window(attributes).expect("a window"));
        let connection = event_loop.owned_display_handle();
        let triangle = self.triangle.clone();
        spawn(async move {
            triangle.replace(Some(Triangle::open(connection, window.clone()).await));
            window.request_redraw();
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, self.triangle.borrow_mut().as_mut()) {
            (WindowEvent::RedrawRequested, Some(triangle)) => triangle.draw(),
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            _ => {}
        }
    }
}

fn main() {
    let event_loop = EventLoop::new().expect("an event loop");
    #[cfg(target_family = "wasm")]
    winit::platform::web::EventLoopExtWebSys::spawn_app(event_loop, Handler::default());
    #[cfg(not(target_family = "wasm"))]
    event_loop.run_app(&mut Handler::default()).expect("a clean exit");
}
