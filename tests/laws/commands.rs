//! The `rasterbook` command, run from another folder as a user runs it.

use std::process::Command;

use rasterbook::io::load_png;
use rasterbook::prelude::*;

use rayon::prelude::*;

use crate::common::*;

struct Outcome {
    code: i32,
    out: String,
    messages: String,
}

/// Runs the command without a display. `TEA` stands for the shipped scene.
fn run(folder: &Folder, arguments: &str) -> Outcome {
    let words = arguments
        .split_whitespace()
        .map(|word| if word == "TEA" { project_file("assets/tea.toml") } else { word.into() });
    let mut command = Command::new(env!("CARGO_BIN_EXE_rasterbook"));
    command
        .args(words)
        .current_dir(folder.path(""))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    let output = command.env("XDG_RUNTIME_DIR", folder.path("")).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        messages: text(output.stderr),
    }
}

/// The picture that a command writes when given `--out`.
fn picture(arguments: &str) -> Image {
    let folder = Folder::new();
    let outcome = run(&folder, &format!("{arguments} --out out.png"));
    assert_eq!(outcome.code, 0, "{arguments}: {}", outcome.messages);
    load_png(folder.path("out.png")).unwrap()
}

#[test]
fn list_starts_each_line_with_an_id_that_run_takes() {
    let listed = run(&Folder::new(), "list").out;
    let folders = std::fs::read_dir(project_file("chapters"))
        .unwrap()
        .flatten()
        .map(|entry| entry.file_name().into_string().unwrap());
    let mut ids: Vec<_> = folders.filter(|name| name.starts_with(char::is_numeric)).collect();
    ids.sort();
    assert!(
        listed.lines().map(|line| line.split(' ').next()).eq(ids.iter().map(|name| name.get(3..)))
    );
    for line in listed.lines() {
        let words: Vec<_> = line.split_whitespace().collect();
        let [by_id, by_number] =
            [words[0], words[1]].map(|name| picture(&format!("run {name} --size 320x200")));
        assert_same(&by_id, &by_number);
    }
}

/// `--set help` names the presets and the versions. Those that start `my-` are the reader's answers.
#[test]
fn every_preset_and_every_mistake_runs() {
    let listed = run(&Folder::new(), "list").out;
    listed.lines().collect::<Vec<_>>().into_par_iter().for_each(|line| {
        let id = line.split(' ').next().unwrap();
        let help = run(&Folder::new(), &format!("run {id} --set help")).out;
        let presets: Vec<_> = help
            .split("--preset NAME:")
            .last()
            .unwrap()
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .collect();
        let versions =
            help.split("(one of correct, ").last().unwrap().split(')').next().unwrap().split(", ");
        for preset in &presets {
            picture(&format!("run {id} --preset {preset} --panel --size 90x60"));
        }
        for version in versions.filter(|name| !name.starts_with("my-")) {
            picture(&format!("run {id} --set version={version} --size 90x60"));
        }
    });
}

#[test]
fn the_shading_demo_shows_three_different_methods() {
    let [flat, gouraud, phong] = ["flat", "gouraud", "phong"].map(|method| {
        picture(&format!("run shading --size 320x240 --set compare=off --set method={method}"))
    });
    // Below the title, which names the method.
    let differ = |a: &Image, b: &Image| {
        places(a.size())
            .filter(|&(x, y)| y > 40 && levels_apart(a.pixel(x, y), b.pixel(x, y)) > 8)
            .count()
    };
    assert!(differ(&flat, &gouraud) > 100 && differ(&gouraud, &phong) > 10);
}

#[test]
fn render_bench_and_both_pipelines_draw_the_same_frame() {
    let rendered = picture("render TEA --size 200x120 --frame 4");
    assert_eq!(rendered.size(), size(200, 120));
    assert_same(&rendered, &picture("bench TEA --size 200x120 --frames 5 --threads 3"));
    assert_same(&rendered, &picture("render TEA --size 200x120 --frame 4 --pipeline plain"));
    assert_ne!(rendered, picture("render TEA --size 200x120"));
    assert_same(&picture("view TEA --size 200x120"), &picture("render TEA --size 200x120"));
}

#[test]
fn inspect_tells_how_render_coloured_a_pixel() {
    let color = picture("render TEA --size 200x120").pixel(100, 60) & 0xFF_FFFF;
    let told = run(&Folder::new(), "inspect TEA --size 200x120 --pixel 100,60").out;
    for part in [
        &format!("is #{color:06X}"),
        "(teapot.obj)",
        "culled",
        "edges",
        "corrected",
        "mip level",
        "spot",
        "ch 12",
    ] {
        assert!(told.contains(part), "{part} is not in:\n{told}");
    }
}

