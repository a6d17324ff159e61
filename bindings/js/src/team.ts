// Writes many views as one array.

import { f64, Scratch, u32, u8 } from "./engine.js";
import { FILTER, ID, VIEW } from "./layout.js";
import type { Scene } from "./scene.js";
import type { View } from "./types.js";
import { requireArray, writeView } from "./write.js";

const memory = new Scratch();

/** What `writeTeam` last wrote. The first `count` of `kept` say which of the views those are. */
export const team = { address: 0, count: 0, kept: [] as number[] };

/** Writes the views, followed by their ignore lists. One that is outside the bounds sees nothing, and is left out. */
export function writeTeam(scene: Scene, views: readonly View[]): void {
  requireArray(views, "views");
  const [left, bottom, right, top] = scene.bounds;
  let idCount = 0;
  for (const view of views as readonly (View | null)[]) idCount += Array.isArray(view?.ignore) ? view.ignore.length : 0;
  team.address = memory.reserve(views.length * VIEW.size + idCount * ID);
  team.count = 0;
  let ids = team.address + views.length * VIEW.size;
  for (let i = 0; i < views.length; i++) {
    const view = views[i];
    const written = writeView(view, scene.table);
    const x = f64[(written + VIEW.origin) >> 3];
    const y = f64[((written + VIEW.origin) >> 3) + 1];
    if (Number.isFinite(x + y) && (x < left || x > right || y < bottom || y > top)) continue;
    const list = (written + VIEW.filter + FILTER.ignore) >> 2;
    const bytes = (view.ignore?.length ?? 0) * ID;
    if (bytes > 0) u8.copyWithin(ids, u32[list], u32[list] + bytes);
    u32[list] = ids;
    ids += bytes;
    team.kept[team.count] = i;
    u8.copyWithin(team.address + team.count++ * VIEW.size, written, written + VIEW.size);
  }
}
