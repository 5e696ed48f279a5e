//! All the tests, in one program so that they are linked once.
//!
//! A *law* is a property that must hold for any input. Its truth comes from outside the code that
//! it tests: a closed form, a cast ray, brute force, or nalgebra. Inputs are random but seeded, so
//! a failure repeats; set `PROPTEST_RNG_SEED` and `PROPTEST_CASES` to try others.

mod agreement;
mod assets;
mod book;
mod camera;
mod ch01;
mod ch02;
mod ch03;
mod ch04;
mod ch05;
mod ch06;
mod ch07;
mod ch08;
mod ch09;
mod ch10;
mod ch11;
mod ch12;
mod ch13;
mod ch14;
mod ch15;
mod ch16;
mod ch17;
mod ch18;
mod ch19;
mod ch20;
mod ch21;
mod ch22;
mod ch23;
mod ch24;
mod ch25;
mod ch26;
mod ch27;
mod ch28;
mod color;
#[cfg(feature = "app")]
mod commands;
mod common;
mod coverage;
mod depth;
mod dialects;
mod experiments;
#[cfg(feature = "app")]
mod game;
mod geometry;
mod history;
mod interpolation;
mod law;
mod lighting;
mod math;
mod models;
mod recording;
#[cfg(feature = "app")]
mod runner;
mod scenes;
mod searches;
mod strokes;
mod textures;
mod worlds;
