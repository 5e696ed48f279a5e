//! Partial planning: search only as far as a horizon, walk most of that way, and plan again.

use std::collections::{BTreeMap, VecDeque};

use super::{Cell, Cost, Graph, GridMap, Search, Strategy, may_step, octile};

/// Something that crosses a map whose walls may move, planning a few steps at a time.
///
/// With a horizon of 1 it is greedy. If it learns, it reaches any goal that can be reached on a map
/// that stays still. Among moving walls nothing is promised, except that it never steps into one.
#[derive(Clone, Debug)]
pub struct Walker {
    /// Where it stands.
    pub at: Cell,
    /// The most steps in one plan. 0 counts as 1.
    pub horizon: u32,
    /// Whether it raises its estimates in dead ends, so as to get out of them.
    pub learns: bool,
    goal: Cell,
    plan: VecDeque<Cell>,
    learnt: BTreeMap<Cell, Cost>,
    expanded: Vec<Cell>,
}

/// The part of a map that lies within a walker's horizon, with the estimates that it has learnt.
/// Only those cells are nodes, so a plan costs no more on a vast map than on a small one.
struct Surroundings<'a> {
    map: &'a GridMap,
    learnt: &'a BTreeMap<Cell, Cost>,
    goal: Cell,
    /// Its first cell, and its numbers of columns and rows.
    corner: Cell,
    size: [i32; 2],
}

impl<'a> Surroundings<'a> {
    /// All within `horizon` steps of a cell, or `None` unless that and the goal are on the map.
    fn new(
        map: &'a GridMap,
        learnt: &'a BTreeMap<Cell, Cost>,
        [at, goal]: [Cell; 2],
        horizon: u32,
    ) -> Option<Self> {
        map.node(at).and(map.node(goal))?;
        let reach = horizon.clamp(1, GridMap::MAX_SIDE) as i32;
        let corner = at.map(|c| (c - reach).max(0));
        let sides = [map.width(), map.height()];
        let size = [0, 1].map(|k| (at[k] + reach + 1).min(sides[k] as i32) - corner[k]);
        Some(Self { map, learnt, goal, corner, size })
    }

    fn node(&self, cell: Cell) -> Option<usize> {
        let ([x, y], [columns, rows]) = ([0, 1].map(|k| cell[k] - self.corner[k]), self.size);
        ((0..columns).contains(&x) && (0..rows).contains(&y)).then_some((y * columns + x) as usize)
    }

    fn cell(&self, node: usize) -> Cell {
        [self.corner[0] + node as i32 % self.size[0], self.corner[1] + node as i32 / self.size[0]]
    }

    /// A goal beyond the horizon is one more node, to which no edge leads.
    fn goal_node(&self) -> usize {
        self.node(self.goal).unwrap_or(self.node_count() - 1)
    }
}

impl Graph for Surroundings<'_> {
    fn node_count(&self) -> usize {
        (self.size[0] * self.size[1]) as usize + 1
    }

    fn edges(&self, node: usize, visit: &mut dyn FnMut(usize, Cost)) {
        let Some(on_map) = self.map.node(self.cell(node)) else { return };
        self.map.edges(on_map, &mut |next, cost| {
            self.node(self.map.cell(next)).into_iter().for_each(|next| visit(next, cost));
        });
    }

    fn estimate(&self, node: usize, _: usize) -> Cost {
        let cell = self.cell(node);
        self.learnt.get(&cell).copied().unwrap_or_else(|| octile(cell, self.goal))
    }
}

impl Walker {
    /// A walker that learns, and has yet to plan.
    pub fn new(at: Cell, goal: Cell, horizon: u32) -> Self {
        let (plan, learnt, expanded) = Default::default();
        Self { at, horizon, learns: true, goal, plan, learnt, expanded }
    }

    /// Where it is going.
    pub fn goal(&self) -> Cell {
        self.goal
    }

    /// The steps that it means to take next.
    pub fn plan(&self) -> impl Iterator<Item = Cell> {
        self.plan.iter().copied()
    }

    /// The cells that it expanded to make its latest plan.
    pub fn expanded(&self) -> &[Cell] {
        &self.expanded
    }

    /// Takes one step on the map as it now is, and says whether it moved. It plans afresh when a wall
    /// has come across its plan, or a quarter of the horizon is left. With no plan it waits.
    pub fn step(&mut self, map: &GridMap) -> bool {
        let is_step = |(from, to): (Cell, Cell)| {
            from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])) == 1
                && may_step(map, from, [to[0] - from[0], to[1] - from[1]])
        };
        let clear = std::iter::once(self.at).chain(self.plan()).zip(self.plan()).all(is_step);
        let running_out =
            self.plan.len() <= self.horizon as usize / 4 && self.plan.back() != Some(&self.goal);
        if !clear || running_out {
            self.plan = self.look_ahead(map).unwrap_or_default();
        }
        self.plan.pop_front().map(|next| self.at = next).is_some()
    }

    /// A* until it is about to expand the goal, or a cell on the horizon.
    fn look_ahead(&mut self, map: &GridMap) -> Option<VecDeque<Cell>> {
        self.expanded.clear();
        let graph = Surroundings::new(map, &self.learnt, [self.at, self.goal], self.horizon)?;
        let (goal, mut expanded) = (graph.goal_node(), Vec::new());
        let mut search = Search::new(&graph, Strategy::AStar, graph.node(self.at)?, Some(goal));
        let end = loop {
            let node = search.next_node()?;
            let depth = std::iter::successors(search.parent(node), |&n| search.parent(n)).count();
            if node == goal || depth >= self.horizon.max(1) as usize {
                break node;
            }
            self.expanded.push(graph.cell(node));
            expanded.push(node);
            search.step(&graph);
        };
        let (path, f) =
            (search.path_to(&graph, end)?, search.cost_to(end)? + graph.estimate(end, goal));
        let plan = path.nodes.iter().skip(1).map(|&node| graph.cell(node)).collect();

        // No way from here to the goal costs less than f, so none from a cell n costs less than f − g(n).
        for (&cell, node) in self.expanded.iter().zip(expanded).filter(|_| self.learns) {
            let h = self.learnt.entry(cell).or_insert_with(|| octile(cell, self.goal));
            *h = f.saturating_sub(search.cost_to(node)?).max(*h);
        }
        Some(plan)
    }
}
