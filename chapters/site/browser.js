// For check.js and bench.js: the built site on a server of this machine, and Chromium to read it.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const TARGET = fileURLToPath(new URL("../../target", import.meta.url));
export const SITE = join(TARGET, "site");
/** The site must work wherever it is put. */
const SUB_PATH = "/courses/graphics/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/** Runs the native command of this profile, and returns what it prints. */
export function rasterbook(profile, ...words) {
  return execFileSync(join(TARGET, profile, "rasterbook"), words, { encoding: "utf8" });
}

/** Each chapter's id, number and folder. */
export function chapters(profile) {
  return rasterbook(profile, "list").trim().split("\n").map((line) => {
    const [id, number] = line.split(/ +/);
    return { id, number, folder: `${number.padStart(2, "0")}-${id}` };
  });
}

/** The file that an address of the site names, if there is one. */
export function fileAt(address) {
  const path = decodeURIComponent(new URL(address).pathname).replace(/\/$/, "/index.html");
  const file = join(SITE, path.slice(SUB_PATH.length));
  return path.startsWith(SUB_PATH) && file.startsWith(SITE) && existsSync(file) ? file : undefined;
}

/** Calls `work(browser, root)`, where `root` is the site's address. */
export async function withBrowser(work) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put `chromium` on the path, or name a browser in CHROMIUM");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const server = createServer((request, response) => {
    const file = fileAt(`http://localhost${request.url}`);
    response.writeHead(file ? 200 : 404, { "content-type": TYPES[extname(file ?? "")] ?? "application/octet-stream" });
    response.end(file && readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  try {
    await work(browser, `http://127.0.0.1:${server.address().port}${SUB_PATH}`);
  } finally {
    await browser.close();
    server.close();
  }
}
