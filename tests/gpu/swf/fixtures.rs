//! Writes small movies. Lengths are in pixels.

use swf::*;

pub const RED: Color = Color::from_rgb(0xff0000, 255);
pub const BLUE: Color = Color::from_rgb(0x0000ff, 255);

pub fn twips(pixels: f64) -> Twips {
    Twips::from_pixels(pixels)
}

pub fn bounds([x_min, y_min, x_max, y_max]: [f64; 4]) -> Rectangle<Twips> {
    Rectangle { x_min: twips(x_min), y_min: twips(y_min), x_max: twips(x_max), y_max: twips(y_max) }
}

pub fn header(compression: Compression) -> Header {
    let (stage_size, frame_rate) = (bounds([0.0, 0.0, 64.0, 64.0]), Fixed8::from_f32(10.0));
    Header { compression, version: 13, stage_size, frame_rate, num_frames: 1 }
}

pub fn packed(tags: &[Tag<'_>], compression: Compression) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_swf(&header(compression), tags, &mut bytes).unwrap();
    bytes
}

pub fn movie(tags: &[Tag<'_>]) -> Vec<u8> {
    packed(tags, Compression::None)
}

/// Moves the pen, and takes the fills on its left and right and a line.
pub fn pen([x, y]: [f64; 2], [left, right, line]: [u32; 3]) -> ShapeRecord {
    let style = |style: u32, is_given: bool| is_given.then_some(style);
    let has_fill = left + right > 0;
    ShapeRecord::StyleChange(Box::new(StyleChangeData {
        move_to: Some(Point::from_pixels(x, y)),
        fill_style_0: style(left, has_fill),
        fill_style_1: style(right, has_fill),
        line_style: style(line, line > 0),
        new_styles: None,
    }))
}

pub fn line(dx: f64, dy: f64) -> ShapeRecord {
    ShapeRecord::StraightEdge { delta: PointDelta::from_pixels(dx, dy) }
}

pub fn outline([x, y, width, height]: [f64; 4], styles: [u32; 3]) -> Vec<ShapeRecord> {
    vec![pen([x, y], styles), line(width, 0.0), line(0.0, height), line(-width, 0.0), line(0.0, -height)]
}

pub fn shape(
    id: u16,
    fill_styles: Vec<FillStyle>,
    line_styles: Vec<LineStyle>,
    shape: Vec<ShapeRecord>,
) -> Tag<'static> {
    let (area, styles) = (bounds([0.0; 4]), ShapeStyles { fill_styles, line_styles });
    Tag::DefineShape(Box::new(Shape {
        version: 4,
        id,
        shape_bounds: area,
        edge_bounds: area,
        flags: ShapeFlag::empty(),
        styles,
        shape,
    }))
}

pub fn filled(id: u16, area: [f64; 4], fill: FillStyle) -> Tag<'static> {
    shape(id, vec![fill], vec![], outline(area, [0, 1, 0]))
}

pub fn block(id: u16, area: [f64; 4], color: Color) -> Tag<'static> {
    filled(id, area, FillStyle::Color(color))
}

pub fn symbol(id: u16, tags: Vec<Tag<'_>>) -> Tag<'_> {
    Tag::DefineSprite(Sprite { id, num_frames: 1, tags })
}

pub fn name(text: &str) -> &SwfStr {
    SwfStr::from_utf8_str(text)
}

pub fn export(id: u16, text: &str) -> Tag<'_> {
    Tag::SymbolClass(vec![SymbolClassLink { id, class_name: name(text) }])
}

pub fn at(x: f64, y: f64) -> Option<Matrix> {
    Some(Matrix::translate(twips(x), twips(y)))
}

pub fn scale(x: f32, y: f32) -> Matrix {
    Matrix::scale(Fixed16::from_f32(x), Fixed16::from_f32(y))
}

pub fn change<'a>(depth: u16, action: PlaceObjectAction, edit: impl FnOnce(&mut PlaceObject<'a>)) -> Tag<'a> {
    let mut place = PlaceObject {
        version: 3,
        action,
        depth,
        matrix: None,
        color_transform: None,
        ratio: None,
        name: None,
        clip_depth: None,
        class_name: None,
        filters: None,
        background_color: None,
        blend_mode: None,
        clip_actions: None,
        has_image: false,
        is_bitmap_cached: None,
        is_visible: None,
        amf_data: None,
    };
    edit(&mut place);
    Tag::PlaceObject(Box::new(place))
}

pub fn place_with<'a>(depth: u16, id: u16, edit: impl FnOnce(&mut PlaceObject<'a>)) -> Tag<'a> {
    change(depth, PlaceObjectAction::Place(id), edit)
}

