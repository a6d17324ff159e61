import { type Point, type Segment, Triangles } from "sightline";
import { height, type Pen, width } from "./demo.js";

export const NIGHT = "#0e1120";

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

const triangles = new Triangles();

/** One path, since triangles that are filled one by one show their seams. */
export function mesh(light: Parameters<Triangles["append"]>[0]): Path2D {
  const { vertices, indices, indexCount } = triangles.clear().append(light);
  const path = new Path2D();
  for (let i = 0; i < indexCount; i++) {
    const first = indices[i] * Triangles.stride;
    if (i % 3 === 0) path.moveTo(vertices[first], vertices[first + 1]);
    else path.lineTo(vertices[first], vertices[first + 1]);
  }
  return path;
}

export function fill(pen: Pen, path: Path2D, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill(path);
}

export function fillWorld(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fillRect(0, 0, width, height);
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

export function drawLamp(pen: Pen, center: Point, radius = 6): void {
  fill(pen, disc(center, 5 * radius), glow(pen, center, 5 * radius, "#fff3d6cc", "#ffdf9e44", "#ffc46b00"));
  fill(pen, disc(center, radius), "#fff");
}

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser gives no 2D canvas");
  return pen;
}

/** A picture off the screen, with one pixel for each unit of the world unless another size is given. */
export function newLayer(columns = width, rows = height): Pen {
  return penOf(Object.assign(document.createElement("canvas"), { width: columns, height: rows }));
}
