import { dirname, resolve } from "node:path";
import { parseInput, readYaml } from "@detour/core";
import { z } from "zod";

const url = z.url({ protocol: /^https?$/, error: "not an http or https URL" });
const seconds = z.number().min(0).max(31_536_000);

const serviceSchema = z.strictObject({
  /** Your own instance. The default is the public one. */
  url: url.optional(),
  /** The least time between requests. A public instance's limit cannot be lowered. */
  intervalSeconds: z.number().min(0).max(3_600).optional(),
  timeoutSeconds: z.number().positive().max(600).default(15),
});
export type ServiceSettings = z.infer<typeof serviceSchema>;

const choice = <const Names extends string[]>(...names: Names) =>
  z.enum(["embedded", ...names]).default("embedded");

const mountSchema = z
  .strictObject({
    /** A program that speaks MCP on stdio. */
    command: z.string().min(1).optional(),
    args: z.array(z.string()).default([]),
    /** Names of the environment variables to pass on to it. */
    env: z.array(z.string()).default([]),
    /** Or a streamable HTTP server, and the name of the variable that holds its token. */
    url: url.optional(),
    tokenEnv: z.string().optional(),
    /** The tools to take. The default is all. */
    tools: z.array(z.string()).min(1).optional(),
    timeoutSeconds: z.number().positive().max(3_600).default(60),
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), {
    error: "give command or url, and not both",
  });
export type MountSettings = z.infer<typeof mountSchema>;

/** Where each tool's answers come from. With nothing set, all ten run on the embedded world. */
export const toolSettingsSchema = z
  .strictObject({
    backends: z
      .strictObject({
        map_search_places: choice("nominatim"),
        map_compute_routes: choice("osrm"),
        weather_current_conditions: choice("open-meteo"),
        weather_forecast_days: choice("open-meteo"),
        web_search: choice("wikipedia", "searxng"),
      })
      .prefault({}),
    /** An email address or a URL, sent in the User-Agent so that a service can reach you. */
    contact: z
      .string()
      .regex(/^[ -~]{5,200}$/, "give an email address or a URL, in ASCII")
      .optional(),
    services: z
      .strictObject({
        "open-meteo": serviceSchema.prefault({}),
        nominatim: serviceSchema.prefault({}),
        /** A server routes with one profile, so each further mode needs a server of its own. */
        osrm: serviceSchema
          .extend({ walking: url.optional(), bicycling: url.optional() })
          .prefault({}),
        wikipedia: serviceSchema.prefault({}),
        searxng: serviceSchema.prefault({}),
      })
      .prefault({}),
    /** MCP servers whose tools are added. One takes the place of a built-in tool of its name. */
    mcp: z.record(z.string(), mountSchema).default({}),
    cache: z
      .strictObject({
        /** For each tool. */
        entries: z.number().int().min(1).max(1_000_000).default(500),
        /** Lifetimes by tool, where 0 turns its cache off. A mounted tool has none unless given. */
        seconds: z.record(z.string(), seconds).default({}),
      })
      .prefault({}),
    recording: z
      .strictObject({ file: z.string().min(1), mode: z.enum(["record", "replay"]) })
      .optional(),
  })
  .superRefine(({ backends, services, contact, recording }, context) => {
    const fault = (message: string, ...path: string[]) =>
      context.addIssue({ code: "custom", message, path });
    if (recording?.mode === "replay") return;
    const used = Object.values(backends).filter((name) => name !== "embedded");
    const publics = new Set(used.filter((name) => services[name].url === undefined));
    if (publics.delete("searxng"))
      fault("give the URL of your own instance", "services", "searxng", "url");
    if (publics.size > 0 && !contact) {
      fault(`give an email address or a URL, for the public ${[...publics].join(", ")}`, "contact");
    }
  });

export type ToolSettings = z.input<typeof toolSettingsSchema>;
export type Settings = z.output<typeof toolSettingsSchema>;

/** Checks settings, or reads them from a YAML or JSON file, beside which its recording lies. */
export async function readToolSettings(given: string | ToolSettings = {}): Promise<Settings> {
  if (typeof given !== "string") return parseInput(toolSettingsSchema, given, "tools");
  const settings = await readYaml(given, toolSettingsSchema);
  if (settings.recording)
    settings.recording.file = resolve(dirname(given), settings.recording.file);
  return settings;
}
