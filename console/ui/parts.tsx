/** The pieces that every view is made of. */
import type { ComponentChildren, JSX, TargetedSubmitEvent } from 'preact';
import type { Failure, Reading } from './api.js';
import { say } from './language.js';

export type View = JSX.Element | null;
type Children = { readonly children?: ComponentChildren };

export function Card({ title, aside, children }: Children & { title: string; aside?: ComponentChildren }): View {
  return (
    <section class="card">
      <header>
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Empty({ title, children }: Children & { title?: string }): View {
  return (
    <div class="empty">
      {title && <h2>{title}</h2>}
      <p>{children}</p>
    </div>
  );
}

export function Trouble({ failure }: { failure: Failure | string | null | undefined }): View {
  if (!failure) return null;
  const text = typeof failure === 'string' ? failure : failure.message;
  return (
    <p class="trouble" role="alert">
      {text || say('The console cannot reach Dowser. Check that “dowser serve” is still running.')}
    </p>
  );
}

/** Shows an answer once it has come, and until then that it is awaited or has failed. */
export function Loaded<T>({
  reading,
  children,
}: {
  reading: Reading<T>;
  children: (data: T) => ComponentChildren;
}): View {
  const { data, failure, reload } = reading;
  // While Dowser merely cannot be reached, the view stays, and with it what was typed.
  const isShown = data !== undefined && !failure?.status;
  return (
    <>
      {failure && (
        <div class="stack">
          <Trouble failure={failure} />
          <div>
            <button onClick={reload}>{say('Try again')}</button>
          </div>
        </div>
      )}
      {isShown && children(data)}
      {!isShown && !failure && (
        <p class="loading" role="status">
          {say('Loading…')}
        </p>
      )}
    </>
  );
}

/** The first `words` columns hold text, and the rest figures. */
export function Table({
  head,
  rows,
  words = 1,
}: {
  head: string[];
  rows: ComponentChildren[][];
  words?: number;
}): View {
  const classOf = (column: number): string | undefined => (column < words ? undefined : 'figure');
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {head.map((name, column) => (
              <th class={classOf(column)}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>
              {cells.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** An address from the web. It is a link only if it leads to the web. */
export function Address({ url }: { url: string }): View {
  return /^https?:\/\//.test(url) ? (
    <a class="address" href={url} target="_blank" rel="noreferrer">
      {url}
    </a>
  ) : (
    <span class="address">{url}</span>
  );
}

/** Gives what was typed into a form's field, trimmed. */
export type Fields = (name: string) => string;

export function Form({
  onSubmit,
  children,
  ...rest
}: Children & { class?: string; onSubmit: (field: Fields, form: HTMLFormElement) => void }): View {
  function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const fields = new FormData(event.currentTarget);
    onSubmit((name) => ((fields.get(name) as string | null) ?? '').trim(), event.currentTarget);
  }
  return (
    <form {...rest} onSubmit={submit}>
      {children}
    </form>
  );
}

export const linesOf = (text: string): string[] =>
  text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
