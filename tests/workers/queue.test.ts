import { setTimeout as sleep } from "node:timers/promises";
import {
  JobFailure,
  listRuns,
  localQueue,
  redisCache,
  redisQueue,
  redisRateLimiter,
  redisWorker,
} from "@detour/queue";
import { FatalError, InputError, type Queue } from "detour/core";
import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { Slots } from "../../packages/queue/src/redis/slots.ts";
import { until } from "../support/fleet.ts";
import { freePort, redisServer } from "../support/redis-server.ts";
import { runCli } from "../support/run-cli.ts";

type Job = { id: string };
type Work = (job: Job, signal?: AbortSignal, setup?: unknown) => Promise<string>;

const jobs = (count: number) => Array.from({ length: count }, (_, at) => ({ id: String(at) }));
const echo: Work = async ({ id }) => id;

/** A promise that the test keeps open for as long as it likes. */
function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  onTestFinished(open);
  return { open, opened };
}

async function worker(url: string, work: Work, concurrency = 64) {
  const started = await redisWorker({
    ...{ url, id: "w", concurrency, log: pino({ enabled: false }) },
    accept: async (setup) => ({
      run: (job, signal) => work(z.object({ id: z.string() }).parse(job), signal, setup),
      close: async () => {},
    }),
  });
  onTestFinished(() => started.close());
  return started;
}

async function coordinator(url: string, options: Partial<Parameters<typeof redisQueue>[0]> = {}) {
  const parse = (result: unknown) => z.string().parse(result);
  const queue = await redisQueue<Job, string>({ url, setup: "", capacity: 4, ...options, parse });
  onTestFinished(() => queue.close());
  return queue;
}

test("a Redis user with neither INFO nor KEYS runs jobs, and leaves no key", async () => {
  const { url, client } = await redisServer();
  await client.acl("SETUSER", "low", "on", ">word", "~*", "&*", "+@all", "-@dangerous");
  const [limited, warn] = [url.replace("//", "//low:word@"), vi.fn()];
  const started = await worker(limited, echo);
  const queue = await coordinator(limited, { warn });
  expect(await queue.run({ id: "a" })).toBe("a");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("noeviction"));
  await started.close();
  await queue.close();
  expect(await client.keys("*")).toEqual([]);
});

const KINDS: Record<string, (work: Work, capacity: number) => Promise<Queue<Job, string>>> = {
  "in process": async (work, concurrency) => localQueue(work, { concurrency }),
  async "on Redis"(work, capacity) {
    const { url } = await redisServer();
    await worker(url, work);
    return coordinator(url, { capacity, tries: 1 });
  },
};

