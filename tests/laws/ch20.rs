//! Chapter 20: particles.

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::sim::particles::{Drag, Floor, Gravity, Particle, World};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/20-particles/mod.rs"]
mod chapter;

crate::hold!("20-particles":
    birth_count => BIRTH_COUNT,
    cone_direction => CONE_DIRECTION,
    advance_particle => ADVANCE_PARTICLE,
    neighbour_pairs => NEIGHBOUR_PAIRS,
);

/// `count` pairs of numbers that cover the unit square more evenly than random ones would.
fn even_pairs(count: u32) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |k| {
        [(k as f32 + 0.5) / count as f32, (f64::from(k) * 0.618_033_988_749_895).fract() as f32]
    })
}

/// Over many steps of any length, the births add up to the integral of the rate.
pub fn birth_count(candidate: fn(&mut f32, f32, f32, f32, f32) -> usize) -> Verdict {
    let rates = prop_oneof![Just(0.0), 0.5..20.0f32, 20.0..5000.0f32];
    let shares = prop_oneof![Just(0.0), 0.0..3.0f32];
    for_all(100, (rates, shares, 10..240u32), |(rate, share, per_second)| {
        let (mut owed, h) = (0.0, 1.0 / per_second as f32);
        let counts: Vec<usize> =
            even_pairs(1000).map(|[u, _]| candidate(&mut owed, rate, rate * share, u, h)).collect();
        // The rate is spread evenly from `low` to `high`, and counts as 0 where it is negative.
        let [low, high] = [1.0 - share, 1.0 + share].map(|end| f64::from(rate * end));
        let mean = if low >= 0.0 { rate.into() } else { high * high / (2.0 * (high - low)) };
        let (seconds, what) = (1000.0 * f64::from(h), format!("At {rate} ± {}", rate * share));
        let (total, expected) = (counts.iter().sum::<usize>() as f64, mean * seconds);
        let about = format!("{what} a second, the number born in 1,000 steps of 1/{per_second} s");
        close(&about, total, expected, 1.0 + 1e-4 * expected)?;
        let most = counts.iter().copied().max().unwrap_or(0) as f64;
        let peak = high * f64::from(h);
        close(&format!("{what}, the most born in one step"), most, peak, 1.0 + 1e-3 * peak)
    })
}

/// Unit vectors within the cone, of which each of sixteen patches of equal area gets its share.
pub fn cone_direction(candidate: fn(f32, [f32; 2]) -> Vector3<f32>) -> Verdict {
    for_all(24, prop_oneof![4 => 0.05..3.1f32, 1 => Just(PI as f32), 1 => Just(0.0)], |angle| {
        let (rim, mut patches) = (f64::from(angle).cos(), [[0u32; 4]; 4]);
        for pair in even_pairs(1600).chain([[0.0, 0.0]]) {
            let d = candidate(angle, pair).cast::<f64>();
            close("The direction's length", d.norm(), 1, 1e-4)?;
            ensure(d.y >= rim - 1e-4, || format!("{:?} is outside the cone.", d.as_slice()))?;
            // Slices of a sphere that are equally thick have equal areas.
            let (band, turn) = ((1.0 - d.y) / (1.0 - rim), d.z.atan2(d.x) / TAU + 0.5);
            patches[((4.0 * band) as usize).min(3)][((4.0 * turn) as usize).min(3)] += 1;
        }
        ensure(angle == 0.0 || patches.as_flattened().iter().all(|n| n.abs_diff(100) <= 12), || {
            format!("Each patch should get about 100. From the axis outwards they got {patches:?}.")
        })
    })
}

