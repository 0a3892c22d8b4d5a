//! The map and the nodes on it, and how they collide. Nothing here knows of Lua.

mod crowd;
mod node;
mod terrain;

use std::collections::BTreeMap;
use std::rc::Rc;

use carom_core::cart::SIDE;
use carom_core::cart::worker::{Mark, MarkKind, Overlay};
use carom_physics::tiles::{Axis, PixelBox, Px, Solidity, TILE_SIDE};

use self::crowd::{Crowd, Layer};
pub(crate) use self::node::Node;
pub(crate) use self::terrain::Terrain;
use crate::project::{Collider, NodeKind, Project, Sheets};

const AXES: [Axis; 2] = [Axis::X, Axis::Y];
/// Keeps an overlay small however many nodes share the screen.
const MAX_MARKS: usize = 1000;

/// Whether a move was cut short along X, and along Y.
pub(crate) type Blocked = [bool; 2];

pub(crate) struct World {
    pub(crate) terrain: Option<Terrain>,
    by_name: BTreeMap<String, Rc<Node>>,
    cameras: BTreeMap<u64, Rc<Node>>,
    crowd: Crowd,
}

impl World {
    /// The project's map, with no nodes yet.
    pub(crate) fn new(project: &Project) -> Self {
        Self {
            terrain: project.map.as_ref().map(|map| Terrain::new(map, &project.sheets)),
            by_name: BTreeMap::new(),
            cameras: BTreeMap::new(),
            crowd: Crowd::default(),
        }
    }

    pub(crate) fn add(&mut self, node: &Rc<Node>) -> Result<(), String> {
        if self.by_name.contains_key(&node.name) {
            return Err(format!("there is already a node named '{}'", node.name));
        }
        self.by_name.insert(node.name.clone(), node.clone());
        if node.kind == NodeKind::Camera {
            self.cameras.insert(node.number, node.clone());
        }
        self.crowd.settle(node);
        Ok(())
    }

