//! Scene files with bodies: what their keys mean, and what is refused.

use std::fmt::Write;

use proptest::prelude::*;
use rasterbook::engine::Scene;
use rasterbook::geometry::Bounds;
use rasterbook::math::quaternion::from_axis_angle;
use rasterbook::prelude::*;
use rasterbook::sim::collision::Shape;
use rasterbook::sim::world::{Body, World};

use crate::common::*;

/// A tetrahedron with a corner at the origin, whose centre of mass is at (1, 1, 1).
const CORNER: &str = "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const SQUARE: &str = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";

fn load(text: &str) -> Result<Scene, String> {
    let folder = Folder::new();
    folder.write("corner.obj", CORNER);
    folder.write("square.obj", SQUARE);
    Scene::load(folder.write("scene.toml", text)).map_err(|why| why.to_string())
}

fn body(scene: &Scene, index: usize) -> &Body {
    scene.experiment.as_ref().unwrap().world.bodies().nth(index).unwrap().1
}

#[test]
fn a_thrown_ball_is_drawn_on_its_parabola_at_any_rate_and_in_any_order() {
    for rate in [10, 60, 240] {
        let text = format!(
            "[physics]\nrate = {rate}\ngravity = [0, -2, 0]\n\
             [[body]]\nshape = 'sphere'\nradius = 0.5\ntranslate = [1, 2, 3]\nvelocity = [3, 4, 0]"
        );
        let mut scene = load(&text).unwrap();
        let camera = scene.camera(0).unwrap();
        for t in [2.0, 0.5, 1.0] {
            scene.seek(t.into());
            let exact = Point3::new(1.0 + 3.0 * t, 2.0 + 4.0 * t - t * t, 3.0);
            let drawn = scene.objects[0].transform.transform_point(&Point3::origin());
            assert!((drawn - exact).norm() < 1e-3, "at {rate} a second, {drawn} is not {exact}");
            assert_eq!(scene.camera(60).unwrap().eye, camera.eye);
        }
    }
}

#[test]
fn a_hull_turns_about_its_centre_of_mass_and_is_drawn_where_it_collides() {
    let mut scene = load(
        "[[body]]\nshape = 'mesh'\nmodel = 'square.obj'\nfixed = true\n\
         [[body]]\nshape = 'hull'\nmodel = 'corner.obj'\nscale = 0.5\ndensity = 3\n\
         rotate = { axis = [0, 0, 1], degrees = 90 }\ntranslate = [0, 1, 0]\nspin = [1, 0, 0]",
    )
    .unwrap();
    let rigid = body(&scene, 1).rigid();
    assert!((rigid.position - Point3::new(-0.5, 1.5, 0.5)).norm() < 1e-5);
    assert!((rigid.mass() - 3.0 * 8.0 / 6.0).abs() < 1e-4);
    assert!((rigid.spin() - Vector3::x()).norm() < 1e-5);

    scene.seek(8.0);
    let shown = &scene.objects[1];
    let corners = shown.mesh.positions().iter().map(|p| shown.transform.transform_point(p));
    assert!(Bounds::of(corners).unwrap().min.y.abs() < 1e-3, "it should lie on the floor");
    assert!(body(&scene, 1).is_asleep());
}

#[test]
fn a_pendulum_on_a_rod_has_the_known_period() {
    // One metre, from 90°. Half a period takes it to the other side.
    let mut scene = load(
        "[physics]\nrate = 1000\n[[body]]\nshape = 'sphere'\nradius = 0.1\ntranslate = [1, 0, 0]\n\
         [[joint]]\nkind = 'rod'\nbody = 0\nanchor = [0, 0, 0]",
    )
    .unwrap();
    scene.seek(0.75 * 2.367_841_948);
    // It passes the bottom at 4.4 m/s, and the time is rounded to a step.
    assert!((body(&scene, 0).origin() - Point3::new(0.0, -1.0, 0.0)).norm() < 4.4e-3);
}

#[test]
fn a_bad_body_is_refused_with_its_line_and_its_cause() {
    let ball = "shape = 'sphere'\nradius = 1\n";
    for (keys, cause) in [
        ("shape = 'box'\nsize = [1, 0, 1]", "size must be"),
        ("shape = 'box'\nsize = [1, -2, 1]", "not -2"),
        ("shape = 'box'", "needs a `size`"),
        ("shape = 'box'\nsize = [1, 1, 1]\nradius = 1", "no `radius`"),
        ("shape = 'sphere'\nradius = 0", "radius must be"),
        ("shape = 'sphere'\nradius = nan", "finite"),
        ("shape = 'cone'", "cone"),
        ("shape = 'hull'\nmodel = 'square.obj'", "flat"),
        ("shape = 'hull'\nmodel = 'none.obj'", "none.obj"),
        ("shape = 'mesh'\nmodel = 'corner.obj'", "fixed = true"),
        (&format!("{ball}density = 0"), "density"),
        (&format!("{ball}density = -1\nfixed = true"), "density"),
        (&format!("{ball}density = 1e38"), "mass"),
        (&format!("{ball}velocity = [inf, 0, 0]"), "velocity"),
        (&format!("{ball}spin = [1e30, 0, 0]"), "spin"),
        (&format!("{ball}spin = [1, 0, 0]\nfixed = true"), "since it is fixed"),
        (&format!("{ball}friction = -1"), "negative"),
        (&format!("{ball}kinetic_friction = 0.6"), "kinetic friction"),
        (&format!("{ball}restitution = 1.5"), "from 0 to 1"),
        (&format!("{ball}mass = 1"), "mass"),
        (&format!("{ball}[physics]\nrate = 0"), "`rate`"),
        (&format!("{ball}[[joint]]\nkind = 'point'\nbody = 1"), "no body 1"),
        (&format!("{ball}[[joint]]\nkind = 'rod'\nbody = 0"), "`anchor`"),
        (&format!("{ball}[[joint]]\nkind = 'point'\nbody = 0\nother = 0"), "itself"),
    ] {
        let message = load(&format!("[[body]]\n{keys}")).map(drop).expect_err(keys);
        assert!(
            message.contains("scene.toml, line ") && message.contains(cause),
            "{keys}: {message}"
        );
    }
}

