//! Searches that keep their memory, or look at only part of a map.

use proptest::prelude::*;
use rasterbook::agents::search::{Cell, Graph, GridMap, Search, Strategy as Order, Walker};

use crate::common::*;

/// A quarter of its cells are walls.
fn map() -> impl Strategy<Value = GridMap> {
    (1..12u32, 1..12u32, prop::collection::vec(0..4u8, 121)).prop_map(|(width, height, weights)| {
        let mut map = GridMap::new(width, height).unwrap();
        map.cells().zip(weights).for_each(|(cell, weight)| map.set_weight(cell, weight));
        map
    })
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_search_that_is_restarted_remembers_nothing(
        order in prop::sample::select(&[Order::DepthFirst, Order::Greedy, Order::Dijkstra, Order::Weighted(3.0)][..]),
        queries in prop::collection::vec((map(), 0..40usize, 0..40usize, 0..60usize), 4),
    ) {
        let mut old = Search::new(&queries[3].0, order, 0, None);
        for (map, start, goal, steps) in &queries {
            let mut new = Search::new(map, order, *start, Some(*goal));
            old.restart(map, *start, Some(*goal));
            for _ in 0..*steps {
                prop_assert_eq!(old.step(map), new.step(map));
            }
            let all = |search: &Search| {
                let nodes = (0..map.node_count()).map(|n| (search.mark(n), search.cost_to(n), search.parent(n)));
                (nodes.collect::<Vec<_>>(), search.expansions(), search.path(map))
            };
            prop_assert_eq!(all(&old), all(&new));
        }
    }

    /// A* on the whole map, stopped after as many expansions, is the oracle.
    #[test]
    fn a_walker_plans_as_if_it_saw_the_whole_map(map in map(), ends in (0..121usize, 0..121usize), horizon in 1..6u32) {
        let [start, goal] = [ends.0, ends.1].map(|node| node % map.node_count());
        let mut walker = Walker::new(map.cell(start), map.cell(goal), horizon);
        let has_moved = walker.step(&map);

        let mut search = Search::new(&map, Order::AStar, start, Some(goal));
        for &cell in walker.expanded() {
            prop_assert_eq!(search.next_node(), map.node(cell));
            search.step(&map);
        }
        let route = search.next_node().map(|end| map.route(&search.path_to(&map, end).unwrap()));
        let steps: Vec<Cell> = route.into_iter().flat_map(|route| route.cells).skip(1).collect();
        let taken = has_moved.then_some(walker.at);
        prop_assert_eq!(taken.into_iter().chain(walker.plan()).collect::<Vec<_>>(), steps);
    }
}
