// Reads the built site in Chromium as a student would. `node chapters/site/check.js [CHAPTER...]`,
// after `cargo site` and `cargo build`.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE, chapters, fileAt, rasterbook, withBrowser } from "./browser.js";

const DESKTOP = { viewport: { width: 1400, height: 900 } };
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
/** The share of pixels that may differ from the native frame by over 8 of 255. The two have different sines and logarithms. */
const MOST_UNLIKE = 0.001;

const wanted = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "site-"));
let [passed, failed] = [0, 0];

// What follows runs in the page.

/** Counts the frames that are drawn. */
function countFrames() {
  const [canvas, put] = [CanvasRenderingContext2D.prototype, CanvasRenderingContext2D.prototype.putImageData];
  window.drawn = 0;
  canvas.putImageData = function (...values) {
    window.drawn++;
    put.apply(this, values);
  };
}

/** The share of the canvas's pixels, from column `left` on and short of the last `right`, that are unlike those of this picture. */
async function unlike([address, left, right = 0]) {
  const [canvas, picture] = [document.querySelector("canvas"), Object.assign(new Image(), { src: address })];
  await picture.decode();
  const [ours, theirs] = [canvas, picture].map((source) => {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(source, 0, 0);
    return context.getImageData(left, 0, canvas.width - left - right, canvas.height).data;
  });
  let count = 0;
  for (let k = 0; k < ours.length; k += 4) count += [0, 1, 2].some((c) => Math.abs(ours[k + c] - theirs[k + c]) > 8);
  return (4 * count) / ours.length;
}

// And this outside it.

/** Waits until the canvas shows all that has been done. */
async function settle(page) {
  await page.waitForSelector(".demo.live");
  await page.waitForFunction((before) => window.drawn >= before + 4, await page.evaluate("drawn"));
}
const snapshot = (page) => page.evaluate(() => document.querySelector("canvas").toDataURL());
const changeSince = (page, picture, left = 330) => page.evaluate(unlike, [picture, left]);
const addressHas = (page, text) => page.waitForFunction((text) => location.hash.includes(text), text);

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

/** Holds the canvas to the picture that the native program draws with these arguments. */
async function matchesNative(page, id, ...words) {
  const size = await page.evaluate(() => ["width", "height"].map((side) => document.querySelector("canvas")[side]).join("x"));
  rasterbook("debug", "run", id, "--size", size, "--out", join(scratch, "native.png"), ...words);
  const native = `data:image/png;base64,${readFileSync(join(scratch, "native.png"), "base64")}`;
  // At its top right, chapter 23 prints the time of a step, which no picture in a file has.
  const share = await page.evaluate(unlike, [native, 0, id === "contact" ? 200 : 0]);
  assert(share <= MOST_UNLIKE, `${(100 * share).toFixed(2)}% of the pixels are unlike the native frame's`);
}

