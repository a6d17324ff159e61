import type { Point, Segment } from "sightline";
import type { Pen } from "./demo.js";

export const NIGHT = "#0e1120";
export const EXPLORED = "#343c60";

export function outline(points: readonly Point[]): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  path.closePath();
  return path;
}

export function lines(segments: readonly Segment[]): Path2D {
  const path = new Path2D();
  for (const { a, b } of segments) {
    path.moveTo(a.x, a.y);
    path.lineTo(b.x, b.y);
  }
  return path;
}

export function disc({ x, y }: Point, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function fill(pen: Pen, path: Path2D, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill(path);
}

export function fillWorld(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fillRect(-1e6, -1e6, 2e6, 2e6);
}

export function stroke(pen: Pen, path: Path2D, style: string | CanvasGradient, thickness: number): void {
  pen.strokeStyle = style;
  pen.lineWidth = thickness;
  pen.lineCap = pen.lineJoin = "round";
  pen.stroke(path);
}

/** Evenly spaced colours, from a centre outwards. */
export function glow(pen: Pen, { x, y }: Point, radius: number, ...colors: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
  return gradient;
}

/** Its halo keeps to the ground that it lights. */
export function drawLamp(pen: Pen, center: Point, radius: number, lit: Path2D): void {
  pen.save();
  pen.clip(lit);
  fill(pen, disc(center, 5 * radius), glow(pen, center, 5 * radius, "#fff3d6cc", "#ffdf9e44", "#ffc46b00"));
  fill(pen, disc(center, radius), "#fff");
  pen.restore();
}

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser gives no 2D canvas");
  return pen;
}

/** A picture that is painted once, dot for dot with the canvas, and again when that changes its size. */
export class Layer {
  readonly #pen = penOf(Object.assign(document.createElement("canvas"), { width: 1, height: 1 }));

  constructor(private readonly paint: (pen: Pen) => void) {}

  draw(pen: Pen): void {
    const { canvas } = this.#pen;
    if (canvas.width !== pen.canvas.width || canvas.height !== pen.canvas.height) {
      [canvas.width, canvas.height] = [pen.canvas.width, pen.canvas.height];
      this.#pen.setTransform(pen.getTransform());
      this.paint(this.#pen);
    }
    pen.save();
    pen.resetTransform();
    pen.drawImage(canvas, 0, 0);
    pen.restore();
  }
}