#[test]
fn a_simulation_saves_the_same_table_on_any_threads_and_instructions() {
    for id in ["integration", "springs", "particles"] {
        let [one, other] = ["--threads 1 --simd baseline", "--threads 3"].map(|options| {
            let folder = Folder::new();
            let outcome =
                run(&folder, &format!("run {id} --csv t.csv --frames 7 --size 64x36 {options}"));
            assert_eq!(
                (outcome.code, folder.names()),
                (0, vec!["t.csv".into()]),
                "{}",
                outcome.messages
            );
            std::fs::read_to_string(folder.path("t.csv")).unwrap()
        });
        assert_eq!(one, other);
        let times: Vec<f64> = one
            .lines()
            .skip(1)
            .map(|row| row.split(',').next().unwrap().parse().unwrap())
            .collect();
        assert!(
            one.starts_with("\u{FEFF}time (s),")
                && times.len() == 7
                && (times[6] - 0.2).abs() < 1e-9,
            "{one}"
        );
    }
}

#[test]
fn render_plays_motion_capture_and_refuses_a_file_that_is_cut_off() {
    let (folder, walk) = (Folder::new(), std::fs::read(project_file("assets/walk.bvh")).unwrap());
    folder.write("walk.bvh", &walk);
    assert_eq!(run(&folder, "render walk.bvh --size 160x90 --frames 3 --out %04d.png").code, 0);
    assert_ne!(
        load_png(folder.path("0000.png")).unwrap(),
        load_png(folder.path("0002.png")).unwrap()
    );
    folder.write("cut.bvh", &walk[..walk.len() / 2]);
    let outcome = run(&folder, "render cut.bvh --out cut.png");
    assert!(
        outcome.code == 1 && outcome.messages.contains("cut.bvh, line"),
        "{}",
        outcome.messages
    );
}