pub fn place(depth: u16, id: u16) -> Tag<'static> {
    place_with(depth, id, |_| {})
}

/// A symbol of `frames` frames, in which `child` moves 10 pixels right each frame.
pub fn walker(id: u16, child: u16, frames: u16) -> Tag<'static> {
    let step = |frame: u16| {
        [
            change(1, PlaceObjectAction::Modify, |place| place.matrix = at(f64::from(frame) * 10.0, 0.0)),
            Tag::ShowFrame,
        ]
    };
    symbol(id, [place(1, child)].into_iter().chain((0..frames).flat_map(step)).collect())
}

pub fn tween(id: u16, ends: [([f64; 4], Color); 2]) -> Tag<'static> {
    let [start, end] = [(ends[0], 1), (ends[1], 0)].map(|((area, color), fill)| MorphShape {
        shape_bounds: bounds([0.0; 4]),
        edge_bounds: bounds([0.0; 4]),
        fill_styles: vec![FillStyle::Color(color)],
        line_styles: vec![],
        shape: outline(area, [0, fill, 0]),
    });
    Tag::DefineMorphShape(Box::new(DefineMorphShape {
        version: 2,
        id,
        flags: DefineMorphShapeFlag::empty(),
        start,
        end,
    }))
}

/// A font whose one glyph is half an em wide and an em high, and a text of two of those at 20 pixels.
pub fn text(font: u16, id: u16) -> [Tag<'static>; 2] {
    let record = TextRecord {
        font_id: Some(font),
        color: Some(BLUE),
        x_offset: Some(twips(4.0)),
        y_offset: Some(twips(30.0)),
        height: Some(twips(20.0)),
        glyphs: vec![GlyphEntry { index: 0, advance: 300 }; 2],
    };
    [
        Tag::DefineFont(FontV1 { id: font, glyphs: vec![outline([0.0, -51.2, 25.6, 51.2], [0, 1, 0])] }),
        Tag::DefineText(Box::new(Text {
            id,
            bounds: bounds([0.0; 4]),
            matrix: Matrix::IDENTITY,
            records: vec![record],
        })),
    ]
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    std::io::copy(&mut flate2::read::ZlibEncoder::new(bytes, Default::default()), &mut packed).unwrap();
    packed
}

pub fn lossless(id: u16, version: u8, format: BitmapFormat, bytes: &[u8]) -> Tag<'static> {
    Tag::DefineBitsLossless(DefineBitsLossless {
        version,
        id,
        format,
        width: 2,
        height: 1,
        data: deflated(bytes).into(),
    })
}

/// Something of every kind.
pub fn sampler() -> Vec<Tag<'static>> {
    let glow = GlowFilter {
        color: RED,
        blur_x: Fixed16::ONE,
        blur_y: Fixed16::from_f32(6.0),
        strength: Fixed8::ONE,
        flags: GlowFilterFlags::from_passes(2),
    };
    let records = vec![GradientRecord { ratio: 0, color: RED }, GradientRecord { ratio: 255, color: BLUE }];
    let gradient = Gradient {
        matrix: scale(0.1, 0.1),
        spread: GradientSpread::Reflect,
        interpolation: GradientInterpolation::LinearRgb,
        records,
    };
    let stroke = LineStyle::new().with_width(twips(2.0)).with_join_style(LineJoinStyle::Miter(Fixed8::ONE));
    let mut tags = vec![
        shape(
            1,
            vec![FillStyle::RadialGradient(gradient)],
            vec![stroke],
            outline([0.0, 0.0, 9.0, 9.0], [0, 1, 1]),
        ),
        lossless(2, 2, BitmapFormat::ColorMap8 { num_colors: 0 }, &[9, 9, 9, 255, 0, 0, 0, 0]),
        filled(
            3,
            [0.0, 0.0, 30.0, 30.0],
            FillStyle::Bitmap { id: 2, matrix: scale(40.0, 40.0), is_smoothed: true, is_repeating: true },
        ),
        tween(4, [([0.0, 0.0, 9.0, 9.0], RED), ([5.0, 5.0, 20.0, 20.0], BLUE)]),
        walker(5, 1, 3),
        export(5, "Walker"),
    ];
    tags.extend(text(6, 7));
    tags.extend([
        place_with(1, 4, |place| (place.ratio, place.clip_depth) = (Some(30_000), Some(2))),
        place_with(2, 3, |place| place.blend_mode = Some(BlendMode::Multiply)),
        place_with(3, 5, |place| {
            (place.name, place.filters) = (Some(name("hero")), Some(vec![Filter::GlowFilter(glow.into())]))
        }),
        place(4, 7),
        Tag::ShowFrame,
    ]);
    tags
}
