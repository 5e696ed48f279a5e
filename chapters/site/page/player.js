// One running demo: its canvas, its worker, and the loop between them.

import { listen } from "./input.js";

/** A canvas that is narrower than this many points is drawn as if it were not, and shrunk. */
const NARROWEST = 450;
/** After a run of frames that each take over this many milliseconds, a sharp screen gets fewer pixels. */
const [SLOW_FRAME, SLOW_RUN] = [34, 15];

/** The module, compiled once for all the figures of a page. */
let compiled;

export class Player {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #watcher = new IntersectionObserver((entries) => {
    this.#isSeen = entries.at(-1).isIntersecting;
    this.#wake();
  });
  #events = [];
  #spare = new ArrayBuffer(0);
  #isSeen = false;
  /** Whether a frame has been asked for, and has not come. */
  #isBusy = false;
  /** When the last was asked for, unless the demo has been out of sight since. */
  #asked;
  #sharpness = Math.min(devicePixelRatio, 2);
  #slowFrames = 0;

  /** `heard` gets the worker's answer to each frame, or its `fault`. */
  constructor(canvas, chapter, settings, heard) {
    this.canvas = canvas;
    listen(canvas, (...call) => this.send(...call));
    this.#worker.onerror = () => heard({ fault: "its files could not be loaded" });
    this.#worker.onmessage = ({ data }) => {
      if (!data.fault) this.#show(data);
      heard(data);
    };
    const bytes = (answer) => (answer.ok ? answer.arrayBuffer() : Promise.reject(new Error("its files could not be loaded")));
    compiled ??= fetch(new URL("demos_bg.wasm", import.meta.url)).then(bytes).then(WebAssembly.compile);
    const begin = (module) => {
      // The first frame is small and unseen. It sets the demo up, and the figure stays until then.
      this.#watcher.observe(canvas);
      this.#ask({ module, chapter, settings });
    };
    const fail = (why) => {
      compiled = undefined;
      heard({ fault: why instanceof WebAssembly.CompileError ? "this browser cannot compile it, and may lack WebAssembly's vector instructions" : why.message });
    };
    compiled.then(begin, fail);
  }

  /** Calls a method of the demo before its next frame. */
  send(...call) {
    this.#events.push(call);
  }

  stop() {
    this.#isSeen = false;
    this.#watcher.disconnect();
    this.#worker.terminate();
  }

  #wake() {
    if (!this.#isSeen) this.#asked = undefined;
    if (!this.#isSeen || this.#isBusy) return;
    this.#isBusy = true;
    requestAnimationFrame(() => this.#ask());
  }

  #ask(start) {
    const [across, down] = [this.canvas.clientWidth || 64, this.canvas.clientHeight || 64];
    const [width, height] = [across, down].map((side) => Math.round(side * this.#sharpness));
    const scale = width / Math.max(across, NARROWEST);
    const now = performance.now();
    const elapsed = (now - (this.#asked ?? now)) / 1000;
    this.#worker.postMessage({ start, events: this.#events, width, height, scale, elapsed, spare: this.#spare }, [this.#spare]);
    [this.#asked, this.#events, this.#isBusy] = [start ? undefined : now, [], true];
  }

  #show({ pixels, width, height }) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    const picture = new ImageData(new Uint8ClampedArray(pixels), width, height);
    if (this.canvas.clientWidth) this.canvas.getContext("2d").putImageData(picture, 0, 0);
    this.#slowFrames = performance.now() - this.#asked > SLOW_FRAME ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames > SLOW_RUN && this.#sharpness > 1) {
      [this.#sharpness, this.#slowFrames] = [Math.max(1, 0.8 * this.#sharpness), 0];
    }
    [this.#isBusy, this.#spare] = [false, pixels];
    this.#wake();
  }
}
