//! Reads a file, and makes a labelled asset of each sprite and clip.

mod labels;
mod libraries;
mod source;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use spritekiln::Error;

use self::labels::{named_art, unlabelled_art};
use self::libraries::Libraries;
use self::source::Source;
use crate::VectorArt;

/// Bevy matches an extension by its letter case. A format whose feature is off gets an error that says so.
const EXTENSIONS: [&str; 12] =
    ["svg", "SVG", "svgz", "SVGZ", "lottie", "LOTTIE", "swf", "SWF", "swc", "SWC", "kiln", "KILN"];
/// Other plug-ins read JSON too, so it is claimed only if it can be read.
const LOTTIE_EXTENSIONS: [&str; 2] = ["json", "JSON"];

/// The loader of [`VectorArt`]. Name it in a `.meta` file to give that file [`VectorArtSettings`].
#[derive(TypePath)]
#[type_path = "bevy_spritekiln"]
pub struct VectorArtLoader {
    extensions: Vec<&'static str>,
    libraries: Libraries,
}

impl Default for VectorArtLoader {
    fn default() -> Self {
        let mut extensions = EXTENSIONS.to_vec();
        if cfg!(feature = "lottie") {
            extensions.extend(LOTTIE_EXTENSIONS);
        }
        Self { extensions, libraries: Libraries::default() }
    }
}

/// How a file is read. All its labels share one reading, so keep these in its `.meta` file:
///
/// ```text
/// (
///     meta_format_version: "1.0",
///     asset: Load(
///         loader: "bevy_spritekiln::VectorArtLoader",
///         settings: (frame_rate: Some(8.0), fonts: ["fonts/title.ttf"]),
///     ),
/// )
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VectorArtSettings {
    /// For an SVG, the speed of its clips. For a Lottie or a SWF, how many frames to take for each second of play.
    pub frame_rate: Option<f32>,
    /// The groups of an SVG whose layers are the frames of a clip.
    pub layer_clips: Vec<String>,
    /// The asset paths of fonts for the text in an SVG or a Lottie.
    pub fonts: Vec<String>,
}

impl AssetLoader for VectorArtLoader {
    type Asset = VectorArt;
    type Settings = VectorArtSettings;
    type Error = Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &VectorArtSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<VectorArt, Error> {
        let path = context.path().clone();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await.map_err(|cause| Error::file(&path, None, cause))?;
        let mut fonts = Vec::new();
        for font in &settings.fonts {
            let error = |cause: String| Error::file(&path, Some(font), cause);
            let font_path = AssetPath::try_parse(font).map_err(|cause| error(cause.to_string()))?;
            fonts.push(context.read_asset_bytes(font_path).await.map_err(|cause| error(cause.to_string()))?);
        }
        let source = Source { path, bytes, fonts, settings };

        let key = source.key();
        let library = self.libraries.get_or_read(key, || {
            source.read().inspect(|art| art.warnings().iter().for_each(|warning| warn!("{warning}")))
        })?;
        let named = named_art(&library, key);
        let file_stem = source.path.path().file_stem().unwrap_or_default().to_string_lossy();
        let unlabelled = unlabelled_art(&library, key, &named, &file_stem)
            .ok_or_else(|| Error::file(&source.path, None, "it holds no sprite"))?;
        for (name, art) in named {
            context.add_labeled_asset(name, art);
        }
        Ok(unlabelled)
    }

    fn extensions(&self) -> &[&str] {
        &self.extensions
    }
}
