//! Chapter 27: steering.

use proptest::collection::vec;
use proptest::prelude::*;
use rasterbook::agents::steering::{Bird, Obstacle, Slope};
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/27-steering/mod.rs"]
mod chapter;

crate::hold!("27-steering":
    barrier => BARRIER,
    separation => SEPARATION,
    cohesion => COHESION,
    dodge => DODGE,
    blend_by_priority => BLEND_BY_PRIORITY,
);

/// Minus the gradient of a height, by central differences.
fn downhill(height: &dyn Fn(Point3<f64>) -> f64, place: Point3<f32>) -> Vector3<f64> {
    Vector3::from_fn(|axis, _| {
        let nudge = Vector3::ith(axis, 1e-6);
        (height(place.cast() - nudge) - height(place.cast() + nudge)) / 2e-6
    })
}

fn bird() -> impl Strategy<Value = Bird> {
    (point(2.0), vector(5.0)).prop_map(|(position, velocity)| Bird { position, velocity })
}

/// The height is that of the clearance, the force is minus its gradient, and inside there is neither.
pub fn barrier(candidate: fn(Point3<f32>, &Obstacle, f32, f32) -> Option<Slope>) -> Verdict {
    let half = prop_oneof![Just(0.0), 0.0..2.0f32];
    let inputs = (point(3.0), point(1.0), half, 0.0..2.0f32, 0.1..3.0f32, 0.3..3.0f32);
    for_all(400, inputs, |(place, middle, half, radius, strength, reach)| {
        let rod = Obstacle::rod(middle - Vector3::x() * half, middle + Vector3::x() * half, radius);
        let clearance = |p: Point3<f64>| {
            let d = p - middle.cast();
            (d.x.abs() - f64::from(half)).max(0.0).hypot(d.y).hypot(d.z) - f64::from(radius)
        };
        let (found, rho) = (candidate(place, &rod, strength, reach), clearance(place.cast()));
        if rho < 0.02 {
            let holds = rho > -1e-4 || found.is_none();
            return ensure(holds, || format!("The place is {:.3} inside: give None.", -rho));
        }
        let found = found.ok_or(format!("The clearance is {rho:.3}, so there is a slope."))?;
        let height = |p| {
            let excess = (1.0 / clearance(p) - 1.0 / f64::from(reach)).max(0.0);
            0.5 * f64::from(strength) * excess * excess
        };
        let (u, force) = (height(place.cast()), downhill(&height, place));
        close(&format!("At clearance {rho:.3} the height"), found.height, u, 1e-4 * (1.0 + u))?;
        all_close("The force", found.force.iter(), force.iter(), 1e-4 * (1.0 + force.norm()))
    })
}

/// The push runs down the energy `Σ (r − d)² / 2r` of springs that can only be squeezed.
pub fn separation(candidate: fn(Bird, &[Bird], f32) -> Vector3<f32>) -> Verdict {
    for_all(200, (bird(), vec(bird(), 0..8), 0.2..4.0f32), |(me, mut others, space)| {
        // A bird in the very same place has no direction to push in.
        others.push(me);
        let r = f64::from(space);
        let energy = |p: Point3<f64>| {
            let squeezes = others.iter().map(|o| (r - (p - o.position.cast()).norm()).max(0.0));
            squeezes.map(|squeeze| squeeze * squeeze / (2.0 * r)).sum()
        };
        let expected = downhill(&energy, me.position);
        all_close("The push", candidate(me, &others, space).iter(), expected.iter(), 1e-4)
    })
}

/// The pull ends at the point about which the neighbours balance, and is zero without them.
pub fn cohesion(candidate: fn(Bird, &[Bird]) -> Vector3<f32>) -> Verdict {
    for_all(200, (bird(), vec(bird(), 0..6)), |(me, others)| {
        let pull = candidate(me, &others);
        if others.is_empty() {
            return all_close("With no neighbours, the pull", pull.iter(), &[0.0; 3], 0.0);
        }
        let moment: Vector3<f32> = others.iter().map(|o| o.position - (me.position + pull)).sum();
        let what = "The sum of the offsets from the pull's tip to the neighbours";
        all_close(what, moment.iter(), &[0.0; 3], 1e-4)
    })
}

