//! Reads from a zip file, within the limit on inflated bytes.

use std::io::{self, Cursor};

use spritekiln_files::internal::read_at_most;
use spritekiln_files::limits;
use zip::ZipArchive;

const ZIP_SIGNATURE: &[u8] = b"PK";

pub(crate) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The total of all the entries read so far.
    inflated_bytes: u64,
}

impl<'a> Archive<'a> {
    /// Returns `None` if the bytes are not a zip file.
    pub fn open(bytes: &'a [u8]) -> io::Result<Option<Self>> {
        if !bytes.starts_with(ZIP_SIGNATURE) {
            return Ok(None);
        }
        let zip = ZipArchive::new(Cursor::new(bytes))?;
        Ok(Some(Self { zip, inflated_bytes: 0 }))
    }

    /// The paths of its entries.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.zip.file_names().flatten().map(String::from)
    }

    /// Inflates the first of the named entries that the archive holds.
    pub fn read(&mut self, names: &[impl AsRef<str>]) -> io::Result<Vec<u8>> {
        let Some(index) = names.iter().find_map(|name| self.zip.index_for_name(name.as_ref())) else {
            let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
            return Err(io::Error::other(format!("the archive holds no {}", names.join(" or "))));
        };
        let entry = self.zip.by_index(index)?;
        let inflated_before = self.inflated_bytes;
        // A read that fails uses up the whole limit, so that a zip bomb cannot be inflated twice.
        self.inflated_bytes = limits::INFLATED_BYTES;
        let bytes = read_at_most(entry, limits::INFLATED_BYTES - inflated_before, "the archive inflates")?;
        self.inflated_bytes = inflated_before + bytes.len() as u64;
        Ok(bytes)
    }
}
