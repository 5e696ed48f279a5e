//! Chapter 20's addition to the plain pipeline: sprites, one at a time.

use super::Buffers;
use crate::render::sprites::{Layer, Projector};
use crate::render::{CameraError, Frame, Size};

/// The layer of sprites over each pixel of the buffers. The first sample's depth speaks for its pixel.
pub fn layers(
    frame: &Frame,
    size: Size,
    buffers: &Buffers,
) -> Result<Vec<Layer<f32>>, CameraError> {
    let (projector, area, samples) =
        (Projector::new(&frame.camera, size)?, buffers.area, frame.samples.pattern().len());
    let mut layers =
        vec![Layer::EMPTY; if frame.clouds.is_empty() { 0 } else { buffers.depth.len() / samples }];
    for cloud in &frame.clouds {
        for splat in (0..cloud.count).map(|k| projector.splat(cloud.source.one(k))) {
            for (x, y) in splat.bounds(area).pixels() {
                let index = ((y - area.top) * area.width() + x - area.left) as usize;
                if splat.depth < buffers.depth[index * samples] {
                    layers[index] = layers[index].with(
                        splat.color.rgb,
                        splat.opacity_at(x as f32, y as f32),
                        cloud.hides,
                    );
                }
            }
        }
    }
    Ok(layers)
}
