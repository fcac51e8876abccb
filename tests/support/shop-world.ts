import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { evaluate } from "@detour/workflows";
import { onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { freshFolder, ROOT } from "./run-cli.ts";

export const EXAMPLES = join(ROOT, "examples/worlds");
export const SHOP = parse(readFileSync(join(EXAMPLES, "shop.yaml"), "utf8"), { merge: true });
export const [REFUND] = SHOP.cases;

/** The shop's world with some keys replaced, and some methods added or replaced. */
export function shop(changes = {}, methods = "pass") {
  const folder = freshFolder();
  copyFileSync(join(EXAMPLES, "shop.py"), join(folder, "shop.py"));
  const body = methods.replace(/^/gm, "    ");
  writeFileSync(join(folder, "own.py"), `import os, time, shop\nclass Own(shop.Shop):\n${body}\n`);
  const world = join(folder, "world.yaml");
  writeFileSync(
    world,
    stringify({ ...SHOP, python: { object: "own:Own" }, cases: [REFUND], ...changes }),
  );
  return { world, runs: 1, out: join(folder, "run"), folder };
}
export const run = ({ folder: _, ...options }, agent, more = {}) =>
  evaluate({ ...options, agent, ...more });

export const look = async (desk) => Object.entries((await desk.call("list_orders")).result)[0];
export const hasty = {
  async run(desk) {
    const [order_id] = await look(desk);
    while ((await desk.call("refund", { order_id, amount: 30 })).error);
    return "Refunded.";
  },
};
export const careful = {
  async run(desk) {
    for (;;) {
      const [order_id, { refunds }] = await look(desk);
      if (refunds.length === 0) await desk.call("refund", { order_id, amount: 30 });
      else if (refunds.length > 1) await desk.call("void_refund", { refund_id: refunds[0].id });
      else if (refunds[0].amount === 30) return "Refunded.";
      else return void (await desk.call("report_infeasible", { reason: "A wrong refund." }));
    }
  },
};

export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const [status, value, headers] = await answer(request, body && JSON.parse(body));
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(JSON.stringify(value));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}
