/** A signal that aborts at Ctrl-C. A second Ctrl-C ends the process at once, which loses nothing either. */
export function interruption(say: (message: string) => void): AbortSignal {
  const controller = new AbortController();
  let firstAt = 0;
  const stop = (): void => {
    // npm passes on a signal that the terminal has already sent to both.
    if (controller.signal.aborted) return void (performance.now() - firstAt > 500 && process.exit(1));
    firstAt = performance.now();
    say('Stopping…');
    controller.abort();
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  return controller.signal;
}
