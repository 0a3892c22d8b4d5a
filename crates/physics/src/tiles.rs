//! Whole-pixel boxes on a grid of 8 x 8 tiles.
//!
//! A sweep gives what stepping a pixel at a time would, but looks only at the rows or columns of
//! the grid that the box enters, so its cost does not depend on the distance.

use std::ops::Range;

/// A coordinate or a distance. Scripts count in 64 bits, and no sum of a few of those overflows this.
pub type Px = i128;

/// A tile's width and height.
pub const TILE_SIDE: Px = 8;

/// A direction to move in. As a number, it indexes a pair of coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Rightwards.
    X,
    /// Downwards.
    Y,
}

impl Axis {
    fn across(self) -> Self {
        match self {
            Self::X => Self::Y,
            Self::Y => Self::X,
        }
    }
}

/// How a tile or a box stops others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    /// Stops nothing.
    #[default]
    Open,
    /// Stops only what comes down onto its top edge.
    OneWay,
    /// Stops everything.
    Solid,
}

impl Solidity {
    fn stops(self, axis: Axis, distance: Px) -> bool {
        self == Self::Solid || (self == Self::OneWay && axis == Axis::Y && distance > 0)
    }
}

/// The pixels from `min` up to, but not including, `max`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelBox {
    /// The top left pixel.
    pub min: [Px; 2],
    /// One past the bottom right pixel.
    pub max: [Px; 2],
}

impl PixelBox {
    /// `size` must be positive.
    pub fn new(min: [Px; 2], size: [Px; 2]) -> Self {
        Self { min, max: [min[0] + size[0], min[1] + size[1]] }
    }

    /// The same box somewhere else.
    #[must_use]
    pub fn moved(mut self, axis: Axis, distance: Px) -> Self {
        self.min[axis as usize] += distance;
        self.max[axis as usize] += distance;
        self
    }

    /// All that the box covers on its way.
    #[must_use]
    pub fn swept(mut self, axis: Axis, distance: Px) -> Self {
        self.min[axis as usize] += distance.min(0);
        self.max[axis as usize] += distance.max(0);
        self
    }

    /// Touching is not overlap.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.overlaps_along(Axis::X, other) && self.overlaps_along(Axis::Y, other)
    }

    /// How much of `distance` this box can go before `other` stops it. A box that it is already
    /// inside does not, so that the two can part.
    pub fn sweep_against(&self, axis: Axis, distance: Px, other: &Self, solidity: Solidity) -> Px {
        if !solidity.stops(axis, distance) || !self.overlaps_along(axis.across(), other) {
            return distance;
        }
        let along = axis as usize;
        let gap = if distance > 0 {
            other.min[along] - self.max[along]
        } else {
            self.min[along] - other.max[along]
        };
        if gap < 0 { distance } else { distance.clamp(-gap, gap) }
    }

    fn overlaps_along(&self, axis: Axis, other: &Self) -> bool {
        let along = axis as usize;
        self.min[along] < other.max[along] && other.min[along] < self.max[along]
    }
}

/// Tiles from the origin rightwards and downwards. Beyond them all is open.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    size: [usize; 2],
    tiles: Vec<Solidity>,
}

impl TileGrid {
    /// An open grid of this many columns and rows.
    pub fn new(size: [usize; 2]) -> Self {
        Self { size, tiles: vec![Solidity::Open; size[0] * size[1]] }
    }