/// It follows the closed form for gravity and drag, dies on time at any step, and bounces.
pub fn advance_particle(candidate: fn(Particle, &World, f32) -> Option<Particle>) -> Verdict {
    let drags = prop_oneof![Just(0.0), 0.2..1.5f32];
    for_all(30, (point(3.0), vector(5.0), 0.5..3.0f32, drags), |(position, velocity, mass, c)| {
        let wind = Vector3::new(2.0, 0.0, -1.0);
        let world = World::default().with(Gravity::EARTH).with(Drag { coefficient: c, wind });
        let start = Particle { position, velocity, mass, size: 0.3, tag: 7, ..Particle::default() };
        let end = (0..500).try_fold(start, |particle, _| candidate(particle, &world, 0.002));
        let end = end.ok_or("A particle with an endless life has died.")?;
        let (g, v, k) = (Gravity::EARTH.0.cast(), velocity.cast::<f64>(), f64::from(c / mass));
        let terminal = wind.cast() + g / k;
        let moved =
            if c == 0.0 { v + g / 2.0 } else { terminal + (v - terminal) * (1.0 - (-k).exp()) / k };
        // A first-order method is out by about h/2 times the change in velocity.
        all_close("The move in one second", (end.position - position).iter(), moved.iter(), 0.03)?;
        let kept = (end.mass, end.life, end.size, end.tag) == (mass, start.life, 0.3, 7);
        ensure(kept, || "A step must keep the mass, life, size and tag.".into())
    })?;
    for per_second in [30u8, 60, 144] {
        let (world, h) = (World::default(), 1.0 / f32::from(per_second));
        let start = Particle { life: 1.0 + h / 2.0, ..Particle::default() };
        let lived = std::iter::successors(Some(start), |&p| candidate(p, &world, h)).take(999);
        let what =
            format!("The number of 1/{per_second} s steps that a life of just over 1 s survives");
        close(&what, lived.count() as f64 - 1.0, per_second, 0.0)?;
    }
    let world = World { floor: Some(Floor::level(0.0)), ..World::default() };
    let falling = Particle { velocity: Vector3::new(1.0, -5.0, 0.0), ..Particle::default() };
    let after = candidate(falling, &world, 0.01).ok_or("The floor has killed a particle.")?;
    ensure(after.position.y >= 0.0, || "A particle was left under the floor.".into())?;
    all_close("(1, −5, 0) after a bounce", after.velocity.iter(), &[0.8, 1.5, 0.0], 1e-5)
}

/// Scattered, on the walls of cells, in one place, and very far away.
fn crowd() -> impl Strategy<Value = Vec<Point3<f32>>> {
    let snapped = || point(3.0).prop_map(|p| p.map(|c| c.round() / 2.0));
    let far = snapped().prop_map(|p| p + Vector3::new(3e5, -2e5, 1e5));
    prop::collection::vec(prop_oneof![3 => point(1.5), 2 => snapped(), 1 => far], 0..60)
}

type Pairs = fn(&[Point3<f32>], f32) -> Vec<[usize; 2]>;

/// It finds the pairs that brute force finds, once each, and can do so for a great many points.
pub fn neighbour_pairs(candidate: Pairs) -> Verdict {
    for_all(150, (crowd(), prop_oneof![Just(0.5), Just(1.0), 0.05..4.0f32]), |(points, reach)| {
        let mut times = vec![vec![0; points.len()]; points.len()];
        for [a, b] in candidate(&points, reach) {
            ensure(a != b && a.max(b) < points.len(), || format!("[{a}, {b}] is not a pair."))?;
            times[a.max(b)][a.min(b)] += 1;
        }
        (0..points.len()).flat_map(|b| (0..b).map(move |a| (a, b))).try_for_each(|(a, b)| {
            let distance = (points[a].cast::<f64>() - points[b].cast()).norm();
            let (gap, found) = (distance - f64::from(reach), times[b][a]);
            ensure(found == i32::from(gap < 0.0) || (gap != 0.0 && gap.abs() < 1e-5), || {
                format!(
                    "Points {a} and {b} are {distance:.4} apart, and were listed {found} times."
                )
            })
        })
    })?;
    let place = |k: u32| Point3::new(k % 60, k / 60 % 60 * 2, k / 3600 * 2).cast::<f32>();
    let pairs = candidate(&(0..216_000).map(place).collect::<Vec<_>>(), 1.1);
    close("The number of pairs in 3,600 rows of 60 points", pairs.len() as f64, 3600 * 59, 0.0)
}

#[cfg(test)]
mod library {
    use rasterbook::geometry::Bounds;
    use rasterbook::geometry::grid::Grid;
    use rasterbook::math::plane::Plane;
    use rasterbook::render::SpriteShadow;
    use rasterbook::sim::integrate::Method;
    use rasterbook::sim::particles::{self, *};

    use super::*;

