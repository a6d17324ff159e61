// An option that is misspelt would be dropped without a word, and a wall or a filter with it. But games also pass their
// own objects, such as a lamp that has a colour too. So a key is refused only if it looks meant for an option.

const plain = (key: string): string => key.toLowerCase().replace(/[_-]|s$/g, "");

/** The name, and the name with one letter left out or two swapped. */
function slipsOf(name: string): string[] {
  const slips = [name];
  for (let i = 1; i < name.length; i++) {
    slips.push(name.slice(0, i - 1) + name[i] + name[i - 1] + name.slice(i + 1));
    if (name.length > 5) slips.push(name.slice(0, i) + name.slice(i + 1));
  }
  return slips;
}

/** The keys of one kind of options. */
export class Spelling {
  readonly #advice = new Map<string, string>();
  readonly #accepted: Set<string>;

  /** `mistakes` are keys from C++ or from other options, each with what to write instead. */
  constructor(names: readonly string[], mistakes: Record<string, string> = {}) {
    this.#accepted = new Set(names);
    for (const name of names) for (const slip of slipsOf(name)) this.#advice.set(plain(slip), name);
    for (const [mistake, advice] of Object.entries(mistakes)) this.#advice.set(plain(mistake), advice);
  }

  check(options: object): void {
    for (const key in options) {
      if (this.#accepted.has(key)) continue;
      const advice = this.#advice.get(plain(key));
      if (advice !== undefined) throw new TypeError(`${key} is not an option here: write ${advice}`);
      if (this.#accepted.size < 256) this.#accepted.add(key);
    }
  }
}

export const spellings = {
  body: new Spelling(["layers", "moving", "oneWay", "sensor", "terrain", "heights", "blocksAt", "user", "tolerance"], {
    mask: "layers",
    userData: "user",
    isSensor: "sensor",
    circleTolerance: "tolerance",
  }),
  heights: new Spelling(["bottom", "top"], { min: "bottom", max: "top", 0: "{bottom, top}" }),
  distances: new Spelling(["least", "most"], { min: "least", max: "most", 0: "{least, most}" }),
  part: new Spelling(["points", "shape", "sensor", "oneWay", "layers"], {
    terrain: "it in the body's options",
    heights: "it in the body's options",
    blocksAt: "it in the body's options",
  }),
  grid: new Spelling(["columns", "rows", "cellSize", "origin"], { tileSize: "cellSize" }),
  window: new Spelling(["first", "columns", "rows", "cellsPerTexel"], { origin: "first" }),
  transform: new Spelling(["position", "angle", "rotation"]),
  lamp: new Spelling(["color", "radius"], { colour: "color" }),
  sun: new Spelling(["toward", "slope", "height", "mask", "ignore"], {
    direction: "toward, which points at the sun",
    elevation: "slope and height",
    filter: "mask and ignore beside the other options",
    layers: "mask",
  }),
  query: new Spelling(
    [
      "mask",
      "ignore",
      "elevation",
      "range",
      "origin",
      "facing",
      "fov",
      "arcTolerance",
      "penetration",
      "clip",
      "side",
      "bodies",
    ],
    {
      filter: "mask, ignore and elevation beside the other options",
      layers: "mask",
      maxDistance: "range",
      eye: "elevation: {eye, target}",
    },
  ),
};
