// Runs one demo away from the page's own thread, so that a slow frame never holds up reading.
// Each message asks for a frame, and the first also says which demo.

import init, { Demo } from "./demos.js";

let demo, panic;
globalThis.reportPanic = (message) => (panic = message);

onmessage = async ({ data: { start, events, width, height, scale, elapsed, spare } }) => {
  try {
    if (start) {
      await init({ module_or_path: start.module });
      demo = new Demo(start.chapter, start.settings);
    }
    for (const [name, ...values] of events) demo[name](...values);
    demo.frame(width, height, scale, elapsed);
    // The page sends each buffer back, since a new one can cost more than the frame.
    const pixels = spare?.byteLength === 4 * width * height ? spare : new ArrayBuffer(4 * width * height);
    demo.copy_pixels(new Uint32Array(pixels));
    const request = demo.request();
    const plots = request === "plots" ? demo.plots() : undefined;
    postMessage({ pixels, width, height, request, plots, state: demo.state(), folder: demo.folder() }, [pixels]);
  } catch (fault) {
    postMessage({ fault: panic ?? fault.message });
  }
};
