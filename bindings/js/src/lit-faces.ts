import { api, check, slot } from "./engine.js";
import { wrongType } from "./errors.js";
import { Handle } from "./handle.js";
import { VisibilityPolygon } from "./polygon.js";
import { resultNumber } from "./read.js";
import { addressOfScene, type Scene } from "./scene.js";
import { SoftLight } from "./soft-light.js";
import { number } from "./write.js";

/** The faces of the solids that a light falls on: a band of constant depth behind each seen stretch of outline. */
export class LitFaces extends Handle {
  constructor() {
    super((result) => api.sl_faces_create(result), "sl_faces_destroy");
  }

  /** `depth` is in world units. The light must be current for the scene. */
  build(scene: Scene, light: VisibilityPolygon | SoftLight, depth: number): this {
    const isSoft = light instanceof SoftLight;
    if (!isSoft && !(light instanceof VisibilityPolygon))
      throw wrongType("light", "a VisibilityPolygon or a SoftLight", light);
    const build = isSoft ? api.sl_faces_build_soft : api.sl_faces_build;
    check(build(addressOfScene(scene), light.address, number(depth, "depth"), this.address));
    return this;
  }

  get area(): number {
    return resultNumber(api.sl_faces_area(this.address, slot.result));
  }
}
