/** A file that is sent as it is made. Its first piece is waited for, so that an early failure is still an error's answer. */
export async function download(name: string, pieces: AsyncGenerator<string | Uint8Array>): Promise<Response> {
  let next = await pieces.next();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      if (next.done) return controller.close();
      controller.enqueue(Buffer.from(next.value));
      next = await pieces.next();
    },
    cancel: async () => void (await pieces.return(undefined)),
  });
  return new Response(body, {
    headers: { 'Content-Type': 'application/octet-stream', 'Content-Disposition': `attachment; filename="${name}"` },
  });
}
