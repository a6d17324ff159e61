// Shows the screen that the address names, and gives it the pointer and the frames.

import { init } from "sightline";
import { Controls, find } from "./controls.js";
import { type Demo, World } from "./demo.js";
import { Editor } from "./editor/editor.js";
import { clamp } from "./geometry.js";
import { Physics } from "./physics.js";
import { Pointer } from "./pointer.js";
import { Rays } from "./rays.js";
import { Stage } from "./stage.js";
import { Sunlight } from "./sun.js";
import { Team } from "./team.js";
import { Torch } from "./torch.js";

/** Seconds. After a longer pause, as in a hidden tab, a scene goes on from where it was. */
const LONGEST_FRAME = 0.05;

const SCREENS = { torch: Torch, rays: Rays, physics: Physics, sun: Sunlight, team: Team };

const stage = new Stage(find(HTMLCanvasElement, "canvas"), find(HTMLElement, "#stage"));
const motion = find(HTMLInputElement, "#motion");
const controlsOf = (name: string): Controls => new Controls(find(HTMLFormElement, `form[name=${name}]`));

function screenName(): keyof typeof SCREENS | "editor" {
  const name = location.hash.slice(1);
  return name === "editor" || Object.hasOwn(SCREENS, name) ? (name as keyof typeof SCREENS) : "torch";
}

function showScreen(): void {
  const name = screenName();
  document.body.dataset.screen = name;
  for (const form of document.forms) form.hidden = form.name !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = String(link.hash === `#${name}`);
    if (link.hash === `#${name}`) document.title = `${link.text} · Sightline`;
  }
}

function followReducedMotion(): void {
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  motion.checked = !reduced.matches;
  reduced.addEventListener("change", () => (motion.checked = !reduced.matches));
}

async function start(): Promise<void> {
  showScreen();
  followReducedMotion();
  await init();
  const editor = new Editor(controlsOf("editor"), () => {
    pointer.cancel();
  });
  let shown: { name: string; aspect: number; demo: Demo } = { name: "", aspect: 1, demo: editor };
  const pointer = new Pointer(stage, () => shown.demo);

  /** The editor keeps its map. Any other screen is made anew for a room of another shape, as when a phone is turned. */
  function refresh(): Demo {
    const name = screenName();
    const { aspect } = stage;
    if (name !== shown.name || Math.abs(Math.log(aspect / shown.aspect)) > 0.1) {
      pointer.cancel();
      shown = {
        name,
        aspect,
        demo: name === "editor" ? editor : new SCREENS[name](controlsOf(name), new World(aspect)),
      };
    }
    stage.fit(shown.demo.bounds);
    return shown.demo;
  }
  addEventListener("hashchange", () => {
    showScreen();
    refresh();
  });

  let before = performance.now();
  (function frame(now: number): void {
    const seconds = clamp((now - before) / 1000, 0, LONGEST_FRAME);
    before = now;
    refresh().frame(stage.pen, { seconds, animates: motion.checked, pixel: stage.pixel, isTurned: stage.isTurned });
    requestAnimationFrame(frame);
  })(before);
  document.body.ariaBusy = "false";
}

start().catch((error: unknown) => {
  const failure = find(HTMLElement, "#failure");
  failure.textContent = `The playground could not start. ${String(error)}`;
  failure.hidden = false;
});