    pub(crate) fn remove(&mut self, node: &Rc<Node>) {
        if !node.removed.replace(true) {
            node.enabled.set(false);
            self.by_name.remove(&node.name);
            self.cameras.remove(&node.number);
            self.crowd.settle(node);
        }
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Rc<Node>> {
        self.by_name.get(name)
    }

    /// Where in the world the screen's top left corner is.
    pub(crate) fn origin(&self) -> [Px; 2] {
        let camera = self.cameras.values().find(|camera| camera.enabled.get());
        camera.map_or([0; 2], |camera| camera.position().map(|centre| Px::from(centre) - SIDE as Px / 2))
    }

    /// Sets one coordinate, whatever is in the way.
    pub(crate) fn place(&mut self, node: &Rc<Node>, axis: Axis, coordinate: i64) {
        let mut position = node.position();
        position[axis as usize] = coordinate;
        node.position.set(position);
        self.crowd.settle(node);
    }

    pub(crate) fn set_collider(&mut self, node: &Rc<Node>, collider: Option<Collider>) {
        node.collider.set(collider);
        self.crowd.settle(node);
    }

    pub(crate) fn set_solidity(&mut self, node: &Rc<Node>, solidity: Solidity) {
        node.solidity.set(solidity);
        self.crowd.settle(node);
    }

    /// Whether `node` would be blocked if it were `offset` from where it is.
    pub(crate) fn collides(&self, node: &Node, offset: [i64; 2]) -> Result<bool, String> {
        for axis in AXES {
            shifted(node.position()[axis as usize], offset[axis as usize].into())?;
        }
        let Some(from) = node.area() else { return Ok(false) };
        let drop = Px::from(offset[1]);
        let area = from.moved(Axis::X, offset[0].into()).moved(Axis::Y, drop);
        let mut collides = self.terrain.as_ref().is_some_and(|Terrain { grid, .. }| {
            grid.blocks(&area) || (drop > 0 && grid.catches(&area, drop))
        });
        self.crowd.visit(Layer::Blocking, &area, |other, collider| {
            let is_in_the_way = other.solidity.get() == Solidity::Solid || from.max[1] <= collider.min[1];
            collides |= is_in_the_way && other.number != node.number && !from.overlaps(collider);
        });
        Ok(collides)
    }

    /// Goes along X and then along Y, each time as far as the last free pixel.
    pub(crate) fn travel(&mut self, node: &Rc<Node>, offset: [i64; 2]) -> Result<Blocked, String> {
        let mut position = node.position();
        let mut area = node.area();
        let mut blocked = [false; 2];
        for axis in AXES {
            let wanted = Px::from(offset[axis as usize]);
            let free =
                area.filter(|_| wanted != 0).map_or(wanted, |area| self.sweep(node, &area, axis, wanted));
            position[axis as usize] = shifted(position[axis as usize], free)?;
            area = area.map(|area| area.moved(axis, free));
            blocked[axis as usize] = free != wanted;
        }
        node.position.set(position);
        self.crowd.settle(node);
        Ok(blocked)
    }

    /// Travels by fractions of a pixel too, which add up until they make a whole one.
    pub(crate) fn glide(&mut self, node: &Rc<Node>, offset: [f64; 2]) -> Result<Blocked, String> {
        let total = [0, 1].map(|axis| node.remainder.get()[axis] + offset[axis]);
        let whole = total.map(f64::round);
        let mut blocked = self.travel(node, whole.map(|pixels| pixels as i64))?;
        let mut remainder = [0.0; 2];
        for axis in AXES {
            let along = axis as usize;
            // Leaning on a wall counts as blocked on every tick, not only when a pixel is due.
            if whole[along] == 0.0 && offset[along] != 0.0 {
                let step = offset[along].signum() as Px;
                blocked[along] = node.area().is_some_and(|area| self.sweep(node, &area, axis, step) == 0);
            }
            if !blocked[along] {
                remainder[along] = total[along] - whole[along];
            }
        }
        node.remainder.set(remainder);
        Ok(blocked)
    }

    fn sweep(&self, node: &Node, from: &PixelBox, axis: Axis, distance: Px) -> Px {
        let mut free =
            self.terrain.as_ref().map_or(distance, |terrain| terrain.grid.sweep(from, axis, distance));
        self.crowd.visit(Layer::Blocking, &from.swept(axis, free), |other, collider| {
            if other.number != node.number {
                free = from.sweep_against(axis, free, collider, other.solidity.get());
            }
        });
        free
    }

    /// The numbers of the other enabled nodes whose colliders overlap that of `node`, in order.
    pub(crate) fn overlapping(&self, node: &Node) -> Vec<u64> {
        let mut numbers = Vec::new();
        if let Some(area) = node.area() {
            for layer in [Layer::Passable, Layer::Blocking] {
                self.crowd.visit(layer, &area, |other, _| numbers.push(other.number));
            }
        }
        numbers.retain(|&number| number != node.number);
        numbers.sort_unstable();
        numbers
    }

    pub(crate) fn overlay(&self, sheets: &Sheets) -> Overlay {
        let origin = self.origin();
        let mark = |kind, label, area: PixelBox| {
            let near_screen = |corner: [Px; 2]| corner.map(|place| place.clamp(-1000, 1000) as i16);
            Mark { kind, label, min: near_screen(area.min), max: near_screen(area.max) }
        };
        let tiles = self.terrain.iter().flat_map(|terrain| terrain.visible(origin));
        let mut marks: Vec<_> = tiles
            .map(|(tile, place)| {
                let kind = match sheets.solidity(tile) {
                    Solidity::Open => MarkKind::Scenery,
                    Solidity::OneWay => MarkKind::OneWay,
                    Solidity::Solid => MarkKind::Solid,
                };
                mark(kind, sheets.id(tile), PixelBox::new(place, [TILE_SIDE; 2]))
            })
            .collect();
        for layer in [Layer::Blocking, Layer::Passable] {
            self.crowd.visit(layer, &PixelBox::new(origin, [SIDE as Px; 2]), |node, collider| {
                let on_screen = collider.moved(Axis::X, -origin[0]).moved(Axis::Y, -origin[1]);
                if marks.len() < MAX_MARKS {
                    marks.push(mark(MarkKind::Collider, node.name.chars().take(24).collect(), on_screen));
                }
            });
        }
        Overlay { marks }
    }
}

fn shifted(coordinate: i64, distance: Px) -> Result<i64, String> {
    i64::try_from(Px::from(coordinate) + distance)
        .map_err(|_| "the node's position would overflow".to_owned())
}
