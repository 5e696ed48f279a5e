//! Chapter 13: relief, reflections, shadows, cut-outs and glass, each with a switch.

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Stage, ink};
use rasterbook::book::Version;
use rasterbook::geometry::{Bounds, Ray};
use rasterbook::prelude::*;
use rasterbook::render::environment::panorama_direction;
use rasterbook::render::light::{PointLight, diffuse_term};
use rasterbook::render::shadow::{ShadowMap, lifted};
use rasterbook::render::{Rect, ShadowOptions};

#[path = "../chapters/13-effects/mod.rs"]
mod chapter;
#[path = "../chapters/13-effects/scenery.rs"]
mod scenery;
use chapter::{BUMP_NORMAL, LIT_SHARE, PANORAMA_UV, TANGENTS};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 13,
    id: "effects",
    title: "Effects",
    summary: "Five look-ups in pictures, and not one more triangle. Switch each off, and drag the light.",
    presets: &[
        Preset { name: "all", about: "Every effect", settings: &[] },
        Preset {
            name: "none",
            about: "The same triangles with none",
            settings: &["relief=off", "sky=off", "shadows=off", "cutouts=off", "blending=off"],
        },
        Preset {
            name: "lamp",
            about: "A lamp among the objects looks all six ways",
            settings: &["kind=lamp", "light=-0.5,1.3,0.9", "sky=off"],
        },
        Preset {
            name: "tangents",
            about: "The way that u and v run on each triangle",
            settings: &["show=tangents"],
        },
        Preset {
            name: "map",
            about: "What the light sees, and the shadows from it",
            settings: &["show=map", "texels=128"],
        },
        Preset {
            name: "spot",
            about: "A spotlight sees in perspective",
            settings: &["show=map", "kind=spot", "light=2.2,2.8,2.4"],
        },
        Preset {
            name: "rays",
            about: "Where the map and a ray to the light disagree",
            settings: &["show=rays", "texels=96"],
        },
        Preset {
            name: "acne",
            about: "Without a bias, surfaces shadow themselves",
            settings: &["bias=0", "texels=256", "relief=off", "smooth=off"],
        },
        Preset {
            name: "bias",
            about: "Why they do, seen from the side",
            settings: &["show=bias", "bias=1"],
        },
        Preset {
            name: "veils",
            about: "Order matters to veils, and not to glows",
            settings: &["show=veils"],
        },
    ],
    start: || Ok(Box::new(Effects::new()?)),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Scene,
    Tangents,
    Map,
    Rays,
    Bias,
    Veils,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Sun,
    Spot,
    Lamp,
}

struct Effects {
    show: Show,
    /// Relief, sky, shadows, cut-outs and blending.
    on: [bool; 5],
    kind: Kind,
    light: Point3<f32>,
    blur: f32,
    texels: u32,
    bias: f32,
    smooth: bool,
    samples: Samples,
    version: Version,
    /// The paving's relief and the sky, and the version of the formulas that made them.
    made: Option<(Version, NormalMap, Texture)>,
    paving: Texture,
    hammered: NormalMap,
    trellis: Texture,
    floor: Mesh,
    card: Mesh,
    teapot: Mesh,
    ball: Mesh,
}

impl Effects {
    fn new() -> Result<Self> {
        let card = shapes::floor();
        Ok(Self {
            show: Show::Scene,
            on: [true; 5],
            kind: Kind::Sun,
            light: Point3::new(-2.5, 2.2, 0.5),
            blur: 0.0,
            texels: 768,
            bias: ShadowOptions::default().bias,
            smooth: true,
            samples: Samples::One,
            version: Version::default(),
            made: None,
            paving: scenery::paving(),
            hammered: scenery::hammered(),
            trellis: scenery::trellis(),
            floor: card.clone().with_uvs(card.uvs().iter().map(|uv| uv * 4.0))?,
            card,
            teapot: app::assets::subject(48),
            ball: shapes::sphere(48),
        })
    }

