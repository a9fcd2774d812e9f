//! Tile maps and LDtk projects. They name their sprites, which are found in the game's library.

use std::collections::BTreeMap;

use glam::{IVec2, UVec2};
use spritekiln_core::{BlendMode, Clip, Library, SpriteId};
use spritekiln_world::Backdrop;
use spritekiln_world::internal::{
    CHUNK_SIDE, LayoutFields, LayoutShape, MapExt, NumberedExt, ProjectExt, TileExt,
};
use spritekiln_world::map::{
    Cell, Direction, Layout, Level, MapLayer, MapObject, Neighbor, ObjectShape, Project, Property, Stagger,
    Tile, TileId, TileMap,
};

use super::StoredClip;
use crate::codec::{Decoded, Reader, Stored, Writer, invalid, stored_enum, stored_struct};

const CELLS_PER_CHUNK: usize = (CHUNK_SIDE * CHUNK_SIDE) as usize;
/// A cell's flips are its highest bits. They are turned round to the lowest, so that its number stays short.
const FLIP_BITS: u32 = 4;

stored_struct!(LayoutFields { size, shape, grid_transform, order });
stored_enum!(LayoutShape { 0 => Box, 1 => Diamond, 2 => Hexagon { stagger, side } });
stored_enum!(Stagger { 0 => OddRows, 1 => EvenRows, 2 => OddColumns, 3 => EvenColumns });
stored_enum!(BlendMode { 0 => Normal, 1 => Add, 2 => Multiply, 3 => Screen, 4 => Erase, 5 => Copy, 6 => Invert });
stored_enum!(ObjectShape { 0 => Point, 1 => Area(shape), 2 => Line(points) });
stored_enum!(Property {
    0 => Bool(value),
    1 => Int(value),
    2 => Float(value),
    3 => String(value),
    4 => Color(value),
    5 => File(path),
    6 => Object(id),
    7 => List(values),
    8 => Class(name, members),
    9 => Point(point),
    10 => Tile(id),
    11 => Null,
});
stored_enum!(Direction {
    0 => North,
    1 => NorthEast,
    2 => East,
    3 => SouthEast,
    4 => South,
    5 => SouthWest,
    6 => West,
    7 => NorthWest,
    8 => Above,
    9 => Below,
    10 => Overlapping,
});

/// Stores the public fields of a type that other crates cannot build field by field. They are read into a value that
/// exists already.
macro_rules! stored_fields {
    ($write:ident, $read:ident, $type:ty { $($field:ident),* }) => {
        fn $write(value: &$type, writer: &mut Writer<'_>) {
            $(writer.put(&value.$field);)*
        }

        fn $read(mut value: $type, reader: &mut Reader<'_>) -> Decoded<$type> {
            $(value.$field = reader.get()?;)*
            Ok(value)
        }
    };
}

stored_fields!(write_map, read_map, TileMap { bounds, background, parallax_origin, properties });
stored_fields!(
    write_tile,
    read_tile,
    Tile { name, class, tags, size, offset, tint, is_solid, shapes, properties }
);
stored_fields!(write_backdrop, read_backdrop, Backdrop { area, repeats, parallax, velocity, tint, layer });
stored_fields!(write_level, read_level, Level { name, iid, world, position, depth, neighbors });
stored_fields!(
    write_layer,
    read_layer,
    MapLayer {
        name,
        class,
        group,
        layout,
        is_visible,
        tint,
        blend,
        offset,
        parallax,
        draw_layer,
        image,
        objects,
        properties
    }
);
stored_fields!(
    write_object,
    read_object,
    MapObject {
        id,
        iid,
        name,
        class,
        tags,
        position,
        pivot,
        rotation,
        shape,
        tile,
        text,
        is_visible,
        opacity,
        properties
    }
);

fn library<'a>(reader: &Reader<'a>) -> Decoded<&'a Library> {
    reader.library.ok_or_else(|| invalid("a reference"))
}

impl Stored for SpriteId {
    fn write(&self, writer: &mut Writer<'_>) {
        match writer.sprite_names.get(self).cloned() {
            Some(name) => writer.put(&name),
            None => writer.fail("one of its sprites is not in the library"),
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let name: String = reader.get()?;
        let found = library(reader)?.find(&name);
        found.ok_or_else(|| format!("the library lacks its sprite `{name}`; add the pack's art first"))
    }
}

impl Stored for TileId {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.to_number());
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Self::from_number(reader.get()?).ok_or_else(|| invalid("a tile's number"))
    }
}

impl Stored for Cell {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.to_number().rotate_left(FLIP_BITS));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        read_optional_cell(reader)?.ok_or_else(|| invalid("a cell"))
    }
}

