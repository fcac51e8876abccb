export { localQueue } from "./local-queue.ts";
