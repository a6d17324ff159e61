// The map that the editor opens with: a hall, three rooms and a garden, with every kind of wall and a few gaps.

import type { Point } from "sightline";
import { linksOf, regularPolygon } from "../geometry.js";
import type { EditorMap } from "./map.js";
import { PLAIN, type Style, type Wall } from "./walls.js";

const at = (x: number, y: number): Point => ({ x, y });
const chain = (style: Partial<Style>, points: Point[]): Wall[] =>
  linksOf(points).map((link) => ({ ...link, ...PLAIN, ...style }));
const ring = (style: Partial<Style>, points: Point[]): Wall[] => chain(style, [...points, points[0]]);

const walls: Wall[] = [
  ...chain({}, [at(620, 250), at(620, 50), at(50, 50), at(50, 550), at(620, 550), at(620, 370)]),
  ...chain({ kind: "window" }, [at(620, 250), at(620, 370)]),
  ...chain({}, [at(50, 190), at(150, 190)]),
  ...chain({ kind: "door" }, [at(150, 190), at(210, 190)]),
  ...chain({}, [at(210, 190), at(400, 190)]),
  ...chain({ kind: "door" }, [at(400, 190), at(460, 190)]),
  ...chain({}, [at(460, 190), at(540, 190)]),
  ...chain({}, [at(549, 190), at(620, 190)]),
  ...chain({}, [at(310, 50), at(310, 182)]),
  ...chain({}, [at(220, 550), at(220, 430), at(330, 430)]),
  ...chain({}, [at(338, 430), at(410, 430)]),
  ...chain({ kind: "oneWay" }, [at(410, 430), at(510, 430)]),
  ...chain({}, [at(510, 430), at(620, 430)]),
  ...chain({ top: 0.5 }, [at(430, 270), at(445, 300), at(440, 335)]),
  ...[at(150, 290), at(150, 400), at(390, 245)].flatMap((center) => ring({}, regularPolygon(center, 12, 6))),
  ...ring({ kind: "terrain" }, regularPolygon(at(760, 345), 38, 7)),
  ...ring({ kind: "terrain" }, regularPolygon(at(840, 170), 50, 6, 0.4)),
  ...ring({ kind: "terrain" }, regularPolygon(at(830, 500), 34, 5)),
];

export const manor: EditorMap = {
  name: "Manor",
  bounds: [0, 0, 960, 600],
  walls,
  viewer: { origin: at(330, 310), angle: 0, range: 620, cone: 220, eye: 1.7 },
};
