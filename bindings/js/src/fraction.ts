// How much of a target a polygon or a region holds.

import { api, slot } from "./engine.js";
import { resultNumber } from "./read.js";
import type { Bounds, Point, Target } from "./types.js";
import { requireObject, writeBounds, writeCircle, writePair, writePoints } from "./write.js";

const CALLS = {
  polygon: {
    circle: "sl_polygon_circle_fraction",
    segment: "sl_polygon_segment_fraction",
    box: "sl_polygon_box_fraction",
    ring: "sl_polygon_ring_fraction",
  },
  region: {
    circle: "sl_region_circle_fraction",
    segment: "sl_region_segment_fraction",
    box: "sl_region_box_fraction",
    ring: "sl_region_ring_fraction",
  },
} as const;

const isBox = (target: Bounds | readonly Point[]): target is Bounds => typeof target[0] === "number";

function measure(kind: keyof typeof CALLS, handle: number, target: Target): number {
  const { circle, segment, box, ring } = CALLS[kind];
  if ("center" in target) return api[circle](handle, writeCircle(slot.first, target), slot.result);
  if (!("length" in target))
    return api[segment](handle, writePair(slot.first, target.a, "a", target.b, "b"), slot.result);
  if (isBox(target)) return api[box](handle, writeBounds(slot.first, target, "box"), slot.result);
  return api[ring](handle, writePoints(target), target.length, slot.result);
}

export function fractionSeen(kind: keyof typeof CALLS, handle: number, target: Target): number {
  requireObject(target, "target");
  return resultNumber(measure(kind, handle, target));
}