/// A flight is built backwards from its nearest approach. Held for that long, the answer must carry
/// the bird across its path to the radius.
pub fn dodge(candidate: fn(Bird, Point3<f32>, f32, f32) -> Vector3<f32>) -> Verdict {
    let heading = prop_oneof![3 => direction(), 1 => Just(Vector3::y()), 1 => Just(Vector3::x())];
    let miss = prop_oneof![1 => Just(0.0), 3 => 0.05..3.0f32];
    let speed = prop_oneof![1 => Just(0.0), 7 => 1.0..8.0f32];
    let inputs = (point(2.0), heading, speed, miss, -0.5..2.0f32, 0.5..3.0f32);
    for_all(600, inputs, |(center, heading, speed, miss, time, radius)| {
        let side = heading.cross(&Vector3::new(0.3, 0.5, 0.8)).normalize();
        let bird = Bird::new(center + side * miss - heading * speed * time, heading * speed);
        let (found, offset) = (candidate(bird, center, radius, 1.5), bird.position - center);
        let coming = speed > 0.0 && time > 0.0;
        let (time, miss) = if coming { (time, side * miss) } else { (0.0, offset) };
        let what = format!("It passes {:.3} from the centre in {time:.3} s", miss.norm());
        if (time - 1.5).abs() < 1e-3 || (offset.norm() < 0.05 && offset.norm() > 0.0) {
            return Ok(());
        }
        if time > 1.5 || miss.norm() > radius {
            return close(&format!("{what}, so the acceleration"), found.norm(), 0, 1e-3);
        }
        let shift = found * 0.5 * time.max(0.1).powi(2);
        if miss.norm() > 0.0 {
            let expected = miss.normalize() * radius - miss;
            return all_close(&format!("{what}. ½at²"), shift.iter(), expected.iter(), 2e-3);
        }
        close(&format!("{what}. The length of ½at²"), shift.norm(), radius, 2e-3)?;
        let along = if coming { shift.dot(&heading) } else { 0.0 };
        close(&format!("{what}. The part of ½at² along its path"), along, 0, 2e-3)
    })
}

/// Laid end to end, the requests make a path. The answer is where one stands after walking the
/// budget's length of it.
pub fn blend_by_priority(candidate: fn(&[Vector3<f32>], f32) -> Vector3<f32>) -> Verdict {
    let request = prop_oneof![4 => vector(4.0), 1 => Just(Vector3::zeros())];
    let budget = prop_oneof![6 => 0.0..15.0f32, 1 => Just(0.0)];
    for_all(100, (vec(request, 0..6), budget), |(requests, budget)| {
        let paces = requests.iter().flat_map(|r| std::iter::repeat_n(r.cast::<f64>() / 500.0, 500));
        let (mut walked, mut expected) = (0.0, Vector3::zeros());
        for pace in paces {
            walked += pace.norm();
            expected += pace * f64::from(walked <= f64::from(budget));
        }
        all_close("The blend", candidate(&requests, budget).iter(), expected.iter(), 0.015)
    })
}

#[cfg(test)]
mod library {
    use rasterbook::agents::steering::{self, *};
    use rasterbook::geometry::Bounds;

    use super::{Bird, Point3, Vector3, all_close, close, downhill, for_all, point};

    const H: f32 = 1.0 / 60.0;

    fn at(x: f32, y: f32) -> Point3<f32> {
        Point3::new(x, y, 0.0)
    }

    fn fly(flock: &mut Flock, around: &Surroundings, steps: usize) {
        (0..steps).for_each(|_| flock.step(around, H).unwrap());
    }

