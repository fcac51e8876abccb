export { draftWorld, type ServerAddress } from "./file/draft-world.ts";
export { openWorldFile, type WorldFile } from "./file/open-world-file.ts";
export { replayingAgent } from "./replay/replaying-agent.ts";
export { type Launched, launch } from "./systems/launch.ts";
export { wordsOf } from "./systems/words-of.ts";
