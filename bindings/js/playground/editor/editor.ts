import type { Bounds, Point } from "sightline";
import { type Controls, find } from "../controls.js";
import type { Demo, Drag, Pen, Scale, Tick } from "../demo.js";
import { disc, drawLamp, EXPLORED, fill, fillWorld, glow, lines, NIGHT, stroke } from "../draw.js";
import { angleOf, clamp, distance, step } from "../geometry.js";
import { withGapsClosed, withJoinsMended } from "./joins.js";
import { Keeper } from "./keeper.js";
import { manor } from "./manor.js";
import type { EditorMap, Viewer } from "./map.js";
import { drawGrid, drawWalls } from "./picture.js";
import type { Session } from "./session.js";
import { brush, draw, SLIP, type Workbench } from "./tools.js";
import { Walker } from "./walker.js";
import { type Kind, KINDS, nearestWall, SQUARE, type Style, type Wall } from "./walls.js";

/** In CSS pixels: from the viewer to the ring that turns it, and the widest gap that is closed. */
const HANDLE = 50;
const WIDEST_GAP = 12;

const SLIDERS = ["range", "cone", "eye"] as const;

const HINTS: Record<string, string> = {
  look: "Drag the viewer or its ring, and press doors. Arrows or WASD walk, and E opens.",
  draw: "Drag a wall, or trace a loop.",
  change: "Press walls to change them.",
  erase: "Press a wall, or drag across several, to erase.",
};

/** A map to draw on, and a viewer who lifts its fog. */
export class Editor implements Demo, Workbench {
  readonly #keeper: Keeper;
  readonly #session: Session;
  readonly #walker = new Walker();
  #preview: readonly Wall[] | undefined;
  #viewerShown: Viewer | undefined;
  #pixel = 1;

