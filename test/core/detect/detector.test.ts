import fc from 'fast-check';
import { createDetector, findInText } from '../../../lib/core/detect';
import { Spans } from '../../../lib/core/detect/model';
import { checkEntityName } from '../../../lib/core/detect/spec';
import { parsePipeline } from '../../../lib/core/spec/pipeline';

const defaults = createDetector({});

/** The text with each finding written as `[TYPE value]`. */
function marked(text, detector = defaults, context = undefined) {
  let result = '';
  let from = 0;
  for (const { type, start, end } of findInText(detector, text, context)) {
    result += `${text.slice(from, start)}[${type} ${text.slice(start, end)}]`;
    from = end;
  }
  return result + text.slice(from);
}

const unmarked = (text) => text.replace(/\[[A-Z][A-Za-z_]+ ([^\]]*)\]/g, '$1');
const expectMarks = (text, ...rest) => expect(marked(unmarked(text), ...rest)).toBe(text);

test.each([
  '[EMAIL a@example.com] [EMAIL b@example.org], <[EMAIL o.neil+x@mail.example.co.uk]>.',
  '😀 [EMAIL иван@почта.рф] and ?to=[EMAIL kit%40example.com]&x=1',
  'line\\n[EMAIL kit@example.com]',
  '[PHONE_NUMBER (212) 555-0147], [PHONE_NUMBER 212.555.0147 ext. 12]/[PHONE_NUMBER +1-212-555-0148]',
  '[PHONE_NUMBER +44 (0)20 7946 0958] or [PHONE_NUMBER 020 7946 0958] or [PHONE_NUMBER +33 6 12 34 56 78]',
  '[PHONE_NUMBER 212\u2011555\u20110147] and [PHONE_NUMBER +49\u00a030\u00a0901820]',
  'call me on [PHONE_NUMBER 2125550147]; [PHONE_NUMBER 98765 43210] is my mobile',
  '电话[PHONE_NUMBER 13800138000]。',
  'Thanks for the order. [PHONE_NUMBER 212-555-0147] is best.',
  'The phone number for the order is [PHONE_NUMBER 2125550147]',
  '[EMAIL kit@example.com] | [PHONE_NUMBER 2125550147]',
  '[USA_SSN 536-22-8714], SSN[USA_SSN 536228714], {"social_security_number": "[USA_SSN 536228715]"}',
  '[CREDIT_CARD 4111 1111 1111 1111] 12/25 and [CREDIT_CARD 378282246310005]',
  'card number [CREDIT_CARD 4111111111111112]',
  '[IBAN_CODE DE89 3704 0044 0532 0130 00] OK',
  'Refund to my bank account [BANK_ACCOUNT 004417823391] please.',
  'called about account [BANK_ACCOUNT 0468750635]',
  'account number: [BANK_ACCOUNT 212-555-0147]',
  "passport no. [USA_PASSPORT_NUMBER K39650496], driver's license [USA_DRIVING_LICENSE D123-456-78-901-0]",
  'Error [IP_ADDRESS 10.20.30.40]:8080 from [IP_ADDRESS 2001:db8::1], ip:[IP_ADDRESS fe80::1ff:fe23:4567:890a].',
  'mac:[MAC_ADDRESS aa:bb:cc:dd:ee:ff] or [MAC_ADDRESS ce-53-8b-76-8e-7d] or [MAC_ADDRESS 3c22.fb91.0a7e]',
  'born on [DATE_OF_BIRTH March 3, 1980] and joined 2020-01-02. DOB: [DATE_OF_BIRTH 03/04/80]',
  'key [SECRET AKIAIOSFODNN7EXAMPLE], db postgres://app:[SECRET s3cr@t]@db.example.com/x',
  'my password is [SECRET hunter22!] and pwd=[SECRET Tr0ub4dor]&x=1 {"apiKey": "[SECRET abc def]"}',
  'Authorization: Bearer [SECRET abcdef1234567890abcdef]',
  'see [SECRET -----BEGIN RSA PRIVATE KEY-----\nMIIEowIBAAKCAQEAabcdefgh\n-----END RSA PRIVATE KEY-----] above',
  'This is [PERSON_NAME Marta Okonkwo], call me back.',
  '[PERSON_NAME MARTA OKONKWO] called about [PERSON_NAME lars whitfield] today',
  "Please see Dr. [PERSON_NAME Nguyen] or Mrs [PERSON_NAME O'Brien] about [PERSON_NAME J. R. McDermott].",
  'Patient [PERSON_NAME Okonkwo, Marta] was seen by [PERSON_NAME José María García-López].',
  'I live at [STREET_ADDRESS 221B Baker Street, London NW1 6XE] with my sister.',
  'Ich wohne in der [STREET_ADDRESS Goethestraße 12, 10115 Berlin].',
  '{"first_name": "[PERSON_NAME Ida]", "city": "Charlotte", "address": "[STREET_ADDRESS 12 Elm St Apt 4]"}',
  '[EMAIL jane dot doe at example dot com] or [EMAIL bob(at)example(dot)org], [EMAIL kit {at} mail.example.de]',
  'my email is [EMAIL jsmith at example.com], or [EMAIL jsmith at gmail.com], or [EMAIL bo@example dot net]',
  '電話：[PHONE_NUMBER ０９０－１２３４ー５６７８]、[EMAIL ｔａｒｏ＠ｅｘａｍｐｌｅ．ｃｏｍ] or [EMAIL taro＠example.com]',
  'رقم الهاتف [PHONE_NUMBER ٠٥٠١٢٣٤٥٦٧] फोन [PHONE_NUMBER ९८७६५४३२१०]',
  '昨日[PERSON_NAME John Smith]さんから電話。请联系[PERSON_NAME Michael Chen]处理',
  '[PERSON_NAME 田中]さんと[PERSON_NAME 山田太郎]様へ。私は[PERSON_NAME 佐藤花子]と申します。[PERSON_NAME スミス]様',
  '[PERSON_NAME 王]先生和[PERSON_NAME 李明]女士来过。我叫[PERSON_NAME 张伟]，姓名：[PERSON_NAME 陈小红]',
  '[PERSON_NAME 김민수] 님, [PERSON_NAME 박지영]씨가 전화했습니다. 이름: [PERSON_NAME 이서연]',
  'curl -s -u admin:[SECRET hunter2] https://example.com\nmysql -u root -p[SECRET S3cr3t] orders',
  "tool --password [SECRET swordfish] -v; sshpass -p '[SECRET correct horse]' ssh -p 2222 host",
  'PGPASSWORD=[SECRET hunter22] DB_PASS=[SECRET xyz789abc] token=[SECRET 9f8e7d6c5b4a]',
  "CREATE USER app IDENTIFIED BY '[SECRET plain words]'; Authorization: Basic [SECRET dXNlcjpwYXNz]",
  'my pw is [SECRET Tiger!23] and the temp password [SECRET Xk4$9pLm2] expires',
  '[PERSON_NAME Maria Garcia], [USA_SSN 536228714]',
  '[STREET_ADDRESS 〒150-0002 東京都渋谷区渋谷2丁目21-1]まで。地址：[STREET_ADDRESS 北京市朝阳区建国路88号]',
  '주소: [STREET_ADDRESS 서울시 강남구 테헤란로 152]',
  '[EMAIL kit&#64;example.com] [EMAIL kit\\u0040example.com] [CREDIT_CARD 4111 - 1111 - 1111 - 1111]',
  'DOB [DATE_OF_BIRTH 3 May 85], née le [DATE_OF_BIRTH 3 mars 1975]; born [DATE_OF_BIRTH Feb. 14, 91]',
  'DMG*D8*[DATE_OF_BIRTH 19430501]*F~REF*SY*[USA_SSN 536228714]~',
  'jdbc:oracle:thin:app/[SECRET tiger]@db:1521:orcl',
  '[PHONE_NUMBER 0254 9759008x828]',
  '11 222222 333333 [CREDIT_CARD 4111111111111111] 444444 55',
  'the password is [SECRET bluebird]. I changed my password to [SECRET Marigold] but it fails',
  'password for the wifi is [SECRET greenmeadow]',
  'Passwort ist [SECRET Blume77], mi contraseña es [SECRET gatito123], пароль: [SECRET qwerty], 密码是[SECRET abc12345]，请重置',
  'my PIN is [SECRET 4471], cvv [SECRET 737], {"CVV2": "[SECRET 123]"}',
  "it's [PHONE_NUMBER two one two, five five five, oh one four seven] thanks",
  'call [PHONE_NUMBER oh seven seven double oh nine double oh one two three]',
  'my social is [USA_SSN Five three six-two two-eight seven one four]',
  'my bank account is [BANK_ACCOUNT four four one seven eight two three three]',
  `so [CREDIT_CARD four${' one'.repeat(15)}]. Mi móvil es [PHONE_NUMBER seis uno dos tres cuatro cinco seis siete ocho]`,
  '7,[PERSON_NAME Maria Garcia],1984,"[USA_SSN 536228714]",NY,[PHONE_NUMBER 2125550147],4471009312\n8,none,536228715',
  "INSERT INTO t VALUES (1, '[EMAIL kit@example.com]', 'NY', [USA_SSN 536228714])",
  'ou [PHONE_NUMBER 0612345678], or [PHONE_NUMBER 07700900123]; llámame al [PHONE_NUMBER 612345678]',
  '%[CREDIT_CARD B4111111111111111]^',
  '生年月日：[DATE_OF_BIRTH 1990年6月5日] 생년월일 [DATE_OF_BIRTH 1990년 6월 5일]',
  'dob [DATE_OF_BIRTH 05 06 1990], nascido em [DATE_OF_BIRTH 25 de outubro de 1990]',
  '客户[PERSON_NAME 李建国]反映问题，已转交[PERSON_NAME 刘洋]处理。请寄给[PERSON_NAME 王秀英]，谢谢。',
  '[PERSON_NAME 鈴木一郎]から電話があり、[PERSON_NAME 高橋美咲]に転送しました。',
  '[PERSON_NAME 김민수]가 전화했습니다. [PERSON_NAME 박지영]에게 전달해 주세요.',
  'นางสาว[PERSON_NAME วิไล รัตนพงศ์] แจ้งว่า คุณ[PERSON_NAME สมชาย ใจดี] โทรมา',
  'मेरा नाम [PERSON_NAME राहुल] है। कृपया [PERSON_NAME प्रिया वर्मा] को कॉल करें',
  'আমার নাম [PERSON_NAME রহিম উদ্দিন]। என் பெயர் [PERSON_NAME முருகன்].',
  'السيد [PERSON_NAME أحمد الخطيب] اتصل أمس',
  'I am there during business hours at [PHONE_NUMBER 2125550147], not at 1767225600.',
  "Ask [PERSON_NAME Kim Ji-woo] about [PERSON_NAME Mary]'s disease.",
])('finds %j', (text) => expectMarks(text));

