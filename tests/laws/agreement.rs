//! The tiled pipeline against the plain one: the same pixels, on any threads and instructions.

use std::num::NonZeroUsize;

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::{InstructionSet, Pipeline, Rect, RendererOptions};

use crate::common::*;
use crate::lighting::light;
use crate::textures::image;

#[derive(Clone, Debug)]
enum Shape {
    Cube,
    Teapot(u32),
    Torus(u32),
    /// Loose triangles with colours and no normals.
    Soup(Vec<([Point3<f32>; 3], Rgb)>),
}

#[derive(Clone, Debug)]
struct Thing {
    shape: Shape,
    place: Matrix4<f32>,
    material: Material<'static>,
    texture: Option<(Image, Filter, Wrap)>,
    relief: Option<Image>,
    striped: bool,
}

#[derive(Clone, Debug)]
struct RandomScene {
    camera: Camera,
    background: Option<Rgb>,
    lights: Vec<Light>,
    things: Vec<Thing>,
    shadow_lights: Vec<Light>,
    sky: Option<Image>,
    samples: Samples,
    sprites: Vec<Sprite>,
}

fn thing() -> impl Strategy<Value = Thing> {
    let shape = prop_oneof![
        Just(Shape::Cube),
        (6..48u32).prop_map(Shape::Teapot),
        (3..100u32).prop_map(Shape::Torus),
        prop::collection::vec(([point(3.0), point(3.0), point(3.0)], color()), 0..12)
            .prop_map(Shape::Soup),
    ];
    let place = (vector(1.5), direction(), vector(2.0))
        .prop_map(|(t, axis, s)| translation(t) * rotation(axis, 2.0) * scaling(s));
    let blends = vec![
        Blend::Opaque,
        Blend::Opaque,
        Blend::Opaque,
        Blend::Cutout,
        Blend::Alpha,
        Blend::Additive,
    ];
    let material = (
        color(),
        prop::option::of(1.0..90.0f32),
        prop::sample::select(Shading::ALL.to_vec()),
        prop::sample::select(blends),
        any::<bool>(),
        prop::sample::select(Highlight::ALL.to_vec()),
        prop::option::weighted(0.3, -0.5..1.0f32),
    );
    let material =
        material.prop_map(|(color, shininess, shading, blend, two_sided, highlight, blur)| {
            Material {
                highlight,
                mirror: blur.map_or(Rgb::BLACK, |_| color),
                blur: blur.unwrap_or(0.0),
                shading,
                blend,
                two_sided,
                opacity: 0.8,
                ..shininess
                    .map_or(Material::matte(color), |shininess| Material::glossy(color, shininess))
            }
        });
    let texture = prop::option::of((
        image(40).no_shrink(),
        prop::sample::select(Filter::ALL.to_vec()),
        prop::sample::select(Wrap::ALL.to_vec()),
    ));
    let relief = prop::option::weighted(0.25, image(20).no_shrink());
    (shape, place, material, texture, relief, prop::bool::weighted(0.25)).prop_map(
        |(shape, place, material, texture, relief, striped)| Thing {
            shape,
            place,
            material,
            texture,
            relief,
            striped,
        },
    )
}

fn scene() -> impl Strategy<Value = RandomScene> {
    let shadow_lights = prop_oneof![Just(Vec::new()), prop::collection::vec(light(), 1..3)];
    let radius =
        prop_oneof![4 => 0.0..0.1f32, 2 => -0.1..2.0f32, 1 => Just(f32::NAN), 1 => Just(1e30f32)];
    let sprite = (
        point(2.0),
        radius,
        prop_oneof![Just(Vector3::zeros()), vector(1.0)],
        color(),
        0.0..1.2f32,
    )
        .prop_map(|(position, radius, streak, color, alpha)| Sprite {
            position,
            radius,
            streak,
            color: color.with_alpha(alpha),
        });
    let sprites = prop_oneof![Just(Vec::new()), prop::collection::vec(sprite, 1..40)];
    let effects = (
        shadow_lights,
        prop::option::weighted(0.3, image(30).no_shrink()),
        prop::sample::select(Samples::ALL.to_vec()),
        sprites,
    );
    (
        camera(),
        prop::option::weighted(0.8, color()),
        prop::collection::vec(light(), 0..5),
        prop::collection::vec(thing(), 0..6),
        effects,
    )
        .prop_map(
            |(camera, background, lights, things, (shadow_lights, sky, samples, sprites))| {
                RandomScene {
                    camera,
                    background,
                    lights,
                    things,
                    shadow_lights,
                    sky,
                    samples,
                    sprites,
                }
            },
        )
}

