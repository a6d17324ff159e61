import type { Point, Segment } from "sightline";

/** A view's side, so that a viewer who stands right on a wall does not see both ways. No wall is likely to lie along it. */
export const ASIDE: Point = { x: 1, y: 0.618 };

export const clamp = (value: number, low: number, high: number): number => Math.max(low, Math.min(value, high));
export const distance = (a: Point, b: Point): number => Math.hypot(b.x - a.x, b.y - a.y);
export const angleOf = (from: Point, to: Point): number => Math.atan2(to.y - from.y, to.x - from.x);
export const heading = (angle: number): Point => ({ x: Math.cos(angle), y: Math.sin(angle) });

/** The point that is `length` away, at an angle. */
export function step(from: Point, angle: number, length: number): Point {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

/** Twice the area of a triangle, with the sign of its turn. */
export const turn = (a: Point, b: Point, c: Point): number => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

/** Where a point lies along a segment's line, from 0 at its start to 1 at its end. */
export function shareAlong({ a, b }: Segment, { x, y }: Point): number {
  return ((x - a.x) * (b.x - a.x) + (y - a.y) * (b.y - a.y)) / ((b.x - a.x) ** 2 + (b.y - a.y) ** 2) || 0;
}

export function nearestOn(segment: Segment, point: Point): Point {
  const { a, b } = segment;
  const share = clamp(shareAlong(segment, point), 0, 1);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
}

export const distanceToSegment = (point: Point, segment: Segment): number => distance(point, nearestOn(segment, point));

/** The item that is least far away, if any is within `reach`. */
export function nearest<Item>(items: Iterable<Item>, reach: number, away: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const own = away(item);
    if (own <= reach) [best, reach] = [item, own];
  }
  return best;
}

/** From each point to the next. */
export const linksOf = (points: readonly Point[]): Segment[] => points.slice(1).map((b, i) => ({ a: points[i], b }));

export function regularPolygon(center: Point, radius: number, sides: number, start = 0): Point[] {
  return Array.from({ length: sides }, (_, i) => step(center, start + (2 * Math.PI * i) / sides, radius));
}