    #[test]
    fn the_funnel_pulls_down_its_own_slope() {
        for_all(200, (point(9.0), point(9.0), 0.0..2.0f32), |(place, goal, b)| {
            let height = |p: Point3<f64>| (p - goal.cast()).norm().hypot(b.into()) - f64::from(b);
            let found = funnel(place, goal, b);
            close("The height", found.height, height(place.cast()), 1e-4)?;
            all_close("The force", found.force.iter(), downhill(&height, place).iter(), 1e-5)
        })
        .unwrap();
        assert_eq!(funnel(at(1.0, 1.0), at(1.0, 1.0), 0.0), Slope::default());
    }

    #[test]
    fn a_walk_only_descends_and_never_crosses_a_wall() {
        let wall = Obstacle::rod(at(-500.0, 0.0), at(500.0, 0.0), 0.0);
        for_all(60, (-5.0..5.0f32, 0.05..20.0f32, 0.001..2.0f32), |(x, stride, strength)| {
            let field = Field { strength, ..Field::new(at(0.0, 0.5), vec![wall]) };
            let (path, outcome) = field.walk(at(x, -3.0), stride, 200).unwrap();
            assert!(path.iter().all(|p| p.y < 0.0) && outcome != Outcome::Arrived);
            assert!(path.is_sorted_by(|&a, &b| {
                field.at(a).unwrap().height > field.at(b).unwrap().height
            }));
            Ok(())
        })
        .unwrap();
    }

    #[test]
    fn a_wall_traps_where_the_forces_balance_and_a_ball_does_not() {
        let wall = Obstacle::rod(at(-2.8, 0.0), at(2.8, 0.0), 0.3);
        let field = Field::new(at(0.0, 6.0), vec![wall]);
        let (path, outcome) = field.walk(at(-1.6, -6.5), 0.08, 2000).unwrap();
        assert_eq!(outcome, Outcome::Trapped);
        // The root of 0.5 (1/ρ − 1/1.5) / ρ² = d / √(d² + 0.25), with d = 6.3 + ρ, is 0.6559.
        all_close("The trap", path[path.len() - 1].iter(), &[0.0, -0.9559, 0.0], 0.02).unwrap();
        assert_eq!(field.walk(at(-1.6, -6.5), 0.08, 5).unwrap().1, Outcome::Unfinished);
        assert!(field.walk(at(0.0, 0.1), 0.08, 9).is_none());
        assert!(field.walk(at(f32::NAN, 3.0), 0.08, 9).is_none());
        assert!(field.walk(at(0.0, 3.0), 0.0, 9).is_none());

        let field = Field::new(at(0.0, 6.0), vec![Obstacle::ball(at(0.0, 0.0), 2.0)]);
        let outcome = |x| field.walk(at(x, -6.5), 0.08, 2000).unwrap().1;
        assert_eq!([0.0, 0.1].map(outcome), [Outcome::Trapped, Outcome::Arrived]);
    }

    #[test]
    fn a_cup_traps_a_walker_whom_a_search_leads_round() {
        use rasterbook::agents::search::{GridMap, find_path};
        let corners = [at(-2.8, -2.0), at(-2.8, 1.5), at(2.8, 1.5), at(2.8, -2.0)];
        let cup = corners.windows(2).map(|ends| Obstacle::rod(ends[0], ends[1], 0.3));
        let cup: Vec<_> = cup.collect();
        // Tuning moves the trap, and never opens it.
        for (strength, reach) in [(0.05, 0.5), (0.5, 1.5), (3.0, 2.0)] {
            let field = Field { strength, reach, ..Field::new(at(0.0, 6.0), cup.clone()) };
            let (path, outcome) = field.walk(at(-1.5, -6.5), 0.08, 2000).unwrap();
            let end = path[path.len() - 1];
            assert_eq!(outcome, Outcome::Trapped);
            assert!(end.x.abs() < 0.1 && (1.2 - reach..1.2).contains(&end.y), "{end}");
        }

        // The same world in cells of half a metre, with cell (12, 16) at the origin.
        let mark = |x: u8, y: u8| {
            let place = at(f32::from(x) / 2.0 - 6.0, f32::from(y) / 2.0 - 8.0);
            if cup.iter().all(|wall| wall.clearance(place) > 0.25) { '.' } else { '#' }
        };
        let rows: Vec<String> = (0..32).map(|y| (0..24).map(|x| mark(x, y)).collect()).collect();
        let map = GridMap::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
        let route = find_path(&map, [9, 3], [12, 28]).unwrap();
        assert!(route.cells.iter().any(|&[x, _]| x < 6), "it should pass outside the left wall");
    }

