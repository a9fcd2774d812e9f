//! The descriptions of an atlas page that other engines read.

use std::collections::HashMap;

use clap::ValueEnum;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde_json::{Map, Value, json};
use spritekiln::glam::{UVec2, Vec2};

use crate::CommandResult;
use crate::output::{OutputFile, rounded};

/// Every description holds this, so that a later run knows which old files are its own.
pub const SIGNATURE: &str = "spritekiln bake";

const CLIP_MARKER: &str = "@";
/// Frames are numbered with this many digits, as Adobe Animate does.
const MIN_FRAME_DIGITS: usize = 4;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// TexturePacker's JSON, with frames as a hash
    #[value(alias = "json")]
    Texturepacker,
    /// Starling's and Sparrow's XML
    Starling,
}

/// One sprite, in pixels.
pub struct SheetFrame<'a> {
    pub name: &'a str,
    pub page: u32,
    /// Where the trimmed image lies in the page.
    pub position: UVec2,
    /// The size of the trimmed image.
    pub size: UVec2,
    /// Where the trimmed image lies in the untrimmed one.
    pub trim: UVec2,
    /// The size of the untrimmed image.
    pub source_size: UVec2,
    /// The pivot, from the top left of the untrimmed image.
    pub pivot: Vec2,
}

pub struct SheetClip<'a> {
    pub name: &'a str,
    pub frame_names: Vec<&'a str>,
}

/// All the pages of a bake.
pub struct Sheet<'a> {
    pub frames: Vec<SheetFrame<'a>>,
    pub clips: Vec<SheetClip<'a>>,
    pub pages: u32,
    pub page_size: UVec2,
    pub scale: f32,
}

pub fn file_name(page: u32, extension: &str) -> String {
    format!("atlas-{page}.{extension}")
}

