//! Files that are read while the game goes on. `tests/web/fetching.py` does the same in a browser.

use std::cell::RefCell;
use std::path::Path;
use std::time::{Duration, Instant};

use spritekiln::limits::FILE_BYTES;

use crate::stage::{app, replay};

struct Fetched {
    outcome: spritekiln::Result<Vec<u8>>,
    received_bytes: u64,
    progress: Option<f32>,
}

/// The app draws on demand, so it sees the end only if the fetch wakes it.
fn fetch_to_end(path: &Path) -> Fetched {
    let fetched = RefCell::new(None);
    let mut fetch = None;
    let mut game = replay(app().on_demand(true), |frame| {
        let fetch = fetch.get_or_insert_with(|| frame.fetch(path.to_str().unwrap()));
        if let Some(outcome) = fetch.take() {
            assert!(fetch.take().is_none());
            fetched.replace(Some(Fetched {
                outcome,
                received_bytes: fetch.received_bytes(),
                progress: fetch.progress(),
            }));
        }
    });
    let deadline = Instant::now() + Duration::from_secs(60);
    while fetched.borrow().is_none() {
        assert!(Instant::now() < deadline, "the fetch did not end");
        game.play(1).unwrap();
    }
    fetched.take().unwrap()
}

#[test]
fn a_fetch_gives_a_whole_file_once() {
    let folder = tempfile::tempdir().unwrap();
    for length in [0, 3_000_001] {
        let path = folder.path().join("level.kiln");
        let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
        std::fs::write(&path, &bytes).unwrap();
        let fetched = fetch_to_end(&path);
        assert!(fetched.outcome.unwrap() == bytes);
        assert_eq!(fetched.received_bytes, length);
        assert_eq!(fetched.progress, Some(1.0));
    }
}

#[test]
fn a_fetch_that_fails_names_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let missing = folder.path().join("missing.kiln");
    let huge = folder.path().join("huge.kiln");
    std::fs::File::create(&huge).unwrap().set_len(FILE_BYTES + 1).unwrap();
    for (path, cause) in [
        (missing.as_path(), std::fs::metadata(&missing).unwrap_err().to_string()),
        (folder.path(), "it is not a plain file".to_owned()),
        (huge.as_path(), "it is past the size limit of 64 MiB".to_owned()),
    ] {
        let fetched = fetch_to_end(path);
        assert_eq!(fetched.outcome.unwrap_err().to_string(), format!("{}: {cause}", path.display()));
        assert_eq!(fetched.received_bytes, 0);
    }
}
