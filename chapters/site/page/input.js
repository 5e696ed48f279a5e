// Turns the browser's events on a canvas into calls of `Demo` in canvas.rs.

/** Points in one step of the wheel, for each `deltaMode`: pixels, lines and pages. */
const WHEEL_STEP = [0.5, 16, 200];

/** Calls `send(method, ...arguments)` for each thing that the reader does. */
export function listen(canvas, send) {
  let [buttons, shift] = [0, false];
  for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    canvas.addEventListener(kind, (event) => {
      const box = canvas.getBoundingClientRect();
      const x = ((event.clientX - box.left) * canvas.width) / box.width;
      const y = ((event.clientY - box.top) * canvas.height) / box.height;
      if (kind === "pointerdown") {
        canvas.setPointerCapture(event.pointerId);
        canvas.focus({ preventScroll: true });
      }
      if (event.pointerType === "touch") send("touch", x, y, event.pointerId, kind);
      if (!event.isPrimary) return;
      send("point", x, y);
      // A second button comes with no event of its own, so look at which have changed.
      if (event.shiftKey !== shift) send("key", "Shift", (shift = event.shiftKey));
      for (const bit of [0, 1, 2].filter((bit) => ((buttons ^ event.buttons) >> bit) & 1)) {
        send("button", x, y, bit, Boolean((event.buttons >> bit) & 1));
      }
      buttons = event.buttons;
    });
  }
  canvas.addEventListener("pointerleave", (event) => event.isPrimary && send("leave"));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  // Once the reader has clicked elsewhere, the wheel scrolls past the demo.
  const wheel = (event) => {
    if (document.activeElement !== canvas) return;
    event.preventDefault();
    send("wheel", event.deltaY * WHEEL_STEP[event.deltaMode]);
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  const held = new Set();
  for (const kind of ["keydown", "keyup"]) {
    canvas.addEventListener(kind, (event) => {
      // Tab, the function keys and shortcuts stay the browser's. AltGr types brackets on many keyboards.
      const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (kind === "keydown" && (isShortcut || /^(Tab|F\d+)$/.test(event.key))) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Shift" || (event.repeat && event.key.toLowerCase() === "p")) return;
      held[kind === "keydown" ? "add" : "delete"](event.key);
      send("key", event.key, kind === "keydown");
    });
  }
  canvas.addEventListener("blur", () => {
    held.forEach((key) => send("key", key, false));
    held.clear();
  });
}
