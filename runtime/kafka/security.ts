/** TLS and SASL. They come from the environment alone, so that no secret is in a command line, a folder or a topic. */
import { readFileSync } from 'node:fs';
import type { KafkaConfig, SASLOptions } from 'kafkajs';
import { messageOf, UsageError } from '../../schemas/errors.js';

const MECHANISMS = ['scram-sha-512', 'scram-sha-256', 'plain'];

const setting = (name: string): string | undefined => process.env[`DOWSER_KAFKA_${name}`] || undefined;

function fileNamedBy(name: string): Buffer | undefined {
  const path = setting(name);
  if (path?.includes('-----BEGIN'))
    throw new UsageError(`DOWSER_KAFKA_${name} must name a file, not hold its content.`);
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    throw new UsageError(`DOWSER_KAFKA_${name} names a file that cannot be read: ${messageOf(error)}.`);
  }
}

function login(): SASLOptions | undefined {
  const [username, password] = [setting('USERNAME'), setting('PASSWORD')];
  const mechanism = setting('MECHANISM')?.toLowerCase() ?? MECHANISMS[0];
  if (!username && !password) return undefined;
  if (!username || !password) throw new UsageError('Set both DOWSER_KAFKA_USERNAME and DOWSER_KAFKA_PASSWORD.');
  if (!MECHANISMS.includes(mechanism))
    throw new UsageError(`DOWSER_KAFKA_MECHANISM must be one of ${MECHANISMS.join(', ')}.`);
  return { mechanism, username, password } as SASLOptions;
}

/** A password or a certificate turns TLS on, unless it is turned off by name. */
export function security(): Pick<KafkaConfig, 'ssl' | 'sasl'> {
  const [sasl, ca, cert, key] = [login(), fileNamedBy('CA'), fileNamedBy('CERT'), fileNamedBy('KEY')];
  const asked = setting('TLS');
  const isOn = asked ? !/^(0|false|no|off)$/i.test(asked) : Boolean(sasl ?? ca ?? cert);
  return { sasl, ssl: isOn && { ca, cert, key } };
}