    /// Makes the relief with the chosen formula. The pipeline always reads the sky by the library's,
    /// so each texel gets the colour that the chosen one would have found for its direction.
    fn remake(&mut self) {
        let (side, height) = (scenery::PAVING, scenery::paving_height);
        let relief = NormalMap::from_fn(Size::clamped(side, side), |x, y| {
            let change = Vector2::new(
                height(x + 1, y) - height(x + side - 1, y),
                height(x, y + side - 1) - height(x, y + 1),
            );
            BUMP_NORMAL.pick(self.version)(change * side as f32 / 2.0)
        });
        let sky = Image::from_fn(Size::clamped(1024, 512), |x, y| {
            let direction = panorama_direction(Vector2::new(
                (x as f32 + 0.5) / 1024.0,
                1.0 - (y as f32 + 0.5) / 512.0,
            ));
            scenery::sky(panorama_direction(PANORAMA_UV.pick(self.version)(direction))).to_srgb()
        });
        self.made = Some((self.version, relief, Texture::new(&sky)));
    }

    /// Each mesh, its look and its place.
    fn things(&self) -> [(&Mesh, Material<'_>, Matrix4<f32>); 5] {
        let [relief, _, _, cutouts, blending] = self.on;
        let at = |x: f32, y: f32, z: f32, turn: f32, size: f32| {
            translation(Vector3::new(x, y, z))
                * rotation(Vector3::y(), turn)
                * scaling(Vector3::repeat(size))
        };
        let upright = rotation(Vector3::x(), std::f32::consts::FRAC_PI_2);
        let metal = |color: Rgb, share: f32| Material {
            mirror: color * share,
            blur: self.blur.to_radians(),
            ..Material::glossy(color * (1.0 - share), 90.0)
        };

        let bricks = self.made.as_ref().map(|made| &made.1).filter(|_| relief);
        let floor = Material {
            texture: Some(Sampler::new(&self.paving)),
            relief: bricks,
            ..Material::matte(Rgb::WHITE)
        };
        let copper = Material {
            relief: relief.then_some(&self.hammered),
            ..metal(Rgb::new(0.95, 0.45, 0.22), 0.5)
        };
        let blend = if cutouts { Blend::Cutout } else { Blend::Opaque };
        let screen = Material {
            texture: Some(Sampler::new(&self.trellis).wrap(Wrap::Clamp)),
            blend,
            two_sided: true,
            ..Material::matte(Rgb::WHITE)
        };
        let glass = metal(Rgb::new(0.15, 0.5, 0.95), 0.4);
        [
            (&self.floor, floor, at(0.0, 0.0, 0.0, 0.35, 10.0)),
            (&self.teapot, metal(Rgb::gray(0.9), 0.85), at(0.2, 0.0, -1.0, -0.25, 1.1)),
            (&self.ball, copper, at(0.55, 0.5, 1.9, 0.0, 0.5)),
            (&self.card, screen, at(-1.75, 0.8, 1.3, 1.0, 1.6) * upright),
            (
                &self.ball,
                if blending { glass.translucent(0.45) } else { glass },
                at(1.6, 0.55, 0.9, 0.0, 0.55),
            ),
        ]
    }

    fn frame(&self, stage: &Stage) -> Frame<'_> {
        let [_, sky, shadows, ..] = self.on;
        let mut frame = stage.frame();
        let lamp = PointLight {
            color: Rgb::new(3.2, 2.4, 1.5),
            position: self.light,
            attenuation: Attenuation::new(1.0, 0.0, 0.3),
        };
        let light = match self.kind {
            Kind::Sun => Light::distant(Rgb::new(1.5, 1.2, 0.9), -self.light.coords),
            Kind::Spot => Light::spot(
                PointLight { color: lamp.color * 3.0, ..lamp },
                -self.light.coords,
                0.7,
                4.0,
            ),
            Kind::Lamp => Light::Point(lamp),
        };
        frame.lights = vec![Light::Ambient(Rgb::new(0.1, 0.13, 0.2))];
        (if shadows { &mut frame.shadow_lights } else { &mut frame.lights }).push(light);
        frame.shadows =
            ShadowOptions { resolution: Some(self.texels), bias: self.bias, smooth: self.smooth };
        frame.sky = self.made.as_ref().map(|made| &made.2).filter(|_| sky);
        frame.samples = self.samples;
        for ((mesh, material, place), name) in
            self.things().into_iter().zip(["paving", "teapot", "copper", "trellis", "glass"])
        {
            frame.draw(mesh, material).at(place).named(name);
        }
        if self.kind != Kind::Sun {
            frame.points(
                [Dot { position: self.light, color: Rgb::new(1.0, 0.9, 0.6).opaque() }],
                14.0,
            );
        }
        frame
    }

