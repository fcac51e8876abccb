import { isJsonObject, type JsonObject } from "@detour/core";

const STYLES: Record<string, string> = {
  ssv: "spaceDelimited",
  pipes: "pipeDelimited",
  tsv: "tabDelimited",
};

/** In Swagger 2 a parameter's schema stands among its other keys, and a list is joined by commas. */
function parameterOf(written: JsonObject) {
  const { name, in: place, required, description, collectionFormat, ...schema } = written;
  const style = STYLES[String(collectionFormat)];
  return {
    name: String(name),
    in: place,
    required,
    description,
    schema,
    style,
    explode: collectionFormat === "multi",
  };
}

/** A Swagger 2 operation's parameters and body, as OpenAPI 3 has them. */
export function fromSwagger(parameters: JsonObject[], consumes: string[]): JsonObject {
  const body = parameters.find((one) => one.in === "body");
  const all = parameters.filter((one) => one !== body).map(parameterOf);
  const fields = all.filter((one) => one.in === "formData");
  const others = all.filter((one) => one.in !== "formData");
  if (body) {
    const { required, description, schema } = body;
    const types = consumes.length > 0 ? consumes : ["application/json"];
    const content = Object.fromEntries(types.map((type) => [type, { schema }]));
    return { parameters: others, requestBody: { required, description, content } };
  }
  if (fields.length === 0) return { parameters: others };

  const forms = consumes.filter((type) => /form/.test(type));
  const isMultipart =
    fields.some(({ schema }) => isJsonObject(schema) && schema.type === "file") ||
    (forms.length > 0 && forms.every((type) => /^multipart/.test(type)));
  const required = fields.filter((one) => one.required).map(({ name }) => name);
  const properties = fields.map(({ name, schema, description }) => [
    name,
    { ...schema, description },
  ]);
  const form = {
    schema: { type: "object", properties: Object.fromEntries(properties), required },
    encoding: Object.fromEntries(
      fields.map(({ name, style, explode }) => [name, { style, explode }]),
    ),
  };
  const type = isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded";
  return {
    parameters: others,
    requestBody: { required: required.length > 0, content: { [type]: form } },
  };
}