/// A reader's shader, which moves vertices and has varyings of its own.
struct Striped<'a>(Material<'a>);

impl Shader for Striped<'_> {
    type Varying = (f32, Vector4<f32>);

    fn settings(&self) -> Settings<'_> {
        self.0.settings()
    }

    #[inline(always)]
    fn vertex(&self, mut vertex: Vertex, transforms: &Transforms) -> (Corner, Self::Varying) {
        vertex.position += vertex.normal * 0.1 * fast::sin(9.0 * vertex.position.y);
        (transforms.place(vertex), (vertex.position.x, vertex.position.coords.push(vertex.uv.x)))
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (x, tint): Self::Varying) -> Rgba {
        let stripe = fast::cos(20.0 * x + 0.1 * pixel.place.y) > 0.0;
        if stripe { self.0.pixel(pixel, ()) } else { tint.into() }
    }
}

/// A reader's shader whose colour depends on nothing but the pixel's place.
struct Checkered(Rgb);

impl Shader for Checkered {
    type Varying = ();

    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        (transforms.place(vertex), ())
    }

    fn pixel(&self, Pixel { place, .. }: Pixel, (): ()) -> Rgba {
        (self.0 * ((place.x + place.y) % 2.0)).opaque()
    }
}

impl RandomScene {
    /// Calls `use_it` with the scene as a frame.
    fn with_frame(&self, use_it: impl FnOnce(&Frame)) {
        let mesh = |thing: &Thing| match &thing.shape {
            Shape::Cube => shapes::cube(),
            Shape::Teapot(segments) => shapes::teapot(*segments),
            Shape::Torus(segments) => shapes::torus(0.4, *segments),
            Shape::Soup(triangles) => {
                let indices = (0..triangles.len() as u32).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]);
                let mesh =
                    Mesh::new(triangles.iter().flat_map(|triangle| triangle.0), indices).unwrap();
                mesh.with_colors(
                    triangles.iter().flat_map(|&(_, color)| [color, Rgb::WHITE, color * 0.5]),
                )
                .unwrap()
            }
        };
        let pictures = |thing: &Thing| {
            (
                thing.texture.as_ref().map(|(image, ..)| Texture::new(image)),
                thing.relief.as_ref().map(NormalMap::from_image),
            )
        };
        let made: Vec<_> = self.things.iter().map(|thing| (mesh(thing), pictures(thing))).collect();
        let sky = self.sky.as_ref().map(Texture::new);

        let mut frame = Frame::new(self.camera);
        (frame.background, frame.lights) = (self.background, self.lights.clone());
        (frame.sky, frame.samples) = (sky.as_ref(), self.samples);
        (frame.shadow_lights, frame.shadows.resolution) = (self.shadow_lights.clone(), Some(150));
        frame.shadows.smooth = self.things.len().is_multiple_of(2);
        for (thing, (mesh, (texture, relief))) in self.things.iter().zip(&made) {
            let texture = texture.as_ref().zip(thing.texture.as_ref()).map(
                |(texture, &(_, filter, wrap))| Sampler::new(texture).filter(filter).wrap(wrap),
            );
            let material = Material { texture, relief: relief.as_ref(), ..thing.material };
            let draw = if thing.striped {
                frame.draw(mesh, Striped(material))
            } else {
                frame.draw(mesh, material)
            };
            draw.at(thing.place);
        }
        let (glows, veils) = self.sprites.split_at(self.sprites.len() / 2);
        frame.sprites(veils.len(), Blend::Alpha, |k| veils[k]);
        frame.sprites(glows.len(), Blend::Additive, |k| glows[k]);
        use_it(&frame);
    }
}

/// Draws over a pattern, which shows through wherever a frame has no background.
fn picture(renderer: &mut Renderer, frame: &Frame, size: Size) -> Image {
    let mut image = pattern(size);
    renderer.render(frame, &mut image).unwrap();
    image
}

fn pattern(size: Size) -> Image {
    Image::from_fn(size, |x, y| 0xFF00_0000 | (x * 977 + y * 66_007))
}

fn renderer(pipeline: Pipeline, threads: usize, simd: Option<InstructionSet>) -> Renderer {
    Renderer::with(RendererOptions { pipeline, threads: NonZeroUsize::new(threads), simd }).unwrap()
}

