// The numbers in src/layout.ts, as static assertions for the compiler that builds the WebAssembly module.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { transformSync } from "esbuild";

const STRUCTS = { POINT: "vec2", ID: "body_id", OPTIONS: "body_options" };
const FIELDS = {
  "part.count": "point_count",
  "body_info.position": "transform.position",
  "body_info.rotation": "transform.rotation",
};

function claimsOf(name, value) {
  if (name === "STATUS") return Object.entries(value).map(([status, code]) => `SL_${status} == ${code}`);
  if (name === "LARGEST") return [`sizeof(sl_view) <= ${value}`, `sizeof(sl_body_info) <= ${value}`];
  const struct = STRUCTS[name] ?? name.toLowerCase();
  return Object.entries(typeof value === "number" ? { size: value } : value).map(([key, bytes]) => {
    const field = FIELDS[`${struct}.${key}`] ?? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return `${key === "size" ? `sizeof(sl_${struct})` : `offsetof(sl_${struct}, ${field})`} == ${bytes}`;
  });
}

test("every offset, size and status is the C header's", async () => {
  const { code } = transformSync(readFileSync(new URL("../src/layout.ts", import.meta.url), "utf8"), { loader: "ts" });
  const layout = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const claims = Object.entries(layout).flatMap(([name, value]) => claimsOf(name, value));
  assert.ok(claims.length > 60);

  const include = fileURLToPath(new URL("../../c/include", import.meta.url));
  const input = ["#include <sightline.h>", ...claims.map((claim) => `_Static_assert(${claim}, "${claim}");`)];
  const compiler = spawnSync("emcc", ["-fsyntax-only", "-I", include, "-x", "c", "-"], {
    input: input.join("\n"),
    encoding: "utf8",
  });
  assert.equal(compiler.status, 0, compiler.stderr);
});