    const H: f32 = 1.0 / 60.0;

    fn burst(emitter: Emitter, count: usize) -> Pool {
        let mut pool = Pool::new(count);
        assert_eq!(Source::new(emitter, 0.0, 1).burst(&mut pool, usize::MAX), Ok(count));
        pool
    }

    fn spray(count: usize) -> Pool {
        let (mass, life) = (Spread::around(1.0, 0.5), Spread::around(0.3, 0.25));
        let region = Region::Ball(1.0);
        burst(Emitter { region, cone: 3.0, mass, life, ..Emitter::default() }, count)
    }

    #[test]
    fn regions_hold_the_shares_that_their_measures_say() -> Verdict {
        let share = |region, inside: fn(Point3<f32>) -> bool| {
            let pool = burst(Emitter { region, ..Emitter::default() }, 10_000);
            pool.iter().filter(|p| inside(p.position)).count() as f64 / 1e4
        };
        // Three standard errors of a share of 10,000 are at most 0.015.
        let sides = Vector3::new(2.0, 1.0, 4.0);
        close("A disc", share(Region::Disc(2.0), |p| p.coords.norm() < 1.0), 0.25, 0.015)?;
        close("A ball", share(Region::Ball(2.0), |p| p.coords.norm() < 1.0), 0.125, 0.015)?;
        close("A block", share(Region::Block(sides), |p| p.x < 1.0 && p.z < 0.0), 0.375, 0.015)?;
        close("A cloud", share(Region::Cloud(sides), |p| p.x.abs() < 2.0), 0.6827, 0.015)
    }

    #[test]
    fn an_emitter_fires_along_its_axis() -> Verdict {
        for_all(50, prop_oneof![direction(), Just(Vector3::z()), Just(-Vector3::y())], |axis| {
            let jet = Emitter { axis, cone: 0.3, region: Region::Disc(1.0), ..Emitter::default() };
            burst(jet, 20).iter().try_for_each(|p| {
                close("The speed", p.velocity.norm(), 1, 1e-4)?;
                close("The height over the disc", p.position.coords.dot(&axis), 0, 1e-5)?;
                ensure(p.velocity.angle(&axis) < 0.3001, || "It left the cone.".into())
            })
        })
    }

    #[test]
    fn screen_area_counts_the_rays_that_hit_the_ball() -> Verdict {
        for_all(6, 3.0..8.0f32, |distance| {
            let (camera, size) =
                (Camera::looking_at([0.0, 0.0, distance], [0.0; 3]), size(160, 160));
            let hits = places(size).map(|(x, y)| Sight::at_pixel(&camera, size, x, y));
            let hits = hits.filter(|s| s.origin.coords.cross(&s.step).norm() < s.step.norm());
            let area = screen_area(1.0, distance, 160.0 / camera.height_at(1.0), 25_600.0);
            close("The area", area, hits.count() as f64, 0.015 * f64::from(area))
        })?;
        close("From inside", screen_area(1.0, 0.5, 100.0, 640.0), 640, 0.0)
    }

    #[test]
    fn a_plume_holds_rate_times_life_at_any_step() -> Verdict {
        [30u8, 60].into_iter().try_for_each(|per_second| {
            let (mut source, mut pool) =
                (Source::new(Emitter::default(), 1000.0, 1), Pool::new(5000));
            for _ in 0..2 * per_second {
                pool.step(&World::default(), 1.0 / f32::from(per_second)).unwrap();
                source.emit(&mut pool, 1.0 / f32::from(per_second)).unwrap();
            }
            close("The population", pool.len() as f64, 1000, 2.0)?;
            let height = pool.iter().map(|p| p.position.y).sum::<f32>() / 1000.0;
            close("The mean height", height, 0.5, 0.005)
        })
    }

