//! Movies that are damaged, endless or more than we draw.

use spritekiln::swf::Options;
use swf::*;

use super::fixtures::*;
use super::read;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let error = read(Options::new(), bytes).unwrap_err().to_string();
    assert!(error.starts_with("art/movie.swf: ") && error.contains(cause), "{error}");
}

#[test]
fn a_symbol_that_contains_itself_is_drawn_once() {
    let tags = [
        block(1, [0.0, 0.0, 8.0, 8.0], RED),
        symbol(2, vec![place(1, 1), place_with(2, 2, |place| place.matrix = at(9.0, 0.0)), place(3, 3)]),
        symbol(3, vec![place_with(1, 2, |place| place.matrix = at(0.0, 9.0))]),
        place(1, 2),
    ];
    let library = read(Options::new(), &movie(&tags)).unwrap();
    assert_eq!(library[library.sprite("movie").unwrap()].size().to_array(), [8.0, 8.0]);
    assert_eq!(library.warnings().len(), 2);
    assert!(
        library
            .warnings()
            .iter()
            .all(|warning| warning.element == "symbol 2" && warning.cause.contains("contains itself"))
    );
}

#[test]
fn a_file_cut_short_at_any_length_is_refused() {
    for compression in [Compression::None, Compression::Zlib, Compression::Lzma] {
        let whole = packed(&sampler(), compression);
        for length in 0..whole.len() {
            match read(Options::new(), &whole[..length]) {
                // Only a checksum or an end marker can be missing without a loss.
                Ok(library) => assert!(
                    compression != Compression::None
                        && whole.len() - length < 12
                        && library.sprites().count() == 9
                ),
                Err(_) => {
                    assert_refused(&whole[..length], if length < 8 { "not a SWF" } else { "cut short" })
                }
            }
        }
    }
}

#[test]
fn what_is_not_drawn_is_a_warning() {
    let tags = [
        block(1, [0.0, 0.0, 8.0, 8.0], RED),
        Tag::DoAction(&[7, 0]),
        Tag::DoAction(&[7, 0]),
        Tag::SoundStreamBlock(&[0; 9]),
        Tag::DefineEditText(Box::new(EditText::new().with_id(2))),
        Tag::Unknown { tag_code: TagCode::DefineShape as u16, data: &[3, 0, 255] },
        place(1, 1),
        place(2, 2),
        place(3, 9),
    ];
    let library = read(Options::new(), &movie(&tags)).unwrap();
    assert_eq!(library[library.sprite("movie").unwrap()].size().to_array(), [8.0, 8.0]);
    let causes = ["scripts", "sound", "dynamic text", "damaged DefineShape", "symbol 9"];
    assert_eq!(library.warnings().len(), causes.len());
    assert!(library.warnings().iter().zip(causes).all(|(warning, cause)| warning.cause.contains(cause)));
}

#[test]
fn endless_movies_are_refused() {
    let frames = |count| (0..count).map(|_| Tag::ShowFrame);
    let nested = |levels: u16, copies: u16| {
        let level = |id: u16| symbol(id, (1..=copies).map(|depth| place(depth, id - 1)).collect());
        Vec::from_iter(
            [block(1, [0.0, 0.0, 8.0, 8.0], RED)]
                .into_iter()
                .chain((2..=levels).map(level))
                .chain([place(1, levels)]),
        )
    };
    assert_refused(&movie(&nested(20_000, 1)), "limit of 128 levels");
    assert_refused(&movie(&nested(30, 9)), "steps for a frame");
    assert_refused(&movie(&Vec::from_iter(frames(70_000))), "limit of 65536 frames");
    assert_refused(
        &movie(&Vec::from_iter(nested(5, 9).into_iter().chain(frames(60_000)))),
        "steps for a whole file",
    );
    assert_refused(b"CWS\x0a\xff\xff\xff\xff", "limit of 128 MiB");
    let huge = DefineBitsLossless {
        version: 2,
        id: 1,
        format: BitmapFormat::Rgb32,
        width: 60_000,
        height: 60_000,
        data: vec![].into(),
    };
    assert_refused(&movie(&[Tag::DefineBitsLossless(huge)]), "bitmap pixels");

    // Definitions inside definitions, deeper than any stack.
    let sprite_at = |level: u32| {
        [[0xff, 0x09].as_slice(), &((99_999 - level) * 10 + 4).to_le_bytes(), &[1, 0, 1, 0]].concat()
    };
    let mut bytes = Vec::new();
    write::write_swf_raw_tags(
        &header(Compression::None),
        &Vec::from_iter((0..100_000).flat_map(sprite_at).chain([0, 0])),
        &mut bytes,
    )
    .unwrap();
    assert!(read(Options::new(), &bytes).unwrap().warnings()[0].cause.contains("defined wrongly"));
}

#[test]
fn no_changed_byte_makes_loading_or_baking_panic() {
    let (whole, mut random, mut loaded) = (movie(&sampler()), fastrand::Rng::with_seed(7), Vec::new());
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        (0..random.u8(1..4)).for_each(|_| bytes[random.usize(8..whole.len())] = random.u8(..));
        match read(Options::new().stage().frames(0..2), &bytes) {
            Ok(library) => loaded.push(library),
            Err(error) => assert!(error.to_string().starts_with("art/movie.swf: ")),
        }
    }
    assert!(loaded.len() > 1000);
    let (mut gpu, options) = (
        crate::gpu::gpus().next().unwrap(),
        spritekiln::BakeOptions::new(1.0).budget(1 << 20, spritekiln::OverBudget::Fail),
    );
    assert!(loaded[..200].iter().filter(|library| gpu.headless.bake(library, options).is_ok()).count() > 180);
}
