// The level of the torch and of the team.

import { type Point, Scene } from "sightline";
import type { Pen, World } from "./demo.js";
import { fill, fillWorld, outline } from "./draw.js";
import { regularPolygon, step } from "./geometry.js";

/** The edge of the world is on a layer of its own, which stops those who walk and not their light. */
export const [STONE, FENCE] = [1, 2];

function slab(center: Point, length: number, angle: number): Point[] {
  const corner = (along: number, across: number): Point =>
    step(step(center, angle, (along * length) / 2), angle + Math.PI / 2, 9 * across);
  return [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)];
}

function stonesOf(world: World): Point[][] {
  const place = world.place.bind(world);
  const colonnade = (down: number): Point[][] =>
    [0.2, 0.35, 0.5, 0.65, 0.8].map((across) => regularPolygon(place(across, down), 17, 20));
  return [
    ...colonnade(0.27),
    ...colonnade(0.73),
    regularPolygon(place(0.68, 0.5), 38, 4, Math.PI / 4),
    regularPolygon(place(0.25, 0.52), 22, 6, 0.3),
    regularPolygon(place(0.93, 0.14), 26, 5),
    regularPolygon(place(0.07, 0.88), 24, 3, 0.5),
    slab(place(0.08, 0.42), 110, 1.4),
    slab(place(0.3, 0.08), 100, 0.15),
    slab(place(0.62, 0.09), 80, -0.3),
    slab(place(0.92, 0.6), 120, 1.75),
    slab(place(0.44, 0.91), 120, -0.1),
    slab(place(0.76, 0.92), 60, 0.5),
  ];
}

export class Ruins {
  readonly scene: Scene;
  readonly stones = new Path2D();

  constructor(private readonly world: World) {
    this.scene = new Scene(world.bounds);
    for (const ring of stonesOf(world)) {
      this.scene.addPolygon(ring, { layers: STONE });
      this.stones.addPath(outline(ring));
    }
    this.scene.addRoom(world.corners, { layers: FENCE });
    this.scene.optimize();
  }

  /** As they look in full light. */
  paint(pen: Pen): void {
    const [long, short] = [48, 30];
    fillWorld(pen, "#9c9690");
    for (let row = 0; row * short < this.world.height; row++) {
      for (let x = (-(row % 2) * long) / 2; x < this.world.width; x += long) {
        pen.fillStyle = `hsl(30 8% ${String(84 + 5 * Math.sin(x * 12.9 + row * 78.2))}%)`;
        pen.fillRect(x, row * short, long - 1, short - 1);
      }
    }
    fill(pen, this.stones, "#fff");
  }
}
