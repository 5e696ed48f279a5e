//! `rasterbook simulate`: stepping a scene's bodies without drawing them.

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use super::Result;
use super::cli::Common;
use super::render::load;
use super::terminal::{progress, say};
use crate::io::{FileError, save_with};
use crate::sim::world::World;

const HEADER: &str = "step,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz";

pub(super) fn simulate(
    file: &Path,
    steps: u32,
    every: u32,
    csv: Option<&Path>,
    common: &Common,
) -> Result {
    let no_bodies = || FileError::new(file, "has no [[body]] to simulate");
    let experiment = load(file, common)?.experiment.ok_or_else(no_bodies)?;
    let (mut world, dt, mut stepping) =
        (experiment.world, experiment.rate.recip() as f32, Duration::ZERO);
    let start = world.energy();

    let mut run = |mut table: Option<&mut (dyn Write + Send)>| -> Result {
        let bar = progress("step", steps);
        for step in 0..=steps {
            if step > 0 {
                let start = Instant::now();
                world
                    .step(dt)
                    .map_err(|why| FileError::new(file, format!("in step {step}: {why}")))?;
                stepping += start.elapsed();
                bar.inc(1);
            }
            if let Some(table) = table.as_mut().filter(|_| step % every == 0) {
                write_rows(table, step, &world).map_err(|why| {
                    FileError::new(csv.unwrap_or(file), format!("cannot be written: {why}"))
                })?;
            }
        }
        Ok(())
    };
    // From inside the pool, work is shared out without waking a thread first.
    rayon::scope(|_| match csv {
        Some(path) => save_with(path, |table| run(Some(table))),
        None => run(None),
    })?;

    let moving = || world.bodies().filter(|(_, body)| !body.is_fixed());
    say(serde_json::json!({
        "ms_per_step": stepping.as_secs_f64() * 1e3 / f64::from(steps.max(1)),
        "steps": steps,
        "seconds": f64::from(steps) / experiment.rate,
        "bodies": world.bodies().count(),
        "asleep": moving().filter(|(_, body)| body.is_asleep()).count(),
        "contact_points": world.contacts().count(),
        "energy_at_start": start.iter().sum::<f64>(),
        "energy_at_end": world.energy().iter().sum::<f64>(),
        "threads": rayon::current_num_threads(),
    }))
}

/// A row for each body, after the header if this is the first step.
fn write_rows(table: &mut impl Write, step: u32, world: &World) -> std::io::Result<()> {
    if step == 0 {
        writeln!(table, "{HEADER}")?;
    }
    for (id, body) in world.bodies() {
        let rigid = body.rigid();
        let (p, q, v, w) = (body.origin(), rigid.orientation, rigid.velocity, rigid.spin());
        write!(table, "{step},{}", id.index())?;
        // Adding zero turns −0 into 0.
        let numbers = [p.x, p.y, p.z, q.w, q.i, q.j, q.k, v.x, v.y, v.z, w.x, w.y, w.z];
        numbers.iter().try_for_each(|number| write!(table, ",{}", number + 0.0))?;
        writeln!(table)?;
    }
    Ok(())
}
