// Lets each figure of a chapter turn into its demo, and keeps the demo's state in the address:
// `#demo-thin?width=3&view=four` is the figure `thin`, with two controls changed.
// What comes from the address goes only to the demo, as values, and never into the page.

import { Player } from "./player.js";

/** Browsers limit how often the address may change. */
const ADDRESS_EVERY = 400;
const ARROWS = { "←": "ArrowLeft", "↑": "ArrowUp", "↓": "ArrowDown", "→": "ArrowRight" };

const figures = [...document.querySelectorAll(".demo")];
/** Stops the demo that is running. There is only ever one. */
let stop = () => {};

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Starts a figure's demo. `query` is like `width=3&view=four`. */
function start(figure, query) {
  stop();
  const { chapter } = figure.dataset;
  const [label, status] = [figure.querySelector(".start span"), figure.querySelector("[role=status]")];
  [label.textContent, status.textContent] = ["Loading…", ""];

  const box = add(figure, "div", { className: "player" });
  const canvas = add(box, "canvas", { tabIndex: 0, role: "application", ariaLabel: "The demo. H lists its keys." });
  let state, written;
  const address = () => `#${figure.id}?${state.join("&") || "_panel=on"}`;
  const writeAddress = () => history.replaceState(null, "", (written = address()));
  // Only a change writes it, so that the reader can still link to a heading.
  const keepAddress = () => state && written !== address() && writeAddress();
  const timer = setInterval(keepAddress, ADDRESS_EVERY);

  const settings = [...new URLSearchParams(query)].map((pair) => pair.join("="));
  const player = new Player(canvas, chapter, settings, (answer) => {
    if (!box.isConnected) return;
    if (answer.fault) {
      stop();
      status.textContent = `The demo stopped: ${answer.fault}`;
      return;
    }
    if (!state) {
      figure.classList.add("live");
      figure.scrollIntoView({ block: "nearest" });
      canvas.focus({ preventScroll: true });
    }
    state = answer.state;
    if (answer.request === "screenshot") canvas.toBlob((blob) => download(blob, `rasterbook-${chapter}.png`));
    if (answer.request === "plots") download(new Blob([answer.plots]), `rasterbook-${chapter}.csv`);
    if (answer.request === "quit") close();
    if (!answer.folder.endsWith(`-${chapter}`)) {
      stop();
      location.assign(new URL(`../${answer.folder}/index.html#demo`, import.meta.url));
    }
  });
  stop = () => {
    player.stop();
    clearInterval(timer);
    box.remove();
    figure.classList.remove("live");
    [label.textContent, stop] = ["▶ Run", () => {}];
  };
  const close = () => {
    stop();
    history.replaceState(null, "", location.pathname + location.search);
    figure.querySelector(".start").focus({ preventScroll: true });
  };

  const bar = add(box, "div", { className: "bar" });
  for (const [sign, key] of "arrows" in figure.dataset ? Object.entries(ARROWS) : []) {
    const [onpointerdown, onpointerleave] = [true, false].map((down) => () => player.send("key", key, down));
    add(bar, "button", { className: "arrow", textContent: sign, onpointerdown, onpointerleave });
  }
  // A page that is not served securely has no clipboard, and some phones have no full screen.
  if (navigator.clipboard) {
    const copy = async ({ target }) => {
      writeAddress();
      target.textContent = await navigator.clipboard.writeText(location.href).then(() => "Copied", () => "Not allowed");
      setTimeout(() => (target.textContent = "Copy link"), 1500);
    };
    add(bar, "button", { textContent: "Copy link", onclick: copy });
  }
  if (document.fullscreenEnabled) {
    const toggle = () => (document.fullscreenElement ? document.exitFullscreen() : box.requestFullscreen());
    add(bar, "button", { textContent: "Full screen", onclick: () => toggle().then(() => canvas.focus()) });
  }
  add(bar, "button", { textContent: "Close", onclick: close });
}

/** Starts the demo that the address names, if any. A figure that the book no longer has is stood in for by the first. */
function followAddress() {
  const [, id, query] = /^#(demo(?:-[^?]*)?)(?:\?(.*))?$/.exec(location.hash) ?? [];
  const figure = id && (figures.find((figure) => figure.id === id) ?? (query || id === "demo" ? figures[0] : null));
  if (!figure) return;
  figure.scrollIntoView();
  start(figure, query ?? (id === "demo" ? "" : figure.dataset.settings));
}

if (globalThis.WebAssembly && globalThis.Worker) {
  for (const figure of figures) {
    const onclick = () => start(figure, figure.dataset.settings);
    add(add(figure, "button", { className: "start", ariaLabel: "Run this figure", onclick }), "span", { textContent: "▶ Run" });
    add(figure, "p", { role: "status" });
  }
  addEventListener("hashchange", followAddress);
  followAddress();
}