    #[test]
    fn batches_give_the_bits_of_the_plain_step() {
        let center = Point3::new(0.2, 0.1, 0.0);
        for method in [Method::SemiImplicit, Method::Explicit, Method::Verlet, Method::Rk4] {
            let world = World { floor: Some(Floor::level(-0.3)), method, ..World::default() }
                .with(Gravity::EARTH)
                .with(Drag { coefficient: 0.5, wind: Vector3::x() })
                .with(Attractor { center, strength: 2.0, softening: 0.3 })
                .with(Vortex {
                    center,
                    spin: Vector3::y(),
                    core: 1.0,
                    suction: 1.0,
                    coefficient: 1.0,
                })
                .with(Eddies { strength: 1.0, wavenumber: 3.0, shift: Vector3::x() })
                .with(Obstacle { center, radius: 0.5, stiffness: 100.0 });
            let (mut wide, mut plain) = (spray(300), spray(300));
            while !plain.is_empty() {
                let before = wide.len();
                wide.step(&world, H).unwrap();
                plain.step_by(|p| particles::advance_particle(p, &world, H)).unwrap();
                assert!(wide.iter().eq(plain.iter()), "{method:?}");
                assert_eq!(wide.len() + wide.dead().len(), before);
            }
        }
    }

    #[test]
    fn a_run_is_the_same_on_any_number_of_threads() {
        let pairs = PairForce { reach: 0.05, repulsion: 5.0, attraction: 1.0 };
        let world = World { pairs: Some(pairs), ..World::default() }.with(Gravity::EARTH);
        let [one, three] = [1, 3].map(|threads| {
            let mut pool = spray(40_000);
            let crew = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            crew.install(|| pool.step(&world, 0.1)).unwrap();
            pool
        });
        assert!(one.iter().eq(three.iter()));
    }

    #[test]
    fn fields_have_the_values_worked_out_by_hand() -> Verdict {
        let (center, still) = (Point3::new(1.0, 0.0, 0.0), Vector3::zeros());
        let at = |force: &dyn Force, x, y| force.on(Point3::new(x, y, 0.0), still, 2.0);
        let vortex =
            Vortex { center, spin: Vector3::y() * 4.0, core: 2.0, suction: 1.0, coefficient: 3.0 };
        all_close("At the core's edge", at(&vortex, 3.0, 7.0).iter(), &[-3.0, 0.0, -12.0], 1e-5)?;
        let attractor = Attractor { center, strength: 125.0, softening: 3.0 };
        all_close("The pull", at(&attractor, 5.0, 0.0).iter(), &[-8.0, 0.0, 0.0], 1e-5)?;
        let ball = Obstacle { center, radius: 1.0, stiffness: 10.0 };
        all_close("Inside the ball", at(&ball, 1.0, 0.75).iter(), &[0.0, 5.0, 0.0], 1e-5)?;
        all_close("Outside it", at(&ball, 1.0, 1.5).iter(), &[0.0; 3], 0.0)?;
        [&vortex as &dyn Force, &attractor, &ball].into_iter().try_for_each(|force| {
            all_close("At the centre", at(force, 1.0, 0.0).iter(), &[0.0; 3], 0.0)
        })
    }

    #[test]
    fn a_bounce_scales_the_two_parts_of_the_velocity() -> Verdict {
        for_all(200, (direction(), point(1.0), vector(5.0), 0.0..1.0f32), |(n, p, v, e)| {
            let plane = Plane::new(Point3::origin(), n).unwrap();
            let (q, w) = Floor { plane, restitution: e, friction: 0.25 }.bounce(p, v);
            let hit = p.coords.dot(&n) < 0.0 && v.dot(&n) < 0.0;
            let (across, along) = if hit { (-e, 0.75) } else { (1.0, 1.0) };
            close("The height", q.coords.dot(&n), p.coords.dot(&n).max(0.0), 1e-5)?;
            close("The speed along the normal", w.dot(&n), across * v.dot(&n), 1e-4)?;
            all_close("The rest", w.cross(&n).iter(), (v.cross(&n) * along).iter(), 1e-4)
        })
    }

    #[test]
    fn pair_forces_run_down_the_energy_and_cancel() -> Verdict {
        let pairs = PairForce { reach: 1.0, repulsion: 3.0, attraction: 1.0 };
        for_all(100, (direction(), 0.02..1.5f32), |(way, d)| {
            let slope = (pairs.energy(d + 1e-3) - pairs.energy(d - 1e-3)) / 2e-3;
            all_close("The force", pairs.between(way * d).iter(), (way * -slope).iter(), 2e-3)
        })?;
        for_all(50, crowd(), |points| {
            let totals = pairs.totals(&points).unwrap();
            all_close("Their sum", totals.iter().sum::<Vector3<f32>>().iter(), &[0.0; 3], 1e-4)?;
            points.iter().zip(&totals).try_for_each(|(p, total)| {
                let brute: Vector3<f32> = points.iter().map(|q| pairs.between(p - q)).sum();
                all_close("A total", total.iter(), brute.iter(), 1e-4)
            })
        })
    }

