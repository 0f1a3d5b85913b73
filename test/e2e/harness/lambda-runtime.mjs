import { readFileSync } from 'node:fs';
import { flushCompileCache } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

// Stands in for Lambda's Node runtime: loads the handler once, then answers one message at a time.

const [, file, name] = /^(.*)\.(\w+)$/.exec(process.env._HANDLER);
const handler = (await import(pathToFileURL(resolve(`${file}.js`))))[name];

let clockAheadMs = 0;
globalThis.Date = new Proxy(Date, {
  construct: (Real, args) => new Real(...(args.length > 0 ? args : [Real.now() + clockAheadMs])),
  get: (Real, key) => (key === 'now' ? () => Real.now() + clockAheadMs : Real[key]),
});

let cpuSecondsBefore = 0;
function usage() {
  const { user, system } = process.cpuUsage();
  const cpuSeconds = (user + system) / 1e6 - cpuSecondsBefore;
  cpuSecondsBefore += cpuSeconds;
  // getrusage would count the memory of the process that forked this one.
  return { cpuSeconds, peakMb: /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] / 1024 };
}

process.on('message', async ({ event, context, variables, limitMs, aheadMs }) => {
  Object.assign(process.env, variables);
  clockAheadMs = aheadMs;
  const deadline = Date.now() + limitMs;
  let outcome;
  try {
    outcome = { payload: await handler(event, { ...context, getRemainingTimeInMillis: () => deadline - Date.now() }) };
  } catch (error) {
    // Lambda logs the error with all its properties.
    console.error('Invoke Error', error);
    const payload = { errorType: error.name, errorMessage: error.message, trace: error.stack?.split('\n') };
    outcome = { failed: true, payload };
  }
  flushCompileCache();
  process.send({ ...outcome, usage: usage() });
});
process.on('disconnect', () => process.exit());
