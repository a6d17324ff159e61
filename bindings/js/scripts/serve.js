// Serves a folder to this machine alone. Port 0 takes any that is free.
// usage: node scripts/serve.js FOLDER [--port PORT]

import { once } from "node:events";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import sirv from "sirv";

async function serve() {
  const [folder, ...args] = process.argv.slice(2);
  const { values } = parseArgs({ args, options: { port: { type: "string", default: "8080" } } });
  const server = createServer(sirv(folder, { dev: true })).listen({ port: values.port, host: "127.0.0.1" });
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Serving ${folder} at http://127.0.0.1:${port}/`);
}

serve().catch((error) => {
  console.error(`serve: ${error.message}${error.code === "EADDRINUSE" ? ". Choose another with --port" : ""}`);
  process.exitCode = 1;
});
