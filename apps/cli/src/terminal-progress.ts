import type { Progress, ProgressStep } from "@detour/core";
import cliProgress from "cli-progress";
import { printable } from "./action.ts";

/** How often a log, which cannot redraw a line, is told how far a step has come. */
const LOG_INTERVAL_MS = 15_000;
const BAR = "{label} [{bar}] {value}/{total} {eta_formatted} left {note}";
const COUNT = "{label} {value} {note}";

/** Progress bars on stderr. `close` takes down any that an error left standing. */
export function terminalProgress(): Progress & { close(): void } {
  const onTerminal = process.stderr.isTTY === true;
  let bars: cliProgress.MultiBar | undefined;
  const open = new Set<ProgressStep>();

  function print(line: string): void {
    // The bars redraw themselves on the next line.
    process.stderr.write(`${bars && onTerminal ? "\r\u001b[J" : ""}${printable(line)}\n`);
  }

  function close(): void {
    bars?.stop();
    bars = undefined;
  }

  function start(label: string, total?: number): ProgressStep {
    bars ??= new cliProgress.MultiBar({ barsize: 24, clearOnComplete: true, etaBuffer: 200 });
    const format = total === undefined ? COUNT : BAR;
    const bar = onTerminal
      ? bars.create(total ?? 0, 0, { label, note: "" }, { format })
      : undefined;
    const began = Date.now();
    let [done, loggedAt] = [0, began];
    const step: ProgressStep = {
      advance(amount = 1, note = "") {
        done += amount;
        bar?.update(done, { note: printable(note) });
        if (onTerminal || Date.now() - loggedAt < LOG_INTERVAL_MS) return;
        loggedAt = Date.now();
        print(`${label}: ${done}${total === undefined ? "" : `/${total}`} ${note}`.trimEnd());
      },
      end(summary) {
        if (!open.delete(step)) return;
        if (bar) bars?.remove(bar);
        if (open.size === 0) close();
        print(`${label}: ${summary ?? done} (${((Date.now() - began) / 1000).toFixed(1)} s)`);
      },
    };
    open.add(step);
    return step;
  }

  return { start, close, info: print, warn: (message) => print(`warning: ${message}`) };
}
