//! Reads the binary form of a BMFont, version 3, into the tags that its text form would have.

use super::tags::Tag;

pub(crate) const SIGNATURE: &[u8] = b"BMF";
const VERSION: u8 = 3;

const INFO_BLOCK: u8 = 1;
const COMMON_BLOCK: u8 = 2;
const PAGES_BLOCK: u8 = 3;
const CHARS_BLOCK: u8 = 4;
const KERNING_BLOCK: u8 = 5;

/// How a number is stored. All are little-endian.
#[derive(Clone, Copy)]
enum Number {
    U8,
    I16,
    U16,
    I32,
    /// One flag of a byte. The format counts bits from the highest, and some tools from the lowest, so either counts.
    Flag(u8),
}

/// The name of a value, where it starts in its record, and how it is stored.
type Field = (&'static str, usize, Number);

const INFO_FIELDS: [Field; 5] = [
    ("size", 0, Number::I16),
    ("smooth", 2, Number::Flag(0)),
    ("unicode", 2, Number::Flag(1)),
    ("charset", 3, Number::U8),
    ("aa", 6, Number::U8),
];
const COMMON_FIELDS: [Field; 4] = [
    ("lineHeight", 0, Number::U16),
    ("base", 2, Number::U16),
    ("packed", 10, Number::Flag(7)),
    ("alphaChnl", 11, Number::U8),
];
const CHAR_BYTES: usize = 20;
const CHAR_FIELDS: [Field; 10] = [
    ("id", 0, Number::I32),
    ("x", 4, Number::U16),
    ("y", 6, Number::U16),
    ("width", 8, Number::U16),
    ("height", 10, Number::U16),
    ("xoffset", 12, Number::I16),
    ("yoffset", 14, Number::I16),
    ("xadvance", 16, Number::I16),
    ("page", 18, Number::U8),
    ("chnl", 19, Number::U8),
];
const KERNING_BYTES: usize = 10;
const KERNING_FIELDS: [Field; 3] =
    [("first", 0, Number::I32), ("second", 4, Number::I32), ("amount", 8, Number::I16)];
/// The most characters, kerning pairs and pages. A record of 10 bytes takes some hundreds as a tag.
const MAX_RECORDS: usize = spritekiln_files::limits::ELEMENTS as usize;

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Tag>, String> {
    let (&version, mut rest) = bytes[SIGNATURE.len()..].split_first().ok_or("it is cut short")?;
    if version != VERSION {
        return Err(format!(
            "it is a binary BMFont of version {version}, and only version {VERSION} is read"
        ));
    }
    let mut tags = Vec::new();
    while let Some((&kind, after_kind)) = rest.split_first() {
        let cut_short = || format!("it is cut short in block {kind}");
        let (length, after_length) = after_kind.split_first_chunk().ok_or_else(cut_short)?;
        let (block, after_block) =
            after_length.split_at_checked(u32::from_le_bytes(*length) as usize).ok_or_else(cut_short)?;
        for tag in block_tags(kind, block) {
            if tags.len() == MAX_RECORDS {
                return Err(format!(
                    "it has more than the limit of {MAX_RECORDS} characters, pairs and pages"
                ));
            }
            tags.push(tag.ok_or_else(cut_short)?);
        }
        rest = after_block;
    }
    Ok(tags)
}

/// The tags of one block, with `None` for a record that is not whole.
fn block_tags(kind: u8, block: &[u8]) -> Box<dyn Iterator<Item = Option<Tag>> + '_> {
    let records = |name: &'static str, length: usize, fields: &'static [Field]| {
        block
            .chunks(length.max(1))
            .zip(1..)
            .map(move |(record, number)| record_tag(name, number, record, fields))
    };
    match kind {
        INFO_BLOCK => Box::new(records("info", block.len(), &INFO_FIELDS)),
        COMMON_BLOCK => Box::new(records("common", block.len(), &COMMON_FIELDS)),
        CHARS_BLOCK => Box::new(records("char", CHAR_BYTES, &CHAR_FIELDS)),
        KERNING_BLOCK => Box::new(records("kerning", KERNING_BYTES, &KERNING_FIELDS)),
        PAGES_BLOCK => {
            let names = block.split(|byte| *byte == 0).filter(|name| !name.is_empty());
            Box::new(names.zip(0..).map(|(name, id): (&[u8], u32)| {
                let values = [("id", id.to_string()), ("file", String::from_utf8_lossy(name).into_owned())];
                Some(Tag::of_record("page", id + 1, values))
            }))
        }
        // The format leaves room for other blocks.
        _ => Box::new(std::iter::empty()),
    }
}

fn record_tag(name: &str, number: u32, record: &[u8], fields: &[Field]) -> Option<Tag> {
    let value =
        |&(key, start, kind): &Field| Some((key, read_number(record.get(start..)?, kind)?.to_string()));
    let values: Vec<(&str, String)> = fields.iter().map(value).collect::<Option<_>>()?;
    Some(Tag::of_record(name, number, values))
}

fn read_number(bytes: &[u8], kind: Number) -> Option<i32> {
    Some(match kind {
        Number::U8 => (*bytes.first()?).into(),
        Number::I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
        Number::U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        Number::I32 => i32::from_le_bytes(*bytes.first_chunk()?),
        Number::Flag(bit) => (bytes.first()? & (0x80 >> bit | 1 << bit) != 0).into(),
    })
}