    fn draw_map(&self, stage: &mut Stage) -> Result {
        let (frame, size) = (self.frame(stage), stage.size());
        let Some(map) = stage.renderer.shadow_maps(&frame, size).first().cloned() else {
            return stage.render(&frame);
        };
        let (left, right) = size.rect().split_columns(0.58);
        let mut plaster = stage.frame();
        plaster.camera.lens = Lens::Perspective { fov: 0.78 };
        (plaster.lights, plaster.shadows) = (frame.lights.clone(), frame.shadows);
        plaster.shadow_lights.extend((self.version == Version::default()).then_some(map.light));
        for (mesh, material, place) in self.things().into_iter().take(4) {
            let Material { texture, blend, two_sided, .. } = material;
            let white = Material {
                texture: texture.filter(|_| blend == Blend::Cutout),
                blend,
                two_sided,
                ..Material::matte(Rgb::gray(0.6))
            };
            // The pipeline's own shadows are quicker, but know only the library's formula.
            if self.version == Version::default() {
                plaster.draw(mesh, white).at(place);
            } else {
                plaster
                    .draw(
                        mesh,
                        Plaster {
                            map: &map,
                            lit_share: LIT_SHARE.pick(self.version),
                            white,
                            blocked: None,
                        },
                    )
                    .at(place);
            }
        }
        stage.title(left, "The shadows");
        stage.render_in(left, &plaster)?;

        // The six faces of a cube go in two columns. Brightness follows the order of the depths.
        let pane = stage.under_title(right, "What the light sees");
        let (side, (columns, rows)) =
            (map.size().width(), if map.size().aspect() < 1.0 { (2, 3) } else { (1, 1) });
        let shown = (pane.width() / columns).min(pane.height() / rows).clamp(1, side as i32) as u32;
        let depth = |x: u32, y: u32| {
            map.depth(
                x % shown * side / shown,
                (y / shown * columns as u32 + x / shown) * side + y % shown * side / shown,
            )
        };
        let size = Size::clamped(shown * columns as u32, shown * rows as u32);
        let finite = size
            .rect()
            .pixels()
            .step_by(7)
            .map(|(x, y)| depth(x as u32, y as u32))
            .filter(|depth| depth.is_finite());
        let (least, most) = finite.fold((1.0, -1.0), |(least, most): (f32, f32), depth| {
            (least.min(depth), most.max(depth))
        });
        stage.image(
            pane,
            &Image::from_fn(size, |x, y| {
                Rgb::gray((1.0 - 0.8 * (depth(x, y) - least) / (most - least)).max(0.0).powi(2))
                    .to_srgb()
            }),
        );
        Ok(())
    }