#[test]
fn simulate_writes_a_row_for_every_body_and_leaves_an_old_table_if_it_fails() {
    let folder = Folder::new();
    let floor = "[[body]]\nshape = 'box'\nsize = [9, 1, 9]\nfixed = true\n";
    folder.write(
        "drop.toml",
        format!("{floor}[[body]]\nshape = 'sphere'\nradius = 1\ntranslate = [0, 20, 0]"),
    );
    let outcome = run(&folder, "simulate drop.toml --steps 70 --every 30 --csv drop.csv");
    let report: serde_json::Value = serde_json::from_str(&outcome.out).unwrap();
    assert!(report["ms_per_step"].as_f64().unwrap() > 0.0);

    let table = std::fs::read_to_string(folder.path("drop.csv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0].join(","), "step,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz");
    let keys: Vec<_> = rows[1..].iter().map(|row| row[..2].join(",")).collect();
    assert_eq!(keys, ["0,0", "0,1", "30,0", "30,1", "60,0", "60,1"]);
    let [y, speed] = [3, 10].map(|column| rows[6][column].parse::<f32>().unwrap());
    assert!((y - (20.0 - 9.81 / 2.0)).abs() < 1e-3 && (speed + 9.81).abs() < 1e-3);

    let outcome = run(&folder, "simulate TEA --csv drop.csv");
    assert!(outcome.code == 1 && outcome.messages.contains("no [[body]]"));
    assert_eq!(std::fs::read_to_string(folder.path("drop.csv")).unwrap(), table);
    assert_eq!(run(&folder, "render drop.toml --frame 4000000000 --out a.png").code, 2);
}

#[test]
fn info_measures_a_model_in_its_files_own_numbers() {
    let folder = Folder::new();
    let corners = "v 5000000.25 0 0\nv 5000003.25 0 0\nv 5000003.25 0.5 0\nv 5000000.25 0.5 0\n";
    folder.write("far.obj", format!("{corners}usemtl slate\nf 1 2 3 4"));
    let report: serde_json::Value =
        serde_json::from_str(&run(&folder, "info far.obj --json").out).unwrap();
    assert_eq!((report["triangles"].as_u64(), report["area"].as_f64()), (Some(2), Some(1.5)));
    assert_eq!(report["bounds"]["max"][0], 5_000_003.25);
    assert!(report["warnings"][0].as_str().unwrap().contains("slate"));
    assert!(run(&folder, "info far.obj").out.contains("area       1.5"));
}

#[test]
fn a_demo_shows_the_readers_model_in_place_of_its_teapot() {
    let folder = Folder::new();
    folder.write("green.obj", "v 0 0 0 0 1 0\nv 1 0 0 0 1 0\nv 0 1 0 0 1 0\nf 1 2 3\nf 3 2 1");
    assert_eq!(
        run(&folder, "run shading --model green.obj --size 320x180 --out a.png").messages,
        ""
    );
    let is_green = |&pixel: &u32| matches!(pixel.to_be_bytes(), [_, 0..40, 100..=255, 0..40]);
    assert!(load_png(folder.path("a.png")).unwrap().pixels().iter().any(is_green));
    assert!(!picture("run shading --size 320x180").pixels().iter().any(is_green));
    assert!(
        run(&folder, "run loop --model green.obj --size 9x9 --out a.png")
            .messages
            .contains("changed nothing")
    );
}

#[test]
fn bench_prints_one_json_value() {
    let report: serde_json::Value = serde_json::from_str(
        &run(&Folder::new(), "bench TEA --size 64x64 --frames 3 --simd baseline").out,
    )
    .unwrap();
    assert!(report["median_ms"].as_f64().unwrap() > 0.0);
    assert_eq!((&report["frames"], &report["simd"]), (&3.into(), &"baseline".into()));
}

#[test]
fn a_failed_command_says_why_and_loses_nothing() {
    let folder = Folder::new();
    let old = folder.write("old.png", "precious");
    folder.write("bad.toml", "[camera]\nfvo = 3\n");
    let failures = [
        ("render bad.toml --out old.png", 1, "bad.toml, line 2"),
        ("render lost.toml --out old.png", 1, "lost.toml: cannot be read"),
        ("render old.png --out new.png", 1, "neither a scene"),
        ("render TEA --out lost/new.png", 1, "no folder"),
        ("bench TEA --out new.bmp", 1, ".png or .gif"),
        ("render TEA --out old.png --size 0x9", 2, "from 1 to 16384"),
        ("render TEA --out old.png --size 99999999999x9", 2, "from 1 to 16384"),
        ("render TEA --out old.png --threads 0", 2, "--threads"),
        ("inspect TEA --pixel 1280,0", 2, "from 0,0 to 1279,719"),
        ("inspect TEA --pixel -1,5", 2, "a column and a row"),
        ("run shadng --out old.png", 2, "shading"),
        ("run shading --set segments=1 --out old.png", 2, "from 6 to 128"),
        ("run shading --preset nice --out old.png", 2, "porcelain"),
    ];
    for (arguments, code, cause) in failures {
        let outcome = run(&folder, arguments);
        assert!(
            outcome.code == code && outcome.messages.contains(cause) && outcome.out.is_empty(),
            "{arguments}: {}",
            outcome.messages
        );
    }
    assert_eq!(std::fs::read_to_string(old).unwrap(), "precious");
    assert_eq!(folder.names(), ["bad.toml", "old.png"]);
}

#[test]
fn the_smallest_windows_do_not_panic() {
    for side in ["1x1", "2x300", "300x2", "40x40"] {
        assert_eq!(picture(&format!("run shading --panel --size {side}")).size().to_string(), side);
    }
}

/// Elsewhere there is always a display.
#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_gallery_writes_a_contact_sheet_beside_older_ones() {
    let folder = Folder::new();
    let older = folder.write("rasterbook-gallery-1.png", "precious");
    let outcome = run(&folder, "");
    assert!(
        outcome.code == 0 && outcome.messages.contains("rasterbook-gallery-2.png"),
        "{}",
        outcome.messages
    );
    assert!(load_png(folder.path("rasterbook-gallery-2.png")).unwrap().size().width() > 800);
    assert_eq!(std::fs::read_to_string(older).unwrap(), "precious");
    assert_eq!(run(&folder, "run shading").code, 1);
}

/// A folder that holds the shipped map and its scenario, and their texts.
fn yard() -> (Folder, [String; 2]) {
    let folder = Folder::new();
    let texts = ["yard.map", "yard.map.scen"].map(|name| {
        let text = std::fs::read_to_string(project_file(&format!("assets/{name}"))).unwrap();
        folder.write(name, &text);
        text
    });
    (folder, texts)
}

#[test]
fn path_finds_the_claimed_lengths_however_the_files_were_saved() {
    let (folder, [map, queries]) = yard();
    let report = |arguments: &str| -> serde_json::Value {
        serde_json::from_str(&run(&folder, &format!("path {arguments} --json")).out).unwrap()
    };
    for algorithm in
        ["astar", "jps", "dijkstra", "weighted", "hierarchical", "greedy", "bfs", "dfs"]
    {
        let report = report(&format!("yard.map yard.map.scen --algorithm {algorithm}"));
        assert!(report["lengths"][5].is_null() && report["unreachable"] == 1, "{report}");
        assert!(report["us_per_query"].is_number() && report["setup_ms"].is_number());
        assert!(!["astar", "jps", "dijkstra"].contains(&algorithm) || report["as_claimed"] == 5);
    }
    folder.write(
        "a.map",
        format!(
            "\u{FEFF}{}\r\n",
            map.replace("@.", "OG").replace("..T", ".SW").replace('\n', " \r\n")
        ),
    );
    let queries = queries.replace('\t', "  ").replace("yard.map", "my maps/other.map");
    folder.write("a.scen", queries + "0 x 32 20 2 2 0 0 7\n");
    let mut expected = report("yard.map yard.map.scen")["lengths"].as_array().unwrap().clone();
    expected.push(serde_json::Value::Null);
    assert_eq!(report("a.map a.scen")["lengths"].as_array(), Some(&expected));
    assert!(
        run(&folder, "path yard.map yard.map.scen").out.ends_with("2,2 to 27,15: unreachable\n")
    );
}

#[test]
fn path_names_the_line_of_a_bad_map_or_query() {
    for (file, old, new, message) in [
        (0, "@.", "@", "line 6: this row has 31 cells"),
        (0, "@.", "@?", "line 6: cell 2 is '?'"),
        (0, "height 20", "height 21", "line 24: the map ends after 20"),
        (0, "height 20", "height 19", "line 24: there are more rows"),
        (0, "width 32", "width 99999999999", "line 3: a side must be"),
        (1, "\t7\t5", "\t32\t5", "line 3: the goal 32,5 is off the map"),
        (1, "\t7\t6", "\t-1\t6", "line 4: the start -1,6 is off the map"),
        (1, "\t7\t6", "\t7", "line 4: a query has 9 fields"),
    ] {
        let ((folder, texts), name) = (yard(), ["yard.map", "yard.map.scen"][file]);
        folder.write(name, texts[file].replacen(old, new, 1));
        let Outcome { code, out, messages } = run(&folder, "path yard.map yard.map.scen");
        assert!(
            code == 1 && out.is_empty() && messages.contains(&format!("{name}, {message}")),
            "{messages}"
        );
    }
}

#[test]
fn view_draws_a_map_and_the_route_follows_the_goal() {
    let (folder, _) = yard();
    let [near, far] = ["7,5", "23,17"].map(|goal| {
        let outcome =
            run(&folder, &format!("view yard.map --size 320x200 --set goal={goal} --out a.png"));
        assert_eq!(outcome.code, 0, "{}", outcome.messages);
        let orange = rasterbook::app::ink::ORANGE.to_srgb();
        load_png(folder.path("a.png"))
            .unwrap()
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == orange)
            .count()
    });
    assert!(0 < near && 4 * near < far, "{near} and {far} pixels of route");
}

