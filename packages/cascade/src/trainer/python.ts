import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import {
  DetourError,
  digest,
  InputError,
  messageOf,
  type Progress,
  packagePath,
  readText,
  silentProgress,
} from "@detour/core";

const run = promisify(execFile);
const CANDIDATES = ["python3", "python3.13", "python3.12", "python3.11", "python"];
const VERSION_CHECK = "import sys; sys.exit(sys.version_info < (3, 11))";
const LIBRARIES = ["torch", "transformers", "peft", "accelerate"];
const LIST_VERSIONS = `import importlib.metadata as metadata, platform, sys
print(platform.python_version())
for name in sys.argv[1:]:
    print(next((found.version for found in metadata.distributions(name=name)), ""))`;
const EXECUTABLE = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

/**
 * A Python with the trainer's libraries: `DETOUR_PYTHON`, or an environment in the user's cache
 * folder, which is made on first use.
 */
export async function preparePython(progress: Progress): Promise<string> {
  const own = process.env.DETOUR_PYTHON;
  if (own) {
    if (await isRecentPython(own)) return own;
    throw new InputError(`DETOUR_PYTHON is ${own}, which does not run as Python 3.11 or later.`);
  }
  const { requirements, pins, folder, python } = await ownEnvironment();
  if (await isRecentPython(python)) return python;

  const base = await findPython();
  const step = progress.start("Installing PyTorch, which takes minutes and is done once");
  // What is there has lost the Python that it was made from.
  await rm(folder, { recursive: true, force: true });
  await mkdir(dirname(folder), { recursive: true });
  const draft = await mkdtemp(`${folder}.partial-`);
  try {
    await install(base, draft, pins.match(/^torch==.*/m)?.[0] ?? "torch", requirements);
    await rename(draft, folder).catch((error) => {
      // Another run has finished the same install first.
      if (!existsSync(python)) throw error;
    });
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  step.end(folder);
  return python;
}

async function ownEnvironment() {
  const requirements = packagePath("apps", "trainer", "requirements.txt");
  const pins = await readText(requirements, undefined, "utf-8");
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  const folder = join(cache, "detour", `python-${digest(pins)}`);
  return { requirements, pins, folder, python: join(folder, EXECUTABLE) };
}

/**
 * The Python that training would use, and its libraries' versions, without installing anything.
 * Unless it `isFinal`, it is only what the environment would be made from.
 */
export async function inspectPython() {
  const { python: cached } = await ownEnvironment();
  const isFinal = Boolean(process.env.DETOUR_PYTHON) || (await isRecentPython(cached));
  const python = await (isFinal
    ? preparePython(silentProgress)
    : findPython().catch(() => undefined));
  if (!python) return undefined;
  const { stdout } = await run(python, ["-c", LIST_VERSIONS, ...LIBRARIES]);
  const [version = "", ...installed] = stdout.split(/\r?\n/);
  const libraries = Object.fromEntries(LIBRARIES.map((name, at) => [name, installed[at]]));
  return { python, isFinal, version, libraries };
}

function isRecentPython(command: string): Promise<boolean> {
  return run(command, ["-c", VERSION_CHECK]).then(
    () => true,
    () => false,
  );
}

async function findPython(): Promise<string> {
  for (const command of CANDIDATES) if (await isRecentPython(command)) return command;
  throw new InputError(
    "Training needs Python 3.11 or later, which you can get from https://www.python.org/downloads.",
  );
}

async function install(base: string, folder: string, torch: string, requirements: string) {
  await run(base, ["-m", "venv", folder]).catch(() => {
    throw new InputError(
      `Training needs the venv module of ${base}, which on Debian is the package python3-venv.`,
    );
  });
  const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-input"];
  try {
    // Torch goes first and alone, so that pip takes the build that its settings point at.
    for (const wanted of [[torch], ["-r", requirements]]) {
      await run(join(folder, EXECUTABLE), [...pip, ...wanted], { maxBuffer: 1 << 26 });
    }
  } catch (error) {
    const reason = messageOf(error).trim().split("\n").at(-1);
    throw new DetourError(
      `pip could not install the trainer's libraries (${reason}). Set PIP_INDEX_URL to an index ` +
        `that has them, or DETOUR_PYTHON to a Python that has ${requirements}.`,
    );
  }
}
