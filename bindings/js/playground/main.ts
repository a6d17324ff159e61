// Shows the scene that the address names, and gives it the pointer and the frames.

import { init, type Point } from "sightline";
import { Controls, find } from "./controls.js";
import { type Demo, height, width } from "./demo.js";
import { penOf } from "./draw.js";
import { Editor } from "./editor/editor.js";
import { clamp } from "./geometry.js";
import { Physics } from "./physics.js";
import { Rays } from "./rays.js";
import { Torch } from "./torch.js";

/** Seconds. After a longer pause, as in a hidden tab, a scene goes on from where it was. */
const LONGEST_FRAME = 0.05;

const canvas = find(HTMLCanvasElement, "canvas");
const controlsOf = (name: string): Controls => new Controls(find(HTMLFormElement, `form[name=${name}]`));

function pointOf(event: PointerEvent): Point {
  const box = canvas.getBoundingClientRect();
  return {
    x: width * clamp((event.clientX - box.left) / box.width, 0, 1),
    y: height * clamp((event.clientY - box.top) / box.height, 0, 1),
  };
}

function followPointer(current: () => Demo): void {
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    current().press(pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.isPrimary) current().move(pointOf(event));
  });
  // Chromium takes a quick stroke for a fling, even here, and would swallow the next tap to stop it.
  canvas.addEventListener("touchmove", (event) => {
    event.preventDefault();
  });
  canvas.addEventListener("lostpointercapture", (event) => {
    if (event.isPrimary) current().release?.();
  });
}

function animate(current: () => Demo): void {
  const pen = penOf(canvas);
  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    const columns = Math.round(canvas.clientWidth * Math.min(devicePixelRatio, 2));
    if (canvas.width !== columns) [canvas.width, canvas.height] = [columns, Math.round((columns * height) / width)];
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    current().frame(pen, clamp((now - before) / 1000, 0, LONGEST_FRAME));
    before = now;
    requestAnimationFrame(frame);
  });
}

async function start(): Promise<void> {
  canvas.style.setProperty("--aspect", String(width / height));
  await init();
  const demos: Record<string, Demo> = {
    torch: new Torch(controlsOf("torch")),
    rays: new Rays(controlsOf("rays")),
    physics: new Physics(controlsOf("physics")),
    editor: new Editor(controlsOf("editor")),
  };
  const name = (): string => (Object.hasOwn(demos, location.hash.slice(1)) ? location.hash.slice(1) : "torch");
  const show = (): void => {
    for (const form of document.forms) form.hidden = form.name !== name();
    for (const link of document.links) link.ariaCurrent = String(link.hash === `#${name()}`);
  };
  addEventListener("hashchange", show);
  show();
  followPointer(() => demos[name()]);
  animate(() => demos[name()]);
}

start().catch((error: unknown) => {
  const failure = find(HTMLElement, "#failure");
  failure.textContent = `The playground could not start. ${String(error)}`;
  failure.hidden = false;
});
