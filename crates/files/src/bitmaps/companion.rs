//! Finds the image that a sheet's or a font's description names.

use std::path::Path;

use image::DynamicImage;
use spritekiln_vector::internal::WarningExt;
use spritekiln_vector::{Error, Result, Warning};

use super::decode::{BitmapError, decode_upright};
use crate::source::Links;

const EXTENSIONS: [&str; 6] = ["png", "webp", "gif", "bmp", "jpg", "jpeg"];

/// A description that is being read, and the place that it lies in.
pub struct Description<'a> {
    pub file: &'a str,
    pub links: &'a Links,
}

impl Description<'_> {
    /// Decodes what [`image_bytes`](Self::image_bytes) finds.
    pub fn image(
        &self,
        named: Option<&str>,
        is_only_image: bool,
        warnings: &mut Vec<Warning>,
        pixels_used: &mut u64,
    ) -> Result<DynamicImage> {
        let refuse = |cause: String| Error::file(self.file, Some(&element(named)), cause);
        let bytes = self.image_bytes(named, is_only_image, warnings).map_err(refuse)?;
        decode_upright(&bytes, named.unwrap_or_default(), pixels_used)
            .map_err(|error: BitmapError| refuse(error.to_string()))
    }

    /// The file that is named, or else one beside the description: of that name in any letter case or,
    /// if `is_only_image`, of the description's own name. A stand-in gets a warning.
    pub fn image_bytes(
        &self,
        named: Option<&str>,
        is_only_image: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<u8>, String> {
        let path = named.map(|name| name.replace('\\', "/")).filter(|name| !name.is_empty());
        let cause = match path.as_ref().map(|path| self.links.open(Path::new(path))) {
            Some(Ok((bytes, _))) => return Ok(bytes),
            failure => failure.and_then(Result::err).map(|error| error.to_string()),
        };
        let Some(found) =
            self.stand_in(path.as_deref().and_then(|path| path.rsplit('/').next()), is_only_image)
        else {
            return Err(cause.unwrap_or_else(|| "no image beside it has the description's name".to_owned()));
        };
        if cause.is_some() {
            warnings.push(Warning::new(
                self.file,
                element(named),
                format!("it is not there, so {found} is used"),
            ));
        }
        self.links
            .open(Path::new(&found))
            .map(|(bytes, _)| bytes)
            .map_err(|error| format!("{found}: {error}"))
    }

    fn stand_in(&self, name: Option<&str>, is_only_image: bool) -> Option<String> {
        let stem = Path::new(self.file).file_stem().unwrap_or_default().to_string_lossy();
        let namesakes =
            EXTENSIONS.iter().filter(|_| is_only_image).map(|extension| format!("{stem}.{extension}"));
        let neighbours = self.links.neighbours();
        let find =
            |wanted: String| neighbours.iter().find(|other| other.to_lowercase() == wanted.to_lowercase());
        let found = name.map(str::to_owned).into_iter().chain(namesakes).find_map(find);
        // Bytes have no name to go by, but one image that came with them can only be this one.
        found
            .or(neighbours
                .first()
                .filter(|_| is_only_image && neighbours.len() == 1 && self.links.is_in_memory()))
            .cloned()
    }
}

fn element(named: Option<&str>) -> String {
    format!("image {}", named.unwrap_or("(not named)"))
}
