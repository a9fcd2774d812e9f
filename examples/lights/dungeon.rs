//! The rooms: a tile map, the props in it, and the shadows that both cast.

use spritekiln::glam::IVec2;
use spritekiln::prelude::*;

use super::SIZE;

const CELL_SIZE: Vec2 = vec2(40.0, 40.0);
/// `#` is a wall, `O` a pillar, `b` a barrel and `c` a crate.
const PLAN: [&str; 14] = [
    "########################",
    "#.....#..........#.....#",
    "#.c...#..........#.O...#",
    "#.......O..O..O........#",
    "#....b.................#",
    "#b....#..........#...O.#",
    "###.###..........#.....#",
    "#.....#..........###.###",
    "#.....#..........#.....#",
    "#...O...O..O..O..#.b..c#",
    "#......................#",
    "#.O...#................#",
    "#.....#bc........#...bb#",
    "########################",
];
const PROPS: [(char, &str); 3] = [('O', "pillar"), ('b', "barrel"), ('c', "crate")];
const RUG: Vec2 = vec2(480.0, 260.0);
const SEED: u64 = 3;

pub struct Dungeon {
    map: TileMap,
    walls: usize,
    props: Vec<Sprite>,
    occluders: Occluders,
}

impl Dungeon {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        let mut map = TileMap::new(Layout::orthogonal(CELL_SIZE));
        add_floor(&mut map, library)?;
        let walls = map.add_layer(MapLayer::new("walls"));
        let wall = map.add_tile(Tile::new(library, library.sprite("wall")?));
        for (cell, _) in cells().filter(|(_, letter)| *letter == '#') {
            map.set(walls, cell, Some(wall.into()));
        }

        let mut occluders = map.occluders(walls, Rect::new(Vec2::ZERO, SIZE));
        let mut props = vec![Sprite::new(library.sprite("rug")?).at(RUG)];
        for (mark, name) in PROPS {
            let art = library.sprite(name)?;
            for (cell, _) in cells().filter(|(_, letter)| *letter == mark) {
                let prop = Sprite::new(art).at(map.layout().cell_area(cell).center());
                occluders
                    .extend(library[art].hit_shapes().map(|(_, shape)| shape.transformed(prop.transform())));
                props.push(prop);
            }
        }
        Ok(Self { map, walls, props, occluders })
    }

    pub fn occluders(&self) -> &Occluders {
        &self.occluders
    }

    /// How much of a motion the walls allow.
    pub fn slide(&self, body: Rect, motion: Vec2) -> Vec2 {
        self.map.slide(self.walls, body, motion)
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        frame.draw_map(&mut self.map);
        frame.list().extend(self.props.iter().copied());
    }
}

fn add_floor(map: &mut TileMap, library: &Library) -> spritekiln::Result<()> {
    let floor = map.add_layer(MapLayer::new("floor"));
    let stones = library.sprites_named(["slab", "cracked", "cobbles", "flags"])?;
    let tiles = stones.map(|stone| map.add_tile(Tile::new(library, stone)));
    let mut random = fastrand::Rng::with_seed(SEED);
    for (cell, _) in cells() {
        let tile = tiles[random.usize(..tiles.len())];
        map.set(floor, cell, Some(tile.into()));
    }
    Ok(())
}

/// Each cell of the plan, with its letter.
fn cells() -> impl Iterator<Item = (IVec2, char)> {
    (0..)
        .zip(PLAN)
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (IVec2::new(x, y), letter)))
}
