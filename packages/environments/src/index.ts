export { connectDomain, connectTool } from "./connected/connect-domain.ts";
export { draftWorld, type ServerAddress } from "./file/draft-world.ts";
export { openWorldFile, type WorldFile } from "./file/open-world-file.ts";
export { isAddress, specText } from "./openapi/spec.ts";
export { replayingAgent } from "./replay/replaying-agent.ts";
