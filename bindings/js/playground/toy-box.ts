import Matter from "matter-js";
import type { World } from "./demo.js";

const { Bodies, Body, Composite, Engine, Vector } = Matter;

const COLORS = ["#2fa391", "#4a7fe8", "#8b68dc", "#3f9e52", "#d05fa6"];
const TOYS = 26;
/** Seconds. */
const TICK = 1 / 120;
/** Radians in a second. */
const PADDLE_SPEED = 0.8;

const fixed = () => ({ isStatic: true, friction: 0, render: { fillStyle: "#454b6b" } });

function cross({ x, y }: Matter.Vector, size: number, options: Matter.IBodyDefinition): Matter.Body {
  return Body.create({ ...options, parts: [Bodies.rectangle(x, y, size, 16), Bodies.rectangle(x, y, 16, size)] });
}

/** Toys fall clear of the shelf. The golden ratio spreads them evenly. */
const lane = (i: number): number => 0.42 + 0.52 * ((i * 0.618) % 1);

function toy(i: number, start: Matter.Vector): Matter.Body {
  const options = { restitution: 0.3, friction: 0.01, render: { fillStyle: COLORS[i % COLORS.length] } };
  const sides = [3, 4, 5, 16][i % 4];
  const body = i % 7 === 0 ? cross(start, 52, options) : Bodies.polygon(start.x, start.y, sides, 20, options);
  Body.setAngle(body, i);
  Body.setAngularVelocity(body, 0.03 * Math.cos(i));
  return body;
}

/** A shelf with a crate on it, and toys that fall past pegs and paddles, to come in again from above. */
export class ToyBox {
  readonly #engine = Engine.create({ gravity: { y: 0.09 } });
  readonly #paddles: Matter.Body[];
  readonly world = this.#engine.world;
  #untilTick = 0;
  #returns = 0;

  constructor(private readonly room: World) {
    const at = this.#at.bind(this);
    this.#paddles = [at(0.42, 0.76), at(0.78, 0.72)].map((center) => cross(center, room.width / 6, fixed()));
    const crate = at(0.18, 0.22);
    const pegs = [at(0.1, 0.62), at(0.22, 0.82), at(0.27, 0.55), at(0.6, 0.6), at(0.92, 0.5)];
    Composite.add(this.world, [
      Bodies.rectangle(crate.x, crate.y + 32, 130, 16, fixed()),
      Bodies.rectangle(crate.x, crate.y, 48, 48, { render: { fillStyle: "#f0524f" } }),
      ...pegs.map(({ x, y }) => Bodies.circle(x, y, 11, fixed())),
      ...this.#paddles,
      ...Array.from({ length: TOYS }, (_, i) => toy(i, at(lane(i), i / TOYS - 0.1))),
    ]);
  }

  /** A body that is `held` stays where it is taken. */
  advance(seconds: number, held?: Matter.Body | null): void {
    for (this.#untilTick -= seconds; this.#untilTick < 0; this.#untilTick += TICK) {
      for (const paddle of this.#paddles) Body.rotate(paddle, -PADDLE_SPEED * TICK);
      Engine.update(this.#engine, 1000 * TICK);
    }
    for (const body of this.world.bodies) {
      if (body === held || body.bounds.min.y < this.room.height + 10) continue;
      Body.setPosition(body, this.#at(lane(this.#returns++), -0.07));
      Body.setVelocity(body, Vector.create(0, 1));
    }
  }

  #at(across: number, down: number): Matter.Vector {
    const { x, y } = this.room.place(across, down);
    return Vector.create(x, y);
  }
}
