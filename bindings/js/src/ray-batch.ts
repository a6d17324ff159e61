// Casts rays from one typed array into another.

import { api, check, f64, slot, u32, u8, workspace } from "./engine.js";
import { SightlineError, wrongType } from "./errors.js";
import { FILTER, HIT, POINT } from "./layout.js";
import { resultFlag } from "./read.js";
import type { Scene } from "./scene.js";
import type { BodyId, Reach } from "./types.js";
import { items, rangeOf, requireRoom, writeFilter } from "./write.js";

type Numbers = Float64Array | Float32Array;
type BatchOptions = Reach & { bodies?: (BodyId | null)[] };

/** What the rays being cast share. `scene` and `filter` are addresses, and `slope` is rise over run. */
const batch = { scene: 0, filter: 0, slope: 0 };

/** Whether the end of the pair in `slot.first` is seen from its start along the batch's slope, and is on no wall. */
function endsInTheOpen(): boolean {
  const { scene, filter } = batch;
  const ends = slot.first >> 3;
  const end = ends + 2;
  if (filter !== 0) {
    const run = Math.sqrt((f64[end] - f64[ends]) ** 2 + (f64[end + 1] - f64[ends + 1]) ** 2);
    f64[(filter + FILTER.target) >> 3] = f64[(filter + FILTER.eye) >> 3] + batch.slope * run;
  }
  if (!resultFlag(api.sl_line_of_sight(scene, slot.first, slot.first + POINT, filter, slot.result))) return false;
  f64.copyWithin(ends, end, end + 2);
  check(api.sl_walls_in(workspace, scene, slot.first, 0, slot.result, slot.count));
  return u32[slot.count >> 2] === 0;
}

/**
 * The nearest float may be behind the wall, or behind a corner that the ray grazed. So this tries floats in front of
 * the hit, and then further and further back along the ray, down to its origin. `ray` and `hit` are indices of `f64`.
 */
function roundPoint(ray: number, hit: number, out: Float32Array, at: number): void {
  const x = f64[hit];
  const y = f64[hit + 1];
  if (out[at] === x && out[at + 1] === y) return;
  const distance = f64[hit + 4];
  const step = 2 ** -23 * Math.max(Math.abs(x), Math.abs(y), distance);
  const backX = (f64[ray] - x) / (distance || 1);
  const backY = (f64[ray + 1] - y) / (distance || 1);
  const isCap = f64[hit + 2] === 0 && f64[hit + 3] === 0;
  const offX = step * (isCap ? backX : f64[hit + 2]);
  const offY = step * (isCap ? backY : f64[hit + 3]);
  for (let back = 0; back <= distance; back = 2 * back + step) {
    for (let turn = 1; turn < 4; turn++) {
      const aside = (turn % 3) - 1;
      f64.copyWithin(slot.first >> 3, ray, ray + 2);
      f64[(slot.first + POINT) >> 3] = Math.fround((out[at] = x + back * backX + offX - aside * offY));
      f64[((slot.first + POINT) >> 3) + 1] = Math.fround((out[at + 1] = y + back * backY + offY + aside * offX));
      if (endsInTheOpen()) return;
    }
  }
  out[at] = f64[ray];
  out[at + 1] = f64[ray + 1];
}

/** @internal */
export function castBatch(scene: Scene, rays: Numbers, hits: Numbers, options: BatchOptions): void {
  requireRoom(rays, 0, "rays");
  if (rays.length % 4 !== 0) throw new SightlineError("wrong_buffer_size", "rays needs four numbers for each ray");
  const count = rays.length / 4;
  requireRoom(hits, 5 * count, "hits");
  const range = rangeOf(options);
  const { bodies } = options;
  if (bodies !== undefined && !Array.isArray(bodies)) throw wrongType("bodies", "an array", bodies);
  const isRounded = hits instanceof Float32Array;
  const given = items.reserve(8 * rays.length + (isRounded ? count * HIT.size : 0));
  f64.set(rays, given >> 3);
  const filter = writeFilter(options, scene.table);
  check(api.sl_raycast_many(workspace, scene.address, given, count, range, filter, slot.result));
  let at = u32[slot.result >> 2];
  if (isRounded) {
    // The list lasts only until the workspace's next call.
    u8.copyWithin(given + 8 * rays.length, at, at + count * HIT.size);
    at = given + 8 * rays.length;
    batch.scene = scene.address;
    batch.filter = filter;
    batch.slope = options.elevation && range > 0 ? (options.elevation.target - options.elevation.eye) / range : 0;
  }
  for (let i = 0; i < count; i++, at += HIT.size) {
    const body = scene.table.read(at + HIT.body);
    for (let k = 0; k < 5; k++) hits[5 * i + k] = f64[(at >> 3) + k];
    if (!body) hits[5 * i + 4] = Infinity;
    else if (isRounded) roundPoint((given >> 3) + 4 * i, at >> 3, hits, 5 * i);
    if (bodies) bodies[i] = body;
  }
}
