// Maps that come from files, and go to them.

import type { Point } from "sightline";
import { fromFoundry, fromUvtt, type TabletopMap, type Wall as TabletopWall } from "sightline/vtt";
import { clamp } from "../geometry.js";
import { type EditorMap, FORMAT, readMap, type Viewer, writeMap } from "./map.js";
import { CEILING, type Kind, SQUARE, type Wall } from "./walls.js";

const LARGEST_FILE = 64 * 2 ** 20;
const METRES_IN_SQUARE = 1.5;

function kindOf(wall: TabletopWall): Kind {
  const { sight } = wall.blocks;
  if (!sight) return "window";
  if ("open" in wall) return "door";
  if (sight.blocksAt) return "window";
  return sight.terrain ? "terrain" : wall.oneWay ? "oneWay" : "wall";
}

/** Scaled so that its squares are the editor's. The viewer starts at a light, since those are seldom outside the rooms. */
function fromTabletop(
  { scene, walls, lights, gridSize, gridDistance }: TabletopMap,
  name: string,
  viewer: Viewer,
): EditorMap {
  const zoom = SQUARE / gridSize;
  const zoomed = ({ x, y }: Point): Point => ({ x: x * zoom, y: y * zoom });
  const metres = (height: number): number => clamp((height / gridDistance) * METRES_IN_SQUARE, 0, CEILING);
  const convert = (wall: TabletopWall): Wall => {
    const { least, most } = wall.blocks.sight?.blocksAt ?? {};
    return {
      a: zoomed(wall.a),
      b: zoomed(wall.b),
      kind: kindOf(wall),
      bottom: metres(wall.heights?.bottom ?? -Infinity),
      top: metres(wall.heights?.top ?? Infinity),
      isOpen: "open" in wall && wall.open === true,
      oneWay: wall.oneWay,
      blocksAt: least ? { least: least * zoom } : most ? { most: most * zoom } : undefined,
    };
  };
  const [left, top, right, bottom] = scene.bounds.map((value) => value * zoom);
  scene.dispose();
  const isOnMap = ({ x, y }: Point): boolean => x > left && x < right && y > top && y < bottom;
  const origin = lights.map((light) => zoomed(light.origin)).find(isOnMap) ?? {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
  };
  const map: EditorMap = {
    name,
    bounds: [left, top, right, bottom],
    walls: walls.map(convert),
    viewer: { ...viewer, origin },
  };
  // What cannot be read back must not be stored.
  return readMap(JSON.parse(writeMap(map)));
}

/** One of the editor's own maps, a Foundry VTT scene or a Universal VTT file. Those two take the `viewer`'s sliders. */
export async function openFile(file: File, viewer: Viewer): Promise<{ map: EditorMap; notes: string[] }> {
  if (file.size > LARGEST_FILE) throw new Error("it is past the limit of 64 MiB");
  const json = JSON.parse(await file.text()) as Partial<Record<string, unknown>> | null;
  if (json?.format === FORMAT) return { map: readMap(json), notes: [] };
  const isUvtt = Object.keys(json ?? {}).some((key) => /^(line_of_sight|resolution)$/i.test(key));
  const tabletop = isUvtt ? fromUvtt(json) : fromFoundry(json);
  const storey = tabletop.levels.length > 1 ? tabletop.levels.find(({ id }) => id === tabletop.level) : undefined;
  const name = (typeof json?.name === "string" && json.name) || file.name.replace(/\.\w+$/, "");
  const notes = [...(storey ? [`This is its level “${storey.name}”.`] : []), ...tabletop.notes];
  return { map: fromTabletop(tabletop, name.slice(0, 100), viewer), notes };
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  setTimeout(URL.revokeObjectURL.bind(URL), 60_000, href);
}
