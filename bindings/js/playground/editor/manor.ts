// The map that the editor opens with: a hall, three rooms and a garden, with every kind of wall and a few gaps.

import type { Point } from "sightline";
import { isUpright } from "../demo.js";
import { regularPolygon } from "../geometry.js";
import { PLAIN, type Style, type Wall } from "./walls.js";

/** In an upright world, the map is turned by a quarter. */
const at = (x: number, y: number): Point => (isUpright ? { x: 600 - y, y: x } : { x, y });

function chain(style: Partial<Style>, points: Point[]): Wall[] {
  return points.slice(1).map((b, i) => ({ a: points[i], b, ...PLAIN, ...style }));
}

const ring = (style: Partial<Style>, points: Point[]): Wall[] => chain(style, [...points, points[0]]);

export const start = { origin: at(330, 310), angle: isUpright ? Math.PI / 2 : 0 };

export const manor: Wall[] = [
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
