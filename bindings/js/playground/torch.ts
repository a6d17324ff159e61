import { type Bounds, LitFaces, type Point, SoftLight, toPath2D, Triangles } from "sightline";
import type { Controls } from "./controls.js";
import { addCoverage } from "./coverage.js";
import type { Demo, Drag, Pen, Scale, Tick, World } from "./demo.js";
import { drawLamp, fill, fillWorld, glow, Layer } from "./draw.js";
import { distance } from "./geometry.js";
import { Ruins, STONE } from "./ruins.js";
import { Wanderer } from "./wanderer.js";

const FACE_DEPTH = 4;

/** A torch that wanders among ruins, or is carried. */
export class Torch implements Demo {
  readonly bounds: Bounds;
  readonly #ruins: Ruins;
  readonly #bearer: Wanderer;
  readonly #light = new SoftLight();
  readonly #faces = new LitFaces();
  readonly #triangles = new Triangles();
  readonly #inFullLight = new Layer((pen) => {
    this.#ruins.paint(pen);
  });
  readonly #inTheDark = new Layer((pen) => {
    this.#ruins.paint(pen);
    pen.globalCompositeOperation = "multiply";
    fillWorld(pen, "#14182e");
    pen.globalCompositeOperation = "source-over";
    fill(pen, this.#ruins.stones, "#232638");
  });
  #time = 0;

  constructor(
    private readonly controls: Controls,
    world: World,
  ) {
    this.bounds = world.bounds;
    this.#ruins = new Ruins(world);
    this.#bearer = new Wanderer(this.#ruins.scene, world.place(0.42, 0.52), -0.2);
  }

  grab(point: Point, { reach }: Scale): Drag | undefined {
    return distance(point, this.#bearer.position) < 2 * reach ? this.summon(point) : undefined;
  }

  summon(point: Point): Drag {
    return this.#bearer.carry(point);
  }

  frame(pen: Pen, { seconds, animates }: Tick): void {
    if (animates) {
      this.#time += seconds;
      this.#bearer.wander(seconds);
    }
    const { scene } = this.#ruins;
    const flame = this.controls.number("flame");
    const flicker = 1 + 0.015 * Math.sin(9 * this.#time) + 0.01 * Math.sin(23 * this.#time);
    const view = { origin: this.#bearer.position, range: flicker * this.controls.number("range"), mask: STONE };
    this.#faces.build(scene, this.#light.build(scene, view, flame), FACE_DEPTH);

    fillWorld(pen, "#000");
    addCoverage(pen, this.#triangles.clear().append(this.#light).append(this.#faces));
    pen.globalCompositeOperation = "multiply";
    fillWorld(pen, glow(pen, view.origin, view.range, "#ffc878", "#d8924a", "#7e4820", "#301a0c", "#000"));
    this.#inFullLight.draw(pen);
    pen.globalCompositeOperation = "lighter";
    this.#inTheDark.draw(pen);
    pen.globalCompositeOperation = "source-over";
    drawLamp(pen, view.origin, 3 + flame / 2, toPath2D(scene.visible(view)));
  }
}
