import { CellSet } from "./cell-set.js";
import { api, check, f64, slot, u32, workspace } from "./engine.js";
import { wrongType } from "./errors.js";
import { MESH } from "./layout.js";
import { LitFaces } from "./lit-faces.js";
import { VisibilityPolygon } from "./polygon.js";
import { VisibleRegion } from "./region.js";
import { SoftLight } from "./soft-light.js";
import { requireRoom } from "./write.js";

type Light = VisibilityPolygon | VisibleRegion | SoftLight | LitFaces | CellSet;

/** Writes a light's mesh to `slot.result`, and returns the status. */
function cut(light: Light): number {
  if (light instanceof VisibilityPolygon) return api.sl_polygon_triangles(workspace, light.address, slot.result);
  if (light instanceof VisibleRegion) return api.sl_region_triangles(workspace, light.address, slot.result);
  if (light instanceof SoftLight) return api.sl_soft_light_triangles(workspace, light.address, slot.result);
  if (light instanceof LitFaces) return api.sl_faces_triangles(workspace, light.address, slot.result);
  if (light instanceof CellSet) return api.sl_cells_triangles(workspace, light.address, slot.result);
  throw wrongType("light", "a VisibilityPolygon, VisibleRegion, SoftLight, LitFaces or CellSet", light);
}

function withRoom<Numbers extends Float32Array | Float64Array | Uint32Array>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(2 * length);
  longer.set(array);
  return longer;
}

/** Indexed triangles, counter-clockwise when y is up. The arrays are JavaScript's own, and are replaced when full. */
export class Triangles {
  /** The numbers in a vertex: x, y, u, v, coverage, and the x and y of the normal. */
  static readonly stride = 7;

  vertices: Float32Array | Float64Array;
  indices = new Uint32Array(0);
  /** How much of the two arrays is in use. */
  vertexCount = 0;
  indexCount = 0;

  /** Start it with a `Float64Array` to keep every bit. */
  constructor(vertices: Float32Array | Float64Array = new Float32Array(0)) {
    requireRoom(vertices, 0, "vertices");
    this.vertices = vertices;
  }

  clear(): this {
    this.vertexCount = 0;
    this.indexCount = 0;
    return this;
  }

  /** Adds a light's triangles, so that many lights can share one draw call. */
  append(light: Light): this {
    check(cut(light));
    const vertexCount = u32[(slot.result + MESH.vertexCount) >> 2];
    const indexCount = u32[(slot.result + MESH.indexCount) >> 2];
    const numbers = u32[(slot.result + MESH.vertices) >> 2] >> 3;
    const corners = u32[(slot.result + MESH.indices) >> 2] >> 2;
    const start = this.vertexCount * Triangles.stride;
    const length = vertexCount * Triangles.stride;
    const vertices = (this.vertices = withRoom(this.vertices, start + length));
    const indices = (this.indices = withRoom(this.indices, this.indexCount + indexCount));
    for (let i = 0; i < length; i++) vertices[start + i] = f64[numbers + i];
    for (let i = 0; i < indexCount; i++) indices[this.indexCount + i] = this.vertexCount + u32[corners + i];
    this.vertexCount += vertexCount;
    this.indexCount += indexCount;
    return this;
  }
}
