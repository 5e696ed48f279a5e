//! Chapter 5: meshes. The truth is always a search of the list of triangles.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::Index;
use rasterbook::geometry::{self, Edge, HOLE, TopologyError, Welded, WingedEdge};
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/05-meshes/mod.rs"]
mod chapter;

crate::hold!("05-meshes":
    unique_edges => UNIQUE_EDGES,
    weld => WELD,
    edges_around => EDGES_AROUND,
    flip_edge => FLIP_EDGE,
    corner_normals => CORNER_NORMALS,
);

type Triangles = Vec<[u32; 3]>;
type Wireframe = fn(&[[u32; 3]]) -> Vec<[u32; 2]>;
type Normals = fn(&[Point3<f32>], &[[u32; 3]], f32) -> Vec<[Vector3<f32>; 3]>;

/// More vertices than any generated mesh uses.
const VERTICES: u32 = 14;

/// Each face's number with its corners, starting from each of the three in turn.
fn turns(triangles: &[[u32; 3]]) -> Vec<(u32, [u32; 3])> {
    let faces = (0..).zip(triangles).filter(|(_, [a, b, c])| a != b && b != c && c != a);
    faces.flat_map(|(f, &[a, b, c])| [(f, [a, b, c]), (f, [b, c, a]), (f, [c, a, b])]).collect()
}

/// The face that runs from `a` to `b`, and its third corner.
fn beyond(triangles: &[[u32; 3]], a: u32, b: u32) -> Option<(u32, u32)> {
    let third =
        |t: &[u32; 3]| (0..3).find(|&k| [t[k], t[(k + 1) % 3]] == [a, b]).map(|k| t[(k + 2) % 3]);
    (0..).zip(triangles).find_map(|(face, triangle)| Some((face, third(triangle)?)))
}

fn joined(triangles: &[[u32; 3]]) -> BTreeSet<[u32; 2]> {
    turns(triangles).iter().map(|&(_, [a, b, _])| [a.min(b), a.max(b)]).collect()
}

fn next_to(triangles: &[[u32; 3]], vertex: u32) -> Vec<u32> {
    let edges = joined(triangles).into_iter().filter(|edge| edge.contains(&vertex));
    edges.map(|[a, b]| a + b - vertex).collect()
}

/// The neighbours that one fan of faces passes through, anticlockwise from its open end if it has one.
fn fan(triangles: &[[u32; 3]], vertex: u32) -> Vec<u32> {
    let all = next_to(triangles, vertex);
    let start =
        all.iter().find(|&&other| beyond(triangles, other, vertex).is_none()).or(all.first());
    let mut ring: Vec<u32> = start.into_iter().copied().collect();
    while let Some((_, next)) = ring.last().and_then(|&last| beyond(triangles, vertex, last)) {
        if ring.contains(&next) {
            break;
        }
        ring.push(next);
    }
    ring
}

fn is_surface(triangles: &[[u32; 3]]) -> bool {
    let sides: BTreeSet<_> = turns(triangles).iter().map(|&(_, [a, b, _])| [a, b]).collect();
    let one_fan = |&v: &u32| fan(triangles, v).len() == next_to(triangles, v).len();
    sides.len() == 3 * triangles.len() && triangles.as_flattened().iter().all(one_fan)
}

fn mesh_of(triangles: &[[u32; 3]]) -> Mesh {
    let positions = (0..VERTICES).map(|k| [k, k * k, k * k * k].map(|c| c as f32));
    Mesh::new(positions, triangles.iter().copied()).unwrap()
}

/// Any triangles at all over a few vertices, so that they repeat, crowd and pinch.
fn heap() -> impl Strategy<Value = Triangles> {
    prop::collection::vec([0..7u32, 0..7, 0..7], 0..6)
}

