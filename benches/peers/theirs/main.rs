//! Times a peer, and prints one line of JSON. `../compare.py` builds and calls it.

mod moving_ai;
mod pathfinding_peer;
mod rapier_peer;
#[path = "../strokes.rs"]
mod strokes;
mod tiny_skia_peer;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let report = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [
            "simulate",
            scene,
            "--steps",
            steps,
            "--every",
            every,
            "--csv",
            csv,
            "--threads",
            threads,
        ] => rapier_peer::run(scene, steps.parse()?, every.parse()?, csv, threads.parse()?)?,
        ["path", map, scenario] => pathfinding_peer::run(map, scenario)?,
        ["lines", length, width] => tiny_skia_peer::run(length.parse()?, width.parse()?)?,
        _ => Err(
            "usage: peers simulate SCENE --steps N --every K --csv FILE --threads T | path MAP SCEN | lines LENGTH WIDTH",
        )?,
    };
    println!("{report}");
    Ok(())
}
