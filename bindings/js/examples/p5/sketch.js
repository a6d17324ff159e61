// A fan of rays that follows the mouse, in p5.js's global mode.

const WALLS = [
  [560, 120, 560, 360],
  [80, 150, 270, 50],
  [100, 310, 240, 430],
  [340, 390, 480, 440],
];

/** @type {import("sightline").Scene} */
let scene;
/** @type {import("sightline").VisibilityPolygon} */
let fan;

window.setup = async () => {
  createCanvas(800, 500);
  await Sightline.init();
  scene = new Sightline.Scene([0, 0, width, height]);
  for (const [x1, y1, x2, y2] of WALLS) scene.addSegment({ x: x1, y: y1 }, { x: x2, y: y2 });
  scene.optimize();
  fan = new Sightline.VisibilityPolygon();
};

window.draw = () => {
  const origin = mouseX || mouseY ? { x: mouseX, y: mouseY } : { x: width / 2, y: height / 2 };
  background("#0e1120");
  stroke("#ffc46b");
  strokeWeight(1);
  for (const { point } of fan.buildRayFan(scene, { origin }, 360).rays()) line(origin.x, origin.y, point.x, point.y);
  stroke("white");
  strokeWeight(4);
  for (const [x1, y1, x2, y2] of WALLS) line(x1, y1, x2, y2);
};