    #[test]
    fn habits_blend_in_the_way_that_is_chosen() {
        let mut urges = [Vector3::zeros(); 7];
        (urges[0], urges[6]) = (Vector3::new(0.0, 6.0, 0.0), Vector3::new(12.0, -22.0, 0.0));
        for (blending, expected) in
            [(Blending::Weight, [6.0, -8.0, 0.0]), (Blending::Priority, [1.92, 2.49, 0.0])]
        {
            let habits = Habits { budget: 10.0, blending, ..Habits::default() };
            all_close("The blend", habits.blend(&urges).iter(), &expected, 5e-3).unwrap();
        }
    }

    #[test]
    fn the_rules_give_the_worked_numbers() {
        let me = Bird::new(at(0.0, 0.0), [5.0, 0.0, 0.0]);
        let others =
            [Bird::new(at(0.0, 0.6), [5.0, 1.0, 0.0]), Bird::new(at(1.2, 0.0), [3.0, 1.0, 0.0])];
        let habits = Habits::default();
        let urges = habits.urges(me, &others, &Surroundings::default());
        let is = |found: Vector3<f32>, x, y| all_close("It", found.iter(), &[x, y, 0.0], 1e-4);
        is(urges[2], 0.0, -4.0).unwrap();
        is(urges[3], -3.0, 3.0).unwrap();
        is(urges[4], 1.8, 0.9).unwrap();
        is(habits.blend(&urges), -1.2, -0.1).unwrap();
        is(alignment(me, &[]), 0.0, 0.0).unwrap();
        is(seek(me, at(6.0, 8.0), 5.0), -2.0, 4.0).unwrap();
        is(steering::dodge(me, at(5.0, -0.5), 2.0, 1.2), 0.0, 3.0).unwrap();
        let requests = [Vector3::new(0.0, 6.0, 0.0), Vector3::new(12.0, -22.0, 0.0)];
        is(blend_by_weight(&requests, 10.0), 6.0, -8.0).unwrap();
        is(blend_by_weight(&requests, 30.0), 12.0, -16.0).unwrap();
    }

    #[test]
    fn a_step_equals_trying_every_pair() {
        let mut flock = Flock::scattered(300, at(-1.0, 0.5), 3.5, 7);
        flock.birds[1] = flock.birds[0];
        flock.birds[2].velocity = Vector3::zeros();
        flock.birds[3].velocity *= 9.0;
        let (old, habits, around) = (flock.birds.clone(), flock.habits, Surroundings::default());
        flock.step(&around, H).unwrap();
        for (k, (me, found)) in old.iter().zip(&flock.birds).enumerate() {
            let sees = |&j: &usize| {
                let offset = old[j].position - me.position;
                j != k && offset.norm() < 1.5 && me.velocity.angle(&offset) <= (-0.7f32).acos()
            };
            let seen: Vec<_> = (0..old.len()).filter(sees).map(|j| old[j]).collect();
            let a = habits.blend(&habits.urges(*me, &seen, &around));
            let v = (me.velocity + a * H).cap_magnitude(8.0);
            all_close("The velocity", found.velocity.iter(), v.iter(), 1e-4).unwrap();
            all_close("The place", found.position.iter(), (me.position + v * H).iter(), 1e-5)
                .unwrap();
        }
    }