    #[test]
    fn a_step_gives_each_particle_the_impulse_of_all_the_others() -> Verdict {
        let pairs = PairForce { reach: 0.5, repulsion: 3.0, attraction: 1.0 };
        // There are three batches of unequal masses, and none is old enough to die in the step.
        let mut pool = spray(300);
        let before: Vec<_> = pool.iter().collect();
        pool.step(&World { pairs: Some(pairs), ..World::default() }, H).unwrap();
        assert_eq!(pool.len(), before.len());
        before.iter().zip(pool.iter()).try_for_each(|(old, new)| {
            let force: Vector3<f32> =
                before.iter().map(|other| pairs.between(old.position - other.position)).sum();
            let impulse = (new.velocity - old.velocity) * old.mass;
            all_close("The impulse", impulse.iter(), (force * H).iter(), 1e-6)
        })
    }

    #[test]
    fn eddies_swirl_and_have_no_sinks() -> Verdict {
        let eddies = Eddies { strength: 2.0, wavenumber: 3.0, shift: Vector3::x() };
        let at = |p| eddies.on(p, Vector3::zeros(), 0.5);
        for_all(100, point(2.0), |p| {
            let slope = |k| (at(p + Vector3::ith(k, 0.01)) - at(p - Vector3::ith(k, 0.01))) / 0.02;
            let slopes = nalgebra::Matrix3::from_columns(&[0, 1, 2].map(slope));
            close("The divergence", slopes.trace(), 0, 1e-3)?;
            ensure((slopes - slopes.transpose()).norm() > 0.1, || "It has no curl.".into())
        })
    }

    #[test]
    fn the_grid_takes_heaps_and_extremes() {
        let mut points = vec![Point3::new(f32::MAX, f32::MIN, 0.0); 200];
        points.extend([Point3::new(f32::NAN, 0.0, 0.0), Point3::new(f32::INFINITY, 0.0, 0.0)]);
        assert_eq!(rasterbook::geometry::grid::neighbour_pairs(&points, 0.1).len(), 200 * 199 / 2);
        assert!(
            [0.0, -1.0, f32::NAN, f32::INFINITY].iter().all(|&r| Grid::new(&points, r).is_none())
        );
    }

    #[test]
    fn bad_particles_and_steps_are_reported() {
        let (mut pool, sound) = (Pool::new(4), Particle::default());
        for mass in [0.0, -1.0, f32::INFINITY] {
            assert_eq!(pool.add([Particle { mass, ..sound }]), Err(ParticleError::Mass(mass)));
        }
        assert_eq!(pool.add([Particle { life: f32::NAN, ..sound }]), Err(ParticleError::NotFinite));
        assert_eq!(pool.add([sound, Particle { velocity: Vector3::x() * 1e30, ..sound }]), Ok(2));
        assert_eq!(pool.step(&World::default(), -1.0), Err(ParticleError::Step(-1.0)));
        let pairs = Some(PairForce { reach: 0.0, repulsion: 1.0, attraction: 0.0 });
        assert_eq!(
            pool.step(&World { pairs, ..World::default() }, H),
            Err(ParticleError::Reach(0.0))
        );
        let stiff = World::default().with(Drag { coefficient: 1e20, ..Drag::default() });
        assert_eq!(pool.step(&stiff, H), Err(ParticleError::BlewUp(1)));
        assert!(pool.iter().eq([Particle { age: H, ..sound }]));
    }

