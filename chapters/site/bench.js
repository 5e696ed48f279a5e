// Times every preset's frame in Chromium against the native one, on one thread with 128-bit vectors.
// `node chapters/site/bench.js [CHAPTER...]`, after `cargo site` and `cargo build --release`.

import { chapters, rasterbook, withBrowser } from "./browser.js";

const [WIDTH, HEIGHT, FRAMES, ROUNDS] = [1280, 720, 15, 2];

/** In the page: the median time of a frame, from the demo in memory to pixels on a canvas. */
async function timeInPage([root, id, preset, width, height, frames]) {
  const { default: init, Demo } = await import(`${root}demos/demos.js`);
  await init();
  const demo = new Demo(id, [`_preset=${preset}`]);
  const canvas = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  const image = new ImageData(width, height);
  const times = Array.from({ length: 3 + frames }, () => {
    const start = performance.now();
    demo.frame(width, height, 1, 1 / 60);
    demo.copy_pixels(new Uint32Array(image.data.buffer));
    canvas.putImageData(image, 0, 0);
    return performance.now() - start;
  });
  demo.free();
  return times.slice(3).sort((a, b) => a - b)[frames >> 1];
}

await withBrowser(async (browser, root) => {
  const page = await browser.newPage();
  await page.goto(root);
  const [wanted, ratios] = [process.argv.slice(2), []];
  console.log("| Chapter | Its worst preset | Chromium, ms | Native, ms | Ratio |\n|---|---|---|---|---|");
  for (const { id } of chapters("release").filter(({ id }) => !wanted.length || wanted.includes(id))) {
    const listed = rasterbook("release", "run", id, "--set", "help").split("Presets")[1];
    const rows = [];
    for (const [, preset] of listed.matchAll(/^ {2}(\S+)/gm)) {
      const words = `bench ${id} --preset ${preset} --frames ${FRAMES} --size ${WIDTH}x${HEIGHT} --threads 1 --simd sse4.2`;
      let [web, native] = [Infinity, Infinity];
      for (let round = 0; round < ROUNDS; round++) {
        web = Math.min(web, await page.evaluate(timeInPage, [root, id, preset, WIDTH, HEIGHT, FRAMES]));
        native = Math.min(native, JSON.parse(rasterbook("release", ...words.split(" "))).median_ms);
      }
      rows.push({ preset, web, native, ratio: web / native });
    }
    ratios.push(...rows.map(({ ratio }) => ratio));
    const { preset, web, native, ratio } = rows.sort((a, b) => b.ratio - a.ratio)[0];
    console.log(`| ${id} | ${preset} | ${web.toFixed(1)} | ${native.toFixed(1)} | ${ratio.toFixed(2)} |`);
  }
  ratios.sort((a, b) => a - b);
  const [least, median, most] = [0, ratios.length >> 1, ratios.length - 1].map((k) => ratios[k].toFixed(2));
  console.log(`\nOver ${ratios.length} presets the ratio runs from ${least} to ${most}, and its median is ${median}.`);
});
