import { buildMap, colorOf, MASKS, requireFormat, SENSES, type WallPlan } from "./build.js";
import { canvasOf, type FoundryGrid, gridOf } from "./canvas.js";
import { Field } from "./field.js";
import type { Block, Light, Sense, TabletopMap, Wall } from "./types.js";

const [NONE, LIMITED, NORMAL, PROXIMITY, DISTANCE] = [0, 10, 20, 30, 40];

/** Up to version 0.8 the codes are 0 to 2, and `sense` stands for sight, light and any sound that is not given. */
function codeOf(wall: Field, sense: Sense): number {
  const own = wall.get(sense);
  if (!own.isAbsent && (sense === "sight" || sense === "light"))
    return own.code(NORMAL, NONE, LIMITED, PROXIMITY, DISTANCE);
  if (own.isAbsent && sense !== "move") return [NONE, NORMAL, LIMITED][wall.get("sense").code(1, 0, 2)];
  const code =
    sense === "move" ? own.code(NORMAL, NONE, 1) : own.code(NORMAL, NONE, LIMITED, PROXIMITY, DISTANCE, 1, 2);
  return code === 1 ? NORMAL : code === 2 ? LIMITED : code;
}

/** Without a distance, a proximity wall is an ordinary one. */
function blockOf(wall: Field, sense: Sense, grid: FoundryGrid): Block | undefined {
  const code = codeOf(wall, sense);
  if (code === NONE) return undefined;
  if (code <= NORMAL || wall.get("threshold").get(sense).number(0) === 0) return { terrain: code === LIMITED };
  const pixels = wall.get("threshold").get(sense).positive() * grid.pixelsPerUnit;
  return { terrain: false, blocksAt: code === PROXIMITY ? { least: pixels } : { most: pixels } };
}

/** From the flags of the Wall Height module, under its new names or else its old ones. */
function heightsOf(wall: Field): Wall["heights"] {
  const current = wall.get("flags").get("wall-height");
  const range = current.or(wall.get("flags").get("wallHeight"));
  const end = (name: string, unbounded: number): number => {
    const height = range.get(current.isAbsent ? `wallHeight${name}` : name.toLowerCase());
    return [unbounded, String(unbounded), ""].includes(height.value as string) ? unbounded : height.number(unbounded);
  };
  const heights = { bottom: end("Bottom", -Infinity), top: end("Top", Infinity) };
  return heights.bottom === -Infinity && heights.top === Infinity ? undefined : heights;
}

function readWall(wall: Field, grid: FoundryGrid, hasHeights: boolean): WallPlan {
  const c = wall.get("c").items();
  if (c.length !== 4) wall.fail(`${wall.path}.c needs 4 numbers, and has ${String(c.length)}`);
  const ends = [0, 2].map((i) => ({ x: c[i].number(), y: c[i + 1].number() }));
  // Direction 2 blocks the side that a one-way wall from a to b does, and direction 1 the other.
  const direction = wall.get("dir").code(0, 1, 2);
  const [a, b] = direction === 1 ? ends.reverse() : ends;
  const heights = hasHeights ? heightsOf(wall) : undefined;
  // No height is between these, so the Wall Height module lets everything pass.
  const isUpsideDown = heights !== undefined && heights.bottom > heights.top;
  const blocks: Wall["blocks"] = {};
  for (const sense of SENSES) {
    const block = blockOf(wall, sense, grid);
    if (block && !isUpsideDown) blocks[sense] = block;
  }
  const kind = wall.get("door").code(0, 1, 2);
  const state = kind === 0 ? 0 : wall.get("ds").code(0, 1, 2);
  return {
    id: wall.get("_id").string(),
    a,
    b,
    blocks,
    oneWay: direction !== 0,
    heights: isUpsideDown ? undefined : heights,
    door: kind === 0 ? undefined : { open: state === 1, locked: state === 2, secret: kind === 2 },
  };
}

/** The type of a light that passes walls, up to version 0.8. */
const UNIVERSAL = "u";