    /// Shapes with few enough triangles to try a ray against them from every pixel.
    fn draw_rays(&self, stage: &mut Stage) -> Result {
        let at = |place: [f32; 3], size: [f32; 3]| {
            translation(place.into()) * rotation(Vector3::y(), 0.5) * scaling(size.into())
        };
        let mut solids = Vec::new();
        for (mesh, place) in [
            (shapes::cube(), at([-1.8, 0.8, 1.6], [0.3, 1.6, 0.3])),
            (shapes::icosphere(0), at([0.5, 0.45, 2.2], [0.5; 3])),
            (shapes::torus(0.25, 8), at([-0.8, 1.0, -1.3], [0.8; 3]) * rotation(Vector3::z(), 1.3)),
        ] {
            let points = mesh.positions().iter().map(|p| place.transform_point(p));
            let mesh = Mesh::new(points, mesh.triangles().iter().copied())?.with_made_normals(0.1);
            solids.extend(mesh.bounds().map(|bounds| (mesh, bounds)));
        }
        let blocked = |ray: &Ray| {
            let reach = if self.kind == Kind::Sun {
                f32::INFINITY
            } else {
                (self.light - ray.origin).norm()
            };
            let passes = |bounds: &Bounds| {
                (bounds.center() - ray.origin).cross(&ray.direction).norm() < bounds.radius()
            };
            let mut hits = solids
                .iter()
                .filter(|solid| passes(&solid.1))
                .filter_map(|solid| solid.0.pick(ray));
            hits.any(|(_, hit)| (hit - ray.origin).norm() < reach)
        };

        let (scene, white) = (self.frame(stage), Material::matte(Rgb::gray(0.6)));
        let mut casters = stage.frame();
        (casters.shadow_lights, casters.shadows) = (scene.shadow_lights.clone(), scene.shadows);
        solids.iter().for_each(|(mesh, _)| _ = casters.draw(mesh, white));
        let size = stage.size();
        let Some(map) = stage.renderer.shadow_maps(&casters, size).first().cloned() else {
            return stage.render(&scene);
        };
        let plaster = Plaster {
            map: &map,
            lit_share: LIT_SHARE.pick(self.version),
            white,
            blocked: Some(&blocked),
        };
        let mut frame = stage.frame();
        frame.lights = scene.lights.clone();
        frame.draw(&self.floor, plaster).at(at([0.0; 3], [12.0; 3]));
        solids.iter().for_each(|(mesh, _)| _ = frame.draw(mesh, plaster));
        stage.render(&frame)?;
        stage.title(size.rect(), "The shadow map, checked by a ray to the light from each pixel");
        let key = [(ink::RED, "shadow by the map alone"), (ink::GREEN, "shadow by the ray alone")];
        stage
            .overlay(size.rect(), frame.camera)
            .readout([-1.0, -1.0], key.map(|(ink, text)| (ink, text.into())));
        Ok(())
    }

    /// Three cards in both orders and by both halves of equation 13.8, with a ball among them.
    fn draw_veils(&self, stage: &mut Stage) -> Result {
        let center = stage.camera.target.coords;
        let mut cards = [
            (-1.0, Rgb::new(1.0, 0.0, 0.0)),
            (0.0, Rgb::new(0.0, 0.8, 0.0)),
            (1.0, Rgb::new(0.0, 0.1, 1.0)),
        ];
        let away = |z: f32| (stage.camera.eye.z - center.z - z).abs();
        cards.sort_by(|a, b| away(b.0).total_cmp(&away(a.0)));
        let titles = [
            "Veils, far to near: right",
            "Veils, near to far: wrong",
            "Glows, far to near",
            "Glows, near to far: the same",
        ];
        for (k, pane) in stage.size().rect().grid(2, 2).enumerate() {
            let mut frame = stage.frame();
            frame.camera.lens = Lens::Perspective { fov: 0.54 };
            frame.draw(&self.ball, Material::matte(Rgb::gray(0.7))).at(translation(
                center + Vector3::new(-0.8, -0.5, 0.5),
            ) * scaling(
                Vector3::repeat(0.45),
            ));
            for (z, color) in cards {
                let blend = [Blend::Alpha, Blend::Additive][k / 2];
                let place = translation(center + Vector3::new(0.6 * z - 0.1, 0.0, z))
                    * rotation(Vector3::x(), std::f32::consts::FRAC_PI_2)
                    * scaling(Vector3::new(2.4, 1.0, 1.7));
                frame
                    .draw(
                        &self.card,
                        Material { blend, opacity: 0.6, two_sided: true, ..Material::unlit(color) },
                    )
                    .at(place);
            }
            cards.reverse();
            stage.title(pane, titles[k]);
            stage.render_in(pane, &frame)?;
        }
        Ok(())
    }

