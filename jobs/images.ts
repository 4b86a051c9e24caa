import { join } from 'node:path';
import { messageOf } from '../schemas/errors.js';
import { isOutcome } from '../schemas/topics.js';
import { sourceOf } from '../page/source.js';
import { writeCopy } from '../store/output-file.js';
import { payloadOf } from '../web/message.js';
import { controlsOf } from './folder/open-controls.js';

export interface ImageOptions {
  /** The folder of a crawl that was run with `images`. */
  readonly dir: string;
  /** The folder to write the files in. */
  readonly out: string;
  readonly warn?: (message: string) => void;
}

export interface SavedImage {
  readonly url: string;
  /** The address in the page, which differs from `url` if that redirected. */
  readonly linkedAs: string;
  readonly path: string;
  readonly type: string;
}

/** A server's word never becomes a file's name, lest it name a program. */
const EXTENSION = /^image\/(?:x-|vnd\.microsoft\.)?(jpe?g|png|gif|webp|avif|svg|tiff|bmp|heic|jxl|ico)/;

/** Writes the captured images as files, each named by its request's id. */
export async function* saveImages({ dir, out, warn }: ImageOptions): AsyncGenerator<SavedImage> {
  const controls = await controlsOf(dir);
  const redirectedFrom = new Map<string, string>();
  try {
    for await (const fetched of controls.captured(warn)) {
      const { id, url, purpose } = fetched.visit;
      if (purpose !== 'image' || isOutcome(fetched)) continue;
      const outcome = sourceOf(fetched);
      const linkedAs = redirectedFrom.get(url) ?? url;
      if (isOutcome(outcome) && outcome.reason === 'redirected') redirectedFrom.set(outcome.detail, linkedAs);
      if (!isOutcome(outcome) || outcome.reason !== 'image') continue;

      let bytes: Buffer;
      try {
        bytes = payloadOf(fetched);
      } catch (error) {
        warn?.(`${url} is left out: ${messageOf(error)}.`);
        continue;
      }
      const path = join(out, `${id}.${EXTENSION.exec(outcome.detail)?.[1] ?? 'bin'}`);
      writeCopy(path, bytes);
      yield { url, linkedAs, path, type: outcome.detail };
    }
  } finally {
    await controls.close();
  }
}
