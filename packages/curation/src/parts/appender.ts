import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";

const BUFFER_BYTES = 1 << 20;
export const DRAFT_ENDING = ".partial";

/**
 * Buffered appends to a draft, which `commit` puts in the file's place. So a worker that was given
 * up for dead and still runs cannot spoil the file that its successor wrote.
 */
export class Appender {
  private readonly buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  private readonly path: string;
  private readonly draft: string;
  private readonly file: number;
  private filled = 0;
  private flushed = 0;

  constructor(path: string) {
    this.path = path;
    this.draft = `${path}.${randomUUID()}${DRAFT_ENDING}`;
    this.file = openSync(this.draft, "w");
  }

  get size(): number {
    return this.flushed + this.filled;
  }

  /** No line comes near the buffer's size. */
  line(text: string): void {
    if (this.filled + 3 * text.length >= BUFFER_BYTES) this.flush();
    this.filled += this.buffer.write(text, this.filled);
    this.buffer[this.filled++] = 10;
  }

  bytes(bytes: Int8Array | Uint8Array): void {
    if (this.filled + bytes.length > BUFFER_BYTES) this.flush();
    if (bytes.length > BUFFER_BYTES) this.write(bytes);
    else {
      this.buffer.set(bytes, this.filled);
      this.filled += bytes.length;
    }
  }

  commit(): void {
    this.flush();
    if (this.flushed > 0) fsyncSync(this.file);
    renameSync(this.draft, this.path);
  }

  close(): void {
    closeSync(this.file);
    rmSync(this.draft, { force: true });
  }

  private flush(): void {
    this.write(this.buffer.subarray(0, this.filled));
    this.filled = 0;
  }

  private write(bytes: Int8Array | Uint8Array): void {
    writeFileSync(this.file, bytes);
    this.flushed += bytes.length;
  }
}