    fn draw_tangents(&self, stage: &mut Stage) -> Result {
        let (ball, mut frame) = (shapes::sphere(12), stage.frame());
        frame.camera.lens = Lens::Perspective { fov: 0.36 };
        let relief = self.made.as_ref().map(|made| &made.1).filter(|_| self.on[0]);
        let (center, pane) = (stage.camera.target.coords, stage.size().rect());
        frame
            .draw(
                &ball,
                Material {
                    texture: Some(Sampler::new(&self.paving)),
                    relief,
                    ..Material::matte(Rgb::gray(0.6))
                },
            )
            .at(translation(center));
        stage.render(&frame)?;
        stage.title(pane, "Yellow runs along u, and blue along v");

        let sketch = stage.overlay(pane, frame.camera);
        for indices in ball.triangles() {
            let (corners, uvs) = (
                indices.map(|k| ball.positions()[k as usize] + center),
                indices.map(|k| ball.uvs()[k as usize]),
            );
            let [a, b, c] = corners;
            let middle = a + (b - a + (c - a)) / 3.0;
            if (b - a).cross(&(c - a)).dot(&(stage.camera.eye - a)) > 1e-4 {
                sketch.outline(corners, ink::GRAY * 1.5, 1.0);
                for (tangent, ink) in TANGENTS.pick(self.version)(corners, uvs)
                    .into_iter()
                    .zip([ink::YELLOW, ink::BLUE])
                {
                    sketch.arrow(middle, middle + tangent * 0.17, ink, 2.0);
                }
            }
        }
        Ok(())
    }

    /// A slope under a sun straight above, and the staircase that a shadow map makes of it.
    fn draw_bias(&self, stage: &mut Stage) {
        let pane: Rect = stage.under_title(
            stage.size().rect(),
            "The map keeps one depth in each texel. What is below it counts as hidden",
        );
        let (sheet, slope) = (stage.sheet(pane, [4.0, 2.9], [4.6, 3.3]), 0.55);
        let (ground, normal) =
            (|x: f32| Point3::new(x, slope * x, 0.0), unit(Vector3::new(-slope, 1.0, 0.0)));
        let stored = |x: f32| ground(x.floor() + 0.5).y;
        for texel in (0..8).map(|k| k as f32) {
            sheet.polygon(
                [
                    [texel, -0.3],
                    [texel + 1.0, -0.3],
                    [texel + 1.0, stored(texel)],
                    [texel, stored(texel)],
                ],
                ink::BLUE * 0.08,
            );
            sheet.line([texel, stored(texel)], [texel + 1.0, stored(texel)], ink::BLUE, 3.0);
            sheet.arrow([texel + 0.5, 6.0], [texel + 0.5, stored(texel)], ink::YELLOW * 0.35, 1.2);
        }
        for x in (0..320).map(|k| k as f32 / 40.0) {
            sheet.line(
                ground(x),
                ground(x + 0.025),
                if ground(x + 0.01).y < stored(x) { ink::RED } else { ink::WHITE },
                3.0,
            );
            let tested = lifted(ground(x + 0.01), normal, self.bias);
            if tested.x >= 0.0 && self.bias > 0.0 {
                sheet.dot(
                    tested,
                    if tested.y < stored(tested.x) { ink::RED } else { ink::GREEN },
                    1.8,
                );
            }
        }
        sheet.arrow(ground(4.0), lifted(ground(4.0), normal, self.bias), ink::GREEN, 2.0);
        let key = [
            (ink::BLUE, "the shadow map"),
            (ink::WHITE, "the surface, lit"),
            (ink::RED, "wrongly in shadow"),
            (ink::GREEN, "lifted along the normal"),
        ];
        sheet.readout([1.0, -1.0], key.map(|(ink, text)| (ink, text.into())));
    }
}

/// White plaster under one light, whose shadows come from the chosen formula.
#[derive(Clone, Copy)]
struct Plaster<'a> {
    map: &'a ShadowMap,
    lit_share: chapter::LitShare,
    white: Material<'a>,
    /// Whether a ray meets anything before the light. Where the map says otherwise, the pixel is marked.
    blocked: Option<&'a (dyn Fn(&Ray) -> bool + Sync)>,
}

