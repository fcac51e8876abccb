import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { evaluate, init } from "@detour/workflows";
import { Ajv2020 } from "ajv/dist/2020.js";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parse, stringify } from "yaml";
import { freshFolder } from "../support/run-cli.ts";
import { tryWorld, worldWith } from "../support/try-world.ts";

/** A server that tells what it was sent, but at the paths in `replies`. */
async function echo(replies = {}) {
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const { method, url, headers } = request;
    const [status, text, own] = replies[url] ?? [
      200,
      JSON.stringify({ method, url, headers, body }),
    ];
    response.writeHead(status, own).end(text);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function api(spec, { replies, openapi, files, ...more } = {}) {
  const settings = {
    openapi: { spec: "api.json", url: await echo(replies), ...openapi },
    reset: [],
  };
  const version = spec.swagger ? {} : { openapi: "3.0.3" };
  return worldWith({ ...settings, ...more }, { "api.json": { ...version, ...spec }, ...files });
}
const taking = (type, schema, more = {}) => ({
  post: { requestBody: { content: { [type]: { schema, ...more } } } },
});
const json = (schema) => taking("application/json", schema);
const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
const LONG = "9007199254740993";

describe("a request", () => {
  // https://spec.openapis.org/oas/v3.1.1#style-examples, with a shorter list and object.
  it.each([
    ["path", "simple", false, "blue", "blue,black", "R,100,G,200"],
    ["path", "simple", true, "blue", "blue,black", "R=100,G=200"],
    ["path", "label", false, ".blue", ".blue,black", ".R,100,G,200"],
    ["path", "label", true, ".blue", ".blue.black", ".R=100.G=200"],
    ["path", "matrix", false, ";c=blue", ";c=blue,black", ";c=R,100,G,200"],
    ["path", "matrix", true, ";c=blue", ";c=blue;c=black", ";R=100;G=200"],
    ["query", "form", false, "?c=blue", "?c=blue,black", "?c=R,100,G,200"],
    ["query", undefined, undefined, "?c=blue", "?c=blue&c=black", "?R=100&G=200"],
    ["query", "spaceDelimited", false, "?c=blue", "?c=blue%20black", "?c=R%20100%20G%20200"],
    ["query", "pipeDelimited", false, "?c=blue", "?c=blue%7Cblack", "?c=R%7C100%7CG%7C200"],
    [
      "query",
      "deepObject",
      true,
      "?c=blue",
      "?c%5B0%5D=blue&c%5B1%5D=black",
      "?c%5BR%5D=100&c%5BG%5D=200",
    ],
    ["header", undefined, undefined, "blue", "blue,black", "R,100,G,200"],
    ["header", "simple", true, "blue", "blue,black", "R=100,G=200"],
    ["cookie", "form", false, "c=blue", "c=blue,black", "c=R,100,G,200"],
  ])("has a %s in the style %s, with explode %s", async (place, style, explode, ...expected) => {
    const get = { operationId: "go", parameters: [{ name: "c", in: place, style, explode }] };
    const world = await api({ paths: { [place === "path" ? "/{c}" : "/"]: { get } } });
    const values = ["blue", ["blue", "black"], { R: 100, G: 200 }];
    const { results } = await tryWorld(
      world,
      values.map((c) => ["go", { c }]),
    );
    expect(results.map(({ url, headers }) => headers.c ?? headers.cookie ?? url.slice(1))).toEqual(
      expected,
    );
  });

  it("keeps text as text, and gives each parameter an argument of its own", async () => {
    const parameters = [
      ["id", "query"],
      ["id", "path"],
      ["Sent<", "query"],
      ["Sent>", "query"],
      ["ids[]", "query"],
      ["who", "cookie"],
      ["note", "header"],
    ].map(([name, place]) => ({ name, in: place }));
    const filter = { name: "filter", in: "query", content: { "application/json": {} } };
    const get = { operationId: "go", parameters: [...parameters, filter] };
    const args = {
      id: "a/$&",
      id_query: "b&c",
      Sent_lt: 1,
      Sent_gt: 2,
      ids: [3],
      who: "x; y=z",
      filter: [1],
    };
    const calls = [args, { id: ".." }, { id: 1, note: "a\r\nb: c" }, { id: 1, idd: 2 }, {}];
    const { results } = await tryWorld(
      await api({ paths: { "/{id}": { get } } }),
      calls.map((one) => ["go", one]),
    );
    expect(results).toMatchObject([
      {
        url: "/a%2F%24%26?id=b%26c&Sent%3C=1&Sent%3E=2&ids%5B%5D=3&filter=%5B1%5D",
        headers: { cookie: "who=x%3B%20y=z" },
      },
      ...["id: names nothing", "note: must be plain", "idd: unknown", "id: missing"].map(
        (text) => ({
          error: expect.stringContaining(text),
        }),
      ),
    ]);
  });

  it("has its body in the type that the operation takes, or none", async () => {
    const file = { type: "string", format: "binary" };
    const paths = {
      "/form": taking(
        "application/x-www-form-urlencoded",
        {},
        { encoding: { m: { style: "deepObject" } } },
      ),
      "/parts": taking("multipart/form-data", { properties: { file } }),
      "/text": taking("text/csv", { type: "string" }),
      "/any": taking("*/*", {}),
      "/patch": taking("application/merge-patch+json; charset=utf-8", {}),
    };
    const { results } = await tryWorld(await api({ paths }), [
      ["post_form", { body: { u: ["a b", "c"], m: { k: { l: 1 } }, o: { k: 1 } } }],
      ["post_text", { body: "a,b" }],
      ["post_any", { body: [1] }],
      ["post_patch", { body: { a: null } }],
      ["post_any", {}],
      ["post_parts", { body: { file: "é", note: "n" } }],
    ]);
    const sent = results.map(({ headers, body }) => [headers["content-type"], body]);
    const [type, text] = sent.pop();
    expect(sent).toEqual([
      ["application/x-www-form-urlencoded", "u=a%20b&u=c&m%5Bk%5D%5Bl%5D=1&o=%7B%22k%22%3A1%7D"],
      ["text/csv", "a,b"],
      ["application/json", "[1]"],
      ["application/merge-patch+json; charset=utf-8", '{"a":null}'],
      [undefined, ""],
    ]);
    const form = await new Response(text, { headers: { "content-type": type } }).formData();
    expect([await form.get("file").text(), form.get("note")]).toEqual(["é", "n"]);
  });

  it("keeps 64-bit ids whole, both ways", async () => {
    const schema = { properties: { ids: { items: ref("Id") }, code: { type: "string" } } };
    const spec = {
      paths: { "/a": json(schema), "/id": { get: {} } },
      components: { schemas: { Id: { type: "integer" } } },
    };
    const replies = {
      "/id": [200, `{"id":${LONG},"text":"${LONG} x","share":0.12345678901234567}`],
    };
    const { results } = await tryWorld(await api(spec, { replies }), [
      ["get_id"],
      ["post_a", { body: { ids: [LONG], code: LONG } }],
      ["post_a", { body: { ids: [Number(LONG)] } }],
    ]);
    expect(results).toMatchObject([
      { id: LONG, text: `${LONG} x`, share: 0.12345678901234566 },
      { body: `{"ids":[${LONG}],"code":"${LONG}"}` },
      { error: expect.stringContaining("body.ids.0: a number this long loses digits") },
    ]);
  });

  it("follows redirects within the server, and takes no key elsewhere", async () => {
    const elsewhere = await echo();
    const replies = {
      "/see": [303, "", { location: "/end" }],
      "/keep": [307, "", { location: "end" }],
      "/away": [302, "", { location: elsewhere }],
      "/image": [200, Buffer.from([255, 216, 255]), { "content-type": "image/jpeg" }],
      "/round": [302, "", { location: "/round" }],
    };
    const paths = Object.fromEntries(Object.keys(replies).map((path) => [path, json({})]));
    const calls = Object.keys(replies).map((path) => [`post_${path.slice(1)}`, { body: 1 }]);
    expect(await tryWorld(await api({ paths }, { replies }), calls)).toMatchObject({
      results: [
        { method: "GET", url: "/end", body: "" },
        { method: "POST", url: "/end", body: "1" },
        { status: 302, location: elsewhere },
        { mimeType: "image/jpeg", bytesLeftOut: 3 },
      ],
      outage: expect.stringContaining("over 10 redirects"),
    });
  });

  const securitySchemes = {
    basic: { type: "http", scheme: "basic" },
    oauth: { type: "oauth2" },
    ...Object.fromEntries(
      ["header", "query", "cookie"].map((place) => [
        place,
        { type: "apiKey", in: place, name: "k" },
      ]),
    ),
  };
  it.each([
    [[{ query: [] }, { header: [] }], "KEY", { url: "/", headers: { k: "s" } }],
    [[{ basic: [] }, { oauth: [] }], "KEY", { headers: { authorization: "Bearer s" } }],
    [
      [{ oauth: [] }, { basic: [] }],
      "LOGIN",
      { headers: { authorization: `Basic ${btoa("a:b")}` } },
    ],
    [
      [{ query: [], cookie: [] }],
      { query: "KEY", cookie: "LOGIN" },
      { url: "/?k=s", headers: { cookie: "k=a:b" } },
    ],
    [[], "KEY", { headers: expect.not.objectContaining({ authorization: expect.anything() }) }],
  ])("is let in by %j", async (security, tokenEnv, expected) => {
    vi.stubEnv("KEY", "s\n").stubEnv("LOGIN", "a:b");
    const spec = { security, paths: { "/": { get: {} } }, components: { securitySchemes } };
    const { results } = await tryWorld(await api(spec, { openapi: { tokenEnv } }), [["get"]]);
    expect(results).toMatchObject([expected]);
  });

  it("leaves no password or header's key in a run's files", async () => {
    const [login, key] = ["ann:made-up-horse-battery", "made-up-0123456789"];
    vi.stubEnv("LOGIN", login).stubEnv("OTHER", key);
    const spec = {
      security: [{ basic: [] }],
      paths: { "/": { get: {} } },
      components: { securitySchemes },
    };
    const world = await api(spec, {
      openapi: { tokenEnv: "LOGIN", headers: { "x-key": `\${OTHER}` } },
    });
    const out = join(dirname(world), "run");
    await evaluate({
      world,
      out,
      runs: 1,
      agent: { run: async (desk) => void (await desk.call("get")) },
    });
    const stored = readFileSync(join(out, "episodes.jsonl"), "utf8");
    expect(stored).toContain("x-key");
    for (const secret of [btoa(login), key]) expect(stored).not.toContain(secret);
  });
});

describe("a spec", () => {
  it("may be Swagger 2", async () => {
    const list = (name, place, collectionFormat) => ({
      name,
      in: place,
      type: "array",
      collectionFormat,
    });
    const lists = [
      list("a", "query"),
      list("b", "query", "multi"),
      list("c", "query", "tsv"),
      list("d", "formData", "pipes"),
    ];
    const body = { name: "pet", in: "body", required: true, schema: { $ref: "#/definitions/Pet" } };
    const world = await api({
      swagger: "2.0",
      basePath: "/v2",
      paths: {
        "/a": { post: { parameters: lists }, put: { parameters: [{ $ref: "#/parameters/body" }] } },
      },
      parameters: { body },
      definitions: { Pet: { properties: { name: { type: "string", "x-nullable": true } } } },
    });
    const two = [1, 2];
    const { tools, results } = await tryWorld(world, [
      ["post_a", { a: two, b: two, c: two, body: { d: two } }],
      ["put_a", { body: { name: "Rex" } }],
    ]);
    expect(tools.put_a.parameters.properties.body.properties.name).toEqual({
      type: ["string", "null"],
    });
    expect(results).toMatchObject([
      { url: "/v2/a?a=1,2&b=1&b=2&c=1%092", body: "d=1%7C2" },
      { body: '{"name":"Rex"}' },
    ]);
  });

  it("has every $ref followed, into a schema that stands alone", async () => {
    const wide = Array.from({ length: 40 }, (_, at) => [
      `W${at}`,
      { properties: { a: ref(`W${at + 1}`), b: ref(`W${at + 1}`) } },
    ]);
    const id = { type: "string", readOnly: true };
    const schemas = {
      ...Object.fromEntries(wide),
      Fields: { id },
      W40: { type: "integer", minimum: 0, exclusiveMinimum: true },
      Node: {
        allOf: [
          { properties: { $ref: "#/components/schemas/Fields" } },
          { required: ["id", "size"] },
        ],
        properties: {
          next: ref("Node"),
          size: { $ref: "parts/a%20b.yaml#/Size" },
          tag: { $ref: "#tag" },
          wide: ref("W0"),
        },
      },
      Tag: { $anchor: "tag", type: "string", enum: ["a"], nullable: true },
    };
    const files = {
      "parts/a b.yaml":
        "Size: { $ref: '#/Real' }\nReal: { $ref: ../api.json#/components/schemas/W40 }",
      "parts/item.yaml": stringify(json({ $ref: "../api.json#/components/schemas/Node" })),
    };
    const world = await api(
      { paths: { "/n": { $ref: "parts/item.yaml" } }, components: { schemas } },
      { files },
    );
    const { parameters } = (await tryWorld(world)).tools.post_n;
    const isValid = new Ajv2020({ strict: false }).compile(parameters);
    const bodies = [
      { size: 1, tag: null, next: { size: 2 } },
      { size: 1, next: { size: 0 } },
      { size: 1, tag: "b" },
      {},
    ];
    expect(bodies.map((body) => isValid({ body }))).toEqual([true, false, false, false]);
    expect(JSON.stringify(parameters).length).toBeLessThan(6_000);
  });

  it("has what cannot be offered named, and the rest offered under names that hosts take", async () => {
    const named = (operationId) => ({ get: { operationId } });
    const paths = {
      "/xml": taking("application/xml", { type: "object" }),
      "/lost": json(ref("Lost")),
      "/gone": { $ref: "gone.yaml" },
      "/odd": json({ type: "str" }),
      "/search": { get: json({}).post },
      ...Object.fromEntries(
        ["a.b", "a/b", "a_b", "a_b", "2fa", `${"x".repeat(70)}1`, `${"x".repeat(70)}2`].map(
          (id, at) => [`/${at}`, named(id)],
        ),
      ),
    };
    const world = await api({ paths });
    const { tools, warnings } = await tryWorld(world);
    expect(Object.keys(tools).filter((name) => /^[a-z][\w-]{0,63}$/i.test(name))).toHaveLength(8);
    expect(warnings).toEqual(
      [
        /post_xml: its body is application\/xml/,
        /post_lost: there is nothing at #.*Lost/,
        /gone: .*no such file/,
        /post_odd: .*"str"/,
        /get_search_with_a_body: a GET/,
      ].map((it) => expect.stringMatching(it)),
    );
    await expect(tryWorld(await api({ paths }, { tools: ["post_xml"] }))).rejects.toThrow(
      "tools: post_xml cannot be offered",
    );
  });

  it("may be large, and then the world lists its tools", async () => {
    const get = { description: "word ".repeat(2_000) };
    const paths = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`/${at}`, { get }]));
    await expect(tryWorld(await api({ paths }))).rejects.toThrow(/300 tools .* at most 128. List/);
    const { tools } = await tryWorld(
      await api({ paths }, { tools: ["get_7", "get_29*"], state: { a: { tool: "get_1" } } }),
    );
    expect(Object.keys(tools)).toHaveLength(12);

    const folder = freshFolder();
    const url = await echo({ "/spec": [200, JSON.stringify({ openapi: "3.1.0", paths })] });
    await init(folder, { openapi: `${url}/spec`, url });
    const world = join(folder, "world.yaml");
    expect(Object.keys((await tryWorld(world)).tools)).toEqual(
      parse(readFileSync(world, "utf8")).tools,
    );
  });

  it("reads the same however it was saved", async () => {
    const spec = {
      openapi: "3.1.0",
      servers: [{ url: "https://{h}/{v}/", variables: { v: { default: "v1" } } }],
      paths: { "/": { get: { summary: "Café" } } },
    };
    const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    for (const saved of [
      `\ufeff${JSON.stringify(spec)}`,
      utf16(stringify(spec)),
      utf16(JSON.stringify(spec, null, "\t")),
    ]) {
      expect(
        await tryWorld(await api({}, { files: { "api.json": saved } }), [["get"]]),
      ).toMatchObject({
        tools: { get: { description: "Café" } },
        results: [{ url: "/v1/" }],
      });
    }
  });

  it.each([
    ["<html></html>", "is no OpenAPI 3 or Swagger 2 file"],
    ['{"openapi": "3.1.0", "paths": {', "not valid JSON"],
    [`{"openapi": "3.1.0", "a": ${"[".repeat(500)}${"]".repeat(500)}}`, "nested over 200 levels"],
  ])("is refused: %#", async (saved, message) => {
    await expect(tryWorld(await api({}, { files: { "api.json": saved } }))).rejects.toThrow(
      message,
    );
  });
});

it("names a reply that is past the limit", async () => {
  const world = await api(
    { paths: { "/": { get: {} } } },
    { replies: { "/": [200, Buffer.alloc(65e6)] } },
  );
  expect((await tryWorld(world, [["get"]])).outage).toContain("its reply is over 64 MB");
});