function dependsOnDarkness(light: Field): boolean {
  const range = light.get("config").or(light).get("darkness");
  return range.get("min").number(0) > 0 || range.get("max").number(1) < 1;
}

/** None for a light that is switched off, or that is a source of darkness. */
function readLight(light: Field, grid: FoundryGrid): Light[] {
  const config = light.get("config").or(light);
  const [dim, bright] = ["dim", "bright"].map((name) => config.get(name).number(0) * grid.pixelsPerUnit);
  // Before version 12, darkness was a negative luminosity, and before that a negative radius.
  const isDark = config.get("negative").boolean(false) || Math.min(config.get("luminosity").number(0), dim, bright) < 0;
  if (light.get("hidden").boolean(false) || isDark) return [];
  const degrees = config.get("angle").number(360) || 360;
  if (degrees < 0 || degrees > 360) config.get("angle").expect("a number from 0 to 360");
  return [
    {
      origin: { x: light.get("x").number(), y: light.get("y").number() },
      range: Math.max(dim, bright),
      bright,
      // A light that is not turned shines down the screen.
      facing: ((light.get("rotation").number(0) + 90) / 180) * Math.PI,
      fov: (degrees / 180) * Math.PI,
      mask: light.get("walls").boolean(light.get("t").value !== UNIVERSAL) ? MASKS.light : 0,
      color: colorOf(config.get("color").or(light.get("tintColor"))),
    },
  ];
}

function chooseLevel(scene: Field, levels: TabletopMap["levels"], wanted: string | undefined): string | null {
  if (wanted === undefined) {
    const initial = scene.get("initialLevel").string();
    return (levels.find(({ id }) => id === initial) ?? levels.at(0))?.id ?? null;
  }
  const exact = levels.filter(({ id, name }) => id === wanted || name === wanted);
  const found = exact.length > 0 ? exact : levels.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found.length === 1) return found[0].id;
  const names = levels.map(({ id, name }) => `'${name}' (${id})`).join(", ");
  return scene.fail(levels.length > 0 ? `level must name one of ${names}` : "the scene has no levels to choose from");
}

/**
 * Reads the parsed JSON of a Foundry VTT scene, in pixels of its padded canvas. `level` is the name or the id of a
 * storey, and by default the scene's initial one.
 */
export function fromFoundry(json: unknown, options: { level?: string | null } = {}): TabletopMap {
  const wanted = new Field(options, "options").get("level");
  const scene = new Field(json);
  requireFormat(scene, "Foundry");
  const grid = gridOf(scene);
  const levels = scene
    .get("levels")
    .items()
    .map((own) => ({ id: own.get("_id").string(), name: own.get("name").string() }));
  const level = chooseLevel(scene, levels, wanted.isAbsent ? undefined : wanted.string());
  /** What lists no storey is on all. */
  const onLevel = (name: string): Field[] =>
    scene
      .get(name)
      .items()
      .filter((document) => {
        const own = document.get("levels").items();
        return level === null || own.length === 0 || own.some((id) => id.string() === level);
      });

  const hasHeights = scene.get("flags").get("wall-height").get("advancedVision").boolean(true);
  const documents = onLevel("walls");
  const walls = documents.map((wall) => readWall(wall, grid, hasHeights));
  const isAttenuated = (wall: WallPlan, i: number): boolean =>
    SENSES.some((sense) => wall.blocks[sense]?.blocksAt) &&
    documents[i].get("threshold").get("attenuation").boolean(false);
  const lights = onLevel("lights").flatMap((light) => readLight(light, grid));
  const notes = [
    ...(walls.some(isAttenuated) ? ["Attenuation is not applied to proximity walls."] : []),
    ...(lights.length < onLevel("lights").length ? ["Hidden lights and sources of darkness are left out."] : []),
    ...(onLevel("lights").some(dependsOnDarkness) ? ["Lights are on however dark the scene is."] : []),
  ];
  const { across: gridSize, distance: gridDistance } = grid;
  return buildMap(
    { ...canvasOf(scene, grid), endsAtPicture: true, walls, lights, gridSize, gridDistance, levels, level, notes },
    scene,
  );
}
