//! Gives a file's bytes to the reader of its format.

use bevy::asset::AssetPath;
use spritekiln::{Art, Error};

use crate::VectorArtSettings;
use crate::art::ArtKey;

/// All that decides what a file's art is.
pub(super) struct Source<'a> {
    pub path: AssetPath<'static>,
    pub bytes: Vec<u8>,
    pub fonts: Vec<Vec<u8>>,
    pub settings: &'a VectorArtSettings,
}

impl Source<'_> {
    pub fn key(&self) -> ArtKey {
        let VectorArtSettings { frame_rate, layer_clips, .. } = self.settings;
        ArtKey::of((&self.path, &self.bytes, &self.fonts, frame_rate.map(f32::to_bits), layer_clips))
    }

    fn extension(&self) -> String {
        self.path.get_extension().unwrap_or_default().to_ascii_lowercase()
    }

    pub fn read(&self) -> Result<Art, Error> {
        match self.extension().as_str() {
            #[cfg(feature = "svg")]
            "svg" | "svgz" => self.read_svg(),
            #[cfg(feature = "lottie")]
            "json" | "lottie" => {
                use spritekiln::lottie::{Fonts, Options};
                let fonts = self.fonts.iter().cloned().fold(Fonts::new(), Fonts::data);
                let options = Options::new().file_name(self.path.to_string()).fonts(fonts);
                self.with_frame_rate(options, Options::frame_rate).parse(&self.bytes)
            }
            #[cfg(feature = "swf")]
            "swf" | "swc" => {
                use spritekiln::swf::Options;
                let options = Options::new().file_name(self.path.to_string());
                self.with_frame_rate(options, Options::frame_rate).parse(&self.bytes)
            }
            #[cfg(feature = "pack")]
            "kiln" => art_of_pack(&spritekiln::pack::Pack::parse_named(&self.path.to_string(), &self.bytes)?),
            other => {
                let cause = format!("`{other}` is not a format of bevy_spritekiln, or its feature is off");
                Err(Error::file(&self.path, None, cause))
            }
        }
    }

    #[cfg(any(feature = "lottie", feature = "svg", feature = "swf"))]
    fn with_frame_rate<T>(&self, options: T, set_frame_rate: fn(T, f32) -> T) -> T {
        match self.settings.frame_rate {
            Some(frame_rate) => set_frame_rate(options, frame_rate),
            None => options,
        }
    }

    /// Its sprites and clips, and its whole picture.
    #[cfg(feature = "svg")]
    fn read_svg(&self) -> Result<Art, Error> {
        use spritekiln::svg::{Fonts, Options};
        let fonts = self.fonts.iter().cloned().fold(Fonts::new(), Fonts::data);
        let options = Options::new().file_name(self.path.to_string()).fonts(fonts);
        let with_clips =
            self.settings.layer_clips.iter().fold(options.clone().numbered_clips(), Options::layer_clip);
        let mut art = self.with_frame_rate(with_clips, Options::frame_rate).parse(&self.bytes)?;

        let whole = options.whole(super::labels::WHOLE_PICTURE).parse(&self.bytes)?;
        for (name, asset) in whole.sprites() {
            art.push(name, asset.clone());
        }
        for warning in whole.warnings() {
            if !art.warnings().contains(warning) {
                art.warn(&warning.element, &warning.cause);
            }
        }
        Ok(art)
    }
}

/// With a warning for each thing in the pack that Bevy is not given.
#[cfg(feature = "pack")]
fn art_of_pack(pack: &spritekiln::pack::Pack) -> Result<Art, Error> {
    use spritekiln::Puppets;
    let mut art = pack.art();
    let mut library = spritekiln::Library::new();
    library.add(art.clone())?;
    for (name, _) in library.puppets() {
        art.warn(name, "Bevy is given no puppets; pack its file as whole frames");
    }
    for name in pack.maps().chain(pack.projects()) {
        art.warn(name, "Bevy is given a map's tiles as sprites, and not the map");
    }
    Ok(art)
}
