//! `rasterbook path`: answering a scenario's queries on a map.

use std::path::Path;
use std::time::Instant;

use super::Result;
use super::terminal::say;
use crate::agents::search::{
    Cell, GridAStar, GridMap, Hierarchy, JumpPoints, Route, Search, Strategy,
};
use crate::io::{load_map, load_scenario};

/// Scenario files give some lengths to only two decimal places.
const TOLERANCE: f64 = 0.01;

/// A way to find routes.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Algorithm {
    /// A*: shortest routes
    Astar,
    /// Jump point search: shortest routes, soonest
    Jps,
    /// Dijkstra's algorithm: shortest routes
    Dijkstra,
    /// A* with its estimate times 1.5: at most 1.5 times the shortest
    Weighted,
    /// From gate to gate between clusters of 16 × 16: nearly the shortest
    Hierarchical,
    /// Greedy best-first search
    Greedy,
    /// Breadth-first search: the fewest steps
    Bfs,
    /// Depth-first search
    Dfs,
}

/// Gives the route from a start to a goal.
pub(super) type Finder = Box<dyn FnMut(Cell, Cell) -> Option<Route>>;

impl Algorithm {
    /// Does all the work that depends on the map alone.
    pub fn prepare(self, map: &GridMap) -> Finder {
        let plain = |strategy| -> Finder {
            let (map, mut search) = (map.clone(), Search::idle(strategy));
            Box::new(move |start, goal| map.search_with(&mut search, start, goal))
        };
        match self {
            Self::Astar => {
                let mut finder = GridAStar::new(map);
                Box::new(move |start, goal| finder.find(start, goal))
            }
            Self::Jps => match JumpPoints::new(map) {
                Some(mut finder) => Box::new(move |start, goal| finder.find(start, goal)),
                None => Self::Astar.prepare(map),
            },
            Self::Hierarchical => {
                let finder = Hierarchy::new(map, 16);
                Box::new(move |start, goal| finder.find(start, goal))
            }
            Self::Dijkstra => plain(Strategy::Dijkstra),
            Self::Weighted => plain(Strategy::Weighted(1.5)),
            Self::Greedy => plain(Strategy::Greedy),
            Self::Bfs => plain(Strategy::BreadthFirst),
            Self::Dfs => plain(Strategy::DepthFirst),
        }
    }
}

pub(super) fn path(map: &Path, scenario: &Path, algorithm: Algorithm, json: bool) -> Result {
    let map = load_map(map)?;
    let queries = load_scenario(scenario, &map)?;
    let (lengths, setup_ms, us_per_query) = rayon::scope(|_| {
        let began = Instant::now();
        let mut find = algorithm.prepare(&map);
        let ready = Instant::now();
        let lengths: Vec<_> =
            queries.iter().map(|query| Some(find(query.start, query.goal)?.length())).collect();
        let each = ready.elapsed().as_secs_f64() / queries.len().max(1) as f64;
        (lengths, (ready - began).as_secs_f64() * 1e3, each * 1e6)
    });

    let found = || {
        lengths.iter().zip(&queries).filter_map(|(&length, query)| Some((length?, query.length)))
    };
    let unreachable = queries.len() - found().count();
    let as_claimed =
        found().filter(|(length, claimed)| (length - claimed).abs() <= TOLERANCE).count();
    if json {
        return say(serde_json::json!({
            "algorithm": format!("{algorithm:?}").to_lowercase(),
            "lengths": lengths,
            "unreachable": unreachable,
            "as_claimed": as_claimed,
            "us_per_query": us_per_query,
            "setup_ms": setup_ms,
        }));
    }
    for (query, length) in queries.iter().zip(&lengths) {
        let ([x0, y0], [x1, y1]) = (query.start, query.goal);
        let length = length.map_or("unreachable".into(), |length| format!("{length:.4}"));
        say(format!("{x0},{y0} to {x1},{y1}: {length}"))?;
    }
    eprintln!(
        "{} in all: {as_claimed} as long as the file claims, {unreachable} unreachable. \
         {us_per_query:.1} µs each, after {setup_ms:.1} ms of set-up.",
        queries.len()
    );
    Ok(())
}
