import { inParallel } from '../../aws/batches';
import { range, sum } from '../numbers';
import { isFailure, isolated, type Outcome } from '../outcome';
import type { Round } from '../round';
import type { Agenda, PartDone, PlannedLoad } from '../round-files';
import { digest } from '../stored';
import { firstWork, parcelId, type Work } from '../work';
import { TASKS_PER_MAP } from './schedule';
import { admitBucket, bucketsFor } from './size-limits';

const LOADS_AT_ONCE = 8;

const NO_AGENDA: Agenda = { works: [], stopped: {} };

/** The parts of a later pass that one task does. */
export function partsOfTask({ works }: Agenda, pass: number, task: number): { work: Work; number: number }[] {
  const parts = works.flatMap((work) =>
    work.pass === pass ? range(work.parts).map((number) => ({ work, number })) : [],
  );
  return parts.filter((_part, at) => at % TASKS_PER_MAP === task);
}

/** Plans the pass after `pass` from what its parts sent on. Gives the number of tasks, which is 0 once all is washed. */
export async function planPass(round: Round, pass: number): Promise<number> {
  const [plan, { failures }] = await Promise.all([round.get('plan'), round.get('settlement')]);
  const agenda = pass > 0 ? await round.get('agenda') : NO_AGENDA;
  const works = agenda.works.filter((work) => work.pass <= pass);
  const stopped = { ...agenda.stopped };
  const sliced = plan.loads.filter(({ id, slices }) => slices > 1 && !failures[id] && !stopped[id]);
  const planLoad = async (load: PlannedLoad) => {
    const ended = worksOf(load, works).filter((work) => work.pass === pass);
    const next = await nextWorks(round, ended);
    if (isFailure(next)) stopped[load.id] = next;
    return isFailure(next) ? [] : next.result.map((work, at) => ({ ...work, id: `${pass + 1}-${at}`, pass: pass + 1 }));
  };
  const planned = (await inParallel(sliced, planLoad, LOADS_AT_ONCE)).flat();
  if (planned.length + Object.keys(stopped).length > 0)
    await round.save('agenda', { works: [...works, ...planned], stopped });
  return Math.min(TASKS_PER_MAP, sum(planned.map(({ parts }) => parts)));
}

/** What every part of every pass did with a load, in order. */
export async function partsDone(round: Round, load: PlannedLoad): Promise<Outcome<PartDone[]>> {
  const agenda = (load.slices > 1 && (await round.find('agenda'))) || NO_AGENDA;
  const stop = agenda.stopped[load.id];
  if (stop) return stop;
  const done: PartDone[] = [];
  for (const work of worksOf(load, agenda.works)) {
    const parts = await round.gather('receipt', work.parts, work.load, work.id);
    if (isFailure(parts)) return parts;
    done.push(...parts.result);
  }
  return { result: done };
}

const worksOf = ({ id, slices }: PlannedLoad, works: readonly Work[]) => [
  firstWork(id, slices),
  ...works.filter(({ load }) => load === id),
];

async function nextWorks(round: Round, ended: readonly Work[]): Promise<Outcome<Work[]>> {
  const next: Work[] = [];
  for (const work of ended) {
    const parts = await round.gather('receipt', work.parts, work.load, work.id);
    const following = isFailure(parts) ? parts : await isolated(() => worksAfter(round, work, parts.result));
    if (isFailure(following)) return following;
    next.push(...following.result);
  }
  return { result: next };
}

function worksAfter({ table }: Round, work: Work, parts: readonly PartDone[]): Work[] {
  const { asker } = work;
  if (asker) return [{ ...asker, answers: [...asker.answers, work.id] }];
  if (new Set(parts.map(({ sent }) => digest(sent.map(({ address }) => address)))).size > 1)
    throw new Error('The parts of one load sent their rows on for different tasks.');
  return parts[0]!.sent.map(({ address }, at) => {
    const bytes = sum(parts.map(({ sent }) => sent[at]!.bytes));
    const buckets = bucketsFor(table, address, work.parts, bytes);
    admitBucket(table, address, bytes / buckets);
    const parcel = { ...address, id: parcelId(work, at), senders: work.parts };
    return { ...work, parts: buckets, parcel, answers: [], asker: address.task.kind === 'question' ? work : undefined };
  });
}
