//! Grid maps: square cells, each a wall or ground of some weight, joined to their eight neighbours.

use super::{Cost, Graph, Path, Search, Strategy};
use crate::math::Point2;

/// A cell's column and row. It covers the square from (x, y) to (x + 1, y + 1).
pub type Cell = [i32; 2];

/// The cost of a step along a row or column, on ground of weight 1.
pub const STRAIGHT: Cost = 4756;

/// The cost of a diagonal step. Its ratio to [`STRAIGHT`] is √2 to seven decimal places.
pub const DIAGONAL: Cost = 6726;

/// The eight steps, each an eighth of a turn from the last. The odd ones are diagonal.
pub const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// The cost of a step between cells of weights `a` and `b`, half of it in each (equation 26.1).
///
/// `c = ℓ (a + b) / 2`, where `ℓ` is [`STRAIGHT`] or [`DIAGONAL`].
#[inline(always)]
pub fn step_cost(diagonal: bool, a: u8, b: u8) -> Cost {
    let length = if diagonal { DIAGONAL } else { STRAIGHT };
    length / 2 * (Cost::from(a) + Cost::from(b))
}

/// The cost between two cells on an empty map: the octile distance (equation 26.5).
///
/// `h = √2 min(Δx, Δy) + (max(Δx, Δy) − min(Δx, Δy))`, in units of [`STRAIGHT`].
#[inline(always)]
pub fn octile(a: Cell, b: Cell) -> Cost {
    let (dx, dy) = (Cost::from(a[0].abs_diff(b[0])), Cost::from(a[1].abs_diff(b[1])));
    DIAGONAL * dx.min(dy) + STRAIGHT * (dx.max(dy) - dx.min(dy))
}

/// Whether one of the eight [`DIRECTIONS`] may be taken from a cell. Both ends must be open, and a
/// diagonal may not cut the corner of a wall.
#[inline(always)]
pub fn may_step(map: &GridMap, [x, y]: Cell, [dx, dy]: [i32; 2]) -> bool {
    let open = |dx: i32, dy: i32| map.is_open([x.wrapping_add(dx), y.wrapping_add(dy)]);
    open(0, 0) & open(dx, dy) & open(dx, 0) & open(0, dy)
}

/// The middle of a cell.
pub fn center([x, y]: Cell) -> Point2<f32> {
    Point2::new(x as f32 + 0.5, y as f32 + 0.5)
}

/// The cell that holds a point.
pub fn cell_at(point: Point2<f32>) -> Cell {
    [point.x.floor() as i32, point.y.floor() as i32]
}

/// A rectangle of cells. Everything outside it is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GridMap {
    width: u32,
    height: u32,
    weights: Vec<u8>,
}

impl GridMap {
    /// The weight that marks a wall.
    pub const WALL: u8 = 0;
    /// The weight of the slowest ground. That of the quickest is 1.
    pub const HEAVIEST: u8 = 9;
    /// The most cells on a side.
    pub const MAX_SIDE: u32 = 4096;

    /// Open ground of weight 1, or `None` unless each side is from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let fits = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        fits.then(|| Self { width, height, weights: vec![1; (width * height) as usize] })
    }

    /// From a picture in text, where `#` is a wall, a digit is a weight, and all else has weight 1.
    /// `None` if there is no cell, or the rows differ in length.
    pub fn from_rows(rows: &[&str]) -> Option<Self> {
        let width = rows.first()?.chars().count();
        rows.iter().all(|row| row.chars().count() == width).then_some(())?;
        let weight =
            |c: char| if c == '#' { Self::WALL } else { c.to_digit(10).unwrap_or(1) as u8 };
        let empty = Self::new(width.try_into().ok()?, rows.len().try_into().ok()?)?;
        Some(Self {
            weights: rows.iter().flat_map(|row| row.chars()).map(weight).collect(),
            ..empty
        })
    }

    /// How many columns it has.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// How many rows it has.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// A cell's number in the [`Graph`], or `None` off the map.
    #[inline(always)]
    pub fn node(&self, [x, y]: Cell) -> Option<usize> {
        let (x, y) = (x as u32, y as u32);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    /// The cell that has this number.
    #[inline(always)]
    pub fn cell(&self, node: usize) -> Cell {
        [(node as u32 % self.width) as i32, (node as u32 / self.width) as i32]
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let width = self.width as i32;
        (0..self.height as i32).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    /// How many times as costly as open ground a cell is, or [`WALL`](Self::WALL).
    #[inline(always)]
    pub fn weight(&self, cell: Cell) -> u8 {
        self.node(cell).map_or(Self::WALL, |node| self.weights[node])
    }

    /// Changes a cell, if it is on the map. A weight is cut down to [`HEAVIEST`](Self::HEAVIEST).
    pub fn set_weight(&mut self, cell: Cell, weight: u8) {
        if let Some(node) = self.node(cell) {
            self.weights[node] = weight.min(Self::HEAVIEST);
        }
    }

    /// Whether a cell is on the map and no wall.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.weight(cell) != Self::WALL
    }

    /// Whether all its ground has weight 1.
    pub fn is_uniform(&self) -> bool {
        self.weights.iter().all(|&weight| weight <= 1)
    }

    /// A path through this graph, as cells.
    pub fn route(&self, path: &Path) -> Route {
        Route { cells: path.nodes.iter().map(|&node| self.cell(node)).collect(), cost: path.cost }
    }

    /// The route that a strategy finds, or `None` if there is none or an end is not open.
    pub fn search(&self, strategy: Strategy, start: Cell, goal: Cell) -> Option<Route> {
        self.search_with(&mut Search::idle(strategy), start, goal)
    }

    /// The same, in the memory of an earlier search.
    pub(crate) fn search_with(
        &self,
        search: &mut Search,
        start: Cell,
        goal: Cell,
    ) -> Option<Route> {
        (self.is_open(start) && self.is_open(goal)).then_some(())?;
        search.restart(self, self.node(start)?, self.node(goal));
        Some(self.route(&search.finish(self)?))
    }
}

impl Graph for GridMap {
    fn node_count(&self) -> usize {
        self.weights.len()
    }

    fn edges(&self, node: usize, visit: &mut dyn FnMut(usize, Cost)) {
        let Some(&weight) = self.weights.get(node) else { return };
        let [x, y] = self.cell(node);
        for [dx, dy] in DIRECTIONS.into_iter().filter(|&step| may_step(self, [x, y], step)) {
            let next = node.wrapping_add_signed((dy * self.width as i32 + dx) as isize);
            visit(next, step_cost(dx != 0 && dy != 0, weight, self.weights[next]));
        }
    }

    fn estimate(&self, node: usize, goal: usize) -> Cost {
        octile(self.cell(node), self.cell(goal))
    }
}

/// A way across a [`GridMap`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// From the start to the goal, both included. Each is a neighbour of the last.
    pub cells: Vec<Cell>,
    /// The sum of its steps' costs, in which a straight step on open ground is [`STRAIGHT`].
    pub cost: Cost,
}

impl Route {
    /// Its length in cells, whatever the weights.
    pub fn length(&self) -> f64 {
        let steps = self.cells.windows(2);
        let diagonals = steps.clone().filter(|s| s[0][0] != s[1][0] && s[0][1] != s[1][1]).count();
        (steps.len() - diagonals) as f64 + std::f64::consts::SQRT_2 * diagonals as f64
    }
}

/// A cheapest route, by A*, or `None` if there is none or an end is not open.
pub fn find_path(map: &GridMap, start: Cell, goal: Cell) -> Option<Route> {
    map.search(Strategy::AStar, start, goal)
}