test.each([
  'REFRIGERATOR moved to bay K7',
  '1767225600009',
  'Row 31234: import failed. Row 31235: import failed.',
  'Order 7104482 was charged at $2125550147.50 on 2025-03-09 at 12:30:45',
  'Order #212-555-0147, ref. 536-22-8714, ORD-212-555-0147, 418-99-7402-338',
  'version 1.2.3.4, zlib 1.2.8.1-2, Chrome/120.0.0.0, 1.2.3.4.5, 256.1.1.1',
  '4111111111111112 and DE89 3704 0044 0532 0130 01',
  '{"phone": null, "ts": 1699999999}',
  'Call duration 1699999999 ms; account created 20240105; text 1000000 users',
  'logo@2x.png, @handle, a@b, std::vector, +41.878113, 02134-1234',
  'fingerprint 43:51:43:a1:b5:fc:8b:b7:0a:3a:a9:b1:0f:66:73:a8',
  'password: please reset it; "password": null; secret=********',
  'We flew from Austin to Denver with Delta. Goldman Sachs reported earnings.',
  'Die Rechnung ist falsch und der Preis zu hoch.',
  'Sehr geehrte Damen und Herren, meine Bestellung ist leider beschädigt angekommen.',
  'look at the dot com boom; shop at example.com; visit us at example dot com; see index.html at example.com',
  'docker run -u 1000:1000 -p 8080:80 nginx; mkdir -p /tmp/x; mysql -u root -p orders -P 3306',
  'use the --password option, or --token $TOKEN; the password "reset" link; pass: failed; pageToken=abc123def',
  'お客様と皆さんと患者さんへ、製品仕様と同様です。这位先生很好。고객님 감사합니다.',
  '注文番号１２３４５６７、iPhoneをAmazonで３台',
  'My password is wrong. The password was changed, the password is not working. Enter a password to proceed.',
  'connect pin 113 to ground; PIN code 560001; Meeting ID: 912 345 6789',
  'one two three four five six seven eight nine; order four four one seven eight two three; two or three, one two',
  '黄金价格上涨，高度重视，这张小票张贴在门口。山口県と石川県に配送します。이미지가 정말 좋아요.',
  'ขอบคุณมาก ครับ นายกรัฐมนตรี คุณสามารถ สั่งได้',
  "Wilson disease and Hashimoto's thyroiditis; Romberg test negative, Braden score 18; a Pearson correlation",
  'Teşekkürler, ürün çok güzel. Kargo hızlı geldi.',
  'شكرا لكم على الخدمة الجيدة',
])('leaves %j alone', (text) => expectMarks(text));

