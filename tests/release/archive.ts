import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

/** Where samples are made. Runs store absolute paths, so it says nothing of the machine. */
export const BIRTHPLACE = "/tmp/detour-samples";

export const SAMPLES = "samples.tar.br";
export const MANUAL = "manual.tar.br";

export function tarOf(cwd: string, paths: string[]): Buffer {
  const flags = ["--sort=name", "--owner=0", "--group=0", "--numeric-owner", "--mtime=@0"];
  // Locks name this host, and logs the folder of its Python.
  const left = ["node_modules", ".lock-*", "*.log", "*.png"].map((it) => `--exclude=${it}`);
  return execFileSync("tar", ["-c", ...flags, ...left, ...paths], { cwd, maxBuffer: 1 << 26 });
}

/** Brotli's window spans the whole archive, so a file that two runs share is stored once. */
export function compress(tar: Buffer): Buffer {
  const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 };
  return brotliCompressSync(tar, { params });
}

/** An archive's files in a new folder, as if they had been made there. */
export function unpack(archive: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "detour-test-")));
  const input = brotliDecompressSync(readFileSync(archive));
  execFileSync("tar", ["-xmf", "-"], { cwd: folder, input });
  // Tasks keep the old path of their seed query, since their certificates cover it.
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    if (!/\b(run|summary)\.json$/.test(name)) continue;
    const path = join(folder, name);
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(BIRTHPLACE, folder));
  }
  return folder;
}
