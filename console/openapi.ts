import { z } from 'zod';
import { hasBody, type Route, type Routes } from './route.js';

const json = (schema: unknown): object => ({ content: { 'application/json': { schema } } });

function schemaOf(type: z.ZodType): z.core.JSONSchema.BaseSchema {
  const schema = z.toJSONSchema(type, { io: 'input' });
  delete schema.$schema;
  return schema;
}

function operationOf(method: string, path: string, { summary, input, output, gives }: Route): object {
  const { properties = {}, required = [] } = schemaOf(input);
  const isInPath = (name: string): boolean => path.split('/').includes(`:${name}`);
  const isInBody = (name: string): boolean => hasBody(method) && !isInPath(name);
  const fields = Object.entries(properties);
  const body = fields.filter(([name]) => isInBody(name));
  return {
    summary,
    parameters: fields
      .filter(([name]) => !isInBody(name))
      .map(([name, schema]) => ({
        name,
        in: isInPath(name) ? 'path' : 'query',
        required: required.includes(name),
        schema,
      })),
    ...(body.length > 0 && {
      requestBody: json({ type: 'object', properties: Object.fromEntries(body), required: required.filter(isInBody) }),
    }),
    responses: {
      200: { description: 'Done.', ...(gives ? { content: { [gives]: {} } } : json(schemaOf(output))) },
      default: { description: 'Refused, or failed.', ...json(schemaOf(z.object({ error: z.string() }))) },
    },
  };
}

/** The OpenAPI 3.1 description of some routes. */
export function describe(routes: Routes): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(routes)) {
    const [method, path] = name.split(' ');
    (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {})[method.toLowerCase()] = operationOf(method, path, route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Dowser', version: '1' },
    paths,
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{}, { token: [] }],
  };
}