  /** `interrupt` cancels any drag. */
  constructor(
    private readonly controls: Controls,
    private readonly interrupt: () => void,
  ) {
    this.#keeper = new Keeper(controls, interrupt);
    this.#session = this.#keeper.session;
    for (const [kind, { color }] of Object.entries(KINDS)) {
      find(HTMLElement, `label:has([value=${kind}])`, controls.form).style.setProperty("--swatch", color);
    }
    this.#showHint();
    for (const name of ["tool", "kind"]) controls.on("change", name, this.#showHint.bind(this));
    for (const name of SLIDERS) {
      find(HTMLInputElement, `[name=${name}]`, controls.form).addEventListener("input", () => {
        this.#session.setViewer({ [name]: controls.number(name) });
      });
    }
    for (const name of ["undo", "redo"] as const) controls.on("click", name, this.#travel.bind(this, name));
    controls.on("click", "closeGaps", this.#closeGaps.bind(this));
    const changes = { forget: {}, clear: { walls: [] }, manor };
    for (const [name, change] of Object.entries(changes)) controls.on("click", name, this.#replace.bind(this, change));
    addEventListener("keydown", (event) => {
      if (!controls.form.hidden && this.#takesKey(event)) event.preventDefault();
    });
  }

  get bounds(): Bounds {
    return this.#session.map.bounds;
  }

  get walls(): readonly Wall[] {
    return this.#session.map.walls;
  }

  preview(walls?: readonly Wall[]): void {
    this.#preview = walls;
  }

  /** A new wall may hide what was explored before it stood there, so the fog then starts afresh. */
  commit(walls: readonly Wall[]): void {
    const old = new Set(this.walls);
    const fog = walls.every((wall) => old.has(wall)) ? this.#session.snapshot().fog : undefined;
    this.#replace({ walls: withJoinsMended(walls), fog });
  }

  grab(point: Point, scale: Scale): Drag | undefined {
    const tool = this.controls.choice("tool");
    if (tool === "look") return this.#grabViewer(point, scale);
    const style = this.#style();
    if (tool === "draw") return draw(this, point, style, scale);
    return brush(this, point, ({ a, b }) => (tool === "erase" ? [] : [{ a, b, ...style }]), scale);
  }

  summon(point: Point): Drag {
    const move = (origin: Point): void => {
      this.#session.setViewer({ origin });
    };
    move(point);
    return { move };
  }

  frame(pen: Pen, { seconds, pixel, isTurned }: Tick): void {
    this.#pixel = pixel;
    const walked = this.#walker.walk(this.#session.scene, this.#session.map.viewer.origin, seconds, isTurned);
    if (walked) this.#session.setViewer(walked);
    this.#showState();
    const { origin, angle, range } = this.#session.map.viewer;
    const { lit, explored } = this.#session.look();
    fillWorld(pen, NIGHT);
    fill(pen, explored, EXPLORED);
    fill(pen, lit, glow(pen, origin, range, "#f0cd8c", "#c09558", "#94704a"));
    drawGrid(pen, this.bounds, pixel);
    drawLamp(pen, origin, 7 * pixel, lit);
    drawWalls(pen, this.#preview ?? this.walls, pixel);
    fill(pen, disc(origin, 6 * pixel), "#fff");
    stroke(pen, lines([{ a: origin, b: step(origin, angle, (HANDLE - 7) * pixel) }]), "#fff", 1.5 * pixel);
    stroke(pen, disc(this.#handle(), 7 * pixel), "#fff", 2 * pixel);
  }

  /** A press that only slips works a door. One that goes further moves the viewer or its ring, whichever is nearer. */
  #grabViewer(start: Point, { pixel, reach }: Scale): Drag | undefined {
    const { origin } = this.#session.map.viewer;
    const [toViewer, toRing] = [origin, this.#handle()].map((point) => distance(point, start));
    const door = this.#doorNear(start, reach);
    const isHeld = Math.min(toViewer, toRing) <= 1.3 * reach;
    if (!door && !isHeld) return undefined;
    let hasMoved = false;
    return {
      move: (point) => {
        hasMoved ||= distance(start, point) > Math.max(SLIP * pixel, door ? reach / 2 : 0);
        if (hasMoved && isHeld)
          this.#session.setViewer(toRing < toViewer ? { angle: angleOf(origin, point) } : { origin: point });
      },
      end: () => {
        if (!hasMoved) this.#work(door);
      },
    };
  }

  #doorNear(point: Point, reach: number): Wall | undefined {
    const doors = this.walls.filter(({ kind }) => kind === "door");
    return nearestWall(doors, point, reach);
  }

  #work(door: Wall | undefined): void {
    if (door)
      this.#session.setWalls(this.walls.map((wall) => (wall === door ? { ...door, isOpen: !door.isOpen } : wall)));
  }

  #takesKey(event: KeyboardEvent): boolean {
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") this.#travel(key === "z" && !event.shiftKey ? "undo" : "redo");
      return key === "z" || key === "y";
    }
    if (event.altKey) return false;
    if (key === "e" && !event.repeat) {
      this.interrupt();
      this.#work(this.#doorNear(this.#session.map.viewer.origin, SQUARE));
    }
    return this.#walker.press(event);
  }

  #travel(way: "undo" | "redo"): void {
    this.interrupt();
    this.#session[way]();
    this.#keeper.save();
    this.#showState();
  }

  #replace(changes: Partial<EditorMap>): void {
    this.#session.replace({ ...this.#session.map, ...changes });
    this.#keeper.save();
    this.#showState();
  }

  /** It never closes a way that is a whole square wide. */
  #closeGaps(): void {
    const walls = withGapsClosed(this.bounds, this.walls, clamp(WIDEST_GAP * this.#pixel, WIDEST_GAP, 0.9 * SQUARE));
    const count = walls.length - this.walls.length;
    if (count > 0) this.commit(walls);
    this.controls.show("status", `Gaps closed: ${String(count)}.`);
  }

  #handle(): Point {
    const { origin, angle } = this.#session.map.viewer;
    return step(origin, angle, HANDLE * this.#pixel);
  }

  #style(): Style {
    const heights = [this.controls.number("bottom"), this.controls.number("top")];
    return { kind: this.controls.choice("kind") as Kind, bottom: Math.min(...heights), top: Math.max(...heights) };
  }

  #showHint(): void {
    const tool = this.controls.choice("tool");
    this.controls.form.dataset.tool = tool;
    this.controls.show("status", HINTS[tool]);
    this.controls.show("kindLine", KINDS[this.#style().kind].line);
  }

  #showState(): void {
    this.controls.enable("undo", this.#session.canUndo);
    this.controls.enable("redo", this.#session.canRedo);
    const { viewer } = this.#session.map;
    if (viewer !== this.#viewerShown) for (const name of SLIDERS) this.controls.set(name, viewer[name]);
    this.#viewerShown = viewer;
  }
}