#[test]
fn a_model_without_faces_cannot_stand_in_for_the_teapot() {
    let folder = Folder::new();
    folder.write("wire.obj", "v 0 0 0\nv 1 1 0\nl 1 2");
    let outcome = run(&folder, "run shading --model wire.obj --size 9x9 --out a.png");
    assert_eq!(outcome.code, 1);
    assert!(outcome.messages.contains("wire.obj: has no faces"), "{}", outcome.messages);
}

#[test]
fn a_motion_with_z_up_looks_like_its_twin_with_y_up() {
    let limb = |channels: &str, [shin, foot]: [&str; 2], frame: &str| {
        format!(
            "HIERARCHY ROOT hip {{ OFFSET 0 0 0 CHANNELS 4 {channels}\nJOINT knee {{ OFFSET {shin} \
             CHANNELS 0\nEnd Site {{ OFFSET {foot} }} }} }}\nMOTION\nFrames: 1\nFrame Time: 1\n{frame}"
        )
    };
    let folder = Folder::new();
    folder.write(
        "y.bvh",
        limb("Yposition Zposition Zrotation Yrotation", ["0 -4 1", "1 -3 -2"], "7 2 20 50"),
    );
    folder.write(
        "z.bvh",
        limb("Zposition Yposition Yrotation Zrotation", ["0 -1 -4", "1 2 -3"], "7 -2 -20 50"),
    );
    for command in ["render", "view"] {
        let [y, z] = ["y.bvh", "z.bvh --z-up"].map(|file| {
            let outcome = run(&folder, &format!("{command} {file} --size 160x120 --out a.png"));
            assert_eq!(outcome.code, 0, "{}", outcome.messages);
            load_png(folder.path("a.png")).unwrap()
        });
        assert_same(&y, &z);
    }
}
