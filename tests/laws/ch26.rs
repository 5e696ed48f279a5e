//! Chapter 26: pathfinding.

use proptest::prelude::*;
use rasterbook::agents::search::{
    Cell, Cost, DIAGONAL, DIRECTIONS, Graph, GridMap, Network, Path, STRAIGHT,
};

use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/26-pathfinding/mod.rs"]
mod chapter;

crate::hold!("26-pathfinding":
    may_step => MAY_STEP,
    octile_distance => OCTILE,
    a_star => A_STAR,
    line_of_sight => LINE_OF_SIGHT,
);

/// Rows of text, as `GridMap::from_rows` reads them, and two cells of them, which may be walls.
#[derive(Clone, Debug)]
struct Trip {
    rows: Vec<String>,
    start: Cell,
    goal: Cell,
}

/// From one cell to `side` each way, and from empty to mostly cut off.
fn trip(side: usize, heaviest: u8) -> BoxedStrategy<Trip> {
    let cells = prop::collection::vec((0..100u8, 1..=heaviest), side * side);
    let walls = prop::sample::select(&[0, 4, 10, 20, 35][..]);
    let trips = (1..=side, 1..=side, walls, cells, [0..side, 0..side, 0..side, 0..side]);
    let trips = trips.prop_map(move |(width, height, walls, cells, ends)| {
        let mark = |&(roll, weight): &(u8, u8)| {
            if 99 - roll < walls { '#' } else { char::from(b'0' + weight) }
        };
        let rows =
            cells.chunks(side).take(height).map(|row| row[..width].iter().map(mark).collect());
        let [start, goal] =
            [0, 2].map(|k| [(ends[k] % width) as i32, (ends[k + 1] % height) as i32]);
        Trip { rows: rows.collect(), start, goal }
    });
    trips.boxed()
}

impl Trip {
    fn map(&self) -> GridMap {
        GridMap::from_rows(&self.rows.iter().map(String::as_str).collect::<Vec<_>>()).unwrap()
    }

    fn picture(&self) -> String {
        let map = self.map();
        let mark = |x, y| match ([x, y] == self.start || [x, y] == self.goal, map.is_open([x, y])) {
            (true, true) => 'o',
            (true, false) => 'X',
            (false, true) => '.',
            (false, false) => '#',
        };
        pictures(map.width() as i32, map.height() as i32, &[("ends: o, or X in a wall", &mark)])
    }
}

/// Whether the line between two cells' middles meets a cell's square, by separating axes.
fn touches(a: Cell, b: Cell, cell: Cell) -> bool {
    let ([dx, dy], [x, y]) = ([b[0] - a[0], b[1] - a[1]], [cell[0] - a[0], cell[1] - a[1]]);
    (0..2).all(|k| (a[k].min(b[k])..=a[k].max(b[k])).contains(&cell[k]))
        && 2 * (dx * y - dy * x).abs() <= dx.abs() + dy.abs()
}

fn sees(map: &GridMap, a: Cell, b: Cell) -> bool {
    map.is_open(a)
        && map.is_open(b)
        && map.cells().all(|cell| map.is_open(cell) || !touches(a, b, cell))
}

/// The least cost from a node to each other, by Bellman and Ford's method: improve until nothing changes.
fn least_costs(graph: &dyn Graph, start: usize) -> Vec<Option<Cost>> {
    let mut costs = vec![None; graph.node_count()];
    costs[start] = Some(0);
    loop {
        let before = costs.clone();
        for node in 0..costs.len() {
            let Some(g) = costs[node] else { continue };
            graph.edges(node, &mut |next, edge| {
                costs[next] = Some(costs[next].unwrap_or(Cost::MAX).min(g + edge))
            });
        }
        if costs == before {
            return costs;
        }
    }
}

/// A graph from node 0 to its last, with free edges, loops, and estimates that are admissible but not consistent.
fn network() -> BoxedStrategy<Network> {
    let edges = prop::collection::vec((0..56usize, 0..56usize, 0..12u64), 0..30);
    let networks =
        (1..=8usize, edges, prop::array::uniform8(0..=2u64)).prop_map(|(nodes, edges, halves)| {
            let edges: Vec<_> =
                edges.iter().map(|&(a, b, cost)| (a % nodes, b % nodes, cost)).collect();
            let graph = Network::new(nodes, &edges);
            let estimate =
                |node| least_costs(&graph, node)[nodes - 1].unwrap_or(9) * halves[node] / 2;
            Network { estimates: (0..nodes).map(estimate).collect(), ..graph }
        });
    networks.boxed()
}

