import type { Point, Segment } from "sightline";

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));
export const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
export const angleOf = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);
export const heading = (angle: number): Point => ({ x: Math.cos(angle), y: Math.sin(angle) });

/** The point that is `length` away, at an angle. */
export function step(from: Point, angle: number, length: number): Point {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

export function distanceToSegment(point: Point, { a, b }: Segment): number {
  const angle = angleOf(a, b);
  const along = distance(a, point) * Math.cos(angleOf(a, point) - angle);
  return distance(point, step(a, angle, clamp(along, 0, distance(a, b))));
}

export function regularPolygon(center: Point, radius: number, sides: number, turn = 0): Point[] {
  return Array.from({ length: sides }, (_, i) => step(center, turn + (2 * Math.PI * i) / sides, radius));
}
