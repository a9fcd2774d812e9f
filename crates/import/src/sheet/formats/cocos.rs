//! Reads Cocos's `.plist`, in its formats 0 to 3. Each frame's keys tell which it is in.

use glam::{UVec2, Vec2, Vec2Swizzles};
use roxmltree::Node;
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::{Description, Record, numbers};

use crate::sheet::builder::{Builder, ImageReference};
use crate::sheet::frame::Frame;

/// A `<dict>`, whose children are keys and values in turn.
#[derive(Clone, Copy)]
struct Dictionary<'a>(Node<'a, 'a>);

/// What each format says about a frame, under its own keys. Sizes are upright.
struct Placement {
    corner: Vec2,
    trimmed_size: Vec2,
    /// From the middle of the untrimmed frame to the middle of the trimmed one, with y up.
    offset: Vec2,
    untrimmed_size: Option<Vec2>,
}

/// `root` is the `<plist>`.
pub(super) fn read(
    root: Node<'_, '_>,
    description: &Description<'_>,
    builder: &mut Builder<'_>,
) -> Result<()> {
    let top = root.first_element_child().map(Dictionary);
    let Some(frames) = top.and_then(|top| top.get("frames")).map(Dictionary) else {
        let cause = "it is a property list with no `frames`; Cocos's sheets are read, but not its particles or animations";
        return Err(builder.error(None, cause));
    };
    let metadata = top.and_then(|top| top.get("metadata")).map(Dictionary);
    let path = metadata.and_then(|metadata| metadata.image_path());
    let image = ImageReference {
        path: path.as_deref(),
        size: metadata.and_then(|metadata| metadata.pair("size").ok()?).map(|size| size.as_uvec2()),
        is_only_image: true,
        is_premultiplied: metadata.is_some_and(|metadata| metadata.is_set("premultiplyAlpha")),
    };
    let mut cutter = builder.open_image(image, description)?;
    for (name, value) in frames.entries() {
        let entry = Dictionary(value);
        let frame = parse_frame(entry).map_err(|cause| builder.error(Some(name), cause))?;
        if entry.get("triangles").is_some() {
            builder.warn_of_polygon(name);
        }
        let aliases = entry.get("aliases").into_iter().flat_map(|array| array.children());
        let alias_names = aliases.filter(Node::is_element).filter_map(|alias| alias.text());
        for name in [name].into_iter().chain(alias_names) {
            builder.add(Frame { name: name.to_owned(), ..frame.clone() }, &mut cutter)?;
        }
    }
    Ok(())
}

/// The frame has no name yet, since it may have several.
fn parse_frame(entry: Dictionary<'_>) -> Result<Frame, String> {
    let placement = parse_placement(entry)?;
    let trimmed_size = numbers::whole_size(placement.trimmed_size)?;
    let size = numbers::whole_size(placement.untrimmed_size.unwrap_or_default())?;
    let size = if size == UVec2::ZERO { trimmed_size } else { size };
    let is_rotated = entry.is_set("rotated") || entry.is_set("textureRotated");
    let stored_size = if is_rotated { trimmed_size.yx() } else { trimmed_size };
    let area = PixelRect::new(placement.corner.round().as_ivec2(), stored_size);

    let margin = (size.as_vec2() - trimmed_size.as_vec2()) / 2.0;
    let from_offset = margin + placement.offset * Vec2::new(1.0, -1.0);
    // Some packers round the offset, which loses half a pixel, and give the exact corner besides.
    let stated = entry.rect("sourceColorRect")?.or(entry.rect("spriteColorRect")?).map(|[corner, _]| corner);
    let corner = stated.filter(|corner| corner.abs_diff_eq(from_offset, 0.5)).unwrap_or(from_offset);
    let trim_offset = corner.floor().as_ivec2();

    let pivot = entry.pair("anchor")?.map(|share| Vec2::new(share.x, 1.0 - share.y) * size.as_vec2());
    Ok(Frame { is_rotated, trim_offset, size, pivot, ..Frame::new(String::new(), area) })
}

fn parse_placement(entry: Dictionary<'_>) -> Result<Placement, String> {
    // Format 3.
    if let Some([corner, size]) = entry.rect("textureRect")? {
        return Ok(Placement {
            corner,
            trimmed_size: entry.pair("spriteSize")?.unwrap_or(size),
            offset: entry.pair("spriteOffset")?.unwrap_or_default(),
            untrimmed_size: entry.pair("spriteSourceSize")?,
        });
    }
    // Formats 1 and 2.
    if let Some([corner, trimmed_size]) = entry.rect("frame")? {
        let offset = entry.pair("offset")?.unwrap_or_default();
        return Ok(Placement { corner, trimmed_size, offset, untrimmed_size: entry.pair("sourceSize")? });
    }
    if entry.get("width").is_none() {
        return Err("it has no `textureRect`, `frame` or `width`".to_owned());
    }
    // Format 0, whose untrimmed size Cocos takes without its sign.
    Ok(Placement {
        corner: entry.offset(["x", "y"])?.as_vec2(),
        trimmed_size: entry.size(["width", "height"])?.as_vec2(),
        offset: entry.optional_pair(["offsetX", "offsetY"])?.unwrap_or_default(),
        untrimmed_size: entry.optional_pair(["originalWidth", "originalHeight"])?.map(Vec2::abs),
    })
}

impl<'a> Dictionary<'a> {
    fn entries(self) -> impl Iterator<Item = (&'a str, Node<'a, 'a>)> {
        let keys = self.0.children().filter(|child| child.has_tag_name("key"));
        keys.filter_map(|key| Some((key.text().unwrap_or_default(), key.next_sibling_element()?)))
    }

    fn get(self, key: &str) -> Option<Node<'a, 'a>> {
        self.entries().find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    /// The real name has the suffix, such as `-hd`, that Cocos would add to the other.
    fn image_path(self) -> Option<String> {
        self.text("realTextureFileName").filter(|name| !name.is_empty()).or(self.text("textureFileName"))
    }

    /// A point or a size, written as `{1,2}`.
    fn pair(self, key: &str) -> Result<Option<Vec2>, String> {
        Ok(self.numbers(key)?.map(Vec2::from_array))
    }

    /// A corner and a size, written as `{{1,2},{3,4}}`.
    fn rect(self, key: &str) -> Result<Option<[Vec2; 2]>, String> {
        Ok(self.numbers(key)?.map(|[x, y, width, height]| [Vec2::new(x, y), Vec2::new(width, height)]))
    }

    fn numbers<const COUNT: usize>(self, key: &str) -> Result<Option<[f32; COUNT]>, String> {
        let text = self.text(key).filter(|text| !text.is_empty());
        text.map(|text| numbers::parse_list(key, &text.replace(['{', '}'], ""))).transpose()
    }
}

impl Record for Dictionary<'_> {
    fn text(&self, key: &str) -> Option<String> {
        let value = self.get(key)?;
        match value.tag_name().name() {
            flag @ ("true" | "false") => Some(flag.to_owned()),
            _ => Some(value.text().unwrap_or_default().trim().to_owned()),
        }
    }
}