/// That a path joins the ends by real edges, and costs what it says.
fn is_sound(graph: &Network, path: &Path) -> Verdict {
    let goal = graph.edges.len() - 1;
    let ends = path.nodes.first() == Some(&0) && path.nodes.last() == Some(&goal);
    ensure(ends, || format!("{:?} should run from 0 to {goal}.", path.nodes))?;
    let edge = |pair: &[usize]| {
        graph.edges.get(pair[0])?.iter().filter(|e| e.0 == pair[1]).map(|e| e.1).min()
    };
    let sum: Option<Cost> = path.nodes.windows(2).map(edge).sum();
    ensure(sum == Some(path.cost), || format!("The edges of {path:?} add up to {sum:?}."))
}

/// A step is allowed just when the line that it follows touches no wall.
pub fn may_step(candidate: fn(&GridMap, Cell, [i32; 2]) -> bool) -> Verdict {
    for_all(300, trip(4, 3), |trip| {
        let (map, start) = (trip.map(), trip.start);
        DIRECTIONS.into_iter().try_for_each(|step| {
            let goal = [start[0] + step[0], start[1] + step[1]];
            let allowed = sees(&map, start, goal);
            ensure(candidate(&map, start, step) == allowed, || {
                format!(
                    "The step {step:?} from {start:?} should give {allowed}.\n{}",
                    Trip { goal, ..trip.clone() }.picture()
                )
            })
        })
    })
}

/// The estimate is the true cost on an empty map.
pub fn octile_distance(candidate: fn(Cell, Cell) -> Cost) -> Verdict {
    let map = GridMap::new(9, 9).unwrap();
    for_all(200, [0..81usize, 0..81], |[a, b]| {
        let (least, [a, b]) = (least_costs(&map, a)[b].unwrap(), [a, b].map(|node| map.cell(node)));
        let found = candidate(a, b);
        ensure(found == least, || {
            format!(
                "From {a:?} to {b:?} costs {least}, not {found}. A step is {STRAIGHT}, or {DIAGONAL} diagonally."
            )
        })
    })
}

/// A* finds a cheapest path whenever there is any.
pub fn a_star(candidate: fn(&dyn Graph, usize, usize) -> Option<Path>) -> Verdict {
    let check = |graph: Network| {
        let goal = graph.edges.len() - 1;
        let (found, least) = (candidate(&graph, 0, goal), least_costs(&graph, 0)[goal]);
        found.iter().try_for_each(|path| is_sound(&graph, path))?;
        ensure(found.as_ref().map(|path| path.cost) == least, || {
            format!("From 0 to {goal} the least cost is {least:?}, but the answer is {found:?}.")
        })
    };
    for_all(1000, network(), check)?;
    let edges = [(0, 1, 1), (0, 2, 3), (1, 2, 1), (2, 3, 3)];
    check(Network { estimates: vec![0, 4], ..Network::new(4, &edges) })
        .map_err(|why| format!("{why} With edges {edges:?} and h(1) = 4, node 2 must be reopened."))
}

/// Two cells see each other just when the line between them touches no wall.
pub fn line_of_sight(candidate: fn(&GridMap, Cell, Cell) -> bool) -> Verdict {
    for_all(1000, trip(9, 2), |trip| {
        let (map, Trip { start, goal, .. }) = (trip.map(), &trip);
        let clear = sees(&map, *start, *goal);
        ensure(candidate(&map, *start, *goal) == clear, || {
            format!("From {start:?} to {goal:?} should give {clear}.\n{}", trip.picture())
        })
    })
}

#[cfg(test)]
mod library {
    use rasterbook::agents::search::{self, Strategy as Order, *};

    use super::*;

