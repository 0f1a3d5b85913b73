import { type EntityType, listed } from './entity-type';

/** The types that belong to no one country's registers. All are on by default. Earlier ones win a tie. */
export const COMMON_TYPES: readonly EntityType[] = [
  {
    name: 'PERSON_NAME',
    help: 'Given, family and full names of people.',
    groups: ['UNIVERSAL', 'HIPAA'],
    keywords: [],
  },
  {
    name: 'EMAIL',
    help: 'E-mail addresses, also with non-English letters, with `%40` for `@`, or spelt out with `at` and `dot`.',
    groups: ['UNIVERSAL', 'HIPAA', 'USA_ALL'],
    keywords: listed('email, emails, e mail, email address, mail address, courriel, correo, correo electronico'),
  },
  {
    name: 'PHONE_NUMBER',
    help: 'Phone numbers of any country. Bare digits need a keyword.',
    groups: ['UNIVERSAL', 'HIPAA', 'USA', 'USA_ALL'],
    keywords: listed(`phone, phones, phone number, phone no, phone num, telephone, telephone number, tel, tele, ph,
      mobile, mobile number, mobile phone, mob, cell, cell phone, cell number, home phone, work phone, fax, fax number,
      facsimile, landline, whatsapp, msisdn, contact number, contact no, callback, call back, caller id, pager, hotline, helpline,
      telefon, telefono, telefone, telefoon, telefonnummer, telefoonnummer, rufnummer, handynummer, celular, movil,
      cellulare, portable, telemovel, mobil, puhelin, tlf, телефон, тел, 电话, 手机, 電話, 携帯, 전화,
      هاتف, الهاتف, جوال, الجوال, تلفن, फोन, मोबाइल, โทร, เบอร์`),
    hints: listed(`call, calls, called, calling, dial, ring, text, txt, texted, sms, message, messages, reach, reached,
      reachable, contact, contacted, my number, his number, her number, their number, your number, our number,
      new number, this number, best number, number changed, alt, wa.me, home, office, work, desk, direct, voicemail, answering, handy, cb, c/b`),
    headers:
      listed(`contact, emergency contact, phn, fone, telf, telno, phone nbr, cell no, mob no, mobile no, handy, caller, ani,
      best number, reach you, call you, 联系方式, 연락처, 휴대폰, 連絡先`),
    pattern: /^\d{7,15}(?:(?:X|EXT)\d{1,6})?$/,
  },
  {
    name: 'STREET_ADDRESS',
    help: 'Street addresses and post boxes, with the town and postcode that follow them.',
    groups: ['UNIVERSAL', 'HIPAA'],
    keywords: [],
  },
  {
    name: 'CREDIT_CARD',
    help: "Payment card numbers: an issuer's prefix and the Luhn check, or a keyword.",
    groups: ['UNIVERSAL', 'HIPAA', 'USA', 'USA_ALL'],
    keywords: listed(`credit card, credit cards, debit card, card, cards, card number, card no, card num, cc, ccn,
      cc number, cc num, credit card number, visa, mastercard, master card, amex, american express, discover, maestro,
      diners, jcb, pan, kreditkarte, kartennummer, tarjeta, carte bancaire, carta di credito, cartao`),
    hints: listed('charge, charged, pay, paid, payment, billing, billed'),
    pattern: /^\d{12,19}$/,
  },
  {
    name: 'IBAN_CODE',
    help: "International bank account numbers: the country's length and check digits, or a keyword.",
    groups: ['UNIVERSAL', 'HIPAA'],
    keywords: ['iban'],
    pattern: /^[A-Z]{2}\d\d[A-Z\d]{10,30}$/,
  },
  {
    name: 'USA_SSN',
    help: 'US Social Security numbers. Bare digits need a keyword.',
    groups: ['HIPAA', 'USA', 'USA_ALL'],
    keywords: listed('ssn, ssns, ss, social security, social security number, soc sec, ss number, ssan'),
    hints: listed('social, tax id, taxpayer id, tin, ref sy'),
    headers: ['ss no'],
    pattern: /^\d{9}$/,
  },
  {
    name: 'BANK_ACCOUNT',
    help: 'Bank account numbers, beside a keyword.',
    groups: ['HIPAA', 'USA', 'CANADA', 'USA_ALL'],
    keywords: listed(`bank account, bank account number, bank acct, account number, account no, account num, acct,
      acct no, acct number, acc no, a/c, bban, kontonummer, numero de cuenta, numero de compte, rekeningnummer`),
    hints: listed(
      'account, accounts, acc, checking, chequing, savings, bank, deposit, wire, ach, konto, cuenta, compte',
    ),
    headers: listed('dda, bank acc, acct nbr, 口座番号, 银行账号, 계좌번호'),
    pattern: /^(?:\d{6,20}|[A-Z]{1,4}\d{7,16})$/,
  },
  {
    name: 'USA_PASSPORT_NUMBER',
    help: 'Passport numbers, beside a keyword.',
    groups: ['HIPAA', 'USA', 'USA_ALL'],
    keywords: listed(`passport, passports, passport number, passport no, travel document, pasaporte, passeport,
      passaporto, passaporte, paspoort, reisepass`),
    hints: listed('identity document, national identity, id card'),
    headers: listed('psprt, pspt, ppt no, 护照, 旅券番号, 여권번호'),
    pattern: /^(?=.{6,10}$)(?:[A-Z]{0,3}\d{5,}[A-Z]?|\d\d[A-Z]{2}\d{5}|[A-Z](?=(?:.*\d){3})[A-Z\d]{8})$/,
  },
  {
    name: 'USA_DRIVING_LICENSE',
    help: 'Driving licence numbers, beside a keyword.',
    groups: ['HIPAA', 'USA', 'USA_ALL'],
    keywords: listed(`driver license, drivers license, driver's license, driving license, driver licence,
      drivers licence, driver's licence, driving licence, driver lic, drivers lic, driver's lic, dl, dln, dl number,
      cdl, d/l, operator license, driving permit, learner's permit`),
    hints: listed('license, licence, lic, dmv, state id'),
    headers: listed('drivers, drv lic, drvr lic, dr lic, dl num, dl no, dl nbr'),
    pattern: /^(?=(?:.*\d){4})[A-Z\d]{5,20}$/,
  },
  {
    name: 'NATIONAL_ID',
    help: 'Columns whose header names a national or tax ID, when the values are of no one known type.',
    groups: ['UNIVERSAL', 'HIPAA'],
    keywords: [],
    headers: listed(`national id, national identity, national identifier, national identification, national number,
      government id, govt id, citizen id, personal id, identity card, id card, identity number, tax id, taxpayer id,
      tin, tax identification, taxpayer identification, 身份证, 주민등록번호`),
  },
  {
    name: 'IP_ADDRESS',
    help: 'IPv4 and IPv6 addresses.',
    groups: ['NETWORKING', 'HIPAA', 'USA_ALL'],
    keywords: listed('ip, ip address, ip addr, ipv4, ipv6, remote addr'),
  },
  {
    name: 'MAC_ADDRESS',
    help: 'Hardware addresses. Bare digits need a keyword.',
    groups: ['NETWORKING', 'HIPAA', 'USA_ALL'],
    keywords: listed('mac, mac address, mac addr, bssid, hardware address, hwaddr'),
    pattern: /^[\dA-F]{12}$/,
  },
  {
    name: 'DATE_OF_BIRTH',
    help: 'Dates that a header or nearby word calls a birth date.',
    groups: ['UNIVERSAL', 'HIPAA'],
    keywords: listed(`dob, d.o.b, date of birth, birth date, birth day, birth dt, born, bday, birth, geburtsdatum,
      geboren, geb, date de naissance, fecha de nacimiento, data di nascita, data de nascimento, geboortedatum,
      né le, née le, nació, nacido, nacida, nascido, nascida, nato il, nata il, родился, родилась, дата рождения, 出生日期, 生年月日, 생년월일`),
    // The qualifiers of X12 claims.
    hints: ['dmg d8'],
    headers:
      listed(`brth, brth dt, bth dt, brth date, bdate, gbdat, nacimiento, naissance, nascimento, nascita, 誕生日, 生日, 생일,
      تاريخ الميلاد`),
  },
  {
    name: 'SECRET',
    help: 'Cloud keys, access tokens, private keys and passwords.',
    groups: ['UNIVERSAL'],
    keywords: listed(`password, passwd, pwd, pw, passphrase, passcode, password hash, secret, secret key, client secret,
      api key, api token, access key, access token, auth token, oauth token, refresh token, session token,
      private key, account key, passwort, contraseña, mot de passe`),
    headers: listed('pw hash, pwd hash, pass hash, パスワード, 密码, 비밀번호, пароль'),
  },
].map((type) => ({ ...type, byDefault: true }));

/** Words that say a dotted number is no IP address. */
export const VERSION_KEYWORDS = listed(`version, ver, build, release, firmware, revision, rev, patch,
  section, chapter, clause, paragraph, figure, oid`);

/** Words that say the number after them is not personal. */
export const HARMLESS_KEYWORDS = [
  ...VERSION_KEYWORDS,
  ...listed(`order, orders, invoice, inv, tracking, shipment, parcel, package, waybill, awb, fedex, ups, usps, dhl,
    reference, ref, confirmation, booking, reservation, ticket, case, claim, receipt, transaction, txn, serial, s/n, sn,
    model, part, p/n, sku, upc, ean, gtin, isbn, issn, asin, doi, arxiv, pmid, barcode, item, product, catalog, lot, batch,
    error, po, rma, quote, contract, policy, imei, equipment identity, timestamp, epoch, amount, total, balance, price,
    quantity, qty, count, zip, postcode, plate, license key, licence key, vin, flight, patent, docket, mrn, medical record, npi, ein, coupon, promo,
    voucher, gift card, loyalty card, checksum, hash, routing, aba, rtn, transit, swift, pin, cvv`),
];
