//! The counters of a frame.

/// What one prepared frame holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Sprites in the list, with those of its retained layers and emitters. A world or a map that retains what is
    /// around the view counts all of that.
    pub sprites: usize,
    /// Sprites left out because their id is stale, their group is not loaded, or their art is not baked.
    pub missing: usize,
    /// Sprites left out because their position, their transform or their size is not finite, or for a bad number or
    /// index in a shape, a path, a mesh, a light or a group.
    pub invalid: usize,
    /// Quads drawn. Large art takes several, a text one for each glyph in view, and empty art none.
    /// Of a retained layer, only the blocks near the view count.
    pub quads: usize,
    /// Those of the quads that the GPU makes by itself, for retained layers and emitters.
    pub retained_quads: usize,
    /// The triangles of paths and meshes.
    pub triangles: usize,
    /// Paths that had to be tessellated. A path that is kept seldom is.
    pub tessellated: usize,
    /// Quads left out because they pass the device's largest buffer, or the 524,288 different
    /// panels, texts, scissors and effect parameters or the 262,144 regions that a list can hold. Shapes, paths,
    /// meshes, masks, groups and shadows that pass their own limits count too.
    pub overflow: usize,
    /// Draw calls that rendering the batch records. A list of under 1,024 quads takes one, and a longer one may take
    /// a few, so that its plain sprites have a cheaper shader than the rest. There is one more for each run of
    /// sprites with an effect, a texture of their own or a blend mode other than normal and add, for each emitter,
    /// and for each stretch of a retained layer that is in view. So there is for each run of paths and meshes, of lights
    /// and of groups. The calls that draw a group's own sprites off screen count too.
    pub draw_calls: usize,
    /// Render passes that preparing the batch has run, for its groups, their chains and some masks.
    pub passes: usize,
    /// The memory of the textures that those draw on.
    pub surface_bytes: u64,
    /// Buffers, textures, bind groups and pipelines that had to be made for the list. A steady frame makes none.
    pub new_gpu_objects: usize,
    /// Data sent to the GPU for the sprites, which leaves out the uniforms. What has stayed the same at either end
    /// of the list, or in a retained layer, is not sent again.
    pub uploaded_bytes: usize,
    /// Whether the list was out of layer order, and had to be sorted.
    pub sorted: bool,
    /// Chunks of a cached tile map that had to be drawn.
    pub composed: usize,
    /// Sprites and glyphs that are drawn from a copy of the wrong scale, and so look soft or shimmer. That lasts
    /// while a zoom moves, until a bake catches up, or for as long as the budget is too small. The copies of a whole
    /// bake are not counted until `keep_baked` is called.
    pub wrong_scale: usize,
    /// Texels baked since a list was last prepared. Over all the views of a frame, that is the frame's.
    pub baked_texels: u64,
    /// Pieces that were evicted from the atlas in that time.
    pub evictions: usize,
    /// The memory of the texels that the atlas holds.
    pub resident_bytes: u64,
    /// The memory of the atlas's pages, free room included. This is what its budget limits.
    pub atlas_bytes: u64,
    /// The number of those pages.
    pub atlas_pages: u32,
}

/// The counters of several views together. They share one atlas, so its figures are those of the last view.
impl std::iter::Sum for FrameStats {
    fn sum<I: Iterator<Item = Self>>(views: I) -> Self {
        let mut total = Self::default();
        for view in views {
            total.sprites += view.sprites;
            total.missing += view.missing;
            total.invalid += view.invalid;
            total.quads += view.quads;
            total.retained_quads += view.retained_quads;
            total.triangles += view.triangles;
            total.tessellated += view.tessellated;
            total.passes += view.passes;
            total.surface_bytes += view.surface_bytes;
            total.new_gpu_objects += view.new_gpu_objects;
            total.overflow += view.overflow;
            total.draw_calls += view.draw_calls;
            total.uploaded_bytes += view.uploaded_bytes;
            total.sorted |= view.sorted;
            total.composed += view.composed;
            total.wrong_scale += view.wrong_scale;
            total.baked_texels += view.baked_texels;
            total.evictions += view.evictions;
            total.resident_bytes = view.resident_bytes;
            total.atlas_bytes = view.atlas_bytes;
            total.atlas_pages = view.atlas_pages;
        }
        total
    }
}
