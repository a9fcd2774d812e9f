//! Clears away the files of an earlier bake into the same folder.

use std::fs;
use std::path::Path;

use super::sheet_formats::{SIGNATURE, file_name};
use crate::output::OutputFile;

/// Removes what an earlier run wrote and this one did not, since it would describe other pixels.
pub fn remove_stale_files(folder: &Path, written: &[OutputFile], pages: u32) {
    for page in 0.. {
        let mut names = vec![file_name(page, "json"), file_name(page, "xml")];
        names.retain(|name| is_our_description(&folder.join(name)));
        // Past this run's pages, only a description shows that an image is from an earlier run.
        if page >= pages && names.is_empty() {
            return;
        }
        names.push(file_name(page, "png"));
        for name in names {
            if written.iter().all(|file| file.name != name) {
                _ = fs::remove_file(folder.join(name));
            }
        }
    }
}

fn is_our_description(path: &Path) -> bool {
    fs::read_to_string(path).is_ok_and(|text| text.contains(SIGNATURE))
}
