import { api, check, slot, u32, workspace } from "./engine.js";
import { fractionSeen } from "./fraction.js";
import { Handle } from "./handle.js";
import { resultFlag, resultNumber, resultPoints } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import type { Bounds, Point, Sun, Target, View } from "./types.js";
import { writeBounds, writePoint, writeSun, writeView } from "./write.js";

/** What a view sees when its eye and target are at different heights, or what the sun lights of a box. It can have holes. */
export class VisibleRegion extends Handle {
  constructor() {
    super((result) => api.sl_region_create(result), "sl_region_destroy");
  }

  build(scene: Scene, view: View): this {
    check(api.sl_region_build(workspace, addressOfScene(scene), writeView(view, scene.table), this.address));
    return this;
  }

  /** The lit part of a box, such as the camera's. */
  buildSunlit(scene: Scene, sun: Sun, box: Bounds): this {
    const from = addressOfScene(scene);
    check(
      api.sl_region_build_sunlit(
        workspace,
        from,
        writeSun(sun, scene.table),
        writeBounds(slot.first, box, "box"),
        this.address,
      ),
    );
    return this;
  }

  /** A copy of the outline. Holes wind the other way, so either of a canvas's fill rules draws it. */
  rings(): Point[][] {
    check(api.sl_region_ring_count(this.address, slot.count));
    return Array.from({ length: u32[slot.count >> 2] }, (_, i) =>
      resultPoints(api.sl_region_ring(this.address, i, slot.result, slot.count)),
    );
  }

  get area(): number {
    return resultNumber(api.sl_region_area(this.address, slot.result));
  }

  contains(point: Point): boolean {
    return resultFlag(api.sl_region_contains(this.address, writePoint(slot.first, point, "point"), slot.result));
  }

  /** The share of a disc's, a box's or a ring's area, or of a segment's length, that is seen. */
  seenFraction(target: Target): number {
    return fractionSeen("region", this.address, target);
  }

  /** False if building it again for this sun and box could give another result. */
  isCurrentSunlit(scene: Scene, sun: Sun, box: Bounds): boolean {
    const from = addressOfScene(scene);
    return resultFlag(
      api.sl_region_is_current_sunlit(
        this.address,
        from,
        writeSun(sun, scene.table),
        writeBounds(slot.first, box, "box"),
        slot.result,
      ),
    );
  }

  /** False if building it again for this view could give another result. */
  isCurrent(scene: Scene, view: View): boolean {
    return resultFlag(
      api.sl_region_is_current(this.address, addressOfScene(scene), writeView(view, scene.table), slot.result),
    );
  }
}
