import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { scriptedModels } from "./scripted-models.ts";

/** A user's folder, with one build of Detour installed in it and a model server beside it. */
export class Project {
  readonly #children: ChildProcess[] = [];

  private constructor(
    readonly folder: string,
    readonly checkout: string,
    readonly models: Awaited<ReturnType<typeof scriptedModels>>,
  ) {}

  static async open(folder: string, checkout: string): Promise<Project> {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(checkout, join(folder, "node_modules/detour"));
    symlinkSync(join(checkout, "node_modules/zod"), join(folder, "node_modules/zod"));
    return new Project(folder, checkout, await scriptedModels());
  }

  path = (name: string) => join(this.folder, name);
  text = (name: string) => readFileSync(this.path(name), "utf8");
  write = (name: string, text: string) => writeFileSync(this.path(name), text);
  json = (name: string) => JSON.parse(this.text(name));
  rows = (name: string) =>
    this.text(name)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));

  /** What a command prints with --json. It throws unless the command succeeds. */
  async detour(line: string) {
    return JSON.parse(await this.run(`detour ${line} --json`));
  }

  async run(line: string): Promise<string> {
    const [program, args, options] = this.#command(line);
    const running = promisify(execFile)(program, args, { ...options, maxBuffer: 1 << 26 });
    this.#children.push(running.child);
    return (await running).stdout;
  }

  start(line: string) {
    const child = spawn(...this.#command(line));
    this.#children.push(child);
    return child;
  }

  /** Starts a server, and gives the address that it announces. */
  async serve(line: string): Promise<string> {
    const child = this.start(line);
    const said: string[] = [];
    return new Promise((resolve, reject) => {
      for (const input of [child.stdout, child.stderr]) {
        createInterface({ input }).on("line", (text) => {
          said.push(text);
          const [url] = /http:\/\/127\.0\.0\.1:\d+[\w/]*/.exec(text) ?? [];
          if (url) resolve(url);
        });
      }
      child.on("close", () => reject(new Error(`${line} ended:\n${said.join("\n")}`)));
    });
  }

  /** Stops all that it started, and removes the folder. */
  async close(): Promise<void> {
    for (const child of this.#children) if (child.kill("SIGKILL")) await once(child, "exit");
    this.models.close();
    rmSync(this.folder, { recursive: true, maxRetries: 3 });
  }

  /** A line starts with `detour` or `node`. Spaces divide it, and `$URL` is the server. */
  #command(line: string): [string, string[], { cwd: string; env: NodeJS.ProcessEnv }] {
    const [name, ...words] = line.replaceAll("$URL", this.models.url).split(" ");
    const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1", MODELS_URL: this.models.url };
    const options = { cwd: this.folder, env };
    const entry = name === "detour" ? [join(this.checkout, "dist/cli.js")] : [];
    return [process.execPath, [...entry, ...words], options];
  }
}
