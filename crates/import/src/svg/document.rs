//! Turns bytes into XML, and XML into usvg's tree, within the limits.

use std::borrow::Cow;
use std::io;

use spritekiln_core::{Error, Result};
use spritekiln_files::internal::{check_size, read_at_most, xml};
use spritekiln_files::limits;
use usvg::roxmltree::{self, Document};
use usvg::{Resolvers, Tree};

use super::diagnostics::Diagnostics;
use super::font_chooser::FontChooser;
use super::images::Images;
use super::{Fonts, font_size, segment_limit};

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Sprites and markers are wrapped in groups of our own, which must not count against the file's depth.
const WRAPPER_DEPTH: u32 = 8;
/// The limit that usvg itself puts on the elements of a tree.
const USVG_ELEMENT_LIMIT: u32 = 1_000_000;

/// Unpacks an SVGZ. Any other bytes come back as they are.
pub(super) fn inflate(bytes: &[u8]) -> io::Result<Cow<'_, [u8]>> {
    check_size(bytes, limits::FILE_BYTES, "it is")?;
    if !bytes.starts_with(&GZIP_MAGIC) {
        return Ok(Cow::Borrowed(bytes));
    }
    read_at_most(flate2::read::GzDecoder::new(bytes), limits::INFLATED_BYTES, "it inflates")
        .map(Cow::Owned)
        .map_err(|error| io::Error::other(format!("the SVGZ cannot be unpacked: {error}")))
}

pub(super) fn parse_xml(text: &str) -> Result<Document<'_>, String> {
    let document = xml::parse(text)?;
    let root = document.root_element().tag_name().name();
    if root != "svg" {
        return Err(format!("it is not an SVG: its root element is <{root}>"));
    }
    segment_limit::check(&document)?;
    Ok(document)
}

/// What usvg needs from outside the file.
pub(super) struct Resources<'a> {
    pub fonts: &'a Fonts,
    pub images: Images<'a>,
    pub diagnostics: &'a Diagnostics,
}

impl Resources<'_> {
    pub fn build_tree(&self, document: &Document<'_>, style_sheet: Option<&str>) -> Result<Tree> {
        let options = usvg::Options {
            font_family: self.fonts.family_of_plain_text(),
            font_size: font_size::initial(document),
            style_sheet: style_sheet.map(str::to_owned),
            max_depth: limits::NESTING + WRAPPER_DEPTH,
            ..Default::default()
        };
        let font = FontChooser::new(self.fonts, self.diagnostics);
        let resolvers = Resolvers { image_href: self.images.resolver(0), font: &font };
        Tree::from_xmltree(document, &options, &resolvers).map_err(|error| self.explain(error))
    }

    fn explain(&self, error: usvg::Error) -> Error {
        match error {
            usvg::Error::ElementsLimitReached
            | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
                let cause = format!(
                    "its <use> copies are past the limit of {USVG_ELEMENT_LIMIT} elements, or of {} levels",
                    limits::NESTING
                );
                self.diagnostics.error(None, cause)
            }
            usvg::Error::InvalidSize => {
                self.diagnostics.error(Some("<svg>"), "its width, height or viewBox is not above 0")
            }
            error => self.diagnostics.error(None, error),
        }
    }
}