describe.each(Object.entries(KINDS))("a queue %s", (_, open) => {
  test("gives each job its own result, whatever its id, and runs it once", async () => {
    const work = vi.fn(echo);
    const queue = await open(work, 4);
    const ids = ["0", "7", "a:b", "a/b", "", "雪", "twice", "twice"];
    expect(await Promise.all(ids.map((id) => queue.run({ id })))).toEqual(ids);
    expect(work).toHaveBeenCalledTimes(ids.length);
  });

  test("fills its capacity and no more, and a slow job holds up no other", async () => {
    const slow = gate();
    const running = { now: 0, most: 0 };
    const queue = await open(async ({ id }) => {
      running.most = Math.max(running.most, ++running.now);
      await until(() => expect(running.most).toBeGreaterThanOrEqual(3));
      await (id === "slow" ? slow.opened : sleep(5));
      running.now -= 1;
      return id;
    }, 3);
    const first = queue.run({ id: "slow" });
    await Promise.all(jobs(20).map((job) => queue.run(job)));
    slow.open();
    expect([await first, running.most, queue.capacity]).toEqual(["slow", 3, 3]);
  });

  test("passes on a failure with its kind, and goes on", async () => {
    const errors = [new InputError("bad task"), new FatalError("no quota"), new Error("a bug")];
    const queue = await open(async ({ id }) => {
      if (errors[Number(id)]) throw errors[Number(id)];
      return id;
    }, 2);
    await expect(queue.run({ id: "0" })).rejects.toThrow(InputError);
    await expect(queue.run({ id: "1" })).rejects.toThrow(FatalError);
    await expect(queue.run({ id: "2" })).rejects.toThrow("a bug");
    expect(await queue.run({ id: "3" })).toBe("3");
  });

  test("rejects the jobs that wait when it closes, and never starts them", async () => {
    const held = gate();
    const work = vi.fn<Work>(({ id }) => held.opened.then(() => id));
    const queue = await open(work, 1);
    const settled = Promise.allSettled(jobs(3).map((job) => queue.run(job)));
    await until(() => expect(work).toHaveBeenCalled());
    await queue.close();
    held.open();
    expect((await settled).slice(1).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
    expect(work).toHaveBeenCalledTimes(1);
  });
});

test("two runs share a Redis, which holds only the jobs under way, and then nothing", async () => {
  const { url, client } = await redisServer();
  let mostKeys = 0;
  const staff = await worker(url, async ({ id }, _, setup) => {
    mostKeys = Math.max(mostKeys, await client.dbsize());
    return `${setup}${id}`;
  });
  const runs = ["a", "b"].map(async (setup) => {
    const queue = await coordinator(url, { setup });
    const results = await Promise.all(jobs(150).map((job) => queue.run(job)));
    expect(results).toEqual(jobs(150).map(({ id }) => setup + id));
    await queue.close();
  });
  await Promise.all(runs);
  await staff.close();
  expect(mostKeys).toBeLessThan(50);
  expect(await client.keys("*")).toEqual([]);
});

test("jobs that wait or run when Redis restarts empty are still done", async () => {
  const { url, restartEmpty } = await redisServer();
  const held = gate();
  const work = vi.fn<Work>(({ id }) => held.opened.then(() => id));
  await worker(url, work, 2);
  const queue = await coordinator(url, { capacity: 6 });
  const results = Promise.all(jobs(10).map((job) => queue.run(job)));
  await until(() => expect(work).toHaveBeenCalledTimes(2));
  await restartEmpty();
  held.open();
  expect(await results).toEqual(jobs(10).map(({ id }) => id));
});

test("a job is tried again after a wait, and one that always hangs fails alone", async () => {
  const { url } = await redisServer();
  const times: number[] = [];
  await worker(url, async ({ id }) => {
    if (id === "hangs") return new Promise(() => {});
    if (times.push(Date.now()) === 1) throw new Error("once");
    return id;
  });
  const queue = await coordinator(url, { tries: 2, timeoutMs: 200 });
  const hung = queue.run({ id: "hangs" }).catch((error) => error);
  expect(await queue.run({ id: "flaky" })).toBe("flaky");
  expect(Math.max(...times) - Math.min(...times)).toBeGreaterThanOrEqual(1000);
  expect(await hung).toEqual(new JobFailure("it took over 0.2 s"));
});

test("a drain keeps the job under way, and closing cancels it", async () => {
  const { url } = await redisServer();
  const held = gate();
  const work = vi.fn<Work>(({ id }) =>
    id === "0" ? held.opened.then(() => id) : sleep(9e4, id, { ref: false }),
  );
  await worker(url, work, 1);
  const drain = new AbortController();
  const queue = await coordinator(url, { drain: drain.signal });
  const [first, second] = [queue.run({ id: "0" }), queue.run({ id: "1" })];
  await until(() => expect(work).toHaveBeenCalled());
  drain.abort(new Error("drained"));
  await expect(second).rejects.toThrow("drained");
  held.open();
  expect(await first).toBe("0");

  const other = await coordinator(url);
  const cancelled = other.run({ id: "endless" }).catch((error) => error.message);
  await until(() => expect(work).toHaveBeenCalledTimes(2));
  await other.close();
  expect(await cancelled).toBe("The queue is closed.");
  await until(() => expect(work.mock.lastCall?.[1]?.aborted).toBe(true));
});

test("a worker that is draining ends when Redis does", async () => {
  const { url, stop } = await redisServer();
  const held = gate();
  const work = vi.fn<Work>(({ id }) => held.opened.then(() => id));
  const started = await worker(url, work);
  const queue = await coordinator(url);
  queue.run({ id: "0" }).catch(() => {});
  await until(() => expect(work).toHaveBeenCalled());
  const closed = started.close();
  await stop();
  held.open();
  await expect(closed).resolves.toBeUndefined();
});

test("a worker sweeps up after a run whose announcement has lapsed", async () => {
  const { url, client } = await redisServer();
  await client.sadd("detour:runs", "run-dead");
  await client.mset({ "detour:run-dead:j0": "left", "not-ours": "kept" });
  await worker(url, echo);
  await until(async () => expect(await client.keys("*")).toEqual(["not-ours"]));
});

test("a run warns when no worker listens, and gives up on a Redis that stays away", async () => {
  const { url, stop } = await redisServer();
  const warn = vi.fn();
  const queue = await coordinator(url, { warn, outageMs: 4_000 });
  const result = queue.run({ id: "0" }).catch((error) => error);
  await until(() => expect(warn).toHaveBeenCalledWith(expect.stringContaining("No worker")));
  await stop();
  expect(await result).toBeInstanceOf(FatalError);
});

test("a Redis that cannot be used is refused with the reason, and without the password", async () => {
  const { port } = await redisServer(["--requirepass", "p@ss"]);
  const evicting = await redisServer(["--maxmemory", "99mb", "--maxmemory-policy", "volatile-lru"]);
  const reasons = {
    [`redis://127.0.0.1:${port}`]: "wants another password",
    [`redis://:hunter2@127.0.0.1:${port}`]: "wants another password",
    [`redis://:hunter2@127.0.0.1:${await freePort()}`]: "ECONNREFUSED",
    [`http://:hunter2@127.0.0.1:${port}`]: "takes a URL",
    [evicting.url]: "noeviction",
  };
  for (const [url, reason] of Object.entries(reasons)) {
    const message = await coordinator(url).catch((error) => error.message);
    expect(message).toContain(reason);
    expect(message).not.toContain("hunter2");
  }
  const url = `redis://:p%40ss@127.0.0.1:${port}/3`;
  await worker(url, echo);
  expect(await (await coordinator(url)).run({ id: "in" })).toBe("in");
});

test("processes share one rate limit, and one cache of bounded size", async () => {
  const { url } = await redisServer();
  const [one, two] = await Promise.all([redisRateLimiter(url), redisRateLimiter(url)]);
  const [writer, reader] = await Promise.all([redisCache(url, { entries: 3 }), redisCache(url)]);
  onTestFinished(
    async () => void (await Promise.all([one, two, writer, reader].map((it) => it.close()))),
  );
  const start = performance.now();
  await one.pause("key", 100);
  await Promise.all([two, one, two, one].map((limiter) => limiter.take("key", 50)));
  expect(performance.now() - start).toBeGreaterThanOrEqual(100 + 3 * 50);

  for (const key of ["z", "b", "a"]) await writer.set(key, key, 60_000);
  await writer.set("brief", "gone", 1);
  await sleep(10);
  const found = await Promise.all(["z", "b", "a", "brief"].map((key) => reader.get(key)));
  expect(found).toEqual([undefined, "b", "a", undefined]);
});

test("a worker serves a higher run first, and a lower one that waits can still be drained", async () => {
  const { url } = await redisServer();
  const held = gate();
  const order: string[] = [];
  const work: Work = async ({ id }, _, setup) => {
    order.push(`${setup}`);
    await (id === "held" ? held.opened : sleep(20));
    return id;
  };
  await worker(url, work, 1);
  const drain = new AbortController();
  const [high, low, drained] = await Promise.all([
    coordinator(url, { setup: "high", priority: 1 }),
    coordinator(url, { setup: "low" }),
    coordinator(url, { setup: "drained", drain: drain.signal }),
  ]);
  await Promise.all([high, low, drained].map((queue) => queue.served()));
  const first = low.run({ id: "held" });
  await until(() => expect(order).toHaveLength(1));
  const dropped = drained.run({ id: "0" }).catch((error) => error.message);
  await sleep(200);
  drain.abort(new Error("drained"));
  expect(await dropped).toBe("drained");

  // The order of a long backlog is tested beside Slots, where no clock can upset it.
  const take = vi.spyOn(Slots.prototype, "take");
  onTestFinished(() => take.mockRestore());
  const rest = [low, high].flatMap((queue) => jobs(3).map((job) => queue.run(job)));
  await until(() => expect(take).toHaveBeenCalledWith(1, expect.any(Number)));
  held.open();
  await Promise.all([first, ...rest]);
  expect(order.slice(0, 2)).toEqual(["low", "high"]);
});

test("`detour jobs` lists a job while it waits for another try, and once it is given up", async () => {
  const { url } = await redisServer();
  await worker(url, async ({ id }) => (id === "bad" ? Promise.reject(new Error("a bug")) : id));
  const queue = await coordinator(url, { priority: 7 });
  const ended = Promise.allSettled([queue.run({ id: "bad" }), queue.run({ id: "good" })]);
  const shows = (failure: object) =>
    until(async () => expect(await listRuns(url)).toMatchObject([{ failures: [failure] }]));
  await shows({ job: "bad", isFinal: false, reason: "a bug" });
  await ended;
  await shows({ job: "bad", isFinal: true, tries: 3 });
  const { stdout } = await runCli(["jobs", "--redis", url]);
  expect(stdout).toMatch(new RegExp(`${queue.id} +7 +1 +0 +1 +1\\n`));
  expect(stdout).toMatch(/bad +3 +given up +a bug/);
});

test("a backlog of jobs that never wait leaves a worker turns in which to renew its locks", async () => {
  const { url } = await redisServer();
  const queue = await coordinator(url, { capacity: 40 });
  const results = Promise.all(jobs(40).map((job) => queue.run(job)));
  const inOneTurn = { now: 0, most: 0 };
  await worker(url, async ({ id }) => {
    if (inOneTurn.now === 0) setImmediate(() => Object.assign(inOneTurn, { now: 0 }));
    inOneTurn.most = Math.max(inOneTurn.most, ++inOneTurn.now);
    return id;
  });
  await results;
  expect(inOneTurn.most).toBeLessThanOrEqual(8);
});
