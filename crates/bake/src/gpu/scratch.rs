//! The textures that a bake works in. They are made on first use, and kept for the next workload.

use std::collections::{HashMap, HashSet};

use spritekiln_atlas::internal::{Pages, labelled_view};
use wgpu::TextureUsages;

use super::bindings::Bindings;
use super::variant::{LINEAR_FORMAT, STENCIL_FORMAT};
use crate::workload::step::Step;
use crate::workload::textures::{MSAA_SAMPLES, ScratchTexture, TextureKind};

/// Past this many bytes, the textures that a workload does not need are freed.
const MAX_KEPT_BYTES: u64 = 56 << 20;

pub(super) struct Scratch {
    device: wgpu::Device,
    textures: HashMap<ScratchTexture, wgpu::TextureView>,
    input_groups: HashMap<[ScratchTexture; 2], wgpu::BindGroup>,
}

impl Scratch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), textures: HashMap::new(), input_groups: HashMap::new() }
    }

    pub fn view(&mut self, texture: ScratchTexture) -> wgpu::TextureView {
        self.textures.entry(texture).or_insert_with(|| create(&self.device, texture)).clone()
    }

    /// The bind group for a draw that reads these.
    pub fn inputs(&mut self, textures: [ScratchTexture; 2], bindings: &Bindings) -> wgpu::BindGroup {
        if let Some(group) = self.input_groups.get(&textures) {
            return group.clone();
        }
        let group = bindings.inputs(textures.map(|texture| self.view(texture)).each_ref());
        self.input_groups.insert(textures, group.clone());
        group
    }

    /// Frees textures that these steps do not use, the largest first, as far as they would pass the limit.
    pub fn make_room(&mut self, steps: &[Step]) {
        let needed: HashSet<ScratchTexture> = steps.iter().flat_map(Step::textures).flatten().collect();
        let mut spare: Vec<ScratchTexture> =
            self.textures.keys().copied().filter(|texture| !needed.contains(texture)).collect();
        spare.sort_by_key(|texture| texture.bytes());
        let mut bytes: u64 = needed.iter().chain(&spare).map(|texture| texture.bytes()).sum();
        while bytes > MAX_KEPT_BYTES {
            let Some(texture) = spare.pop() else { break };
            bytes -= texture.bytes();
            self.input_groups.retain(|inputs, _| !inputs.contains(&texture));
            if let Some(view) = self.textures.remove(&texture) {
                view.texture().destroy();
            }
        }
    }

    pub fn bytes(&self) -> u64 {
        self.textures.keys().map(|texture| texture.bytes()).sum()
    }
}

/// A browser would keep the textures until it next collects garbage. Work that was submitted still finishes.
impl Drop for Scratch {
    fn drop(&mut self) {
        for view in self.textures.values() {
            view.texture().destroy();
        }
    }
}

fn create(device: &wgpu::Device, texture: ScratchTexture) -> wgpu::TextureView {
    let ScratchTexture { kind, size, number } = texture;
    let label = format!("spritekiln scratch texture: {kind:?}, {} x {}, number {number}", size.x, size.y);
    let format = match kind {
        TextureKind::LinearColor => LINEAR_FORMAT,
        TextureKind::Stencil => STENCIL_FORMAT,
        _ => Pages::FORMAT,
    };
    let is_multisampled = matches!(kind, TextureKind::Multisampled | TextureKind::Stencil);
    // A browser does not say whether it knows transient textures, and refuses them if it does not.
    let knows_transient = device.adapter_info().backend != wgpu::Backend::BrowserWebGpu;
    let other_usages = if !is_multisampled {
        TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST
    } else if knows_transient {
        // A GPU that draws in tiles keeps such a texture on its chip, and gives it no memory.
        TextureUsages::TRANSIENT_ATTACHMENT
    } else {
        TextureUsages::empty()
    };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some(&label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: if is_multisampled { MSAA_SAMPLES } else { 1 },
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | other_usages,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    labelled_view(&texture, &format!("{label}, view"))
}
