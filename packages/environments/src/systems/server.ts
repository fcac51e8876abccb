import type { WorldSettings } from "../file/world-schema.ts";
import type { Api } from "../openapi/rest-system.ts";

/** One of a world's servers, of whatever kind. Its texts may hold `${scratch}` and `${port}`. */
export interface Server {
  name: string;
  /** Where it is started. */
  folder: string;
  /** The command that starts it. Without one, all episodes share the server at `url`. */
  words?: string[];
  env: Record<string, string>;
  url?: string;
  headers: Record<string, string>;
  /** Without it, the server speaks MCP. */
  api?: Api;
  /** The file that describes `api`. */
  spec?: string;
  /** Words that name its code. */
  code?: string[];
  /** Whether it may hold data that is not the episode's own. */
  mayBeLive: boolean;
}

/** All that it takes to start an instance of a world. */
export interface Installation extends Pick<WorldSettings, "copy" | "files" | "timeoutSeconds"> {
  /** What the world's paths are relative to. */
  folder: string;
  servers: Server[];
}
