/** A failure whose message is written for the user, and is shown without a stack trace. */
export class DetourError extends Error {
  override name = "DetourError";
}

/** A file, flag or config that cannot be used. The CLI exits with 2. */
export class InputError extends DetourError {
  override name = "InputError";
}

/** A failure that every further episode would meet too, such as a spent quota. It ends a run. */
export class FatalError extends DetourError {
  override name = "FatalError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error) || !("code" in error)) return undefined;
  return typeof error.code === "string" ? error.code : undefined;
}

const BAD_PATHS: Record<string, string> = {
  ENOENT: "no such file or folder",
  EISDIR: "this is a folder, and a file is needed",
  ENOTDIR: "a part of this path is a file, and a folder is needed",
  EEXIST: "a file is in the way",
  EACCES: "permission denied",
  EPERM: "permission denied",
  EROFS: "the disk is read-only",
  ENAMETOOLONG: "the name is too long",
  Z_DATA_ERROR: "the gzip data is damaged",
  Z_BUF_ERROR: "the gzip data is cut off",
};

/** Rewrites a file-system error as one that names the path and the cause. Others pass through. */
export function explainFileError(error: unknown, path?: string): unknown {
  const code = codeOf(error) ?? "";
  const place = path ?? (error instanceof Error && "path" in error ? error.path : undefined);
  const prefix = place ? `${place}: ` : "";
  if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG") {
    const message = `${prefix}the disk is full. Free some space and run the same command again.`;
    return new FatalError(message, { cause: error });
  }
  const cause = BAD_PATHS[code];
  return cause ? new InputError(`${prefix}${cause}.`, { cause: error }) : error;
}
