import fc from 'fast-check';
import { createDetector, findInText } from '../../../lib/core/detect';

const defaults = createDetector({});
const found = (text, context = undefined, detector = defaults) =>
  findInText(detector, text, context).map(({ type, start, end }) => `${type} ${text.slice(start, end)}`);

test("reads each value of an INSERT under its column's name", () => {
  const sql = `10:02 INSERT INTO app.users (id, "last_name", ssn, city, dob, password, order_id) VALUES
    (nextval('a,b'), 'O''Long', 536228714, 'Charlotte', '1984-03-02', 'plainword', 4471009312),
    (2, N'page', NULL, 'x@example.com', NULL, :password, 7); -- done`;
  expect(found(sql)).toEqual([
    "PERSON_NAME O''Long",
    'USA_SSN 536228714',
    'DATE_OF_BIRTH 1984-03-02',
    'SECRET plainword',
    'PERSON_NAME page',
    'EMAIL x@example.com',
  ]);
});

test('a denied word is still found in a column of labels in an INSERT', () => {
  const detector = createDetector({ deny: ['Falcon'] });
  expect(found("insert into t(project) values('Falcon')", undefined, detector)).toEqual(['DENY_LIST Falcon']);
});

test.each([
  ['GET /a?name=Jane%20Roe&tel=%2B12125550147&n=1+2', ['PERSON_NAME Jane%20Roe', 'PHONE_NUMBER %2B12125550147']],
  ['to=12+Elm+Street%2C+Boston&x=1', ['STREET_ADDRESS 12+Elm+Street%2C+Boston']],
  ["last name: long\nUser(surname='king')", ['PERSON_NAME long', 'PERSON_NAME king']],
  ['last name: not given, "first_name": null, "surname": "string", lname=row.lname', []],
  ['PID|1||DOE^JOHN|', ['PERSON_NAME DOE^JOHN']],
  ['ATTENDING: PATEL,RAJ MD', ['PERSON_NAME PATEL,RAJ']],
  ["insert into t (city, a) values ('SSN 536228714')", ['USA_SSN 536228714']],
  ['M: 312.555.0188 | T 3125550199', ['PHONE_NUMBER 312.555.0188', 'PHONE_NUMBER 3125550199']],
])('reads the fields of %j', (text, expected) => expect(found(text)).toEqual(expected));

test.each([
  'Here it is:\nid,last_name,ssn,order_id\n1,page,536228714,4471009312\n2,"long",536228715,4471009313\nThanks',
  'last name\tSSN\torder id\r\npage\t536228714\t4471009312\r\nlong\t536228715\t\r\n',
  '| Surname | Order | SSN |\n|---|---|---|\n| page | 4471009312 | 536228714 |\n| long | | 536228715 |',
  'SURNAME   ORDER        SSN\n-------   -----        ---\npage      4471009312   536228714\nlong      4471009313   536228715',
])('reads the pasted table %j by its columns', (text) =>
  expect(found(text)).toEqual(['PERSON_NAME page', 'USA_SSN 536228714', 'PERSON_NAME long', 'USA_SSN 536228715']),
);

test('a form with its names down the side is no table', () => {
  expect(found('Surname | Park\nManager | Marta Okonkwo')).toContain('PERSON_NAME Marta Okonkwo');
  expect(found('Surname | Park\nManager | Marta Okonkwo')).not.toContain('PERSON_NAME Manager');
});

test.each(['\r', '\\r', ' '])('reads HL7 fields by their numbers, with %j between segments', (between) => {
  const segments = [
    'PID|1||536228715^^^USSSA^SS||LONG^MAY||19800304|F|||12 ELM ST^^BOSTON||^PRN^PH^^1^617^5550147||||||536228714',
    'NK1|1|PAGE^WILL|SPO||6175550149',
    'OBX|1|NM|2345-7^GLUCOSE||182|mg/dl',
  ];
  expect(found(segments.join(between))).toEqual([
    'USA_SSN 536228715',
    'PERSON_NAME LONG^MAY',
    'DATE_OF_BIRTH 19800304',
    'STREET_ADDRESS 12 ELM ST^^BOSTON',
    'PHONE_NUMBER ^PRN^PH^^1^617^5550147',
    'USA_SSN 536228714',
    'PERSON_NAME PAGE^WILL',
    'PHONE_NUMBER 6175550149',
  ]);
});

test('among labels, finds a plain full name but no town, firm or thing', () => {
  const among = (header, text) => found(text, { header, text: 'labels' });
  expect(among('status', 'Maria Gonzalez')).toEqual(['PERSON_NAME Maria Gonzalez']);
  for (const label of ['Virginia Beach', 'Morgan Stanley', 'In Progress']) expect(among('status', label)).toEqual([]);
  expect(among('school', 'Maria Gonzalez')).toEqual([]);
});

test('broken statements and queries give ordered findings inside the text', () => {
  const pieces =
    'insert into t (ssn,surname) values |(|)|,|\'|"|\\|N|536228714|é| |?a=|%C3|%|+|&|Ida Berg|surname=|\nssn,surname\n|\n';
  const texts = fc.array(fc.constantFrom(...pieces.split('|')), { maxLength: 16 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(texts, (text) => {
      let floor = 0;
      for (const { start, end } of findInText(defaults, text)) {
        expect(floor <= start && start < end && end <= text.length).toBe(true);
        floor = end;
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
});
