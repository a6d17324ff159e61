import { api, check, f32, f64, slot, u32 } from "./engine.js";
import { wrongType } from "./errors.js";
import { FLOAT_MESH, FLOAT_VERTEX, MESH } from "./layout.js";
import { type Drawable, meshOf } from "./mesh.js";
import { addressOfScene, type Scene } from "./scene.js";
import { spellings } from "./spelling.js";
import { team, writeTeam } from "./team.js";
import type { Color, Lamp } from "./types.js";
import { items, number, requireRoom } from "./write.js";

const WHITE = 0xffffff;

/** The `sl_triangles` that lamps are built in and copied from. It is never freed. */
let frame = 0;

function withRoom<Numbers extends Float32Array | Float64Array | Uint32Array>(array: Numbers, length: number): Numbers {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => Numbers)(2 * length);
  longer.set(array);
  return longer;
}

function requireColor(color: unknown): void {
  const isColor = Array.isArray(color)
    ? (color.length === 3 || color.length === 4) && color.every(Number.isFinite)
    : typeof color === "number" && color === (color & WHITE);
  if (!isColor) throw wrongType("color", "0xRRGGBB or [red, green, blue, alpha]", color);
}

/** Indexed triangles, counter-clockwise when y is up. The arrays are JavaScript's own, and are replaced when full. */
export class Triangles {
  /** The numbers in a vertex: x, y, u, v, coverage, and the x and y of the normal. */
  static readonly stride = 7;

  vertices: Float32Array | Float64Array;
  /** Red, green, blue and alpha for each vertex. */
  colors = new Float32Array(0);
  indices = new Uint32Array(0);
  /** How much of the arrays is in use. */
  vertexCount = 0;
  indexCount = 0;

  /** Start it with a `Float64Array` for `append` to keep every bit. */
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
  append(light: Drawable, color: Color = WHITE): this {
    requireColor(color);
    const mesh = meshOf(light);
    const first = this.#extend(mesh);
    const numbers = f64;
    const { vertices } = this;
    const end = this.vertexCount * Triangles.stride;
    for (let i = first * Triangles.stride, at = u32[(mesh + MESH.vertices) >> 2] >> 3; i < end; i++) {
      vertices[i] = numbers[at++];
    }
    this.#paint(first, this.vertexCount, color);
    return this;
  }

  /** Builds and adds a frame of lights in one call, rounded to 32 bits. Their views may slope. */
  appendLights(scene: Scene, lamps: readonly Lamp[]): this {
    const mesh = buildFrame(scene, lamps);
    const first = this.#extend(mesh);
    const numbers = f32;
    const words = u32;
    const { vertices, vertexCount } = this;
    let at = words[(mesh + FLOAT_MESH.vertices) >> 2] >> 2;
    for (let vertex = first; vertex < vertexCount;) {
      const start = vertex;
      const lamp = words[at + FLOAT_VERTEX.color / 4];
      for (; vertex < vertexCount && words[at + FLOAT_VERTEX.color / 4] === lamp; vertex++) {
        for (let k = 0; k < Triangles.stride; k++) vertices[vertex * Triangles.stride + k] = numbers[at + k];
        at += FLOAT_VERTEX.size / 4;
      }
      this.#paint(start, vertex, lamps[lamp].color ?? WHITE);
    }
    return this;
  }

  /** Takes the indices of either kind of mesh, and makes room for its vertices. Returns the first of those. */
  #extend(mesh: number): number {
    const words = u32;
    const { vertexCount: first, indexCount: firstIndex } = this;
    this.vertexCount += words[(mesh + MESH.vertexCount) >> 2];
    this.indexCount += words[(mesh + MESH.indexCount) >> 2];
    this.vertices = withRoom(this.vertices, this.vertexCount * Triangles.stride);
    this.colors = withRoom(this.colors, this.vertexCount * 4);
    const indices = (this.indices = withRoom(this.indices, this.indexCount));
    for (let i = firstIndex, end = this.indexCount, at = words[(mesh + MESH.indices) >> 2] >> 2; i < end; i++) {
      indices[i] = first + words[at++];
    }
    return first;
  }

  #paint(first: number, past: number, color: Color): void {
    const { colors } = this;
    const isPacked = typeof color === "number";
    const red = isPacked ? (color >> 16) / 255 : color[0];
    const green = isPacked ? ((color >> 8) & 255) / 255 : color[1];
    const blue = isPacked ? (color & 255) / 255 : color[2];
    const alpha = isPacked ? 1 : (color[3] ?? 1);
    for (let i = 4 * first; i < 4 * past; i += 4) {
      colors[i] = red;
      colors[i + 1] = green;
      colors[i + 2] = blue;
      colors[i + 3] = alpha;
    }
  }
}

/** The address of an `sl_float_mesh` in which each vertex has the number of its lamp for a colour. */
function buildFrame(scene: Scene, lamps: readonly Lamp[]): number {
  const from = addressOfScene(scene);
  if (frame === 0) {
    check(api.sl_triangles_create(slot.result));
    frame = u32[slot.result >> 2];
  }
  writeTeam(scene, lamps);
  const radii = items.reserve(12 * team.count);
  const numbers = radii + 8 * team.count;
  for (let i = 0; i < team.count; i++) {
    spellings.lamp.check(lamps[team.kept[i]]);
    const { radius = 0, color = WHITE } = lamps[team.kept[i]];
    requireColor(color);
    f64[(radii >> 3) + i] = number(radius, "radius");
    u32[(numbers >> 2) + i] = team.kept[i];
  }
  check(api.sl_triangles_clear(frame));
  check(api.sl_triangles_add_lights(frame, from, team.address, radii, numbers, team.count, 0));
  check(api.sl_triangles_get(frame, slot.result));
  return slot.result;
}