    /// Changes one tile.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    pub fn set(&mut self, [column, row]: [usize; 2], solidity: Solidity) {
        self.tiles[row * self.size[0]..][..self.size[0]][column] = solidity;
    }

    /// The columns or rows of the grid that `area` covers.
    pub fn covered(&self, area: &PixelBox, axis: Axis) -> Range<usize> {
        let along = axis as usize;
        self.line_at(axis, area.min[along])..self.line_at(axis, area.max[along] + TILE_SIDE - 1)
    }

    /// Whether `area` overlaps a solid tile.
    pub fn blocks(&self, area: &PixelBox) -> bool {
        let columns = self.covered(area, Axis::X);
        self.covered(area, Axis::Y)
            .any(|row| self.line(Axis::Y, row, columns.clone()).any(|tile| tile == Solidity::Solid))
    }

    /// Whether a box that came down by `drop` to be at `area` has sunk into a one-way tile.
    pub fn catches(&self, area: &PixelBox, drop: Px) -> bool {
        let columns = self.covered(area, Axis::X);
        let top = self.covered(area, Axis::Y).start;
        self.entered(&area.moved(Axis::Y, -drop), Axis::Y, drop.max(0))
            .filter(|&row| row >= top)
            .any(|row| self.line(Axis::Y, row, columns.clone()).any(|tile| tile == Solidity::OneWay))
    }

    /// How much of `distance` a box can go: up to the last pixel before one that is blocked.
    pub fn sweep(&self, from: &PixelBox, axis: Axis, distance: Px) -> Px {
        // After a free first step, only a line that the box newly enters can stop it.
        if distance == 0 || self.blocks(&from.moved(axis, distance.signum())) {
            return 0;
        }
        let across = self.covered(from, axis.across());
        let stops =
            |&line: &usize| self.line(axis, line, across.clone()).any(|tile| tile.stops(axis, distance));
        let mut entered = self.entered(from, axis, distance);
        let free = if distance > 0 {
            entered.find(stops).map(|line| line as Px * TILE_SIDE - from.max[axis as usize])
        } else {
            entered.rfind(stops).map(|line| (line as Px + 1) * TILE_SIDE - from.min[axis as usize])
        };
        free.unwrap_or(distance)
    }

    /// The columns or rows that the leading edge of a box crosses into.
    fn entered(&self, from: &PixelBox, axis: Axis, distance: Px) -> Range<usize> {
        let (before, after) = (self.covered(from, axis), self.covered(&from.moved(axis, distance), axis));
        if distance > 0 { before.end..after.end } else { after.start..before.start }
    }

    fn line_at(&self, axis: Axis, pixel: Px) -> usize {
        pixel.clamp(0, self.size[axis as usize] as Px * TILE_SIDE) as usize / TILE_SIDE as usize
    }

    /// Part of the column (for X) or the row (for Y) at `index`.
    fn line(&self, axis: Axis, index: usize, across: Range<usize>) -> impl Iterator<Item = Solidity> {
        let (start, stride) = match axis {
            Axis::X => (index, self.size[0]),
            Axis::Y => (index * self.size[0], 1),
        };
        across.map(move |place| self.tiles[start + place * stride])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SIZE: [usize; 2] = [5, 4];

    fn pixels(area: PixelBox) -> impl Iterator<Item = [Px; 2]> {
        (area.min[0]..area.max[0]).flat_map(move |x| (area.min[1]..area.max[1]).map(move |y| [x, y]))
    }

    fn tile_under(grid: &TileGrid, pixel: [Px; 2]) -> Solidity {
        match pixel.map(|part| usize::try_from(part.div_euclid(TILE_SIDE))) {
            [Ok(column), Ok(row)] if column < SIZE[0] && row < SIZE[1] => grid.tiles[row * SIZE[0] + column],
            _ => Solidity::Open,
        }
    }

    /// The rule as a maker knows it: a pixel at a time, until the next one is blocked.
    fn walk(from: PixelBox, axis: Axis, distance: Px, is_blocked: impl Fn(PixelBox) -> bool) -> Px {
        let step = distance.signum();
        (1..=distance.abs()).take_while(|steps| !is_blocked(from.moved(axis, steps * step))).count() as Px
            * step
    }

    fn solidity() -> impl Strategy<Value = Solidity> {
        prop_oneof![6 => Just(Solidity::Open), 1 => Just(Solidity::OneWay), 1 => Just(Solidity::Solid)]
    }

    fn grid() -> impl Strategy<Value = TileGrid> {
        prop::collection::vec(solidity(), SIZE[0] * SIZE[1]).prop_map(|tiles| TileGrid { size: SIZE, tiles })
    }

    fn area() -> impl Strategy<Value = PixelBox> {
        ([-20..50 as Px, -20..45], [1..20 as Px, 1..20]).prop_map(|(min, size)| PixelBox::new(min, size))
    }

    fn axis() -> impl Strategy<Value = Axis> {
        prop_oneof![Just(Axis::X), Just(Axis::Y)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(8), ..Default::default() })]

        #[test]
        fn a_sweep_is_a_walk_of_single_pixels(grid in grid(), from in area(), axis in axis(), distance in -70..70 as Px) {
            let is_blocked = |area: PixelBox| pixels(area).any(|[x, y]| match tile_under(&grid, [x, y]) {
                Solidity::Open => false,
                Solidity::OneWay => axis == Axis::Y && distance > 0 && y == area.max[1] - 1 && y % TILE_SIDE == 0,
                Solidity::Solid => true,
            });
            prop_assert_eq!(grid.sweep(&from, axis, distance), walk(from, axis, distance, is_blocked));
        }

        #[test]
        fn asking_looks_at_each_covered_pixel(grid in grid(), area in area(), drop in -9..30 as Px) {
            prop_assert_eq!(grid.blocks(&area), pixels(area).any(|pixel| tile_under(&grid, pixel) == Solidity::Solid));
            let was_above = |y: Px| area.max[1] - drop <= y - y.rem_euclid(TILE_SIDE);
            let is_caught = pixels(area).any(|[x, y]| tile_under(&grid, [x, y]) == Solidity::OneWay && was_above(y));
            prop_assert_eq!(grid.catches(&area, drop), is_caught);
        }

        #[test]
        fn a_box_stops_another_as_a_wall_would(from in area(), wall in area(), axis in axis(), distance in -70..70 as Px) {
            let expected = walk(from, axis, distance, |area| area.overlaps(&wall) && !from.overlaps(&wall));
            prop_assert_eq!(from.sweep_against(axis, distance, &wall, Solidity::Solid), expected);
        }
    }

    #[test]
    fn any_distance_is_swept_at_once() {
        let mut grid = TileGrid::new(SIZE);
        grid.set([2, 0], Solidity::Solid);
        let far = Px::from(i64::MAX);
        assert_eq!(grid.sweep(&PixelBox::new([-far, 0], [8, 8]), Axis::X, 2 * far), far + 8);
        assert_eq!(grid.sweep(&PixelBox::new([0, 8], [8, 8]), Axis::X, far), far);
    }
}