    #[test]
    fn gradients_pass_through_their_stops_and_hold_their_ends() {
        let (position, velocity) = (Point3::new(9.0, 3.0, 9.0), Vector3::new(3.0, 0.0, 4.0));
        let p = Particle { position, velocity, age: 1.5, life: 2.0, ..Particle::default() };
        let at = |cue, range| Gradient::new(cue, range, &[[1.0], [5.0], [3.0]]).of(&p)[0];
        assert_eq!(at(Cue::Age, 0.0..=1.0), 4.0);
        assert_eq!(at(Cue::Height, 2.0..=6.0), 3.0);
        assert_eq!(at(Cue::Speed, 0.0..=10.0), 5.0);
        assert_eq!([6.0..=7.0, 0.0..=1.0, 2.0..=2.0].map(|r| at(Cue::Speed, r)), [1.0, 3.0, 3.0]);
        assert_eq!(Gradient::<1>::over_life(&[]).of(&p), [0.0]);
        let seen = Look { shutter: 0.5, ..Look::default() }.of(&p);
        assert_eq!((seen.opacity, seen.radius, seen.streak), (0.25, p.size, velocity / 4.0));
    }

    fn spot(position: [f32; 3], radius: f32, color: Rgba) -> Sprite {
        Sprite { position: position.into(), radius, streak: Vector3::zeros(), color }
    }

    fn picture(blend: Blend, sprites: &[Sprite]) -> Image {
        let mut frame = Frame::new(pixel_camera(size(41, 41)));
        frame.sprites(sprites.len(), blend, |k| sprites[k]);
        draw(&frame, size(41, 41))
    }

    #[test]
    fn a_sprite_gives_a_third_of_its_ellipse() -> Verdict {
        for_all(12, (0.8..8.0f32, vector(8.0)), |(r, streak)| {
            let sprite =
                Sprite { streak, ..spot([20.3, 20.6, 0.0], r, Rgb::WHITE.with_alpha(0.8)) };
            let image = picture(Blend::Additive, &[sprite]);
            let light: f32 = image.pixels().iter().map(|&p| Rgb::from_srgb(p).r).sum();
            let expected = 0.8 * PI / 3.0 * f64::from(r * r.hypot(streak.xy().norm()));
            // The smallest are sampled by only five or six pixels.
            close("The light", light, expected, expected * if r < 3.0 { 0.12 } else { 0.02 })
        })
    }

    #[test]
    fn glows_add_in_any_order_and_veils_do_not() -> Verdict {
        let [red, blue] = [[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
            .map(|color| spot([20.5, 20.5, 0.0], 9.0, Rgb::from(color).with_alpha(0.5)));
        [
            (Blend::Additive, [red, blue], [0.5, 0.0, 0.5]),
            (Blend::Additive, [blue, red], [0.5, 0.0, 0.5]),
            (Blend::Alpha, [red, blue], [0.25, 0.0, 0.5]),
            (Blend::Alpha, [blue, red], [0.5, 0.0, 0.25]),
        ]
        .into_iter()
        .try_for_each(|(blend, sprites, light)| {
            let apart = levels_apart(picture(blend, &sprites).pixel(20, 20), srgb_pixel(light));
            close("The error in levels", apart, 0, 1.0)
        })
    }

    #[test]
    fn a_shadow_is_the_product_of_what_each_lets_through() -> Verdict {
        // Three puffs on one slanting ray from the sun, which ends at the origin.
        let (sun, floor) = (Vector3::new(1.0, 1.0, 0.0), shapes::floor());
        let puff = |k: usize| spot((sun * (k + 1) as f32).into(), 1.0, Rgb::WHITE.with_alpha(0.2));
        let bounds = Bounds { min: [0.0, 0.0, -1.0].into(), max: [4.0, 4.0, 1.0].into() };
        let shadow = SpriteShadow::new(&mut Renderer::new(), sun, bounds, 128, 3, puff).unwrap();
        let mut frame = Frame::new(Camera::looking_at([0.0, 9.0, 1.0], [0.0; 3]));
        frame.lights = vec![Light::distant(Rgb::WHITE, -sun), Light::Ambient(Rgb::gray(0.1))];
        frame.draw(&floor, shadow.on(Material::matte(Rgb::WHITE))).at(scaling([20.0; 3].into()));
        let image = draw(&frame, size(41, 41));
        let (light, direct) = (|x| Rgb::from_srgb(image.pixel(x, 20)).r, 0.5f64.sqrt());
        close("Under the puffs", light(20), 0.1 + direct * 0.8f64.powi(3), 0.01)?;
        close("Beside them", light(1), 0.1 + direct, 0.01)
    }
}
