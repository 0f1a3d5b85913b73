import { keyGroups, tokensFor } from '../../lib/databases/key-tokens';

const table = (name, constraints, foreignKeys = []) => ({ name, constraints, foreignKeys });
const link = (column, parent, parentColumn) => ({
  columns: [column],
  parent: { name: parent },
  parentColumns: [parentColumn],
});

// The last table ties two groups that were apart until then.
const ORIGINS = [
  table('people', [
    { kind: 'primary', columns: ['ssn'] },
    { kind: 'unique', columns: ['phone'] },
  ]),
  table('bonuses', [], [link('to', 'pay', 'payee')]),
  table('pay', [], [link('payee', 'people', 'ssn')]),
];

function tokens(privacy, people) {
  const columns = [people, [{ name: 'to' }], [{ name: 'payee' }]];
  const tables = ORIGINS.map((origin, at) => ({ origin, privacy, columns: columns[at] }));
  return tokensFor(keyGroups(ORIGINS), tables, true)
    .map(({ table, column, action }) => `${table}.${column} ${action.type}`)
    .sort();
}

const SSN = { name: 'ssn', personal: 'USA_SSN' };
const PHONE = { name: 'phone', personal: 'PHONE_NUMBER' };

test('a personal key and all that refers to it, however far, get one action', () => {
  expect(tokens({}, [SSN])).toEqual(['bonuses.to hash', 'pay.payee hash', 'people.ssn hash']);
  expect(tokens({ action: { type: 'fpe' } }, [SSN])).toEqual(['bonuses.to fpe', 'pay.payee fpe', 'people.ssn fpe']);
  expect(tokens({}, [{ name: 'ssn' }, PHONE])).toEqual(['people.phone hash']);
});

test("the user's action wins for a merely unique column, and where it keeps or removes the values", () => {
  const named = [
    { ...SSN, rule: 'ssn' },
    { ...PHONE, rule: 'phone' },
  ];
  const ends = { type: 'ends' };
  expect(tokens({ columns: { ssn: ends, phone: ends } }, named)).toEqual(tokens({}, [SSN]));
  expect(tokens({ actions: { USA_SSN: { type: 'keep' } } }, [SSN])).toEqual([]);
  expect(tokens({ action: { type: 'drop' } }, [PHONE])).toEqual([]);
});

test('a key that is removed from its own table is still masked where it is referred to', () => {
  expect(tokens({ action: { type: 'null' } }, [SSN])).toEqual(['bonuses.to null', 'pay.payee null', 'people.ssn null']);
});