await withBrowser(async (browser, root) => {
  /** Runs `work` on a new page, which must log no error and ask no other host for anything. */
  async function check(name, options, work) {
    if (wanted.length && !wanted.some((word) => name.includes(word))) return;
    const context = await browser.newContext(options);
    const [page, complaints] = [await context.newPage(), []];
    await page.addInitScript(countFrames);
    await context.route((address) => !address.href.startsWith(root), (route) => {
      complaints.push(`it asked for ${route.request().url()}`);
      return route.abort();
    });
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    try {
      await work(page);
      assert.deepEqual(complaints, []);
      passed++;
    } catch (fault) {
      failed++;
      console.log(`FAILED ${name}: ${fault.message}`, ...complaints, ...(await page.locator(".demo [role=status]").allTextContents()));
    }
    await context.close();
  }

  await check("size", DESKTOP, () => {
    const bytes = gzipSync(readFileSync(join(SITE, "demos/demos_bg.wasm"))).length;
    console.log(`The module is ${(bytes / 1e6).toFixed(2)} MB with gzip.`);
    assert(bytes < 3e6);
  });

  await check("links", DESKTOP, () => {
    const pages = readdirSync(SITE, { recursive: true }).filter((name) => name.endsWith(".html") && !name.startsWith("api"));
    const [texts, dead] = [new Map(), []];
    const text = (file) => texts.get(file) ?? texts.set(file, readFileSync(file, "utf8")).get(file);
    for (const name of pages) {
      for (const [, link] of text(join(SITE, name)).matchAll(/<\w[^<>]* (?:href|src)="([^"]*)"/g)) {
        if (link.startsWith("https://")) continue;
        const address = new URL(link, root + name.replaceAll(sep, "/"));
        const [file, anchor] = [fileAt(address), decodeURIComponent(address.hash.slice(1))];
        if (!file || (anchor && !text(file).includes(`id="${anchor}"`))) dead.push(`${name}: ${link}`);
      }
    }
    assert(pages.length > 100);
    assert.deepEqual(dead, []);
  });

  await check("other pages", DESKTOP, async (page) => {
    const manual = ["docs", "appendices"].flatMap((folder) => readdirSync(join(SITE, folder)).map((name) => `${folder}/${name}`));
    for (const name of [...manual.filter((name) => name.endsWith(".html")), "source/src/lib.rs.html", "api/rasterbook/", ""]) {
      await page.goto(root + name);
    }
    await page.click("#mdbook-search-toggle");
    await page.locator("#mdbook-searchbar").pressSequentially("Featherstone");
    await page.waitForSelector("#mdbook-searchresults a[href*='24-linkages']");
  });

  for (const { id, folder } of chapters("debug")) {
    await check(`${folder} on a phone`, PHONE, async (page) => {
      await page.goto(`${root}${folder}/`);
      const source = readFileSync(new URL(`../${folder}/README.md`, import.meta.url), "utf8").replace(/^<!--.*-->$/gm, "");
      assert.equal(await page.locator(".equation").count(), source.split("```math").length - 1);
      assert.equal(await page.locator(".katex:not(.equation *)").count(), source.split("$`").length - 1);
      assert.equal(await page.locator(".demo .start").count(), source.split("\n![").length - 1);
      assert.doesNotMatch(await page.innerText("main"), /\$|\\(frac|tag|begin)/);
      const overhang = await page.evaluate(() => document.querySelector(".content").scrollWidth - innerWidth);
      assert(overhang <= 0, `the text is ${overhang} pixels wider than the screen`);
    });

    await check(`${folder}'s demo`, DESKTOP, async (page) => {
      await page.goto(`${root}${folder}/#demo?_paused=on&_panel=off`);
      await settle(page);
      await matchesNative(page, id);
      await press(page, "f");
      const before = await snapshot(page);
      await press(page, "3");
      assert((await changeSince(page, before)) > 0.01, "the third preset changed nothing");

      // Every figure starts from its own settings, and runs.
      for (const figure of await page.locator(".demo").all()) {
        if (await figure.locator("canvas").count()) await figure.getByText("Close").click();
        await figure.locator(".start").click();
        await settle(page);
        await addressHas(page, `${await figure.getAttribute("id")}?`);
      }
    });
  }

  await check("the mouse, and a link to what it did", DESKTOP, async (page) => {
    await page.goto(`${root}11-shading/#demo?_paused=on`);
    await settle(page);
    const { x, y, width } = await page.locator("canvas").boundingBox();
    const drag = async (from, to) => {
      for (const step of [() => page.mouse.move(x + from[0], y + from[1]), () => page.mouse.down(), () => page.mouse.move(x + to[0], y + to[1], { steps: 3 }), () => page.mouse.up()]) {
        await step();
        await settle(page);
      }
    };
    const first = await snapshot(page);
    await drag([140, 257], [95, 257]);
    await addressHas(page, "segments=");
    assert((await changeSince(page, first)) > 0.01, "the slider changed nothing");
    await drag([width - 60, 100], [width - 160, 140]);
    await addressHas(page, "_yaw=");
    await page.mouse.wheel(0, -200);
    await addressHas(page, "_zoom=");

    // Once the zoom has come to rest, the address leads to this very picture.
    await page.waitForTimeout(2000);
    const changed = await snapshot(page);
    await page.reload();
    await settle(page);
    assert.equal(await changeSince(page, changed), 0);

    await page.locator("canvas").click({ position: { x: 330 + (width - 330) / 2, y: 300 } });
    await settle(page);
    assert((await changeSince(page, changed, 0)) > 0.05, "the pixel's history did not open");
    await press(page, "Escape");
    assert.equal(await changeSince(page, changed), 0);

    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("p")]);
    assert.equal(readFileSync(await download.path(), "latin1").slice(1, 4), "PNG");
    await page.keyboard.press("]");
    await page.waitForURL(/12-textures/);
    await settle(page);
    await page.keyboard.press("Escape");
    await page.waitForSelector(".demo.live", { state: "detached" });
  });

  await check("fingers", PHONE, async (page) => {
    await page.goto(`${root}11-shading/`);
    await page.locator(".start").first().tap();
    await settle(page);
    const [{ x, y }, screen] = [await page.locator("canvas").boundingBox(), await page.context().newCDPSession(page)];
    const stroke = async (...moments) => {
      for (const [k, fingers] of [...moments, []].entries()) {
        const touchPoints = fingers.map((across, id) => ({ x: x + across, y: y + 60, id }));
        await screen.send("Input.dispatchTouchEvent", { type: k === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd", touchPoints });
        await settle(page);
      }
    };
    await stroke([150, 200], [130, 220], [110, 240]);
    await addressHas(page, "_zoom=-");
    assert.doesNotMatch(page.url(), /_yaw/);
    await stroke([200], [230], [260]);
    await addressHas(page, "_yaw=-");
  });

  await check("out of sight", DESKTOP, async (page) => {
    await page.goto(`${root}18-integration/#demo`);
    await settle(page);
    await page.locator("a[href='#eq-18.9']").click();
    await page.waitForTimeout(1000);
    const drawn = await page.evaluate("drawn");
    await page.waitForTimeout(1000);
    assert.equal(await page.evaluate("drawn"), drawn);
    assert.match(page.url(), /#eq-18.9$/);
    await page.evaluate(() => scrollTo(0, 0));
    await settle(page);
  });

  await check("markup and nonsense in the address", DESKTOP, async (page) => {
    const markup = encodeURIComponent("<img id=planted src=x>");
    await page.goto(`${root}08-lines/#demo-${markup}?view=${markup}&${markup}=1&_zoom=NaN&%E0%A4%A&width=2.5`);
    await addressHas(page, "?width=2.5");
    assert.equal(await page.locator("#planted").count(), 0);
    assert.match(page.url(), /#demo-\w+\?width=2.5$/);
  });

  await check("without WebAssembly", DESKTOP, async (page) => {
    await page.addInitScript(() => delete globalThis.WebAssembly);
    await page.goto(`${root}08-lines/#demo`);
    assert(await page.locator(".demo img").first().isVisible());
    assert.equal(await page.locator(".demo button, canvas").count(), 0);
  });
});

rmSync(scratch, { recursive: true });
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