impl Shader for Plaster<'_> {
    type Varying = (Point3<f32>, Vector3<f32>);

    fn settings(&self) -> Settings<'_> {
        Settings { shading: Shading::Flat, ..self.white.settings() }
    }

    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Self::Varying) {
        let corner = transforms.place(vertex);
        (corner, (corner.position, corner.normal))
    }

    fn pixel(&self, pixel: Pixel, (position, normal): Self::Varying) -> Rgba {
        let (normal, arriving) = (unit(normal), self.map.light.arriving(position));
        let lookup = self.map.look_up(position, normal);
        let share = (self.lit_share)(self.map.stored(lookup), lookup.depth, lookup.s, lookup.t);
        let direct =
            arriving.map_or(Rgb::BLACK, |(color, incident)| color * diffuse_term(normal, incident));
        if let Some((blocked, (_, incident))) = self.blocked.zip(arriving)
            && direct != Rgb::BLACK
        {
            // The ray starts a hair above its own triangle.
            let hidden = blocked(&Ray {
                origin: lifted(position, normal, 1e-3),
                direction: incident.towards,
            });
            if hidden != (share < 0.5) {
                return if hidden { ink::GREEN } else { ink::RED }.opaque();
            }
        }
        self.white.pixel(Pixel { diffuse: direct * share, ..pixel }, ())
    }
}

impl Demo for Effects {
    fn controls(&mut self) -> Vec<Control<'_>> {
        let [relief, sky, shadows, cutouts, blending] = &mut self.on;
        vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Show::Scene, Show::Tangents, Show::Map, Show::Rays, Show::Bias, Show::Veils],
            )
            .key('m'),
            Control::switch("relief", relief)
                .key('b')
                .help("A bump map on the paving, and a normal map on the copper"),
            Control::switch("sky", sky)
                .key('e')
                .help("The environment, behind everything and in the metal"),
            Control::switch("shadows", shadows).key('d'),
            Control::switch("cutouts", cutouts).key('x').help("The holes in the trellis"),
            Control::switch("blending", blending).key('g').help("The glass"),
            Control::slider("blur", &mut self.blur, 0.0..=40.0)
                .help("How rough the mirrors are, in degrees"),
            Control::choice("kind", &mut self.kind, &[Kind::Sun, Kind::Spot, Kind::Lamp]),
            Control::handle("light", &mut self.light)
                .help("Where the lamp is, or the way to the sun"),
            Control::count("texels", &mut self.texels, 32..=2048)
                .help("The side of the shadow map"),
            Control::slider("bias", &mut self.bias, 0.0..=20.0)
                .help("How many texels a point is lifted"),
            Control::switch("smooth", &mut self.smooth).help("Mix the verdicts of four texels"),
            Control::choice("samples", &mut self.samples, &Samples::ALL)
                .help("Multisampling, from chapter 9"),
            Control::version(
                &mut self.version,
                &[&BUMP_NORMAL, &TANGENTS, &PANORAMA_UV, &LIT_SHARE],
            ),
        ]
    }

    fn camera(&self) -> Camera {
        Camera {
            lens: Lens::Perspective { fov: 0.68 },
            ..Camera::looking_at([0.0, 2.3, 6.6], [0.0, 0.7, 0.0])
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        if self.made.as_ref().is_none_or(|made| made.0 != self.version) {
            self.remake();
        }
        if matches!(self.show, Show::Tangents | Show::Bias | Show::Veils) {
            stage.hide_controls(&["light"]);
        }
        match self.show {
            Show::Scene => stage.render(&self.frame(stage))?,
            Show::Tangents => self.draw_tangents(stage)?,
            Show::Map => self.draw_map(stage)?,
            Show::Bias => self.draw_bias(stage),
            Show::Rays => self.draw_rays(stage)?,
            Show::Veils => self.draw_veils(stage)?,
        }
        Ok(())
    }
}