test('a header stands in for a keyword', () => {
  expectMarks('[USA_SSN 536228714]', defaults, { header: 'Applicant SSN' });
  expectMarks('536228714', defaults, { header: 'ssn_count' });
});

test('among labels, names count only in sentences, and formats always do', () => {
  const labels = { header: 'city', text: 'labels' };
  expectMarks('Marta Okonkwo', defaults, labels);
  expectMarks('Please ask [PERSON_NAME Marta Okonkwo]', defaults, labels);
  for (const text of [
    '[EMAIL a@example.com]',
    '[CREDIT_CARD 4111111111111111]',
    '[USA_SSN 536-22-8714]',
    '[PHONE_NUMBER 212-555-0147]',
  ]) {
    expectMarks(text, defaults, labels);
  }
});

test('under a header that names things, a lone word is no name even in prose', () => {
  expectMarks('Marta', defaults, { header: 'town' });
  expectMarks('[PERSON_NAME Marta]', defaults, { header: 'note' });
  expectMarks('ask [PERSON_NAME Marta]', defaults, { header: 'town' });
});

test('among businesses, one that is a full name is found', () => {
  const businesses = { header: 'BusinessName', text: 'labels' };
  expectMarks('[PERSON_NAME MARTA OKONKWO]', defaults, businesses);
  expectMarks('MARTA OKONKWO PLUMBING LLC', defaults, businesses);
});

