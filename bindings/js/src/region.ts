import { api, check, slot, workspace } from "./engine.js";
import { Handle } from "./handle.js";
import { resultFlag, resultNumber } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import type { Point, View } from "./types.js";
import { writePoint, writeView } from "./write.js";

/** What a view sees when its eye and target are at different heights. It can have holes, so draw its `Triangles`. */
export class VisibleRegion extends Handle {
  constructor() {
    super((result) => api.sl_region_create(result), "sl_region_destroy");
  }

  build(scene: Scene, view: View): this {
    check(api.sl_region_build(workspace, addressOfScene(scene), writeView(view, scene.table), this.address));
    return this;
  }

  get area(): number {
    return resultNumber(api.sl_region_area(this.address, slot.result));
  }

  contains(point: Point): boolean {
    return resultFlag(api.sl_region_contains(this.address, writePoint(slot.first, point, "point"), slot.result));
  }

  /** False if building it again for this view could give another result. */
  isCurrent(scene: Scene, view: View): boolean {
    return resultFlag(
      api.sl_region_is_current(this.address, addressOfScene(scene), writeView(view, scene.table), slot.result),
    );
  }
}
