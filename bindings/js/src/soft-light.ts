import { api, check, slot, workspace } from "./engine.js";
import { Handle } from "./handle.js";
import { resultFlag, resultNumber } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import type { Point, View } from "./types.js";
import { number, writePoint, writeView } from "./write.js";

/** A round light with soft shadows. Draw its `Triangles` with additive blending, scaled by their coverage. */
export class SoftLight extends Handle {
  constructor() {
    super((result) => api.sl_soft_light_create(result), "sl_soft_light_destroy");
  }

  /** `radius` is that of the glowing disc, in world units. */
  build(scene: Scene, view: View, radius: number): this {
    check(
      api.sl_soft_light_build_with(
        workspace,
        addressOfScene(scene),
        writeView(view, scene.table),
        number(radius, "radius"),
        this.address,
      ),
    );
    return this;
  }

  /** The share of the light that gets to a point, from 0 to 1. */
  coverageAt(point: Point): number {
    return resultNumber(
      api.sl_soft_light_coverage_at(this.address, writePoint(slot.first, point, "point"), slot.result),
    );
  }

  /** False if building it again like this could give another result. */
  isCurrent(scene: Scene, view: View, radius: number): boolean {
    const size = number(radius, "radius");
    return resultFlag(
      api.sl_soft_light_is_current(
        this.address,
        addressOfScene(scene),
        writeView(view, scene.table),
        size,
        slot.result,
      ),
    );
  }
}
