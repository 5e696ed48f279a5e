//! A world's book-keeping: what is removed is gone, and a bad number does no lasting harm.

use rasterbook::prelude::*;
use rasterbook::sim::collision::Shape;
use rasterbook::sim::world::{Body, BodyId, Joint, World, WorldError};

const DT: f32 = 1.0 / 60.0;

/// A floor whose top is at y = 0, and a small ball 3 m above it.
fn ball_over_floor() -> (World, BodyId, BodyId) {
    let mut world = World::new();
    let slab = Body::fixed(Shape::cuboid([20.0, 1.0, 20.0]).unwrap()).at([0.0, -0.5, 0.0]);
    let (floor, ball) = (world.add(slab).unwrap(), world.add(ball_at([0.0, 3.0, 0.0])).unwrap());
    (world, floor, ball)
}

fn ball_at(place: [f32; 3]) -> Body {
    Body::new(Shape::sphere(0.1).unwrap(), 1000.0).unwrap().at(place)
}

#[test]
fn a_ball_falls_freely_through_where_a_floor_was() {
    let (mut world, floor, ball) = ball_over_floor();
    world.step(DT).unwrap();
    world.remove(floor);
    world.step(2.0 - DT).unwrap();
    // y = 3 − ½ g t²
    let y = world[ball].origin().y;
    assert!((y - (3.0 - 0.5 * 9.81 * 4.0)).abs() < 0.05, "{y}");
}

#[test]
fn a_bad_force_fails_one_step_only() {
    for bad in [f32::NAN, f32::INFINITY, 1e30] {
        let (mut world, _, ball) = ball_over_floor();
        let mut untouched = world.clone();
        world.push(ball, Vector3::x() * bad, Vector3::zeros());
        assert!(matches!(world.step(DT), Err(WorldError::Body { quantity: "force", .. })));
        world.step(DT).unwrap();
        untouched.step(DT).unwrap();
        assert_eq!(world[ball].origin(), untouched[ball].origin());
    }
}

#[test]
fn a_world_goes_on_when_a_spoilt_body_is_removed() {
    let (mut world, _, ball) = ball_over_floor();
    let spoilt = world.add(ball_at([0.0, 0.1, 0.0])).unwrap();
    world.step(DT).unwrap();
    world.rigid_mut(spoilt).unwrap().velocity.x = f32::NAN;
    assert!(matches!(world.step(DT), Err(WorldError::Body { quantity: "velocity", .. })));
    world.remove(spoilt);
    world.step(3.0).unwrap();
    assert!((world[ball].origin() - Point3::new(0.0, 0.1, 0.0)).norm() < 1e-3);
}

#[test]
fn a_weight_on_a_rope_rises_with_its_anchor() {
    let mut world = World::new();
    let weight = world.add(ball_at([0.0, -1.0, 0.0])).unwrap();
    let ends = ((None, Point3::origin()), (weight, world[weight].origin()));
    let rope = world.join(Joint::rope(ends.0, ends.1, 1.0)).unwrap();
    // It has gone to sleep by the time that the anchor moves.
    world.step(2.0).unwrap();
    for k in 1..=120 {
        world.move_anchor(rope, Point3::new(0.0, k as f32 / 240.0, 0.0));
        world.step(DT).unwrap();
    }
    world.step(2.0).unwrap();
    assert!((world[weight].origin().y + 0.5).abs() < 1e-3);
}