/// An empty cell is 0.
fn read_optional_cell(reader: &mut Reader<'_>) -> Decoded<Option<Cell>> {
    Ok(Cell::from_number(reader.get::<u32>()?.rotate_right(FLIP_BITS)))
}

impl Stored for Layout {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&LayoutFields::of(self));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.get::<LayoutFields>()?.into_layout().ok_or_else(|| invalid("a grid"))
    }
}

impl Stored for MapObject {
    fn write(&self, writer: &mut Writer<'_>) {
        write_object(self, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        read_object(Self::default(), reader)
    }
}

impl Stored for Backdrop {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.sprite);
        write_backdrop(self, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        read_backdrop(Self::new(library(reader)?, reader.get()?), reader)
    }
}

/// A tile has a list of sprites, and a clip of those if it is animated.
impl Stored for Tile {
    fn write(&self, writer: &mut Writer<'_>) {
        let mut sprites = vec![self.first_sprite()];
        let clip = self.clip().map(|clip| {
            StoredClip::of(clip, |sprite| {
                sprites.push(sprite);
                sprites.len() - 1
            })
        });
        writer.put(&(sprites, clip));
        writer.put(&self.sampling());
        write_tile(self, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let library = library(reader)?;
        let (sprites, clip): (Vec<SpriteId>, Option<StoredClip>) = reader.get()?;
        let mut tile = Self::bare(library, *sprites.first().ok_or_else(|| invalid("a tile"))?, reader.get()?);
        if let Some(clip) = clip {
            let frames = clip
                .frames(sprites.len())?
                .into_iter()
                .map(|(position, seconds)| (sprites[position], seconds));
            let plain = Clip::new(frames).map_err(|error| error.to_string())?;
            tile = tile.animated(library, &clip.finish(plain));
        }
        read_tile(tile, reader)
    }
}

impl Stored for TileMap {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(self.layout());
        write_map(self, writer);
        writer.put_all(self.tiles());
        writer.put(&self.layers().len());
        for layer in self.layers() {
            write_layer(layer, writer);
            write_cells(layer, writer);
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let mut map = read_map(Self::new(reader.get()?), reader)?;
        for _ in 0..reader.count::<Tile>()? {
            map.add_tile(reader.get()?);
        }
        for _ in 0..reader.count::<MapLayer>()? {
            let layer = map.add_layer(read_layer(MapLayer::new(""), reader)?);
            read_cells(&mut map, layer, reader)?;
        }
        Ok(map)
    }
}

/// Each chunk that holds a tile is its first cell's place, and then all its cells row by row.
fn write_cells(layer: &MapLayer, writer: &mut Writer<'_>) {
    let mut chunks: BTreeMap<[i32; 2], Vec<Option<Cell>>> = BTreeMap::new();
    for (place, cell) in layer.cells() {
        let within = place.rem_euclid(IVec2::splat(CHUNK_SIDE));
        let chunk = chunks.entry((place - within).to_array()).or_insert_with(|| vec![None; CELLS_PER_CHUNK]);
        chunk[(within.y * CHUNK_SIDE + within.x) as usize] = Some(cell);
    }
    writer.put(&chunks.len());
    for (first, cells) in chunks {
        writer.put(&first);
        for cell in cells {
            match cell {
                Some(cell) => writer.put(&cell),
                None => writer.put(&0_u32),
            }
        }
    }
}

fn read_cells(map: &mut TileMap, layer: usize, reader: &mut Reader<'_>) -> Decoded<()> {
    for _ in 0..reader.count::<[Cell; CELLS_PER_CHUNK]>()? {
        let first: IVec2 = reader.get()?;
        if first % CHUNK_SIDE != IVec2::ZERO {
            return Err(invalid("a chunk of cells"));
        }
        let cells: Vec<Option<Cell>> =
            (0..CELLS_PER_CHUNK).map(|_| read_optional_cell(reader)).collect::<Decoded<_>>()?;
        map.fill(layer, first, UVec2::splat(CHUNK_SIDE as u32), |place| {
            let within = place - first;
            cells[(within.y * CHUNK_SIDE + within.x) as usize]
        });
    }
    Ok(())
}

impl Stored for Neighbor {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&(self.level, self.direction));
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Project::neighbor(reader.get()?, reader.get()?))
    }
}

impl Stored for Level {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.map);
        write_level(self, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        read_level(Project::level_of(reader.get()?), reader)
    }
}

impl Stored for Project {
    fn write(&self, writer: &mut Writer<'_>) {
        writer.put(&self.levels);
        writer.put(&self.tiles);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let project = Self::of(reader.get()?, reader.get()?);
        let mut neighbors = project.levels.iter().flat_map(|level| &level.neighbors);
        if neighbors.any(|neighbor| neighbor.level >= project.levels.len()) {
            return Err(invalid("a level's neighbour"));
        }
        Ok(project)
    }
}
