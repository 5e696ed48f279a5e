//! The one loop: take the first node from a queue, and offer each of its neighbours a way through it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Cost, Graph, Path};

/// The order in which a [`Search`] takes nodes from its frontier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    /// The newest first. Its path may be of any length.
    DepthFirst,
    /// The oldest first. Its path has the fewest edges.
    BreadthFirst,
    /// The one that looks nearest to the goal. It promises nothing of its path.
    Greedy,
    /// The cheapest to reach. Its path is a cheapest one.
    Dijkstra,
    /// The cheapest to reach and then to leave. Its path is a cheapest one if `h` is never too high.
    AStar,
    /// A* with `h` multiplied by this `w ≥ 1`. Its path costs at most `w` times the least.
    Weighted(f32),
}

/// A node's place in the queue, the least going first (equation 26.3).
///
/// `g` is the cost of the best way to it so far, `h` the guess at the rest, and `order` the number
/// of nodes that were queued before it.
#[inline(always)]
pub fn priority(strategy: Strategy, g: Cost, h: Cost, order: u64) -> u64 {
    match strategy {
        Strategy::DepthFirst => u64::MAX - order,
        Strategy::BreadthFirst => order,
        Strategy::Greedy => h,
        Strategy::Dijkstra => g,
        Strategy::AStar => g.saturating_add(h),
        Strategy::Weighted(w) => g.saturating_add((f64::from(w) * h as f64) as Cost),
    }
}

/// The cost of a way through a node, if it beats the best one `known` (equation 26.2).
///
/// `g(n) + c(n, n′) < g(n′)`
#[inline(always)]
pub fn improves(g: Cost, edge: Cost, known: Cost) -> Option<Cost> {
    Some(g.saturating_add(edge)).filter(|&through| through < known)
}

/// What a search knows of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// No way to it has been found.
    Unseen,
    /// It waits on the frontier.
    Open,
    /// It has been expanded.
    Closed,
}

/// What one step of a search did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// It expanded this node.
    Expanded(usize),
    /// The goal has left the queue.
    Found,
    /// The frontier is empty: there is no path.
    Exhausted,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    g: Cost,
    parent: usize,
    mark: Mark,
}

const UNSEEN: Record = Record { g: Cost::MAX, parent: 0, mark: Mark::Unseen };

/// A search in progress. Give every step the same graph.
#[derive(Clone, Debug)]
pub struct Search {
    strategy: Strategy,
    goal: Option<usize>,
    records: Vec<Record>,
    /// Each entry is a priority, a `g` and a node. Of equal priorities the greatest `g` goes first.
    frontier: BinaryHeap<(Reverse<u64>, Cost, usize)>,
    queued: u64,
    expanded: Vec<usize>,
    found: bool,
}

impl Search {
    /// A search with only the start on its frontier. With no goal it runs until it has reached all
    /// that it can. From a start that is not a node it reaches nothing.
    pub fn new(graph: &dyn Graph, strategy: Strategy, start: usize, goal: Option<usize>) -> Self {
        let mut search = Self::idle(strategy);
        search.restart(graph, start, goal);
        search
    }

    /// A search of nothing, which waits to be restarted.
    pub(crate) fn idle(strategy: Strategy) -> Self {
        let (records, frontier, expanded) = Default::default();
        Self { strategy, goal: None, records, frontier, queued: 1, expanded, found: false }
    }

    /// Starts afresh with the same strategy, on any graph. A [new](Self::new) search clears a record
    /// for every node, but this clears only those that the last one saw.
    pub fn restart(&mut self, graph: &dyn Graph, start: usize, goal: Option<usize>) {
        let open = self.frontier.drain().map(|(_, _, node)| node);
        open.chain(self.expanded.drain(..)).for_each(|node| self.records[node] = UNSEEN);
        self.records.resize(graph.node_count(), UNSEEN);
        (self.goal, self.queued, self.found) = (goal, 1, false);

        let goal_exists = goal.is_none_or(|goal| goal < self.records.len());
        if let Some(record) = self.records.get_mut(start).filter(|_| goal_exists) {
            *record = Record { g: 0, parent: start, mark: Mark::Open };
            self.frontier.push((Reverse(0), 0, start));
        }
    }