    #[test]
    fn any_number_of_threads_gives_the_same_bits() {
        let [one, three] = [1, 3].map(|threads| {
            let mut flock = Flock::scattered(1500, at(0.0, 0.0), 6.0, 2);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| fly(&mut flock, &Surroundings::default(), 10));
            flock.birds
        });
        assert!(one == three);
    }

    #[test]
    fn alignment_makes_order() {
        let (east, west) =
            (Bird::new([0.0; 3], [2.0, 0.0, 0.0]), Bird::new([0.0; 3], [-7.0, 0.0, 0.0]));
        close("Three against one", polarisation(&[east, east, east, west]), 0.5, 1e-6).unwrap();
        assert_eq!(polarisation(&[]), 0.0);
        let [without, with] = [0.0, 8.0].map(|alignment| {
            let mut flock = Flock::scattered(40, at(0.0, 0.0), 0.8, 3);
            flock.habits.sight = 6.0;
            flock.habits.weights.alignment = alignment;
            fly(&mut flock, &Surroundings::default(), 300);
            polarisation(&flock.birds)
        });
        assert!(without < 0.6 && with > 0.95, "{without} without, and {with} with");
    }

    #[test]
    fn birds_keep_clear_of_obstacles_threats_and_bounds() {
        let pillar = Obstacle::rod(at(12.0, -30.0), at(12.0, 30.0), 2.0);
        let bounds =
            Bounds { min: Point3::new(-9.0, -6.0, -9.0), max: Point3::new(30.0, 6.0, 9.0) };
        let around = Surroundings {
            goal: Some(at(60.0, 0.0)),
            threats: vec![Threat { position: at(21.0, 0.0), reach: 4.0 }],
            obstacles: vec![pillar],
            bounds: Some(bounds),
        };
        let mut flock = Flock::scattered(50, at(0.0, 0.0), 2.0, 4);
        for _ in 0..720 {
            flock.step(&around, H).unwrap();
            for &Bird { position, .. } in &flock.birds {
                assert!(pillar.clearance(position) > 0.0 && position.x < 30.3, "{position}");
                assert!((position - at(21.0, 0.0)).norm() > 1.5, "{position}");
            }
        }
        assert!(flock.birds.iter().all(|bird| bird.position.x > 14.0));
    }

    #[test]
    fn bad_input_is_refused_and_changes_nothing() {
        let (good, sky) = (Flock::scattered(20, at(0.0, 0.0), 1.0, 5), Surroundings::default());
        let refusal = |spoil: fn(&mut Habits), around: &Surroundings, h| {
            let mut flock = good.clone();
            spoil(&mut flock.habits);
            let why = flock.step(around, h).unwrap_err();
            assert_eq!(flock.birds, good.birds);
            why
        };
        assert_eq!(refusal(|_| (), &sky, -1.0), FlockError::Step(-1.0));
        assert_eq!(refusal(|h| h.sight = 0.0, &sky, H), FlockError::Sight(0.0));
        assert_eq!(refusal(|h| h.budget = -2.0, &sky, H), FlockError::Setting("budget", -2.0));
        let broken = |h: &mut Habits| h.rules.cohesion = |_, _| Vector3::repeat(f32::NAN);
        assert_eq!(refusal(broken, &sky, H), FlockError::BlewUp(0));
        let lost = Surroundings { goal: Some(at(f32::NAN, 0.0)), ..sky.clone() };
        assert_eq!(refusal(|_| (), &lost, H), FlockError::NotFinite("goal"));
        assert_eq!(Flock::default().step(&sky, H), Ok(()));
    }

    #[test]
    fn every_bird_has_wings_whichever_way_it_flies() {
        let birds = [[0.0; 3], [0.0, 3.0, 0.0], [1.0, 2.0, 3.0]].map(|v| Bird::new([1.0; 3], v));
        let mesh = bird_mesh(&birds, 0.4, 0.3);
        assert_eq!(mesh.triangles().len(), 6);
        for corners in mesh.positions().chunks(VERTICES_PER_BIRD) {
            close("The span", (corners[2] - corners[3]).norm(), 0.4, 1e-5).unwrap();
        }
    }
}
