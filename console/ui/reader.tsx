import { useState } from 'preact/hooks';
import { urlOf, type Answer } from './api.js';
import { say } from './language.js';
import { Address, type View } from './parts.js';

export type Page = Answer<'GET /api/pages/:id'>;

const MOST_PARAGRAPHS = 400;

/** A page's main text, or its captured copy in a frame that allows nothing. */
export function Reader({ page: { id, url, title, text, language } }: { page: Page }): View {
  const [isCopy, setCopy] = useState(false);
  return (
    <article class="card reader" lang={language ?? undefined}>
      <h1>{title || url}</h1>
      <Address url={url} />
      <div class="tabs">
        <button aria-current={!isCopy} onClick={() => setCopy(false)}>
          {say('Text')}
        </button>
        <button aria-current={isCopy} onClick={() => setCopy(true)}>
          {say('Captured copy')}
        </button>
      </div>
      {isCopy ? (
        <iframe title={say('Captured copy')} sandbox="" src={urlOf('GET /api/pages/:id/copy', { id })} />
      ) : (
        <div class="prose" tabIndex={0}>
          {text.split('\n', MOST_PARAGRAPHS + 1).map((line, at) => (
            <p>{at < MOST_PARAGRAPHS ? line : '…'}</p>
          ))}
        </div>
      )}
    </article>
  );
}
