/** A client for a server, with its credentials from the environment, and errors that give none of them away. */
import { readFileSync } from 'node:fs';
import { Client, errors, type ClientOptions } from '@elastic/elasticsearch';
import { codeOf, DowserError, messageOf } from '../../schemas/errors.js';

const REQUEST_TIMEOUT_MS = 60_000;
/** For the first request, as a port that accepts and stays silent would otherwise hold a command for minutes. */
export const FIRST_REQUEST = { requestTimeout: 9000, maxRetries: 0 };

const LOGIN = 'DOWSER_INDEX_API_KEY, or DOWSER_INDEX_USERNAME and DOWSER_INDEX_PASSWORD';

function authOf({ env } = process): ClientOptions['auth'] {
  const key = env.DOWSER_INDEX_API_KEY?.trim();
  if (key && !/^[!-~]+$/.test(key)) throw new DowserError('DOWSER_INDEX_API_KEY holds characters that no API key has.');
  if (key) return { apiKey: key.includes(':') ? Buffer.from(key).toString('base64') : key };
  if (!env.DOWSER_INDEX_PASSWORD) return undefined;
  return { username: env.DOWSER_INDEX_USERNAME || 'elastic', password: env.DOWSER_INDEX_PASSWORD };
}

function tlsOf({ DOWSER_INDEX_CA: given } = process.env): ClientOptions['tls'] {
  if (!given) return undefined;
  try {
    return { ca: given.includes('-----BEGIN') ? given : readFileSync(given) };
  } catch (error) {
    throw new DowserError(`The file that DOWSER_INDEX_CA names cannot be read (${codeOf(error)}).`);
  }
}

export const connect = (url: string): Client =>
  new Client({ node: url, auth: authOf(), tls: tlsOf(), requestTimeout: REQUEST_TIMEOUT_MS, maxRetries: 1 });

/** The statuses of a server, or of one item in a bulk, that is busy or starting. */
export const isPassing = (status: number): boolean => status === 429 || status >= 500;

/** Whether the same request may succeed later. */
export const mayPass = (error: unknown): boolean =>
  error instanceof errors.ResponseError
    ? isPassing(error.statusCode ?? 0)
    : error instanceof errors.ConnectionError ||
      error instanceof errors.TimeoutError ||
      error instanceof errors.NoLivingConnectionsError;

export const statusOf = (error: unknown): number | undefined =>
  error instanceof errors.ResponseError ? error.statusCode : undefined;

function causeOf(error: errors.ElasticsearchClientError): string {
  const message = messageOf(error).replace(/\s+/g, ' ').slice(0, 300);
  if (error instanceof errors.TimeoutError) return 'did not answer in time. Check its address, and that it is running';
  if (error instanceof errors.ProductNotSupportedError) return 'is some other server. Check its address';
  if (/certificate/i.test(message) && error instanceof errors.ConnectionError)
    return `has a certificate that is not trusted (${message}). Name its authority's file in DOWSER_INDEX_CA`;
  if (!(error instanceof errors.ResponseError))
    return `cannot be reached (${message || 'no connection'}). Check its address, http or https, and that it is running`;
  if (error.statusCode === 401)
    return authOf() ? `refused the credentials. Check ${LOGIN}` : `needs a login. Set ${LOGIN}`;
  // What answers in a server's place may repeat the request's headers, so only Elasticsearch's own errors are quoted.
  const { type, reason } = (error.body as { error?: { type?: string; reason?: string } } | undefined)?.error ?? {};
  return `answered ${error.statusCode}${type ? ` (${type}: ${reason})` : ''}`;
}

/** The client's errors hold the request, and so its credentials. What this gives keeps nothing of them. */
export const explained = (url: string, error: unknown): unknown =>
  error instanceof errors.ElasticsearchClientError
    ? new DowserError(`Elasticsearch at ${url} ${causeOf(error)}.`)
    : error;

/** Runs a short job with a client of its own. */
export async function withClient<T>(url: string, job: (client: Client) => Promise<T>): Promise<T> {
  const client = connect(url);
  try {
    return await job(client);
  } catch (error) {
    throw explained(url, error);
  } finally {
    await client.close();
  }
}
