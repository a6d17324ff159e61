import { LitFaces, type Point, Scene, type View, VisibilityPolygon } from "sightline";
import type { Controls } from "./controls.js";
import { bounds, type Demo, height, type Pen, place, width } from "./demo.js";
import { drawLamp, fill, fillWorld, glow, mesh, newLayer, outline } from "./draw.js";
import { clamp, heading, step } from "./geometry.js";
import { paintFloor, ruins } from "./ruins.js";

/** A canvas cannot shade a triangle by its corners, as a `SoftLight` needs. So points of the flame are added up. */
const SAMPLES = 16;
const ONE_SAMPLE = "#101010";
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The edge of the world is on a layer of its own, which stops the torch and not its light. */
const [STONE, FENCE] = [1, 2];
const SPEED = 55;
const FEELER = 70;

/** A torch that wanders among ruins, or is carried. */
export class Torch implements Demo {
  readonly #scene = new Scene(bounds);
  readonly #seen = new VisibilityPolygon();
  readonly #faces = new LitFaces();
  readonly #stones = new Path2D();
  readonly #floor = paintFloor();
  readonly #light = newLayer();
  #position = place(0.42, 0.52);
  #angle = -0.2;
  #time = 0;
  #isCarried = false;

  constructor(private readonly controls: Controls) {
    for (const ring of ruins) {
      this.#scene.addPolygon(ring, { layers: STONE });
      this.#stones.addPath(outline(ring));
    }
    this.#scene.addRoom([place(0, 0), place(1, 0), place(1, 1), place(0, 1)], { layers: FENCE });
    this.#scene.optimize();
  }

  press(point: Point): void {
    this.#isCarried = true;
    this.move(point);
  }

  move({ x, y }: Point): void {
    const inside = { x: clamp(x, 1, width - 1), y: clamp(y, 1, height - 1) };
    if (this.#isCarried && this.#scene.solidsAt(inside).length === 0) this.#position = inside;
  }

  release(): void {
    this.#isCarried = false;
  }

  frame(pen: Pen, seconds: number): void {
    this.#time += seconds;
    if (!this.#isCarried) this.#wander(seconds);
    const flicker = 1 + 0.015 * Math.sin(9 * this.#time) + 0.01 * Math.sin(23 * this.#time);
    const view = { origin: this.#position, range: flicker * this.controls.number("range"), mask: STONE };

    this.#lightFloor(view);
    pen.drawImage(this.#light.canvas, 0, 0);
    fill(pen, this.#stones, "#272a3f");
    this.#faces.build(this.#scene, this.#seen.build(this.#scene, view), 4);
    fill(pen, mesh(this.#faces), glow(pen, view.origin, view.range, "#fff0d0", "#e0a060c0", "#a0603000"));
    drawLamp(pen, view.origin, 3 + this.controls.number("flame") / 2);
  }

  /** Meanders, and turns away from whichever side has less room. */
  #wander(seconds: number): void {
    const room = (turn: number): number =>
      this.#scene.raycast({ origin: this.#position, direction: heading(this.#angle + turn) })?.distance ?? FEELER;
    const [left, ahead, right] = [-0.6, 0, 0.6].map((turn) => Math.min(room(turn) / FEELER, 1));
    const swerve = ahead < 0.4 ? 3 : 4 * (right - left);
    this.#angle += seconds * (swerve + 0.6 * Math.sin(0.7 * this.#time));
    const stride = seconds * SPEED * ahead;
    if (stride + 4 < room(0)) this.#position = step(this.#position, this.#angle, stride);
  }

  #lightFloor(view: View & { range: number }): void {
    const pen = this.#light;
    pen.globalCompositeOperation = "source-over";
    fillWorld(pen, "#000");
    pen.globalCompositeOperation = "lighter";
    for (let i = 0; i < SAMPLES; i++) {
      const origin = this.#pointOfFlame(i);
      fill(pen, outline(this.#scene.visible({ ...view, origin }).vertices), ONE_SAMPLE);
    }
    pen.globalCompositeOperation = "multiply";
    fillWorld(pen, glow(pen, view.origin, view.range, "#ffc878", "#d8924a", "#7e4820", "#301a0c", "#000"));
    pen.globalCompositeOperation = "lighter";
    fillWorld(pen, "#14182e");
    pen.globalCompositeOperation = "multiply";
    pen.drawImage(this.#floor.canvas, 0, 0);
  }

  /** The points lie as a sunflower's seeds do. One that would be past a wall stops short of it. */
  #pointOfFlame(i: number): Point {
    const angle = i * GOLDEN_ANGLE;
    const range = this.controls.number("flame") * Math.sqrt((i + 0.5) / SAMPLES);
    const hit = this.#scene.raycast({ origin: this.#position, direction: heading(angle) }, { range });
    return step(this.#position, angle, 0.99 * (hit?.distance ?? range));
  }
}