test('only the chosen types and groups are found', () => {
  expectMarks('a@example.com [IP_ADDRESS 10.0.0.1]', createDetector({ entities: ['networking'] }));
});

test('custom patterns take context words, replace built-in types and join what they overlap', () => {
  const detector = createDetector({
    entities: ['EMAIL', 'USA_SSN'],
    custom: [
      { name: 'Badge', regex: '(?<!-)B\\d{4}', contextWords: ['badge no'] },
      { name: 'USA_SSN', regex: 'S\\d{3}' },
      { name: 'Host', regex: 'com/\\w+' },
    ],
  });
  expectMarks('é Badge No. [Badge B1234], x-B1235', detector);
  expectMarks('bay B1234', detector);
  expectMarks('[Badge B1234]', detector, { header: 'badgeNo' });
  expectMarks('536-22-8714 [USA_SSN S123]', detector);
  expectMarks('[EMAIL kit@example.com/ab]', detector);
});

test('allowed values are never findings, and denied ones always are', () => {
  const detector = createDetector({ allow: ['(800) 555-0100'], deny: ['project falcon'] });
  expectMarks('800-555-0100, [PHONE_NUMBER 800-555-0101] on [DENY_LIST PROJECT-Falcon], not falconry', detector);
});

test('low sensitivity leaves out the loose formats', () => {
  expectMarks('[PHONE_NUMBER 020 7946 0958]');
  expectMarks('020 7946 0958', createDetector({ sensitivity: 'low' }));
});

