//! The descriptions of an atlas page that other engines read.

use clap::ValueEnum;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use serde_json::{Map, Value, json};
use spritekiln::glam::{UVec2, Vec2};

use crate::Outcome;

/// Every description holds this, so that a later run knows which old files are its own.
pub const SIGNATURE: &str = "spritekiln bake";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// TexturePacker's JSON, with frames as a hash
    #[value(alias = "json")]
    Texturepacker,
    /// Starling's and Sparrow's XML
    Starling,
}

/// One sprite, in pixels.
pub struct Frame<'a> {
    pub name: &'a str,
    pub page: u32,
    /// The trimmed picture, in the page.
    pub position: UVec2,
    pub size: UVec2,
    /// Where that lies in the untrimmed one, and the size of that.
    pub trim: UVec2,
    pub source_size: UVec2,
    /// From the top left of the untrimmed picture.
    pub pivot: Vec2,
}

pub struct Sheet<'a> {
    pub frames: Vec<Frame<'a>>,
    pub clips: Vec<(&'a str, Vec<&'a str>)>,
    pub pages: u32,
    pub page_size: UVec2,
    pub scale: f32,
}

pub fn file_name(page: u32, extension: &str) -> String {
    format!("atlas-{page}.{extension}")
}

/// Keeps the short decimal form of an `f32`.
fn number(value: f32) -> f64 {
    (f64::from(value) * 1e6).round() / 1e6 + 0.0
}

impl Sheet<'_> {
    pub fn describe(&self, page: u32, format: Format) -> Outcome<(String, Vec<u8>)> {
        Ok(match format {
            Format::Texturepacker => {
                (file_name(page, "json"), format!("{:#}\n", self.json(page)).into_bytes())
            }
            Format::Starling => (file_name(page, "xml"), self.xml(page)?),
        })
    }

    fn frames_on(&self, page: u32) -> impl Iterator<Item = &Frame<'_>> {
        self.frames.iter().filter(move |frame| frame.page == page)
    }

    fn json(&self, page: u32) -> Value {
        let rect =
            |corner: UVec2, size: UVec2| json!({"x": corner.x, "y": corner.y, "w": size.x, "h": size.y});
        let frames = self.frames_on(page).map(|frame| {
            let pivot = frame.pivot / frame.source_size.as_vec2();
            let pivot = json!({"x": number(pivot.x), "y": number(pivot.y)});
            let entry = json!({
                "frame": rect(frame.position, frame.size),
                "rotated": false,
                "trimmed": frame.size != frame.source_size,
                "spriteSourceSize": rect(frame.trim, frame.size),
                "sourceSize": {"w": frame.source_size.x, "h": frame.source_size.y},
                "pivot": pivot,
                // The same, under the name that PixiJS reads.
                "anchor": pivot,
            });
            (frame.name.to_owned(), entry)
        });
        let clips =
            self.clips.iter().filter(|_| page == 0).map(|(name, frames)| ((*name).to_owned(), json!(frames)));
        let others = (0..self.pages).filter(|other| *other != page).map(|other| file_name(other, "json"));
        json!({
            "frames": frames.collect::<Map<String, Value>>(),
            "animations": clips.collect::<Map<String, Value>>(),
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

    fn xml(&self, page: u32) -> Outcome<Vec<u8>> {
        if let Some(frame) = self.frames_on(page).find(|frame| frame.name.contains(char::is_control)) {
            return Err(format!(
                "the name {:?} has a control character, which Starling's XML cannot hold",
                frame.name
            )
            .into());
        }
        let mut writer = Writer::new_with_indent(Vec::new(), b' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        writer.write_event(Event::Comment(BytesText::new(&format!(" {SIGNATURE} "))))?;
        let atlas =
            writer.create_element("TextureAtlas").with_attribute(("imagePath", &*file_name(page, "png")));
        atlas.write_inner_content(|writer| {
            for frame in self.frames_on(page) {
                let vectors = [
                    (["x", "y"], frame.position.as_vec2()),
                    (["width", "height"], frame.size.as_vec2()),
                    (["frameX", "frameY"], -frame.trim.as_vec2()),
                    (["frameWidth", "frameHeight"], frame.source_size.as_vec2()),
                    (["pivotX", "pivotY"], frame.pivot),
                ];
                let mut element = writer.create_element("SubTexture").with_attribute(("name", frame.name));
                for (key, value) in
                    vectors.into_iter().flat_map(|(keys, vector)| keys.into_iter().zip(vector.to_array()))
                {
                    element = element.with_attribute((key, &*(value + 0.0).to_string()));
                }
                element.write_empty()?;
            }
            Ok(())
        })?;
        Ok([writer.into_inner(), b"\n".to_vec()].concat())
    }
}
