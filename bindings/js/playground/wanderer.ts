import type { Point, Scene } from "sightline";
import type { Drag } from "./demo.js";
import { heading, step } from "./geometry.js";

const SPEED = 55;
const FEELER = 70;
const GIRTH = 4;

/** Someone who feels their way with rays, or is carried. */
export class Wanderer {
  #time: number;
  #isCarried = false;

  constructor(
    private readonly scene: Scene,
    public position: Point,
    private angle: number,
  ) {
    this.#time = 5 * angle;
  }

  /** It waits outside while the pointer is over a solid. */
  carry(point: Point): Drag {
    const move = (to: Point): void => {
      if (this.scene.solidsAt(to).length === 0) this.position = to;
    };
    const putDown = (): boolean => (this.#isCarried = false);
    this.#isCarried = true;
    move(point);
    return { move, end: putDown, cancel: putDown };
  }

  /** Meanders, and turns away from whichever side has less room. */
  wander(seconds: number): void {
    if (this.#isCarried) return;
    this.#time += seconds;
    const room = (turn: number): number =>
      this.scene.raycast({ origin: this.position, direction: heading(this.angle + turn) })?.distance ?? FEELER;
    const [left, ahead, right] = [-0.6, 0, 0.6].map((turn) => Math.min(room(turn) / FEELER, 1));
    const swerve = ahead < 0.4 ? 3 : 4 * (right - left);
    this.angle += seconds * (swerve + 0.6 * Math.sin(0.7 * this.#time));
    const stride = seconds * SPEED * ahead;
    if (stride + GIRTH < room(0)) this.position = step(this.position, this.angle, stride);
  }
}
