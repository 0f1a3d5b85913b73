import * as z from 'zod';
import { isTemporal } from '../../table/data-type';
import { formatCipher, textCipher } from '../ciphers';
import { normalize } from '../normalize';
import { remembering } from '../remembering';
import { shiftDateText, subjectSeeds } from '../shift-date';
import { type Draw, standIn } from '../stand-ins';
import { DEFAULT_REDACTION, declareAction } from './declaration';

export const hash = declareAction({
  type: 'hash',
  help: 'A keyed token of 32 hex digits, equal for equal values in every table and run.',
  keyed: true,
  parameters: {
    exact: z.boolean().optional().describe('True keeps apart values that differ only in case, spacing or separators.'),
  },
  replacement({ exact }, { keys }) {
    const digest = keys.digester('hash');
    return remembering((text) => digest(exact ? text : normalize(text)).toString('hex', 0, 16));
  },
});

export const encrypt = declareAction({
  type: 'encrypt',
  help: 'Deterministic, authenticated encryption (AES-SIV). `lakewash reveal` undoes it.',
  keyed: true,
  parameters: {},
  replacement: (_parameters, { keys }) => remembering(textCipher(keys).encrypt),
});

export const fpe = declareAction({
  type: 'fpe',
  lookAlike: true,
  help: 'Format-preserving encryption (FF1). `lakewash reveal` undoes it in columns that were masked whole.',
  keyed: true,
  parameters: {},
  replacement: (_parameters, { keys }) => remembering(formatCipher(keys).encrypt),
});

export const fake = declareAction({
  type: 'fake',
  lookAlike: true,
  help: 'A realistic stand-in of the same kind, equal for equal values. Different values may share one.',
  keyed: true,
  parameters: {},
  replacement(_parameters, { entity, keys }) {
    const digest = keys.digester('fake');
    return remembering((text) => {
      let block = digest(normalize(text));
      let used = 0;
      const draw: Draw = (limit) => {
        if (used === block.length) [block, used] = [digest(block.toString('hex')), 0];
        used += 4;
        return block.readUInt32BE(used - 4) % limit;
      };
      return standIn(entity, text, draw);
    });
  },
});

export const shiftDate = declareAction({
  type: 'shiftDate',
  lookAlike: true,
  help: "Moves each subject's dates by one keyed offset, so the gaps between them hold. Anything else is redacted.",
  keyed: true,
  parameters: {
    subject: z
      .string()
      .optional()
      .describe('The column that says whose date it is. Default: one offset for every row.'),
    days: z.int().min(1).max(36_500).optional().describe('The largest offset, either way. Default: 365.'),
  },
  resultType: (type) => (isTemporal(type) ? type : undefined),
  replacement({ subject, days = 365 }, { type, keys }) {
    const shifted = (text: string, seed: number) => {
      const offset = (seed % (2 * days)) - days;
      return shiftDateText(text, offset < 0 ? offset : offset + 1) ?? (isTemporal(type) ? '' : DEFAULT_REDACTION);
    };
    if (subject !== undefined) return shifted;
    const seed = subjectSeeds(keys)('');
    return remembering((text) => shifted(text, seed));
  },
});
