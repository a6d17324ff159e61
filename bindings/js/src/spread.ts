import { api, check, slot, workspace } from "./engine.js";
import { Handle } from "./handle.js";
import { resultFlag, resultNumber, resultPoints } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import type { Point, View } from "./types.js";
import { writePoint, writeView } from "./write.js";

/** The shortest way round walls from one place to all that is within a range of walking, as for a noise or a blast. */
export class Spread extends Handle {
  constructor() {
    super((result) => api.sl_spread_create(result), "sl_spread_destroy");
  }

  /** Spreads from the view's origin, up to its range. A cone limits the first leg. */
  build(scene: Scene, view: View): this {
    check(api.sl_spread_build(addressOfScene(scene), writeView(view, scene.table), this.address));
    return this;
  }

  /** The length of the shortest way to a point, or `Infinity` if that is out of range. */
  distanceTo(point: Point): number {
    return resultNumber(api.sl_spread_distance_to(this.address, writePoint(slot.first, point, "point"), slot.result));
  }

  /** That way: the origin, each corner that it turns at, and the point. It is empty if there is none. */
  pathTo(point: Point): Point[] {
    const place = writePoint(slot.first, point, "point");
    return resultPoints(api.sl_spread_path_to(workspace, this.address, place, slot.result, slot.count));
  }

  /** False if building it again for this view could give another result. */
  isCurrent(scene: Scene, view: View): boolean {
    return resultFlag(
      api.sl_spread_is_current(this.address, addressOfScene(scene), writeView(view, scene.table), slot.result),
    );
  }
}
