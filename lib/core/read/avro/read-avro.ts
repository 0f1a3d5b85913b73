import avro from 'avsc';
import { UserError } from '../../errors';
import { athenaType, isInteger, isNumeric, isTemporal, STRING } from '../../table/data-type';
import { columnNames } from '../column-names';
import { damagedFile, reportingAs } from '../faults';
import type { Intake } from '../intake';
import type { InputFile } from '../model';
import { DiskStore } from '../text/store';
import { FINER_THAN_MICROSECONDS } from '../types/dates';
import { evidenceOfType, Fits, MIXED_SPELLINGS, Seen } from '../types/evidence';
import { Container } from './container';
import { parseSchema, writtenName } from './schema';
import { fieldConversions } from './values';

const ROWS_BETWEEN_PAUSES = 1024;

/** Copies an Avro file's records to the scratch table, under the types that its schema declares. */
export async function readAvro(intake: Intake, file: InputFile): Promise<void> {
  const store = DiskStore.open(file.path);
  try {
    await reportingAs(damagedFile(file.name, 'Avro'), () => copyRecords(intake, file, new Container(store, file.name)));
  } finally {
    store.close();
  }
}

async function copyRecords(intake: Intake, file: InputFile, container: Container): Promise<void> {
  const type = parseSchema(await container.schema());
  if (!(type instanceof avro.types.RecordType))
    throw new UserError(`${file.name} is Avro, but its items are not records.`);

  const names = columnNames(type.fields.map(writtenName));
  const exactTypes = fieldConversions(type, file.name, STRING).map((conversion) => conversion.type);
  const fields = fieldConversions(type, file.name, { kind: 'timestamp' }).map(({ type: declared, text }, at) => {
    const column = intake.column(names[at]!, file);
    const mayBeFiner = athenaType(declared) !== athenaType(exactTypes[at]!);
    return { own: type.fields[at]!.name, column, text, declared, mayBeFiner, isFiner: false };
  });
  const addRow = (record: Record<string, unknown>) => {
    for (const field of fields) {
      const { own, column, text } = field;
      const value = text(record[own]);
      if (value === null) continue;
      if (field.mayBeFiner) field.isFiner ||= FINER_THAN_MICROSECONDS.test(value);
      if (!intake.missing.texts.includes(value)) column.evidence.filled++;
      intake.table.setText(column.slot, value);
    }
    intake.table.endRow();
  };

  intake.table.setConstants(intake.addPartition(file));
  for await (const { count, data } of container.blocks(file.range)) {
    for (let [left, at] = [Math.min(count, intake.room), 0]; left > 0; left--) {
      const { value, offset } = type.decode(data, at);
      if (offset < 0) throw new Error('A block ends inside a record.');
      at = offset;
      addRow(value);
      if (++intake.rows % ROWS_BETWEEN_PAUSES === 0) await intake.pause(container.offset);
    }
    if (intake.room === 0) break;
  }
  for (const [at, { column, declared, isFiner }] of fields.entries()) {
    const evidence = evidenceOfType(isFiner ? exactTypes[at]! : declared);
    if (isFiner) evidence.seen |= Seen.nanoseconds;
    // These values are converted together with any from text files, which may spell theirs otherwise.
    if (isTemporal(declared)) evidence.spelling = MIXED_SPELLINGS;
    if (isNumeric(declared) && !isInteger(declared)) evidence.fits &= ~Fits.comma;
    intake.addEvidence(column, evidence);
  }
}