#[test]
fn bodies_by_the_thousand_in_one_place_are_refused_when_stepped() {
    let mut text = String::new();
    (0..2000).for_each(|_| writeln!(text, "[[body]]\nshape = 'sphere'\nradius = 1").unwrap());
    let mut scene = load(&text).unwrap();
    scene.seek(1.0);
    assert!(scene.experiment.unwrap().fault.unwrap().to_string().contains("too many bodies"));
}

/// Ten to a power in this range.
fn decades(powers: std::ops::Range<f32>) -> impl Strategy<Value = f32> + Clone {
    powers.prop_map(|power| 10_f32.powf(power))
}

proptest! {
    #![proptest_config(cases(60))]

    /// Exact touching leaves impulses that dwindle to nothing, and extremes strain every quotient.
    #[test]
    fn no_world_of_any_scale_blows_up(
        (scale, weight, is_tidy) in (decades(-2.0..3.0), decades(-3.0..4.0), any::<bool>()),
        kinds in prop::collection::vec((0..3, decades(-1.0..0.5), decades(-2.0..2.0), vector(3.0), 0..3_u8), 1..40),
    ) {
        let mut world = World::new();
        let floor = Shape::cuboid([40.0 * scale, scale, 40.0 * scale]).unwrap();
        world.add(Body::fixed(floor).at([0.0, -0.5 * scale, 0.0])).unwrap();
        for (k, (kind, stretch, density, random, surface)) in (0_u8..).zip(kinds) {
            let size = Vector3::new(1.0, 1.0, if is_tidy { 1.0 } else { stretch }) * scale;
            let corners = Bounds { min: (size / -2.0).into(), max: (size / 2.0).into() }.corners();
            let shape = [Shape::sphere(scale / 2.0), Shape::cuboid(size), Shape::hull(&corners[1..])];
            let place = Point3::new(f32::from(k % 8), f32::from(k / 8) + 0.5, 0.0) * scale;
            let body = Body::new(shape[kind as usize].clone().unwrap(), weight * density).unwrap().at(place);
            let body = body.friction(f32::from(surface)).restitution(f32::from(surface) / 2.0);
            let thrown = body.clone().turned(from_axis_angle(random, random.norm())).spinning(random * 9.0);
            world.add(if is_tidy { body } else { thrown.moving(random * scale) }).unwrap();
        }
        for _ in 0..60 {
            prop_assert_eq!(world.step(1.0 / 60.0), Ok(()));
        }
        prop_assert!(world.energy().iter().all(|energy| energy.is_finite()));
    }
}

#[test]
fn a_wide_pyramid_stands() {
    let (mut world, cube) = (World::new(), Shape::cuboid([1.0; 3]).unwrap());
    world
        .add(Body::fixed(Shape::cuboid([200.0, 2.0, 200.0]).unwrap()).at([0.0, -1.0, 0.0]))
        .unwrap();
    let rows = (0..40_u8).flat_map(|row| (0..40 - row).map(move |k| [k, row].map(f32::from)));
    let places: Vec<_> =
        rows.map(|[k, row]| Point3::new(k + row / 2.0 - 19.5, row + 0.5, 0.0)).collect();
    let add = |&place| world.add(Body::new(cube.clone(), 1.0).unwrap().at(place)).unwrap();
    let ids: Vec<_> = places.iter().map(add).collect();
    (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
    assert!(ids.iter().zip(places).all(|(&id, place)| (world[id].origin() - place).norm() < 0.05));
}

#[test]
fn a_body_takes_every_key_of_an_objects_look() {
    let folder = Folder::new();
    let load = |look: &str| {
        let text = format!("[[body]]\nshape = 'sphere'\nradius = 1\n{look}");
        Scene::load(folder.write("a.toml", text))
    };
    let map = project_file("assets/teapot.png");
    let look = format!(
        "highlight = 'blinn'\nwrap = 'clamp'\nblend = 'additive'\nmirror = [1, 1, 1]\nblur = 90\n\
         bump_map = '{}'",
        map.display()
    );
    let ball = load(&look).unwrap().objects.remove(0);
    let Material { highlight, blend, blur, .. } = ball.material;
    assert_eq!((highlight, ball.wrap, blend), (Highlight::Blinn, Wrap::Clamp, Blend::Additive));
    assert!(ball.relief.is_some() && blur == std::f32::consts::FRAC_PI_2);
    assert!(load("blur = 1").unwrap_err().to_string().contains("`blur` needs a `mirror`"));
}