proptest! {
    #![proptest_config(cases(80))]

    #[test]
    fn every_instruction_set_gives_the_plain_pipelines_pixels(scene in scene(), width in 1..200u32, height in 1..140u32) {
        scene.with_frame(|frame| {
            let plain = picture(&mut renderer(Pipeline::Plain, 1, None), frame, size(width, height));
            for set in InstructionSet::available() {
                let mut renderer = renderer(Pipeline::Tiled, 1, Some(set));
                assert_eq!(renderer.instruction_set(), set);
                assert_same(&plain, &picture(&mut renderer, frame, size(width, height)));
            }
        });
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
fn walls_that_fill_tiles_and_cross_or_coincide_hide_no_more_than_they_should(
        walls in prop::collection::vec((-2..3, -2..3, -3..4, 2..30u8, any::<bool>()), 2..70),
        samples in prop::sample::select(Samples::ALL.to_vec()),
    ) {
        let card = Mesh::new([[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]], [[0, 1, 2]]).unwrap();
        let mut frame = Frame::new(Camera::looking_at([0.0, 0.0, 4.0], [0.0; 3]));
        frame.samples = samples;
        for (k, (yaw, pitch, depth, reach, checkered)) in walls.into_iter().enumerate() {
            let color = Rgb::from_srgb(0x3F_95C7 * (k as u32 + 1));
            let turn = rotation(Vector3::y(), 0.2 * yaw as f32) * rotation(Vector3::x(), 0.2 * pitch as f32);
            let draw = if checkered { frame.draw(&card, Checkered(color)) } else { frame.draw(&card, Material::unlit(color)) };
            draw.at(translation(Vector3::z() * 0.1 * depth as f32) * turn * scaling(Vector3::repeat(0.3 * f32::from(reach))));
        }
        draw(&frame, size(200, 150));
    }

    #[test]
    fn the_widest_and_tallest_images_agree_too(mut scene in scene(), thickness in 1..10u32, wide in any::<bool>()) {
        let size = if wide { size(Size::MAX_SIDE, thickness) } else { size(thickness, Size::MAX_SIDE) };
        if wide {
            // Keep the scene across the whole width.
            scene.camera.lens = match scene.camera.lens {
                Lens::Perspective { fov } => Lens::Perspective { fov: fov / size.aspect() },
                Lens::Orthographic { height } => Lens::Orthographic { height: height / size.aspect() },
            };
        }
        scene.with_frame(|frame| _ = draw(frame, size));
    }

    #[test]
    fn a_pixels_history_ends_in_the_colour_that_was_drawn(scene in scene(), pixels in prop::collection::vec((10..50u32, 8..32u32), 12)) {
        scene.with_frame(|frame| {
            let (image, mut renderer) = (frame.to_image(size(60, 40)).unwrap(), Renderer::new());
            for (x, y) in pixels {
                let history = renderer.history(frame, image.size(), x, y).unwrap();
                assert_eq!(history.color, image.pixel(x, y), "{history}");
            }
        });
    }

    #[test]
    fn any_number_of_threads_gives_the_same_picture(scene in scene(), threads in 2..9usize) {
        scene.with_frame(|frame| {
            let [one, many] = [1, threads].map(|n| picture(&mut renderer(Pipeline::Tiled, n, None), frame, size(801, 601)));
            assert_same(&one, &many);
        });
    }

    #[test]
    fn a_renderer_carries_nothing_from_frame_to_frame(scenes in prop::collection::vec((scene(), 1..300u32), 3)) {
        let mut used = Renderer::new();
        for (scene, width) in scenes {
            let size = size(width, 150);
            scene.with_frame(|frame| assert_same(&picture(&mut used, frame, size), &picture(&mut Renderer::new(), frame, size)));
        }
    }

    #[test]
    fn drawing_in_a_region_leaves_the_rest_alone(mut scene in scene(), left in 0..50, top in 0..50, width in 1..100, height in 1..100) {
        scene.background = Some(Rgb::WHITE);
        scene.with_frame(|frame| {
            let (before, own) = (pattern(size(150, 150)), draw(frame, size(width as u32, height as u32)));
            let expected = Image::from_fn(before.size(), |x, y| {
                let (i, j) = (x as i32 - left, y as i32 - top);
                if (0..width).contains(&i) && (0..height).contains(&j) { own.pixel(i as u32, j as u32) } else { before.pixel(x, y) }
            });
            for pipeline in [Pipeline::Plain, Pipeline::Tiled] {
                let mut image = before.clone();
                let region = image.region(Rect { left, top, right: left + width, bottom: top + height }).unwrap();
                renderer(pipeline, 2, None).render(frame, region).unwrap();
                assert_same(&image, &expected);
            }
        });
    }
}