    /// Takes one node from the frontier and expands it.
    pub fn step(&mut self, graph: &dyn Graph) -> Progress {
        let Some(node) = self.next_node() else { return Progress::Exhausted };
        if Some(node) == self.goal {
            self.found = true;
            return Progress::Found;
        }
        self.frontier.pop();
        self.records[node].mark = Mark::Closed;
        self.expanded.push(node);

        let g = self.records[node].g;
        graph.edges(node, &mut |next, edge| {
            let Some(record) = self.records.get_mut(next) else { return };
            let to_beat = match (self.strategy, record.mark) {
                // These keep the first way that they find to a node; depth-first, the last.
                (Strategy::BreadthFirst | Strategy::Greedy, Mark::Open | Mark::Closed) => 0,
                (Strategy::DepthFirst, Mark::Closed) => 0,
                (Strategy::DepthFirst, _) => Cost::MAX,
                _ => record.g,
            };
            if let Some(g) = improves(g, edge, to_beat) {
                *record = Record { g, parent: node, mark: Mark::Open };
                let h = self.goal.map_or(0, |goal| graph.estimate(next, goal));
                self.frontier.push((Reverse(priority(self.strategy, g, h, self.queued)), g, next));
                self.queued += 1;
            }
        });
        Progress::Expanded(node)
    }

    /// The node that the next step will take.
    pub fn next_node(&mut self) -> Option<usize> {
        // A node that was offered a better way is in the queue twice. The older entry is dropped here.
        while let Some(&(_, g, node)) = self.frontier.peek() {
            if self.records[node].mark == Mark::Open && self.records[node].g == g {
                return Some(node);
            }
            self.frontier.pop();
        }
        None
    }

    /// Steps to the end, and returns the path if there is one.
    pub fn finish(&mut self, graph: &dyn Graph) -> Option<Path> {
        while let Progress::Expanded(_) = self.step(graph) {}
        self.path(graph)
    }

    /// The path to the goal, once it is found.
    pub fn path(&self, graph: &dyn Graph) -> Option<Path> {
        self.path_to(graph, self.goal.filter(|_| self.found)?)
    }

    /// The best way so far to any node that has been seen.
    pub fn path_to(&self, graph: &dyn Graph, node: usize) -> Option<Path> {
        self.cost_to(node)?;
        let mut nodes: Vec<_> = std::iter::successors(Some(node), |&n| self.parent(n)).collect();
        nodes.reverse();
        // An ancestor may have been improved since the node's own `g` was set, so add afresh.
        let cost = nodes.windows(2).fold(0, |sum: Cost, pair| {
            let mut least = Cost::MAX;
            graph.edges(pair[0], &mut |next, edge| {
                least = if next == pair[1] { least.min(edge) } else { least }
            });
            sum.saturating_add(least)
        });
        Some(Path { nodes, cost })
    }

    /// A node's `g`, if it has been seen.
    pub fn cost_to(&self, node: usize) -> Option<Cost> {
        self.records.get(node).filter(|record| record.mark != Mark::Unseen).map(|record| record.g)
    }

    /// The node before this one on the best way to it. The start has none.
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.cost_to(node).map(|_| self.records[node].parent).filter(|&parent| parent != node)
    }

    /// Whether a node is unseen, on the frontier or expanded.
    pub fn mark(&self, node: usize) -> Mark {
        self.records.get(node).map_or(Mark::Unseen, |record| record.mark)
    }

    /// How many expansions it has made. A node that was reopened counts again.
    pub fn expansions(&self) -> usize {
        self.expanded.len()
    }
}

/// A cheapest path, provided that the graph's estimate is never too high, or `None` if there is no path.
pub fn a_star(graph: &dyn Graph, start: usize, goal: usize) -> Option<Path> {
    Search::new(graph, Strategy::AStar, start, Some(goal)).finish(graph)
}
