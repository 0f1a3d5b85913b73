/** What a header's words say of its cells, beside the keywords of the entity types. */
export const HEADER_WORDS = {
  /** Certainly people's names. */
  people: `first name, last name, full name, given name, given names, family name, middle name, maiden name, maiden,
    surname, forename, forenames, fname, lname, mname, first nm, last nm, name first, name last, name middle, name given,
    name family, name full, christian name, nick name, legal name, preferred name, birth name, name on card, card holder,
    account holder, next of kin, vorname, nachname, familienname, prénom, nom de famille, apellido, apellidos, cognome,
    sobrenome, voornaam, achternaam, förnamn, efternamn, fornavn, etternavn, efternavn, etunimi, sukunimi, imię, nazwisko,
    фамилия, фио, отчество, 姓名, 氏名, 성명, フリガナ, ふりがな, ad soyad, adı soyadı, soyad, soyadı, họ tên, họ và tên,
    nama lengkap, příjmení, επώνυμο, ονοματεπώνυμο, שם מלא, שם משפחה, ชื่อ, ชื่อลูกค้า, นามสกุล, frst nm, lst nm, fnm, lnm`,
  /** The name of whatever the words before it say. */
  name: 'name, names, nm, nom, nombre, nome, naam, navn, namn, имя, 名前, 이름, الاسم, nama, jméno, όνομα, שם, नाम, নাম',
  /** Usually a person, if the values look like it. */
  person: `first, last, middle, given, person, people, customer, cust, client, patient, employee, emp, staff, worker, member,
    user, student, pupil, teacher, instructor, professor, advisor, author, authors, writer, editor, owner, manager,
    supervisor, agent, rep, representative, salesperson, contact, recipient, sender, buyer, guest, passenger, driver,
    applicant, candidate, borrower, tenant, landlord, donor, payee, payer, beneficiary, insured, holder, doctor, physician,
    nurse, attorney, lawyer, judge, officer, inspector, defendant, plaintiff, victim, witness, spouse, parent, father,
    mother, child, guardian, assignee, assigned to, reporter, reviewer, approver, requester, maintainer, by, player, athlete,
    coach, actor, director, speaker, attendee, participant, resident, host, subscriber, signer, signatory, ceo, kunde, cliente`,
  address: `address, addresses, addr, street, street name, street address, residence, adresse, anschrift, straße, strasse,
    dirección, domicilio, calle, indirizzo, endereço, adres, straat, rue, адрес, 地址, 住所, 주소,
    adresa, osoite, alamat, địa chỉ, διεύθυνση, כתובת, العنوان, पता, ที่อยู่`,
  /** Firms, of which some are one person who trades under their own name. */
  trader: 'business, business name, trading name, dba, vendor, supplier, contractor',
  /** Things whose names can look like people's. */
  thing: `city, town, village, county, state, province, region, country, nation, nationality, district, borough, municipality,
    neighborhood, neighbourhood, suburb, locality, place, birthplace, area, zone, territory, continent, airport, station,
    port, origin, destination, venue, stadium, park, site, building, facility, branch, store, shop, warehouse, market,
    company, firm, organization, organisation, org, employer, lender, bank, institution, agency, school, college,
    university, hospital, hotel, restaurant, brand, make, manufacturer, publisher, carrier, airline, merchant, team, club,
    league, opponent, department, dept, division, group, party, product, item, model, category, subcategory, class, genre,
    species, breed, variety, color, colour, material, style, drug, medication, diagnosis, language, currency, occupation,
    job, position, role, industry, sector, gender, sex, race, ethnicity, religion, title, album, song, track, movie, film,
    book, game, course, project, campaign, event, plan, package, file, path, url, link, website, domain, server, user agent, storm, hurricane,
    app, browser, device, table, tag, tags, month, weekday, stadt, ort, land, ville, pays, ciudad, país,
    cidade, città, firma, empresa, produkt, producto, produit, 商品, 商品名, 品名, 产品, 产品名称, 会社名, 公司, 都道府県, 市区町村,
    城市, 省份, 상품명, 회사명`,
  /** A fact about the thing before it, as in `phone type`. */
  fact: `type, kind, status, flag, count, length, score, rating, rank, level, tier, segment, source, method, format, verified,
    valid, opt in, opt out, consent, date, time, at, on, year, day, age, expiry, expiration, exp, limit, fee, cost, rate,
    revenue, sales, size, usage, percent, pct, code, key, sk, uuid, guid, prefix, suffix, initial, extension, ext,
    latitude, longitude, lat, lon, lng`,
  /** A secret, if the values look made up. */
  token: 'token, pass, session key',
  identifier: 'id, ids, identifier, number, numbers, no, num, nr, nbr',
  /** Free text. */
  text: `text, txt, comment, comments, note, notes, message, msg, body, content, remark, remarks, feedback, review, reply,
    response, answer, question, transcript, narrative, memo, complaint, tweet, post, chat, log, payload, sentence, bio,
    observations, kommentar, commentaire, comentario`,
  /** Free text in some tables, labels in others. */
  description: 'description, desc, details, summary, subject, reason',
  /** Changes nothing, as in `phone home`. */
  filler: `home, work, office, primary, secondary, main, alt, alternate, other, personal, private, day time, evening, current,
    old, new, raw, clean, value, line, one, two, full, list, info, optional, required, s`,
} as const;
