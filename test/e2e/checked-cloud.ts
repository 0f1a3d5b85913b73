import { readdirSync } from 'node:fs';
import { Cloud } from './harness/cloud';
import { Sandboxes } from './harness/functions';
import { compileCache } from './harness/servers';

/** Held-back rows, and rows on their way between functions. Only these files may hold true values. */
const PRIVATE_FILE = /\/work\/\w+\/\w+\/(quarantine|shuffles)\//;

/** Personal values that the tests upload. */
const PLANTED = /@example\.(com|org)|536-?22-?\d{4}|Okonkwo|4111 ?1111|555-01\d\d/;

/** Gives each test an empty cloud, and afterwards checks what must hold in all of them. */
export function cloudForEachTest(use) {
  const sandboxes = new Sandboxes(compileCache());
  afterAll(() => sandboxes.killAll());
  let cloud;
  beforeEach(async () => {
    cloud = await Cloud.open(sandboxes);
    use(cloud);
  });
  afterEach(async () => {
    try {
      expect(cloud.gateway.failures).toEqual([]);
      expect([...cloud.permissions.denied]).toEqual([]);
      expect(leaksIn(cloud)).toEqual([]);
      expect(workingFilesIn(cloud)).toEqual([]);
    } finally {
      await cloud.close();
    }
  });
}

function leaksIn({ sandboxes, invocations, executions, events, calls }) {
  const byFunctions = calls.filter(({ caller }) => caller.includes('@'));
  const places = {
    logs: sandboxes.log.split('\n'),
    payloads: invocations.map(({ event, outcome }) => JSON.stringify([event, outcome.payload])),
    histories: executions.flatMap(({ history }) => history.map((entry) => JSON.stringify(entry))),
    events: events.map((event) => JSON.stringify(event)),
    requests: byFunctions.map(({ input }) => JSON.stringify(input)),
    'stored files': byFunctions.filter(({ url }) => !PRIVATE_FILE.test(url)).map(({ url, body }) => `${url} ${body}`),
  };
  return Object.entries(places).flatMap(([place, texts]) =>
    texts.filter((text) => PLANTED.test(text)).map((text) => `${place}: ${text.slice(0, 500)}`),
  );
}

/** What is left in the temp folder of each sandbox whose last invocation ended by itself. */
function workingFilesIn({ invocations }) {
  const last = new Map(invocations.map(({ sandbox, outcome }) => [sandbox, outcome]));
  return [...last].flatMap(([sandbox, { usage }]) => (usage ? readdirSync(sandbox.temp) : []));
}