test.each([
  [{ entities: ['EMIAL'] }, 'Did you mean "EMAIL"?'],
  [{ entities: ['SSN'] }, 'Did you mean "USA_SSN"?'],
  [{ custom: [{ name: 'X', regex: '(a' }] }, 'privacy.custom[0].regex: the pattern is not valid'],
  [{ custom: [{ name: 'X', regex: 'a*' }] }, 'matches empty text'],
])('settings %j are refused', (privacy, message) => {
  expect(() => parsePipeline({ privacy })).toThrow(message);
});

test('an action must be for a type that is being found', () => {
  expect(() => checkEntityName('EMAIL', { entities: ['USA_SSN'] })).toThrow('not being detected');
  expect(() => checkEntityName('Badge', { custom: [{ name: 'Badge', regex: 'B' }] })).not.toThrow();
});

test('a long cell gives the findings of its parts', () => {
  const part = 'Then I spoke with Marta Okonkwo, who lives at 12 Elm Street, and wrote to kit@example.com again. ';
  const found = (text) => findInText(defaults, text).map(({ start, end }) => text.slice(start, end));
  expect(found(part.repeat(700))).toEqual(Array(700).fill(found(part)).flat());
});

test('findings are ordered, apart, on whole characters, and blind to the bytes around the cell', () => {
  const pieces = [
    'Marta',
    'é',
    '😀',
    '张',
    ' ',
    '-',
    '.',
    ':',
    '@',
    '(',
    '+',
    '\\n',
    '\u00a0',
    '212',
    '555-0147',
    '4111111111111111',
    'ssn',
    'call',
    'a@b.co',
    'pwd=',
    '://',
    'ab:cd',
    '12 Elm St',
    'DE89',
    '-----BEGIN PRIVATE KEY-----',
    'x'.repeat(21),
    'dob 1/2/1980',
    '５５５',
    '＠',
    ' at ',
    ' dot com',
    '田中さん',
    'curl -u a:',
    '\n',
    'ssn,dob',
    'PID|1||||',
    'password "',
    'password is ',
    'cvv ',
    'one two six one ',
    'श्री राम',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => Buffer.from(parts.join('')));
  const scan = createDetector({ custom: [{ name: 'X', regex: '(?<=é).' }] }).scanner({ header: 'text' });
  const spansOf = (before, cell, after) => {
    const found = new Spans();
    scan(Buffer.concat([before, cell, after]), before.length, before.length + cell.length, found);
    return [...found.triples.subarray(0, 3 * found.count)].flatMap((value, at) =>
      at % 3 ? value - before.length : [],
    );
  };
  const holds = fc.property(text, text, text, (before, cell, after) => {
    const edges = spansOf(before, cell, after);
    expect(edges).toEqual(spansOf(Buffer.alloc(0), cell, Buffer.alloc(0)));
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    expect(edges.filter((edge) => edge < 0 || edge > cell.length || cell[edge] >> 6 === 2)).toEqual([]);
  });
  fc.assert(holds, { seed: 4, numRuns: 5000 });
});
