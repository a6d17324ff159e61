import { CellSet } from "./cell-set.js";
import { api, check, slot, workspace } from "./engine.js";
import { wrongType } from "./errors.js";
import { LitFaces } from "./lit-faces.js";
import { asPolygon } from "./outline.js";
import { VisibilityPolygon } from "./polygon.js";
import { VisibleRegion } from "./region.js";
import { SoftLight } from "./soft-light.js";
import type { Outline } from "./types.js";

export type Drawable = VisibilityPolygon | Outline | VisibleRegion | SoftLight | LitFaces | CellSet;

function cut(light: unknown): number {
  if (light instanceof VisibilityPolygon) return api.sl_polygon_triangles(workspace, light.address, slot.result);
  if (light instanceof VisibleRegion) return api.sl_region_triangles(workspace, light.address, slot.result);
  if (light instanceof SoftLight) return api.sl_soft_light_triangles(workspace, light.address, slot.result);
  if (light instanceof LitFaces) return api.sl_faces_triangles(workspace, light.address, slot.result);
  if (light instanceof CellSet) return api.sl_cells_triangles(workspace, light.address, slot.result);
  throw wrongType("light", "a VisibilityPolygon, VisibleRegion, SoftLight, LitFaces or CellSet", light);
}

/** @internal The address of a light's `sl_mesh`. */
export function meshOf(light: Drawable): number {
  check(cut(asPolygon(light)));
  return slot.result;
}