    /// The cost of a route, after checking each of its steps.
    fn walk(map: &GridMap, [start, goal]: [Cell; 2], route: Option<Route>) -> Option<Cost> {
        let route = route?;
        assert_eq!([route.cells[0], *route.cells.last().unwrap()], [start, goal]);
        let step = |pair: &[Cell]| {
            let step = [pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]];
            assert!(DIRECTIONS.contains(&step) && search::may_step(map, pair[0], step), "{pair:?}");
            f64::from(step[0]).hypot(step[1].into())
                * f64::from(map.weight(pair[0]) + map.weight(pair[1]))
                / 2.0
        };
        let exact: f64 = route.cells.windows(2).map(step).sum();
        assert!((route.cost as f64 / STRAIGHT as f64 - exact).abs() <= 1e-7 * exact);
        Some(route.cost)
    }

    /// Runs a check on each trip's map, its ends, and the least cost between them.
    fn for_trips(
        cases: u32,
        side: usize,
        heaviest: u8,
        check: &impl Fn(&GridMap, [Cell; 2], Option<Cost>),
    ) {
        let verdict = for_all(cases, trip(side, heaviest), |trip| {
            let (map, ends) = (trip.map(), [trip.start, trip.goal]);
            let [start, goal] = ends.map(|end| map.node(end).unwrap());
            check(&map, ends, least_costs(&map, start)[goal].filter(|_| map.is_open(trip.start)));
            Ok(())
        });
        verdict.unwrap();
    }

    #[test]
    fn every_strategy_is_complete_and_keeps_its_promise() {
        let verdict = for_all(500, network(), |graph| {
            let goal = graph.edges.len() - 1;
            let mut unit = graph.clone();
            unit.edges.iter_mut().flatten().for_each(|edge| edge.1 = 1);
            let (least, fewest) = (least_costs(&graph, 0)[goal], least_costs(&unit, 0)[goal]);
            let orders = [
                Order::DepthFirst,
                Order::Greedy,
                Order::BreadthFirst,
                Order::Dijkstra,
                Order::Weighted(1.5),
            ];
            let paths =
                orders.map(|order| Search::new(&graph, order, 0, Some(goal)).finish(&graph));
            assert!(paths.iter().all(|path| path.is_some() == least.is_some()));
            if let [_, _, Some(breadth), Some(dijkstra), Some(weighted)] = &paths {
                assert_eq!(
                    (Some(breadth.nodes.len() as Cost - 1), Some(dijkstra.cost)),
                    (fewest, least)
                );
                assert!(2 * weighted.cost <= 3 * dijkstra.cost);
            }
            paths.iter().flatten().try_for_each(|path| is_sound(&graph, path))
        });
        verdict.unwrap();
    }

    #[test]
    fn each_queue_expands_in_its_own_order() {
        // The start leads to five dead ends, which are queued in order. No two strategies rank them alike.
        //   node      1   2   3   4   5
        //   g         6   1   9   4   2
        //   h         1   9   2   4   7
        //   g + h     7  10  11   8   9
        //   g + 2h    8  19  13  12  16
        let edges = [(0, 1, 6), (0, 2, 1), (0, 3, 9), (0, 4, 4), (0, 5, 2)];
        let fan = Network { estimates: vec![0, 1, 9, 2, 4, 7], ..Network::new(7, &edges) };
        // Two branches of two nodes each show that a queue also ranks nodes of different depths.
        let fork = Network::new(7, &[(0, 1, 1), (0, 2, 5), (1, 3, 1), (2, 4, 1)]);
        for (graph, order, expected) in [
            (&fan, Order::DepthFirst, &[0, 5, 4, 3, 2, 1][..]),
            (&fan, Order::BreadthFirst, &[0, 1, 2, 3, 4, 5]),
            (&fan, Order::Greedy, &[0, 1, 3, 4, 5, 2]),
            (&fan, Order::Dijkstra, &[0, 2, 5, 4, 1, 3]),
            (&fan, Order::AStar, &[0, 1, 4, 5, 2, 3]),
            (&fan, Order::Weighted(2.0), &[0, 1, 4, 3, 5, 2]),
            (&fork, Order::DepthFirst, &[0, 2, 4, 1, 3]),
            (&fork, Order::BreadthFirst, &[0, 1, 2, 3, 4]),
            (&fork, Order::Dijkstra, &[0, 1, 3, 2, 4]),
        ] {
            let (mut search, mut expanded) = (Search::new(graph, order, 0, Some(6)), Vec::new());
            while let Progress::Expanded(node) = search.step(graph) {
                expanded.push(node);
            }
            assert_eq!(expanded, expected, "{order:?}");
        }
    }

    #[test]
    fn a_star_equals_dijkstra_on_weighted_grids() {
        for_trips(150, 20, 9, &|map, ends @ [start, goal], least| {
            let mut fast = GridAStar::new(map);
            fast.find(goal, [0, 0]);
            for route in [
                map.search(Order::Dijkstra, start, goal),
                find_path(map, start, goal),
                fast.find(start, goal),
            ] {
                assert_eq!(walk(map, ends, route), least);
            }
        });
    }

    #[test]
    fn weighted_a_star_keeps_its_bound() {
        for_trips(100, 20, 2, &|map, ends @ [start, goal], least| {
            for w in [1.0, 1.125, 2.0, 8.0] {
                let cost = walk(map, ends, map.search(Order::Weighted(w), start, goal));
                assert!(
                    least <= cost
                        && cost <= least.map(|least| (f64::from(w) * least as f64) as Cost)
                );
            }
        });
    }

    #[test]
    fn the_octile_estimate_is_consistent_so_nothing_is_reopened() {
        for_trips(100, 16, 3, &|map, ends, _| {
            let [start, goal] = ends.map(|end| map.node(end).unwrap());
            let (mut search, mut last) = (Search::new(map, Order::AStar, start, Some(goal)), 0);
            while let Progress::Expanded(node) = search.step(map) {
                let f = search.cost_to(node).unwrap() + map.estimate(node, goal);
                assert!(std::mem::replace(&mut last, f) <= f);
            }
            let closed = (0..map.node_count()).filter(|&node| search.mark(node) == Mark::Closed);
            assert_eq!(closed.count(), search.expansions());
        });
    }

    #[test]
    fn jump_points_equal_dijkstra_to_every_cell() {
        for_trips(100, 24, 1, &|map, [start, _], _| {
            let mut finder = JumpPoints::new(map).unwrap();
            for (goal, least) in map.cells().zip(least_costs(map, map.node(start).unwrap())) {
                assert_eq!(
                    walk(map, [start, goal], finder.find(start, goal)),
                    least.filter(|_| map.is_open(start))
                );
            }
        });
        assert!(JumpPoints::new(&GridMap::from_rows(&["12"]).unwrap()).is_none());
    }

    /// Jumps away from the goal raise `f` by more than the queue's ring holds.
    #[test]
    fn the_longest_corridors_are_searched_like_any_other() {
        let (side, mut map) =
            (GridMap::MAX_SIDE as i32, GridMap::new(GridMap::MAX_SIDE, 5).unwrap());
        (1..side - 1).for_each(|x| map.set_weight([x, 1], GridMap::WALL));
        (0..side - 1).for_each(|x| map.set_weight([x, 3], GridMap::WALL));
        let (mut star, mut jumps) = (GridAStar::new(&map), JumpPoints::new(&map).unwrap());
        for (start, goal) in [
            ([2040, 0], [2050, 2]),
            ([2050, 0], [2050, 2]),
            ([9, 0], [0, 4]),
            ([side - 1, 4], [0, 0]),
        ] {
            let least = map.search(Order::Dijkstra, start, goal).map(|route| route.cost);
            for route in [star.find(start, goal), jumps.find(start, goal)] {
                assert_eq!(walk(&map, [start, goal], route), least);
            }
        }
    }

    #[test]
    fn a_hierarchy_finds_every_route_and_averages_within_five_percent() {
        let totals = std::cell::Cell::new((0.0, 0.0));
        for_trips(60, 32, 1, &|map, ends @ [start, goal], least| {
            let hierarchy = Hierarchy::new(map, 6);
            let cost = walk(map, ends, hierarchy.find(start, goal));
            assert!(cost.is_some() == least.is_some() && cost >= least);
            assert!(hierarchy.plan(start, goal).map(|plan| plan.cost) >= cost);
            if let Some((cost, least)) = cost.zip(least).filter(|_| start != goal) {
                totals.set((totals.get().0 + cost as f64 / least as f64, totals.get().1 + 1.0));
            }
        });
        assert!(totals.get().0 / totals.get().1 < 1.05, "{totals:?}");
        for_trips(60, 12, 9, &|map, ends @ [start, goal], least| {
            assert_eq!(
                walk(map, ends, Hierarchy::new(map, 0).find(start, goal)).is_some(),
                least.is_some()
            );
        });
    }

    #[test]
    fn a_walker_that_learns_arrives_and_one_that_does_not_is_trapped() {
        let arrives = |map: &GridMap, mut walker: Walker| {
            (0..20_000).take_while(|_| walker.step(map)).count();
            walker.at == walker.goal()
        };
        for_trips(60, 14, 2, &|map, [start, goal], least| {
            assert!(
                least.is_none()
                    || [0, 1, 3, 9]
                        .iter()
                        .all(|&horizon| arrives(map, Walker::new(start, goal, horizon)))
            );
        });
        let cup =
            GridMap::from_rows(&[".......", ".####..", "....#..", ".####..", "......."]).unwrap();
        for learns in [false, true] {
            let mut walker = Walker::new([1, 2], [6, 2], 1);
            walker.learns = learns;
            assert_eq!(arrives(&cup, walker), learns);
        }
    }

    #[test]
    fn a_walker_never_steps_into_a_moving_wall_and_arrives_once_they_stop() {
        let mut walker = Walker::new([0, 4], [19, 4], 6);
        for time in (0..200).map(|time| time.min(40)) {
            let (mut map, from) = (GridMap::new(20, 9).unwrap(), walker.at);
            let walls =
                map.cells().filter(|&[x, y]| x % 4 == 3 && x < 19 && (y + x + time) % 9 < 5);
            walls.filter(|&cell| cell != from).for_each(|cell| map.set_weight(cell, GridMap::WALL));
            assert!(!walker.step(&map) || sees(&map, from, walker.at));
        }
        assert_eq!(walker.at, walker.goal());
    }

    #[test]
    fn smoothing_stays_clear_of_walls_and_never_costs_more() {
        for heaviest in [1, 3] {
            for_trips(80, 16, heaviest, &|map, [start, goal], _| {
                let Some(route) = find_path(map, start, goal) else { return };
                let taut = smooth(map, &route.cells, 0.3);
                assert_eq!([taut[0], taut[taut.len() - 1]], [start, goal]);
                let mut cost = 0.0;
                for leg in taut.windows(2) {
                    let (a, b) = (center(leg[0]), center(leg[1]));
                    let weights =
                        (0..200).map(|k| map.weight(cell_at(a.lerp(&b, (k as f32 + 0.5) / 200.0))));
                    cost += f64::from((b - a).norm()) * weights.map(f64::from).sum::<f64>() / 200.0;
                }
                assert!(cost <= route.cost as f64 / STRAIGHT as f64 + 1e-4);
                for piece in round_corners(map, &taut, 0.3).windows(2) {
                    for p in (0..=20).map(|k| piece[0].lerp(&piece[1], k as f32 / 20.0)) {
                        let corners =
                            [[-0.299, -0.299], [0.299, -0.299], [0.299, 0.299], [-0.299, 0.299]];
                        assert!(
                            corners
                                .iter()
                                .all(|[x, y]| map.is_open(cell_at([p.x + x, p.y + y].into())))
                        );
                    }
                }
            });
        }
        let open = GridMap::new(9, 9).unwrap();
        assert_eq!(
            smooth(&open, &find_path(&open, [0, 1], [8, 4]).unwrap().cells, 0.49),
            [[0, 1], [8, 4]]
        );
    }

    #[test]
    fn an_end_off_the_map_has_no_route() {
        let map = GridMap::new(3, 3).unwrap();
        let (mut star, mut jumps, gates) =
            (GridAStar::new(&map), JumpPoints::new(&map).unwrap(), Hierarchy::new(&map, 2));
        for off in [[-1, 0], [0, 3], [i32::MAX; 2], [i32::MIN; 2]] {
            for (a, b) in [(off, [1, 1]), ([1, 1], off)] {
                assert_eq!(
                    [find_path(&map, a, b), star.find(a, b), jumps.find(a, b), gates.find(a, b)],
                    [const { None }; 4]
                );
                assert!(!search::line_of_sight(&map, a, b) && !Walker::new(a, b, 3).step(&map));
            }
        }
        assert_eq!([search::a_star(&map, 9, 0), search::a_star(&map, 0, 9)], [None, None]);
    }
}
