import { api, check, slot } from "./engine.js";
import { wrongType } from "./errors.js";
import { Handle } from "./handle.js";
import { asPolygon } from "./outline.js";
import { VisibilityPolygon } from "./polygon.js";
import { resultNumber } from "./read.js";
import { VisibleRegion } from "./region.js";
import { addressOfScene, type Scene } from "./scene.js";
import { SoftLight } from "./soft-light.js";
import type { Outline } from "./types.js";
import { number } from "./write.js";

/** The faces of the solids that a light falls on: a band of constant depth behind each seen stretch of outline. */
export class LitFaces extends Handle {
  constructor() {
    super((result) => api.sl_faces_create(result), "sl_faces_destroy");
  }

  /** `depth` is in world units. The light must be current for the scene. */
  build(scene: Scene, lit: VisibilityPolygon | Outline | VisibleRegion | SoftLight, depth: number): this {
    const light = asPolygon(lit);
    let build = api.sl_faces_build;
    if (light instanceof SoftLight) build = api.sl_faces_build_soft;
    else if (light instanceof VisibleRegion) build = api.sl_faces_build_region;
    else if (!(light instanceof VisibilityPolygon))
      throw wrongType("light", "a VisibilityPolygon, a VisibleRegion or a SoftLight", light);
    check(build(addressOfScene(scene), light.address, number(depth, "depth"), this.address));
    return this;
  }

  get area(): number {
    return resultNumber(api.sl_faces_area(this.address, slot.result));
  }
}
