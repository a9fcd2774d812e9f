//! Reads from a zip file, within the limit on inflated bytes.

use std::io::{self, Cursor};

use spritekiln_files::internal::read_at_most;
use spritekiln_files::limits;
use zip::ZipArchive;

pub(crate) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    inflated: u64,
}

impl<'a> Archive<'a> {
    /// `None` if the bytes are something else.
    pub fn open(bytes: &'a [u8]) -> io::Result<Option<Self>> {
        let zip = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes))).transpose()?;
        Ok(zip.map(|zip| Self { zip, inflated: 0 }))
    }

    /// The first of these that it holds.
    pub fn read(&mut self, names: &[impl AsRef<str>]) -> io::Result<Vec<u8>> {
        let Some(position) = names.iter().find_map(|name| self.zip.index_for_name(name.as_ref())) else {
            let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
            return Err(io::Error::other(format!("the archive holds no {}", names.join(" or "))));
        };
        let (room, entry) = (limits::INFLATED_BYTES - self.inflated, self.zip.by_index(position)?);
        // Whatever goes wrong, the room counts as used, so that no bomb can be set off twice.
        self.inflated = limits::INFLATED_BYTES;
        let bytes = read_at_most(entry, room, "the archive inflates")?;
        self.inflated -= room - bytes.len() as u64;
        Ok(bytes)
    }
}
