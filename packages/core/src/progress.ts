/** One long step, as a progress bar sees it. */
export interface ProgressStep {
  advance(amount?: number, note?: string): void;
  end(summary?: string): void;
}

/** Where long work reports to. The CLI draws it on stderr; libraries are silent by default. */
export interface Progress {
  start(label: string, total?: number): ProgressStep;
  info(message: string): void;
  warn(message: string): void;
}

export const silentProgress: Progress = {
  start: () => ({ advance() {}, end() {} }),
  info() {},
  warn() {},
};
