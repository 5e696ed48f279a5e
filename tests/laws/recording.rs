//! Writing pictures and animations, read back by the formats' own decoders.

use std::fs::{self, File};
use std::io::BufReader;

use rasterbook::io::{Recording, load_png, save_image};
use rasterbook::prelude::*;

use crate::common::*;

fn frame(k: u32) -> Image {
    Image::from_fn(size(7, 5), |x, y| {
        u32::from_be_bytes([255, 30 * x as u8, 50 * y as u8, 60 * k as u8])
    })
}

fn record(folder: &Folder, name: &str) {
    let mut recording = Recording::start(folder.path(name), size(7, 5), 3).unwrap();
    (0..3).for_each(|k| recording.add(&frame(k)).unwrap());
    recording.finish().unwrap();
}

fn from_samples(samples: &[u8], channels: usize) -> Image {
    let mut pixels = samples.chunks(channels).map(|c| u32::from_be_bytes([255, c[0], c[1], c[2]]));
    Image::from_fn(size(7, 5), |_, _| pixels.next().unwrap())
}

#[test]
fn an_animated_png_holds_every_frame() {
    let folder = Folder::new();
    record(&folder, "a.png");
    let mut reader = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()))
        .read_info()
        .unwrap();
    assert_eq!(reader.info().animation_control.unwrap().num_frames, 3);
    for k in 0..3 {
        let mut samples = [0; 7 * 5 * 3];
        reader.next_frame(&mut samples).unwrap();
        assert_same(&from_samples(&samples, 3), &frame(k));
    }
}

#[test]
fn a_gif_holds_every_frame_at_thirty_a_second() {
    let folder = Folder::new();
    record(&folder, "a.GIF");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(folder.path("a.GIF")).unwrap()).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 10);
    for k in 0..3 {
        assert_same(&from_samples(&frames[k as usize].buffer, 4), &frame(k));
    }
}

#[test]
fn a_pattern_numbers_the_frames() {
    let folder = Folder::new();
    record(&folder, "100% f%04d.png");
    assert_eq!(folder.names(), ["100% f0000.png", "100% f0001.png", "100% f0002.png"]);
    assert_same(&load_png(folder.path("100% f0002.png")).unwrap(), &frame(2));
}

#[test]
fn an_unfinished_recording_leaves_everything_as_it_was() {
    for (name, existing) in [("a.png", "a.png"), ("a.gif", "a.gif"), ("a%d.png", "a0.png")] {
        let folder = Folder::new();
        let old = folder.write(existing, "precious");
        let mut recording = Recording::start(folder.path(name), size(7, 5), 3).unwrap();
        recording.add(&frame(0)).unwrap();
        assert!(recording.add(&Image::new(size(1, 1))).is_err());
        assert!(recording.finish().is_err());
        assert_eq!(
            (fs::read_to_string(old).unwrap().as_str(), folder.names()),
            ("precious", vec![existing.into()])
        );
    }
}

#[test]
fn an_output_that_cannot_be_written_says_why() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder.png")).unwrap();
    let locked = folder.write("locked.png", "precious");
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();

    let faults = [
        ("lost/a.png", "no folder"),
        ("a.jpg", ".png or .gif"),
        ("folder.png", "folder"),
        ("locked.png", "read-only"),
    ];
    for (name, cause) in faults {
        assert!(
            save_image(folder.path(name), &frame(0)).unwrap_err().cause.contains(cause),
            "{name}"
        );
    }
    assert_eq!(fs::read_to_string(locked).unwrap(), "precious");
}
