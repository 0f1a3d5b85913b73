import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { type AwsCall, isWrite, type Layer, parseCall, type Reply } from './calls';
import { portOf, urlOf } from './servers';

async function sendToMoto({ method, url, headers, body, operation }: AwsCall): Promise<Reply> {
  const { expect: _expect, 'transfer-encoding': _chunked, ...kept } = headers;
  const options = { method, path: url, headers: { ...kept, 'content-length': body.length }, agent: false };
  const [response] = (await once(request(urlOf('moto'), options).end(body), 'response')) as [IncomingMessage];
  const status = response.statusCode!;
  const isContent = operation === 'GetObject' && status < 300;
  return { status, headers: response.headers, body: isContent ? response : await buffer(response) };
}

/** AWS checks a write's condition and applies it as one step. moto does not, so writes take turns. */
export function oneWriteAtATime(): Layer {
  let last: Promise<unknown> = Promise.resolve();
  return (call, next) => {
    if (!isWrite(call)) return next(call);
    const reply = last.then(() => next(call));
    last = reply.catch(() => {});
    return reply;
  };
}

/** The endpoint of every AWS service. A call passes through the layers, first to last, and then to moto. */
export class Gateway {
  /** What went wrong in the harness itself. */
  readonly failures: unknown[] = [];
  private readonly server = createServer({ keepAliveTimeout: 0 }, (request, response) => this.serve(request, response));

  constructor(private readonly layers: () => readonly Layer[]) {}

  async listen(): Promise<void> {
    await once(this.server.listen(portOf('gateway'), '127.0.0.1'), 'listening');
  }

  async close(): Promise<void> {
    this.server.close().closeAllConnections();
    await once(this.server, 'close');
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const received = await buffer(request).catch(() => undefined);
    // The caller was killed part of the way through.
    if (!received) return;
    try {
      const send = this.layers().reduceRight<typeof sendToMoto>(
        (next, layer) => (call) => layer(call, next),
        sendToMoto,
      );
      const { status, headers, body } = await send(parseCall(request, received));
      // With no date, a function whose clock has been moved on does not retry each miss as a skewed clock.
      response.sendDate = false;
      const { connection: _connection, 'transfer-encoding': _chunked, date: _date, ...kept } = headers;
      if (!Buffer.isBuffer(body)) return await pipeline(body, response.writeHead(status, kept)).catch(() => {});
      const length = request.method === 'HEAD' ? {} : { 'content-length': body.length };
      response.writeHead(status, { ...kept, ...length }).end(body);
    } catch (error) {
      this.failures.push(error);
      response.destroy();
    }
  }
}
