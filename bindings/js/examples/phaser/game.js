// Fifty lights over a Tiled map and Matter.js bodies.

import * as Phaser from "phaser";
import { init, Scene, toPath2D, VisibilityPolygon } from "sightline";
import { MatterMirror } from "sightline/matter";

const [WIDTH, HEIGHT, RANGE] = [800, 480, 130];

await init();
const walls = new Scene([0, 0, WIDTH, HEIGHT]);
const mirror = new MatterMirror(walls);
const seen = new VisibilityPolygon();

class Cellar extends Phaser.Scene {
  preload() {
    this.load.svg("tiles", "tiles.svg");
    this.load.tilemapTiledJSON("cellar", "cellar.tmj");
  }

  create() {
    const map = this.make.tilemap({ key: "cellar" });
    map.createLayer("ground", map.addTilesetImage("tiles") ?? []);
    const tiles = map.layers[0].data.flat().map((tile) => (tile.properties.solid ? 1 : 0));
    walls.addTiles({ columns: map.width, rows: map.height, cellSize: map.tileWidth }, tiles);
    walls.optimize();

    const darkness = this.textures.createCanvas("darkness", WIDTH, HEIGHT);
    this.add.image(0, 0, "darkness").setOrigin(0).setBlendMode(Phaser.BlendModes.MULTIPLY);
    // The mirror takes every body, so these are on a layer that the lights leave out. The tiles block light already.
    for (const { pixelX, pixelY } of map.layers[0].data.flat().filter((tile) => tile.properties.solid)) {
      this.matter.add.rectangle(pixelX + 16, pixelY + 16, 32, 32, { isStatic: true, collisionFilter: { category: 2 } });
    }
    for (let i = 0; i < 12; i++) {
      const crate = this.add.rectangle(70 + 42 * i, i % 2 ? 80 : 400, 24, 24, 0xa8693a);
      const body = this.matter.add.rectangle(crate.x, crate.y, 24, 24, { restitution: 1, friction: 0, frictionAir: 0 });
      this.matter.add.gameObject(crate, body);
      this.matter.body.setVelocity(body, { x: Math.cos(i), y: Math.sin(i) });
    }
    if (darkness) this.events.on("postupdate", (/** @type {number} */ time) => this.light(darkness, time));
  }

  /**
   * @param {Phaser.Textures.CanvasTexture} darkness
   * @param {number} time
   */
  light(darkness, time) {
    mirror.sync(this.matter.world.localWorld);
    const { context } = darkness;
    context.globalCompositeOperation = "source-over";
    context.fillStyle = "#181820";
    context.fillRect(0, 0, WIDTH, HEIGHT);
    context.globalCompositeOperation = "lighter";
    for (let i = 0; i < 50; i++) {
      const x = 304 + 255 * Math.sin(i * 2.4 + time / 9000);
      const y = 240 + 190 * Math.cos(i * 1.7 + time / 7000);
      if (walls.solidsAt({ x, y }).length > 0) continue;
      const glow = context.createRadialGradient(x, y, 0, x, y, RANGE);
      glow.addColorStop(0, `hsl(${i * 37} 70% 24%)`);
      glow.addColorStop(1, "black");
      context.fillStyle = glow;
      context.fill(toPath2D(seen.build(walls, { origin: { x, y }, range: RANGE, penetration: 4, mask: 1 })));
    }
    darkness.refresh();
  }
}

const physics = { default: "matter", matter: { gravity: { x: 0, y: 0 } } };
new Phaser.Game({ width: WIDTH, height: HEIGHT, scene: Cellar, physics, audio: { noAudio: true } });