impl Sheet<'_> {
    /// The file that describes one page.
    pub fn describe(&self, page: u32, format: Format) -> CommandResult<OutputFile> {
        match format {
            Format::Texturepacker => {
                let bytes = format!("{:#}\n", self.texturepacker_json(page)).into_bytes();
                Ok(OutputFile { name: file_name(page, "json"), bytes })
            }
            Format::Starling => {
                Ok(OutputFile { name: file_name(page, "xml"), bytes: self.starling_xml(page)? })
            }
        }
    }

    fn frames_on(&self, page: u32) -> impl Iterator<Item = &SheetFrame<'_>> {
        self.frames.iter().filter(move |frame| frame.page == page)
    }

    fn texturepacker_json(&self, page: u32) -> Value {
        let mut frames = Map::new();
        for frame in self.frames_on(page) {
            frames.insert(frame.name.to_owned(), frame.texturepacker_json());
        }
        // A clip can span pages, so the first page lists them all.
        let mut clips = Map::new();
        if page == 0 {
            for clip in &self.clips {
                clips.insert(clip.name.to_owned(), json!(clip.frame_names));
            }
        }
        let others = (0..self.pages).filter(|other| *other != page).map(|other| file_name(other, "json"));
        json!({
            "frames": frames,
            "animations": clips,
            "meta": {
                "app": SIGNATURE,
                "version": env!("CARGO_PKG_VERSION"),
                "image": file_name(page, "png"),
                "format": "RGBA8888",
                "size": {"w": self.page_size.x, "h": self.page_size.y},
                "scale": self.scale.to_string(),
                "related_multi_packs": others.collect::<Vec<String>>(),
            },
        })
    }

    /// The warnings for clips that a format's engine cannot play by itself.
    pub fn warnings(&self, format: Format) -> Vec<String> {
        let frames = self.frames_by_name();
        let leaves_first_page =
            |clip: &&SheetClip<'_>| clip.frame_names.iter().any(|name| frames[name].page != 0);
        let scattered =
            self.clips.iter().filter(|_| format == Format::Texturepacker).filter(leaves_first_page);
        let warning = |clip: &SheetClip<'_>| {
            format!(
                "{}: clip {}: it has frames on other pages, which PixiJS leaves out of `sheet.animations`; use \
                 `sheet.data.animations[name].map(frame => Texture.from(frame))`, or raise --max-texture-size",
                file_name(0, "json"),
                clip.name
            )
        };
        scattered.map(warning).collect()
    }

    fn frames_by_name(&self) -> HashMap<&str, &SheetFrame<'_>> {
        self.frames.iter().map(|frame| (frame.name, frame)).collect()
    }

    /// A page's sprites by their own names, and then by one more name for each time that a clip shows them. Starling
    /// plays the textures that share a prefix, in the order of their names, and has no other way to hold a frame.
    fn starling_textures(&self, page: u32) -> Vec<(String, &SheetFrame<'_>)> {
        let mut textures: Vec<_> = self.frames_on(page).map(|frame| (frame.name.to_owned(), frame)).collect();
        let frames = self.frames_by_name();
        let marker = self.unused_marker();
        for clip in &self.clips {
            let digits = clip.frame_names.len().to_string().len().max(MIN_FRAME_DIGITS);
            for (index, name) in
                clip.frame_names.iter().enumerate().filter(|(_, name)| frames[*name].page == page)
            {
                textures.push((format!("{marker}{}{marker}{index:0digits$}", clip.name), frames[name]));
            }
        }
        textures
    }

    /// What goes on both sides of a clip's name. No name has it, so no prefix takes in another clip or a sprite.
    fn unused_marker(&self) -> String {
        let names =
            || self.frames.iter().map(|frame| frame.name).chain(self.clips.iter().map(|clip| clip.name));
        let mut marker = CLIP_MARKER.to_owned();
        while names().any(|name| name.contains(&marker)) {
            marker += CLIP_MARKER;
        }
        marker
    }

    fn starling_xml(&self, page: u32) -> CommandResult<Vec<u8>> {
        let textures = self.starling_textures(page);
        if let Some((name, _)) = textures.iter().find(|(name, _)| name.contains(char::is_control)) {
            return Err(format!(
                "the name {name:?} has a control character, which Starling's XML cannot hold"
            )
            .into());
        }
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        writer.write_event(Event::Comment(BytesText::new(&format!(" {SIGNATURE} "))))?;
        let atlas =
            writer.create_element("TextureAtlas").with_attribute(("imagePath", &*file_name(page, "png")));
        atlas.write_inner_content(|writer| {
            for (name, frame) in &textures {
                let mut element = writer.create_element("SubTexture").with_attribute(("name", &**name));
                for (key, value) in frame.starling_attributes() {
                    // Adding 0 turns -0 into 0.
                    element = element.with_attribute((key, &*(value + 0.0).to_string()));
                }
                element.write_empty()?;
            }
            Ok(())
        })?;
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        Ok(bytes)
    }
}

impl SheetFrame<'_> {
    fn texturepacker_json(&self) -> Value {
        let pivot = self.pivot / self.source_size.as_vec2();
        let pivot = json!({"x": to_millionths(pivot.x), "y": to_millionths(pivot.y)});
        json!({
            "frame": rect_json(self.position, self.size),
            "rotated": false,
            "trimmed": self.size != self.source_size,
            "spriteSourceSize": rect_json(self.trim, self.size),
            "sourceSize": {"w": self.source_size.x, "h": self.source_size.y},
            "pivot": pivot,
            // PixiJS reads the pivot under this name.
            "anchor": pivot,
        })
    }

    fn starling_attributes(&self) -> [(&'static str, f32); 10] {
        [
            ("x", self.position.x as f32),
            ("y", self.position.y as f32),
            ("width", self.size.x as f32),
            ("height", self.size.y as f32),
            ("frameX", -(self.trim.x as f32)),
            ("frameY", -(self.trim.y as f32)),
            ("frameWidth", self.source_size.x as f32),
            ("frameHeight", self.source_size.y as f32),
            ("pivotX", self.pivot.x),
            ("pivotY", self.pivot.y),
        ]
    }
}

fn rect_json(corner: UVec2, size: UVec2) -> Value {
    json!({"x": corner.x, "y": corner.y, "w": size.x, "h": size.y})
}

/// Keeps the short decimal form of an `f32`, which would gain false digits as an `f64`.
fn to_millionths(value: f32) -> f64 {
    rounded(f64::from(value), 1e6)
}
