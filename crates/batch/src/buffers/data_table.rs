//! The table of a list's records: shapes, masks, meshes, lights, pictures and what effects read.

use bytemuck::{Pod, cast_slice};
use glam::UVec2;
use spritekiln_atlas::internal::{DATA_TEXEL_BYTES, DATA_WIDTH, GpuContext, MAX_DATA_ROWS};
use spritekiln_core::internal::ShapeParameters;

use super::details::MAX_DETAILS;
use super::word_texture::WordTexture;

type Texel = [u32; 4];

/// The most shapes that a list can hold.
pub(crate) const MAX_SHAPES: usize = 1 << 19;
const MAX_TEXELS: usize = MAX_DATA_ROWS * DATA_WIDTH;
/// The table counts as full with this much left, which is a texel for each detail and room for any one record.
const SPARE_TEXELS: usize = MAX_DETAILS + (1 << 18);

/// The texels that a record takes.
pub(crate) const fn texels_of<T>() -> u32 {
    assert!(size_of::<T>().is_multiple_of(DATA_TEXEL_BYTES));
    (size_of::<T>() / DATA_TEXEL_BYTES) as u32
}

/// Records of any kind, each known by the texel that it starts at. Texel 0 holds zeros, so a start of 0 means none.
#[derive(Debug, Default)]
pub(crate) struct DataTable(Vec<Texel>);

impl DataTable {
    /// Where one of a list's shapes starts.
    #[inline]
    pub fn start_of_shape(index: usize) -> Option<u32> {
        (index < MAX_SHAPES).then(|| 1 + index as u32 * texels_of::<ShapeParameters>())
    }

    /// Empties it, but for a list's shapes.
    pub fn restart(&mut self, shapes: &[ShapeParameters]) {
        self.0.clear();
        self.0.push(Texel::default());
        self.0.extend_from_slice(cast_slice(&shapes[..shapes.len().min(MAX_SHAPES)]));
    }

    /// Where the next record will start.
    pub fn end(&self) -> u32 {
        self.0.len() as u32
    }

    /// Whether what needs another record must be left out.
    pub fn is_full(&self) -> bool {
        self.0.len() > MAX_TEXELS - SPARE_TEXELS
    }

    /// Adds a record, and returns its start.
    pub fn push<T: Pod>(&mut self, record: &T) -> u32 {
        let start = self.end();
        self.0.extend_from_slice(cast_slice(std::slice::from_ref(record)));
        start
    }

    /// Adds numbers, four to a texel, and returns their start.
    pub fn push_numbers(&mut self, numbers: &[f32]) -> u32 {
        let start = self.end();
        for four in numbers.chunks(4) {
            self.0.push(std::array::from_fn(|index| four.get(index).map_or(0, |number| number.to_bits())));
        }
        start
    }

    /// Adds records of zeros, to be [set](Self::set) later, and returns the start of the first.
    pub fn reserve<T>(&mut self, count: usize) -> u32 {
        let start = self.end();
        self.0.resize(self.0.len() + count * texels_of::<T>() as usize, Texel::default());
        start
    }

    pub fn set<T: Pod>(&mut self, start: u32, record: &T) {
        let texels: &[Texel] = cast_slice(std::slice::from_ref(record));
        self.0[start as usize..][..texels.len()].copy_from_slice(texels);
    }
}

/// The GPU's copy of a table.
#[derive(Debug)]
pub(crate) struct DataTableTexture {
    pub texture: WordTexture,
    /// What the GPU holds, so that only a change is sent.
    sent: Vec<Texel>,
}

impl DataTableTexture {
    pub fn new(device: &wgpu::Device, table: &DataTable) -> Self {
        let texture = WordTexture::new(device, "spritekiln data table", DATA_WIDTH, rows_of(table));
        // A new texture holds zeros, which is all that a list of plain sprites needs.
        Self { texture, sent: vec![Texel::default()] }
    }

    pub fn holds(&self, table: &DataTable) -> bool {
        self.texture.rows() >= rows_of(table)
    }

    /// Sends the table if it has changed, and returns the bytes sent. The table is left with no meaning.
    pub fn write(&mut self, gpu: &GpuContext, table: &mut DataTable) -> usize {
        let rows = rows_of(table);
        // A write is a rectangle, so only a single row can be cut short.
        if rows > 1 {
            table.0.resize(rows * DATA_WIDTH, Texel::default());
        }
        if self.sent.starts_with(&table.0) {
            return 0;
        }
        std::mem::swap(&mut self.sent, &mut table.0);
        self.texture.write(&gpu.queue, UVec2::ZERO, &self.sent)
    }
}

fn rows_of(table: &DataTable) -> usize {
    table.0.len().div_ceil(DATA_WIDTH).min(MAX_DATA_ROWS)
}

/// Checks that a shader reads a record of the table as it is written.
#[cfg(test)]
macro_rules! assert_twins {
    ($shader:ident, $loader:literal, $type:ident { $($field:ident),+ }) => {{
        use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

        let shader = spritekiln_shaders::layout::Shader::parse(&SpriteModule::new(SpriteShader::$shader).wgsl());
        assert_eq!(shader.fields(stringify!($type)), spritekiln_shaders::rust_fields!($type { $($field),+ }));
        assert_eq!(shader.size_of(stringify!($type)), size_of::<$type>());
        assert!(shader.loads_in_order($loader));
        shader
    }};
}
#[cfg(test)]
pub(crate) use assert_twins;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shaders_read_a_shape_as_it_is_written() {
        let shader = assert_twins!(
            Shaped,
            "load_shape",
            ShapeParameters { half_size, radius, flags, half_sweep, outline_width, softness }
        );
        let flags = [
            ("RING", ShapeParameters::RING),
            ("SECTOR", ShapeParameters::SECTOR),
            ("ROUND_ENDS", ShapeParameters::ROUND_ENDS),
            ("OUTLINED", ShapeParameters::OUTLINED),
            ("WIDTH_IN_PIXELS", ShapeParameters::WIDTH_IN_PIXELS),
        ];
        for (name, flag) in flags {
            assert_eq!(shader.constant(&format!("SHAPE_FLAG_{name}")), flag);
        }
    }
}
