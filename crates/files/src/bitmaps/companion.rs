//! Finds the image that a sheet's or a font's description names.

use std::path::Path;

use image::DynamicImage;
use spritekiln_vector::internal::WarningExt;
use spritekiln_vector::{Error, Result, Warning};

use super::decode::decode_upright;
use crate::access::links::Links;

/// The extensions to try, in this order, on the description's own name.
const EXTENSIONS: [&str; 6] = ["png", "webp", "gif", "bmp", "jpg", "jpeg"];

/// A description that is being read, and the place that it lies in.
pub struct Description<'a> {
    /// What messages call the description.
    pub file: &'a str,
    /// The files that the description may read.
    pub links: &'a Links,
}

impl Description<'_> {
    /// Decodes what [`image_bytes`](Self::image_bytes) finds. `pixels_used` counts the bitmaps of one file.
    pub fn image(
        &self,
        named: Option<&str>,
        is_only_image: bool,
        warnings: &mut Vec<Warning>,
        pixels_used: &mut u64,
    ) -> Result<DynamicImage> {
        let found = self.image_bytes(named, is_only_image, warnings);
        let bytes = found.map_err(|cause| self.image_error(named, cause))?;
        self.decode(&bytes, named, warnings, pixels_used)
    }

    /// Decodes an image that the description names. A damaged one adds a warning.
    pub fn decode(
        &self,
        bytes: &[u8],
        named: Option<&str>,
        warnings: &mut Vec<Warning>,
        pixels_used: &mut u64,
    ) -> Result<DynamicImage> {
        let decoded = decode_upright(bytes, named.unwrap_or_default(), pixels_used)
            .map_err(|error| self.image_error(named, error.to_string()))?;
        if let Some(damage) = decoded.damage {
            warnings.push(Warning::new(self.file, element(named), damage));
        }
        Ok(decoded.image)
    }

    /// An error about an image that the description names.
    pub fn image_error(&self, named: Option<&str>, cause: String) -> Error {
        Error::file(self.file, Some(&element(named)), cause)
    }

    /// Reads the image that is named, or else a fallback from beside the description.
    ///
    /// The fallback has the same file name in any letter case or, if the description has only one image, the
    /// description's own name. Using it in place of a named image adds a warning.
    pub fn image_bytes(
        &self,
        named: Option<&str>,
        is_only_image: bool,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<u8>, String> {
        let path = named.map(|name| name.replace('\\', "/")).filter(|name| !name.is_empty());
        let mut open_error = None;
        if let Some(path) = &path {
            match self.links.open(Path::new(path)) {
                Ok((bytes, _)) => return Ok(bytes),
                Err(error) => open_error = Some(error),
            }
        }

        let file_name = path.as_deref().and_then(|path| path.rsplit('/').next());
        let Some(fallback) = self.find_fallback(file_name, is_only_image) else {
            return Err(match open_error {
                Some(error) => error.to_string(),
                None => "no image beside it has the description's name".to_owned(),
            });
        };
        if open_error.is_some() {
            let cause = format!("it is not there, so {fallback} is used");
            warnings.push(Warning::new(self.file, element(named), cause));
        }
        let (bytes, _) =
            self.links.open(Path::new(&fallback)).map_err(|error| format!("{fallback}: {error}"))?;
        Ok(bytes)
    }

    fn find_fallback(&self, file_name: Option<&str>, is_only_image: bool) -> Option<String> {
        let neighbours = self.links.neighbours();
        if let Some(found) = file_name.and_then(|name| find_ignoring_case(&neighbours, name)) {
            return Some(found);
        }
        if !is_only_image {
            return None;
        }
        let stem = Path::new(self.file).file_stem().unwrap_or_default().to_string_lossy();
        for extension in EXTENSIONS {
            if let Some(found) = find_ignoring_case(&neighbours, &format!("{stem}.{extension}")) {
                return Some(found);
            }
        }
        // A description in memory has no name to go by, but if one file came with it, that must be its image.
        match neighbours.as_slice() {
            [only] if self.links.is_in_memory() => Some(only.clone()),
            _ => None,
        }
    }
}

fn find_ignoring_case(names: &[String], wanted: &str) -> Option<String> {
    let wanted = wanted.to_lowercase();
    names.iter().find(|name| name.to_lowercase() == wanted).cloned()
}

/// What messages call an image.
fn element(named: Option<&str>) -> String {
    format!("image {}", named.unwrap_or("(not named)"))
}
