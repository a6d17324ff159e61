import { type Point, type View, VisibleRegion } from "sightline";
import { type Controls, find } from "../controls.js";
import { type Demo, height, isUpright, type Pen, width } from "../demo.js";
import { disc, drawLamp, fill, fillWorld, glow, lines, mesh, NIGHT, stroke } from "../draw.js";
import { angleOf, distance, heading, step } from "../geometry.js";
import { FogLayer } from "./fog-layer.js";
import { manor, start } from "./manor.js";
import { drawWall, type Kind, KINDS, OPAQUE, type Style, type Wall, Walls } from "./walls.js";

/** How near the pointer must be to what it picks. An upright world is drawn smaller, and is touched by a finger. */
const REACH = isUpright ? 26 : 14;
const HANDLE = 4 * REACH;
const WIDEST_GAP = 12;

const HINTS: Record<string, string> = {
  look: "Drag to move the viewer, and drag the ring to turn. Press a door to open or shut it.",
  draw: "Drag to draw a wall. One that is lower than the eye casts a shadow that ends.",
  change: "Press walls to give them the kind and the heights below.",
  erase: "Press a wall, or drag across several, to erase.",
};

const ticks = (length: number): number[] => Array.from({ length: length / 30 }, (_, i) => 30 * i);

/** A map to draw on, and a viewer who lifts its fog. */
export class Editor implements Demo {
  readonly #walls = new Walls();
  readonly #seen = new VisibleRegion();
  readonly #fog = new FogLayer();
  readonly #graph = lines([
    ...ticks(width).map((x) => ({ a: { x, y: 0 }, b: { x, y: height } })),
    ...ticks(height).map((y) => ({ a: { x: 0, y }, b: { x: width, y } })),
  ]);
  #origin = start.origin;
  #angle = start.angle;
  /** What the pressed pointer does as it moves. */
  #drag: ((point: Point) => void) | undefined;
  #draft: Wall | undefined;
  #lit: Path2D | undefined;

  constructor(private readonly controls: Controls) {
    for (const wall of manor) this.#walls.add(wall);
    for (const [kind, { color }] of Object.entries(KINDS)) {
      find(HTMLElement, `label:has([value=${kind}])`, controls.form).style.setProperty("--swatch", color);
    }
    const showHint = (): void => {
      controls.show("status", HINTS[controls.choice("tool")]);
    };
    showHint();
    controls.on("change", "tool", showHint);
    controls.on("click", "closeGaps", () => {
      controls.show("status", `Gaps closed: ${String(this.#walls.closeGaps(WIDEST_GAP))}.`);
    });
    controls.on("click", "forget", () => {
      this.#forget();
    });
    controls.on("click", "clear", () => {
      for (const wall of this.#walls.all()) this.#walls.remove(wall);
      this.#forget();
    });
  }

  press(point: Point): void {
    const tool = this.controls.choice("tool");
    if (tool === "look") this.#drag = this.#look(point);
    else if (tool === "draw") this.#drag = (b) => (this.#draft = { a: point, b, ...this.#style() });
    else this.#drag = this.#brush.bind(this, tool === "erase");
    this.move(point);
  }

  move(point: Point): void {
    this.#drag?.(point);
  }

  release(): void {
    if (this.#draft && distance(this.#draft.a, this.#draft.b) > 4) this.#walls.add(this.#draft);
    this.#drag = this.#draft = undefined;
    this.#walls.scene.optimize();
  }

  frame(pen: Pen): void {
    const view = this.#view();
    if (!this.#lit || !this.#seen.isCurrent(this.#walls.scene, view)) {
      this.#lit = mesh(this.#seen.build(this.#walls.scene, view));
      this.#fog.reveal(this.#seen);
    }
    fillWorld(pen, NIGHT);
    this.#fog.draw(pen);
    fill(pen, this.#lit, glow(pen, view.origin, view.range, "#f0cd8c", "#c09558", "#94704a"));
    stroke(pen, this.#graph, "#8890c018", 1);
    for (const wall of this.#walls.all()) drawWall(pen, wall);
    if (this.#draft) drawWall(pen, this.#draft);
    stroke(pen, lines([{ a: this.#origin, b: step(this.#origin, this.#angle, HANDLE - REACH / 2) }]), "#fff", 1.5);
    stroke(pen, disc(this.#handle(), REACH / 2), "#fff", 2);
    drawLamp(pen, this.#origin, REACH / 2);
  }

  /** Works a door, or returns how a drag moves the viewer. */
  #look(point: Point): ((point: Point) => void) | undefined {
    if (distance(point, this.#handle()) < REACH) return (to) => (this.#angle = angleOf(this.#origin, to));
    const door = this.#walls.nearest(point, REACH, "door");
    if (!door || distance(point, this.#origin) < REACH) return (to) => (this.#origin = to);
    this.#walls.change(door, { isOpen: !door.isOpen });
    return undefined;
  }

  #brush(erases: boolean, point: Point): void {
    const wall = this.#walls.nearest(point, REACH);
    if (wall && erases) this.#walls.remove(wall);
    else if (wall) this.#walls.change(wall, { ...this.#style(), isOpen: false });
  }

  #forget(): void {
    this.#fog.forget();
    this.#lit = undefined;
  }

  #handle(): Point {
    return step(this.#origin, this.#angle, HANDLE);
  }

  #style(): Style {
    const heights = [this.controls.number("bottom"), this.controls.number("top")];
    return { kind: this.controls.choice("kind") as Kind, bottom: Math.min(...heights), top: Math.max(...heights) };
  }

  /** The viewer looks at the floor. */
  #view(): View & { range: number } {
    return {
      origin: this.#origin,
      facing: heading(this.#angle),
      range: this.controls.number("range"),
      fov: (this.controls.number("cone") / 180) * Math.PI,
      elevation: { eye: this.controls.number("eye"), target: 0 },
      mask: OPAQUE,
    };
  }
}
