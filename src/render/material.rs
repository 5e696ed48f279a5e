//! The built-in shader: Phong's reflection model over a texture.

use super::{
    Blend, Corner, Highlight, NormalMap, Pixel, Rgb, Rgba, Sampler, Settings, Shader, Shading,
    Transforms, Vertex,
};

/// How a surface looks. It is a [`Shader`] like any that you write.
///
/// `colour = texel × (ambient × ambient light + diffuse × diffuse light) + specular × specular light`
///
/// and then `mirror × reflection` and its `emission` are added. The mesh's own colours, if it has any, multiply the texel.
#[derive(Clone, Copy, Debug)]
pub struct Material<'a> {
    /// The share of ambient light that it returns, or `None` for the same as `diffuse`.
    pub ambient: Option<Rgb>,
    /// The share of direct light that it scatters: its colour.
    pub diffuse: Rgb,
    /// The strength of its highlights.
    pub specular: Rgb,
    /// How tight they are: about 5 for rubber, and 100 for glaze.
    pub shininess: f32,
    /// Their formula.
    pub highlight: Highlight,
    /// The light that it gives off by itself. It lights nothing else.
    pub emission: Rgb,
    /// Multiplies the opacity of the texel. It shows only if `blend` is not opaque.
    pub opacity: f32,
    /// A picture that tints it.
    pub texture: Option<Sampler<'a>>,
    /// A normal map or bump map.
    pub relief: Option<&'a NormalMap>,
    /// The share of the sky that it mirrors.
    pub mirror: Rgb,
    /// The angle in radians over which that is blurred.
    pub blur: f32,
    /// Where it is lit.
    pub shading: Shading,
    /// How it joins the picture.
    pub blend: Blend,
    /// Whether its back is drawn too.
    pub two_sided: bool,
}

impl Material<'_> {
    /// An opaque colour, lit at each pixel, without highlights.
    pub fn matte(diffuse: Rgb) -> Self {
        Self {
            ambient: None,
            diffuse,
            specular: Rgb::BLACK,
            shininess: 32.0,
            highlight: Highlight::Phong,
            emission: Rgb::BLACK,
            opacity: 1.0,
            texture: None,
            relief: None,
            mirror: Rgb::BLACK,
            blur: 0.0,
            shading: Shading::Phong,
            blend: Blend::Opaque,
            two_sided: false,
        }
    }

    /// A colour with white highlights, like plastic or glaze.
    pub fn glossy(diffuse: Rgb, shininess: f32) -> Self {
        Self { specular: Rgb::gray(0.5), shininess, ..Self::matte(diffuse) }
    }

    /// A colour with soft, dim highlights, like paint.
    pub fn satin(diffuse: Rgb) -> Self {
        Self { specular: Rgb::gray(0.25), ..Self::glossy(diffuse, 30.0) }
    }

    /// A colour that takes no notice of the lights.
    pub fn unlit(color: Rgb) -> Self {
        Self { shading: Shading::Unlit, ..Self::matte(color) }
    }

    /// This material as a veil over what is behind it.
    pub fn translucent(self, opacity: f32) -> Self {
        Self { opacity, blend: Blend::Alpha, ..self }
    }
}

impl Shader for Material<'_> {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        let Self { shading, highlight, texture, relief, blend, two_sided, .. } = *self;
        let shininess = (self.specular != Rgb::BLACK).then_some(self.shininess);
        let reflection = (self.mirror != Rgb::BLACK).then_some(self.blur);
        Settings { shading, shininess, highlight, texture, relief, reflection, blend, two_sided }
    }

    fn reads_place(&self) -> bool {
        false
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        (transforms.place(vertex), ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        let base = pixel.texel * pixel.color;
        let ambient = self.ambient.unwrap_or(self.diffuse);
        let scattered = ambient * pixel.ambient + self.diffuse * pixel.diffuse;
        let reflected = self.specular * pixel.specular;
        (base.rgb * scattered + reflected + self.mirror * pixel.reflection + self.emission)
            .with_alpha(base.alpha * self.opacity)
    }
}
