/**
 * A model file: `DOWSERMD`, three little-endian 32-bit numbers (the format's version, the CRC-32 of all that follows,
 * and the length of the outline), the outline, and the arrays. The outline is the model as JSON, with a reference in
 * place of each typed array.
 */
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { openModel, type Coverage, type Device, type Model, type ModelParameters } from '../learn/model.js';
import { codeOf, DowserError, messageOf } from '../schemas/errors.js';
import { writeOutput } from './output-file.js';

const MAGIC = 'DOWSERMD';
const VERSION = 1;
const AT = { version: 8, checksum: 12, outlineLength: 16, outline: 20 };

const ARRAYS = { float32: Float32Array, uint32: Uint32Array };

interface ArrayReference {
  readonly $array: keyof typeof ARRAYS;
  /** In bytes, from the end of the outline. */
  readonly offset: number;
  readonly length: number;
}

export function encodeModel(parameters: ModelParameters): Buffer {
  const arrays: Uint8Array[] = [];
  let size = 0;
  const json = JSON.stringify(parameters, (_, value: unknown) => {
    if (!(value instanceof Float32Array || value instanceof Uint32Array)) return value;
    arrays.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    size += value.byteLength;
    const $array = value instanceof Float32Array ? 'float32' : 'uint32';
    return { $array, offset: size - value.byteLength, length: value.length } satisfies ArrayReference;
  });
  // Padded, so that the arrays are aligned and can be used where they lie.
  const outline = Buffer.from(json + ' '.repeat(-Buffer.byteLength(json) & 3));
  const file = Buffer.concat([Buffer.alloc(AT.outline, MAGIC), outline, ...arrays]);
  file.writeUInt32LE(VERSION, AT.version);
  file.writeUInt32LE(outline.length, AT.outlineLength);
  file.writeUInt32LE(crc32(file.subarray(AT.outlineLength)), AT.checksum);
  return file;
}

export function decodeModel(file: Buffer, path = 'The model'): ModelParameters {
  if (file.toString('latin1', 0, MAGIC.length) !== MAGIC) {
    throw new DowserError(`${path} is not a Dowser model. Make one with "dowser train".`);
  }
  const version = file.length < AT.outline ? undefined : file.readUInt32LE(AT.version);
  if (version !== undefined && version !== VERSION) {
    const remedy = version > VERSION ? 'Upgrade Dowser, or train it again' : 'Train it again';
    throw new DowserError(
      `${path} is a model of format ${version}, and this Dowser reads format ${VERSION}. ${remedy}.`,
    );
  }
  if (version === undefined || crc32(file.subarray(AT.outlineLength)) !== file.readUInt32LE(AT.checksum)) {
    throw new DowserError(`${path} is damaged: its checksum does not match. Copy it again, or train it again.`);
  }
  const arraysAt = AT.outline + file.readUInt32LE(AT.outlineLength);
  return JSON.parse(file.toString('utf8', AT.outline, arraysAt), (_, value: Partial<ArrayReference> | null) =>
    value?.$array
      ? new ARRAYS[value.$array](file.buffer as ArrayBuffer, file.byteOffset + arraysAt + value.offset!, value.length)
      : value,
  ) as ModelParameters;
}

export function saveModel(path: string, parameters: ModelParameters): void {
  writeOutput(path, encodeModel(parameters));
}

export async function readModel(path: string): Promise<ModelParameters> {
  const file = await readFile(path).catch((error: unknown) => {
    const cause = codeOf(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${messageOf(error)})`;
    throw new DowserError(`The model ${path} ${cause}. Make one with "dowser train".`, { cause: error });
  });
  return decodeModel(file, path);
}

export const loadModel = async (path: string, device: Device): Promise<Model> =>
  openModel(await readModel(path), device);

/** Checks a model's file, and says what the model knows without setting it up. */
export async function readCoverage(path: string): Promise<Coverage> {
  const { labels, languages } = await readModel(path);
  return { labels, languages };
}