/// Closed and open surfaces, with holes bitten out and their vertices renumbered.
fn surface() -> impl Strategy<Value = Triangles> {
    let wholes = vec![
        vec![[0, 1, 2], [0, 2, 3]],
        vec![[0, 1, 2], [0, 2, 1]],
        vec![[0, 1, 2], [0, 2, 3], [0, 3, 1], [1, 3, 2]],
        vec![[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [5, 6, 7]],
        geometry::weld(&shapes::cube()).mesh.triangles().into(),
        shapes::icosphere(0).triangles().into(),
        geometry::weld(&shapes::torus(0.3, 4)).mesh.triangles().into(),
    ];
    let names = Just((0..VERTICES).collect::<Vec<_>>()).prop_shuffle();
    let bites = prop::collection::vec(any::<Index>(), 0..5);
    (prop::sample::select(wholes), names, bites).prop_map(|(mut triangles, names, bites)| {
        for bite in bites {
            let mut fewer = triangles.clone();
            fewer.remove(bite.index(fewer.len()));
            if !fewer.is_empty() && is_surface(&fewer) {
                triangles = fewer;
            }
        }
        triangles.iter().map(|corners| corners.map(|v| names[v as usize])).collect()
    })
}

/// Whether every wing of a table is what these triangles say that it should be.
fn describes(edges: &[Edge], triangles: &[[u32; 3]]) -> Verdict {
    let ends = |edge: &Edge| [edge.from.min(edge.to), edge.from.max(edge.to)];
    let (found, right) = (edges.iter().map(ends).collect::<BTreeSet<_>>(), joined(triangles));
    ensure(found == right && edges.len() == right.len(), || {
        format!("The edges join {found:?}, and should join {right:?}.")
    })?;
    let number =
        |a: u32, b: u32| edges.iter().position(|e| ends(e) == [a.min(b), a.max(b)]).unwrap();
    for (k, edge) in edges.iter().enumerate() {
        let (from, to) = (edge.from, edge.to);
        for (side, wing, a, b) in [("left", edge.left, from, to), ("right", edge.right, to, from)] {
            let (face, before, after) = match beyond(triangles, a, b) {
                Some((face, c)) => (face, c, c),
                None => (HOLE, fan(triangles, a)[0], fan(triangles, b).pop().unwrap()),
            };
            let found = (wing.face, wing.before as usize, wing.after as usize);
            let right = (face, number(before, a), number(b, after));
            ensure(found == right, || {
                format!(
                    "On the {side} of edge {k}, from {from} to {to}, (face, before, after) is {found:?}, and should be {right:?}."
                )
            })?;
        }
    }
    Ok(())
}

/// Two vertices are listed, once, exactly when some face has both.
pub fn unique_edges(candidate: Wireframe) -> Verdict {
    for_all(200, prop_oneof![heap(), surface()], |triangles| {
        let mut found: Vec<_> =
            candidate(&triangles).iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        found.sort_unstable();
        let right: Vec<_> = joined(&triangles).into_iter().collect();
        ensure(found == right, || {
            format!("Sorted, the edges are {found:?}, and should be {right:?}.")
        })
    })
}

/// Two vertices become one exactly when their positions are equal, and no face moves.
pub fn weld(candidate: fn(&Mesh) -> Welded) -> Verdict {
    let number = || prop::sample::select(vec![0.0, -0.0, 1.0]);
    for_all(
        200,
        (prop::collection::vec([number(), number(), number()], 7), heap()),
        |(points, triangles)| {
            let Welded { mesh, vertex_of } =
                candidate(&Mesh::new(points.clone(), triangles.clone()).unwrap());
            for (a, b) in (0..7).flat_map(|a| (0..7).map(move |b| (a, b))) {
                ensure((vertex_of[a] == vertex_of[b]) == (points[a] == points[b]), || {
                    format!(
                        "{:?} became vertex {}, and {:?} vertex {}.",
                        points[a], vertex_of[a], points[b], vertex_of[b]
                    )
                })?;
            }
            let before = triangles.iter().map(|t| t.map(|v| Point3::from(points[v as usize])));
            let after = mesh.triangles().iter().map(|t| t.map(|v| mesh.positions()[v as usize]));
            ensure(after.eq(before.filter(|[a, b, c]| a != b && b != c && c != a)), || {
                "The triangles with three different corners must all stay, and only they.".into()
            })
        },
    )
}

/// From every edge at every vertex, the walk passes the neighbours in the order that the faces do.
pub fn edges_around(candidate: fn(&[Edge], u32, u32) -> Vec<u32>) -> Verdict {
    for_all(60, surface(), |triangles| {
        let winged = WingedEdge::new(&mesh_of(&triangles)).unwrap();
        let edges = winged.edges();
        (0..VERTICES).try_for_each(|vertex| {
            let to = |other| edges.iter().position(|e| [[vertex, other], [other, vertex]].contains(&[e.from, e.to]));
            let mut right: Vec<u32> = fan(&triangles, vertex).into_iter().map(|v| to(v).unwrap() as u32).collect();
            (0..right.len()).try_for_each(|_| {
                right.rotate_left(1);
                let found = candidate(edges, vertex, right[0]);
                ensure(found == right, || {
                    let rows: String = right.iter().map(|&e| format!("\n  {e}: {:?}", edges[e as usize])).collect();
                    format!("Round vertex {vertex} the edges are {found:?}, and should be {right:?}:{rows}")
                })
            })
        })
    })
}

/// The table is that of the triangles with the other diagonal, or the flip is rightly refused.
pub fn flip_edge(candidate: fn(&mut [Edge], u32) -> Result<(), TopologyError>) -> Verdict {
    for_all(200, (surface(), 0..36u32), |(mut triangles, edge)| {
        let before = WingedEdge::new(&mesh_of(&triangles)).unwrap().edges().to_vec();
        let (edge, mut after) = (edge % before.len() as u32, before.clone());
        let Edge { from: a, to: b, .. } = before[edge as usize];
        let found = candidate(&mut after, edge);
        let right = match (beyond(&triangles, a, b), beyond(&triangles, b, a)) {
            (Some((_, c)), Some((_, d))) if c == d || next_to(&triangles, c).contains(&d) => {
                Err(TopologyError::Doubled(edge))
            }
            (Some(left), Some(right)) => Ok((left, right)),
            _ => Err(TopologyError::Boundary(edge)),
        };
        ensure(found == right.map(drop), || {
            format!(
                "Flipping edge {edge}, from {a} to {b}, gives {found:?}, and should give {:?}.",
                right.map(drop)
            )
        })?;
        let Ok(((left, c), (right, d))) = right else {
            return ensure(after == before, || "A refused flip must change nothing.".into());
        };
        // Either new face may have either number. Go by the one that the answer gave to d, c, a.
        let [first, second] = if after[edge as usize].leaving(d).face == right {
            [right, left]
        } else {
            [left, right]
        };
        (triangles[first as usize], triangles[second as usize]) = ([d, c, a], [c, d, b]);
        describes(&after, &triangles)
            .map_err(|why| format!("After flipping edge {edge}, from {a} to {b}: {why}"))
    })
}

/// Each normal is equation 5.6, summed in double precision over a search of all the
/// corners. The faces here share positions and never indices, and one of them has no area.
pub fn corner_normals(candidate: Normals) -> Verdict {
    let inputs = (surface(), prop::collection::vec(point(1.0), VERTICES as usize), 0.2..3.1f32);
    for_all(100, inputs, |(triangles, points, crease)| {
        let mut faces: Vec<_> = triangles.iter().map(|t| t.map(|v| points[v as usize])).collect();
        faces.push([faces[0][0], faces[0][0], faces[0][1]]);
        let indices: Triangles =
            (0..faces.len() as u32).map(|f| [3 * f, 3 * f + 1, 3 * f + 2]).collect();
        let found = candidate(faces.as_flattened(), &indices, crease);
        ensure(found.len() == faces.len(), || {
            "There must be three normals for each triangle.".into()
        })?;

        let sides = |t: [u32; 3]| {
            [t[1], t[2]].map(|v| (points[v as usize] - points[t[0] as usize]).cast::<f64>())
        };
        let corners: Vec<_> =
            turns(&triangles).into_iter().map(|(_, t)| (t[0], sides(t))).collect();
        let normal = |[u, v]: [Vector3<f64>; 2]| u.cross(&v).normalize();
        corners.iter().enumerate().try_for_each(|(k, &(vertex, own))| {
            let (mut sum, mut doubtful) = (Vector3::zeros(), false);
            for &(_, [u, v]) in corners.iter().filter(|corner| corner.0 == vertex) {
                let margin = normal([u, v]).dot(&normal(own)) - f64::from(crease).cos();
                doubtful |= margin.abs() < 1e-3 || u.cross(&v).norm() < 1e-2;
                sum += normal([u, v]) * if margin > 0.0 { u.angle(&v) } else { 0.0 };
            }
            let Some(right) = sum.try_normalize(0.05).filter(|_| !doubtful) else { return Ok(()) };
            let what = format!("The normal at corner {} of triangle {}", k % 3, k / 3);
            all_close(&what, found[k / 3][k % 3].iter(), right.iter(), 1e-3)
        })
    })
}

#[cfg(test)]
mod library {
    use rasterbook::geometry::{Counts, FaceVertex, Ray, VertexVertex, weld, weld_within};
    use rasterbook::io::{DEFAULT_CREASE, load_obj};

    use super::*;

    fn sorted(mut list: Vec<u32>) -> Vec<u32> {
        list.sort_unstable();
        list.dedup();
        list
    }

    fn closed_shapes() -> [Mesh; 4] {
        [shapes::cube(), shapes::sphere(10), shapes::icosphere(2), shapes::torus(0.3, 12)]
            .map(|shape| weld(&shape).mesh)
    }

    proptest! {
            #![proptest_config(cases(200))]

            /// Vertices and faces that do not exist are asked about too.
            #[test]
            fn the_three_structures_agree_with_a_search(triangles in prop_oneof![heap(), surface()]) {
                let (mesh, turns) = (mesh_of(&triangles), turns(&triangles));
                let (vv, fv, winged) = (VertexVertex::new(&mesh), FaceVertex::new(&mesh), WingedEdge::new(&mesh).ok());
                let having = |all: &[u32]| sorted(turns.iter().filter(|(_, t)| all.iter().all(|v| t.contains(v))).map(|turn| turn.0).collect());
                let edges = joined(&triangles);
                for v in (0..=VERTICES).chain([u32::MAX]) {
                    let near = next_to(&triangles, v);
                    prop_assert_eq!((vv.neighbours(v), &fv.neighbours(v), fv.faces_at(v)), (&near[..], &near, &having(&[v])[..]));
                    let loops = edges.iter().filter(|[a, b]| near.contains(a) && near.contains(b)).map(|&[a, b]| [v, a, b]);
                    prop_assert_eq!(vv.loops_of_three(v), loops.collect::<Vec<_>>());
                    prop_assert!(near.iter().all(|&other| fv.faces_on([v, other]) == having(&[v, other])));
                    if let Some(winged) = &winged {
                        prop_assert_eq!((sorted(winged.neighbours(v)), sorted(winged.faces_at(v))), (near, having(&[v])));
                    }
                }
                for f in 0..=triangles.len() as u32 {
                    let sharing = turns.iter().filter(|turn| turn.0 == f).flat_map(|(_, t)| having(&t[..2]));
                    let beside = sorted(sharing.filter(|&other| other != f).collect());
                    prop_assert_eq!(&fv.faces_beside(f), &beside);
                    prop_assert!(winged.as_ref().is_none_or(|winged| sorted(winged.faces_beside(f)) == beside));
                }
            }

            #[test]
            fn exactly_the_surfaces_have_winged_edges(triangles in prop_oneof![3 => heap(), 1 => surface()]) {
                let built = WingedEdge::new(&mesh_of(&triangles));
                prop_assert_eq!(built.is_ok(), is_surface(&triangles));
                if let Ok(winged) = built {
                    prop_assert_eq!(describes(winged.edges(), &triangles), Ok(()));
                    prop_assert_eq!(winged.to_mesh(), mesh_of(&triangles));
                    // The rims are made of the sides that no face runs back along.
                    let rims = winged.holes().into_iter().flat_map(|rim| (0..rim.len()).map(move |k| [rim[(k + 1) % rim.len()], rim[k]]));
                    let open = turns(&triangles).into_iter().map(|(_, [a, b, _])| [a, b]).filter(|&[a, b]| beyond(&triangles, b, a).is_none());
                    prop_assert_eq!(rims.collect::<BTreeSet<_>>(), open.collect());
                }
            }

            #[test]
            fn edits_keep_the_wings_true_and_eulers_count(triangles in surface(), edits in prop::collection::vec((any::<bool>(), 0..40u32), 1..6)) {
                let mut winged = WingedEdge::new(&mesh_of(&triangles))?;
                for (flip, edge) in edits {
                    let (old, edge) = (winged.clone(), edge % (winged.edges().len() as u32 + 1));
                    if if flip { winged.flip(edge).is_err() } else { winged.split(edge).is_err() } {
                        prop_assert_eq!(&winged, &old);
                        prop_assert!(flip || old.edges().len() == edge as usize || old.edges().len() == 3);
                        continue;
                    }
                    let mesh = winged.to_mesh();
                    prop_assert_eq!(describes(winged.edges(), mesh.triangles()), Ok(()));
                    prop_assert_eq!(Counts::of(&mesh).euler_characteristic(), Counts::of(&old.to_mesh()).euler_characteristic());
                    prop_assert_eq!(winged.holes().len(), old.holes().len());
                    for v in 0..mesh.positions().len() as u32 {
                        prop_assert_eq!(sorted(winged.neighbours(v)), next_to(mesh.triangles(), v));
                    }
                    let Edge { from, to, .. } = old.edges()[edge as usize];
                    let middle = nalgebra::center(&old.positions()[from as usize], &old.positions()[to as usize]);
                    prop_assert_eq!(&mesh.positions()[old.positions().len()..], if flip { vec![] } else { vec![middle] });
                }
            }

            #[test]
            fn a_loose_weld_joins_each_vertex_to_the_first_kept_within_reach(
                points in prop::collection::vec(point(1.0), 0..40),
                reach in prop_oneof![0.0..1.0f32, prop::sample::select(vec![0.0, -1.0, 1e-30, f32::NAN, f32::INFINITY])],
            ) {
                let points = [&points[..], &points[..points.len() / 4]].concat();
                let (mut kept, mut vertex_of) = (Vec::<Point3<f32>>::new(), Vec::new());
                for &p in &points {
                    let found = kept.iter().position(|q| (q.cast::<f64>() - p.cast()).norm() <= reach.max(0.0).into());
                    vertex_of.push(found.unwrap_or(kept.len()) as u32);
                    kept.extend(found.is_none().then_some(p));
                }
                prop_assert_eq!(weld_within(&Mesh::new(points, [])?, reach), Welded { mesh: Mesh::new(kept, [])?, vertex_of });
            }

            /// The reason for weighing by angle. Cutting a face through a corner changes no shape.
            #[test]
            fn cutting_a_face_leaves_the_normal_at_its_corner(jolts in prop::collection::vec(vector(0.2), 12), face in 0..20usize, along in 0.1..0.9f32) {
                let ball = shapes::icosphere(0);
                let mut points: Vec<_> = ball.positions().iter().zip(jolts).map(|(p, jolt)| p + jolt).collect();
                let mut triangles = ball.triangles().to_vec();
                let whole = geometry::corner_normals(&points, &triangles, 3.1)[face][0];
                let [a, b, c] = triangles[face];
                points.push(points[b as usize].lerp(&points[c as usize], along));
                triangles[face] = [a, b, 12];
                triangles.push([a, 12, c]);
                prop_assert!((geometry::corner_normals(&points, &triangles, 3.1)[face][0] - whole).amax() < 1e-4);
            }

            #[test]
            fn each_hole_in_a_torus_takes_one_from_eulers_count(bites in prop::collection::vec(any::<Index>(), 1..8)) {
                let torus = weld(&shapes::torus(0.3, 12)).mesh;
                let (mut triangles, mut rims) = (torus.triangles().to_vec(), Vec::new());
                for bite in bites {
                    // Holes that touched would not be two.
                    let face = bite.index(triangles.len());
                    if triangles[face].iter().all(|v| !rims.contains(v)) {
                        rims.extend(triangles.remove(face));
                    }
                }
                let (bitten, holes) = (Mesh::new(torus.positions().to_vec(), triangles)?, rims.len() / 3);
                prop_assert_eq!(Counts::of(&bitten).euler_characteristic(), -(holes as i64));
                prop_assert_eq!(WingedEdge::new(&bitten)?.holes().len(), holes);
            }

            /// Spoiling a record changes the answer only if the walk reads it.
            #[test]
            fn a_walk_needs_the_edges_at_its_vertex_and_no_others(levels in 0..3u32, vertex in any::<Index>()) {
                let ball = shapes::icosphere(levels);
                let (winged, vertex) = (WingedEdge::new(&ball)?, vertex.index(ball.positions().len()) as u32);
                let ring = winged.edges_at(vertex);
                let needed = (0..winged.edges().len()).filter(|&k| {
                    let mut edges = winged.edges().to_vec();
                    (edges[k].from, edges[k].to) = (HOLE, HOLE);
                    geometry::edges_around(&edges, vertex, ring[0]) != ring
                });
                prop_assert_eq!(needed.count(), ball.triangles().iter().filter(|t| t.contains(&vertex)).count());
            }

            /// Each ray is aimed at a vertex or along an edge, where it could slip between faces.
            #[test]
            fn a_pick_finds_the_near_side(face in 0..80usize, along in prop_oneof![Just(0.0), 0.0..1.0f32], aside in vector(0.4)) {
                let ball = shapes::icosphere(1);
                let [a, b, _] = ball.triangles()[face].map(|v| ball.positions()[v as usize].coords);
                let target = Point3::from(lerp(a, b, along));
                let origin = target * 3.0 + aside;
                let direction = unit(target - origin);
                let found = ball.pick(&Ray { origin, direction });
    prop_assert!(found.is_some_and(|(_, hit)| (hit - target).norm() < 1e-4));
                prop_assert_eq!(ball.pick(&Ray { origin, direction: -direction }), None);
            }
        }

    #[test]
    fn eulers_count_is_two_less_the_holes_and_twice_the_handles() {
        let euler = |mesh: &Mesh| Counts::of(mesh).euler_characteristic();
        assert_eq!(closed_shapes().each_ref().map(euler), [2, 2, 2, 0]);
        // Six separate squares; and a closed body, a spout with one open end and a handle with two.
        for (mesh, expected) in [(shapes::cube(), (6, 6)), (weld(&shapes::teapot(16)).mesh, (3, 3))]
        {
            assert_eq!((euler(&mesh), WingedEdge::new(&mesh).unwrap().holes().len()), expected);
        }
        assert_eq!(euler(&mesh_of(&[[0, 1, 2], [3, 3, 4]])), 1);
    }

    #[test]
    fn a_closed_surface_has_about_twice_as_many_faces_as_vertices() {
        for (mesh, euler) in closed_shapes().iter().zip([2, 2, 2, 0]) {
            let Counts { vertices, edges, faces } = Counts::of(mesh);
            assert_eq!((faces, edges), (2 * (vertices - euler), 3 * (vertices - euler)));
        }
    }

    #[test]
    fn the_structures_take_7_13_and_27_indices_a_vertex() {
        let torus = weld(&shapes::torus(0.3, 20)).mesh;
        let bytes = [
            VertexVertex::new(&torus).bytes(),
            FaceVertex::new(&torus).bytes(),
            WingedEdge::new(&torus).unwrap().bytes(),
        ];
        assert_eq!(bytes.map(|bytes| bytes / 4 / 200), [7, 13, 27]);
    }

    #[test]
    fn what_is_not_a_surface_is_named() {
        let tetrahedron = |[a, b, c, d]: [u32; 4]| [[a, b, c], [a, c, d], [a, d, b], [b, d, c]];
        for (triangles, error) in [
            (vec![[0, 1, 2], [3, 4, 3]], TopologyError::RepeatedVertex(1)),
            (vec![[0, 1, 2], [1, 0, 3], [1, 0, 4]], TopologyError::CrowdedEdge(0, 1)),
            (vec![[0, 1, 2], [0, 1, 3]], TopologyError::Winding(0, 1)),
            (vec![[0, 1, 2], [2, 3, 4]], TopologyError::PinchedVertex(2)),
            (
                [tetrahedron([0, 1, 2, 3]), tetrahedron([3, 4, 5, 6])].concat(),
                TopologyError::PinchedVertex(3),
            ),
        ] {
            assert_eq!(WingedEdge::new(&mesh_of(&triangles)), Err(error));
        }
    }

    /// Work that grew as the square of a vertex's faces would take minutes here.
    #[test]
    fn a_vertex_may_have_very_many_faces() {
        const RIM: u32 = 100_000;
        let positions = (0..=RIM).map(|k| [k as f32, 0.0, 0.0]);
        let wheel = Mesh::new(positions, (1..=RIM).map(|k| [0, k, k % RIM + 1])).unwrap();
        assert_eq!(WingedEdge::new(&wheel).unwrap().neighbours(0).len(), RIM as usize);
        assert_eq!(VertexVertex::new(&wheel).loops_of_three(0).len(), RIM as usize);
        let faces = FaceVertex::new(&wheel);
        assert!((0..RIM).all(|face| faces.faces_beside(face).len() == 2));
    }

    #[test]
    fn an_icosphere_is_round_even_and_faces_outwards() {
        for (levels, spread) in [(0, 1.0001), (3, 1.2)] {
            let ball = shapes::icosphere(levels);
            let at = |v: u32| ball.positions()[v as usize];
            assert_eq!(ball.triangles().len(), 20 << (2 * levels));
            assert!(ball.positions().iter().all(|p| (p.coords.norm() - 1.0).abs() < 1e-6));
            assert!(
                ball.triangles()
                    .iter()
                    .all(|t| geometry::face_normal(t.map(at)).dot(&at(t[0]).coords) > 0.7)
            );
            let lengths =
                || joined(ball.triangles()).into_iter().map(|[a, b]| (at(a) - at(b)).norm());
            assert!(lengths().fold(0.0, f32::max) < spread * lengths().fold(9.0, f32::min));
        }
    }

    #[test]
    fn a_cube_has_8_places_and_24_vertices() {
        let text = "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n\
            f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
        let loaded = load_obj(Folder::new().write("cube.obj", text), DEFAULT_CREASE)
            .unwrap()
            .parts
            .remove(0)
            .mesh;
        let welded = weld(&loaded).mesh;
        let (creased, smooth) =
            (welded.with_made_normals(DEFAULT_CREASE), welded.with_made_normals(2.0));
        assert_eq!(
            [&loaded, &welded, &creased, &smooth].map(|mesh| mesh.positions().len()),
            [24, 8, 24, 8]
        );
        assert_eq!(
            (creased.positions(), creased.normals()),
            (loaded.positions(), loaded.normals())
        );
    }
}
