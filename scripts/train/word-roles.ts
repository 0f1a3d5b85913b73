import { Role } from '../../lib/core/detect/tagger/profile';

/** Words by their role. A word that is listed twice has the later role. */
export const WORD_ROLES: readonly (readonly [role: number, words: string])[] = [
  [
    Role.REGION,
    `al ak az ar ca ct dc fl ga id il ia ks ky md ma mi mn mo mt ne nv nh nj nm ny nc nd pa pr ri sc sd tn tx ut vt va wa
    wv wi wy gu vi mp fm mh pw ab bc mb nb nl ns nt qc sk yt nsw vic qld tas usa uk aa ae ap`,
  ],
  [
    Role.CALENDAR,
    `january february march april may june july august september october november december jan feb mar apr jun jul aug
    sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
    christmas xmas easter halloween thanksgiving ramadan pm gmt utc est pst cst edt pdt cet`,
  ],
  [
    Role.DIRECTION,
    'north south east west northeast northwest southeast southwest nw sw se northern southern eastern western',
  ],
  [
    Role.SITE,
    `county city town township village borough parish district province region state republic kingdom island islands isle
    lake lakes river bay beach coast harbor harbour port fort ft mount mountain mountains valley canyon creek falls forest
    springs spring heights hills ridge airport station stadium arena bridge tower towers castle palace cathedral church
    temple museum library theatre theater zoo mall hotel inn resort building san santa los las saint ste new municipal`,
  ],
  [
    Role.FIRM,
    `inc incorporated corp corporation co company companies llc llp lp ltd limited plc gmbh ag kg nv bv oy srl spa sarl pty
    group holdings partners associates sons brothers bros bank bancorp trust capital financial insurance investments fund
    industries enterprises systems solutions services technologies technology tech labs laboratories software media
    motors airlines airways foods pharma pharmaceuticals energy logistics consulting international global foundation
    institute university college school academy hospital clinic center centre association society union council agency
    department ministry committee commission club fc united studios records press news times magazine store stores shop
    restaurant cafe grill bakery salon pharmacy realty construction healthcare ventures networks network award awards`,
  ],
  [
    Role.STREET,
    `street streets st str avenue ave av road roads rd boulevard blvd bvd bd lane ln drive drives court courts ct place pl
    plaza plz square squares sq terrace ter tce way ways highway hwy parkway parkways pkwy freeway expressway motorway
    turnpike pike route rte circle circles cir circuit crescent cres close grove groves gardens garden row walk mews alley
    trail trl loop path pass passage bypass overpass underpass crossing crossroad xing junction causeway esplanade
    parade promenade quay wharf broadway skyway throughway viaduct tunnel extension estate estates manor meadows commons
    cove landing point pointe run trace spur vista park hollow
    rue allee impasse chemin quai cours voie ruelle faubourg calle avenida avda paseo carrera camino carretera calzada
    plaça carrer rua rúa travessa praça alameda rodovia estrada largo via viale piazza piazzale piazzetta corso vicolo
    strada straße strasse gasse platz weg damm ufer straat laan plein gracht gade vej gata gatan vägen väg vei veien
    katu tie tee ul ulica aleja ulice náměstí cesta trg utca út útja tér körút rkp krt sokak cadde caddesi mahallesi
    rakpart sugárút köz rynek szosa osiedle třída nábřeží ronda glorieta travesía pasaje rambla borgo contrada
    rotonda bulevardul jalan jl marg nagar улица ул проспект переулок вулиця οδός`,
  ],
  [
    Role.UNIT,
    `apt apartment suite ste unit flat floor box pobox psc apo fpo dpo uss usns usnv uscgc bldg pmb postfach postbus apto
    apartado piso étage appartement wohnung кв`,
  ],
  [
    Role.RESIDENCE,
    `address addresses addr residence residing resides resident lives live living lived located moved moving deliver
    delivery delivered shipping ship shipped mailing billing premises property domicile adresse dirección indirizzo
    endereço adres anschrift streetaddress`,
  ],
  [
    Role.TITLE,
    `mr mrs ms mx miss mister dr doctor prof professor sir dame madam madame mme mlle monsieur herr frau señor señora sr
    sra srta signor signora dott rev reverend pastor rabbi imam sheikh bishop pope president senator sen rep congressman
    congresswoman governor gov mayor minister chancellor secretary ambassador judge officer detective det sgt sergeant
    lieutenant lt captain capt colonel col admiral gen coach nurse uncle aunt auntie grandma grandpa cousin lord lady god`,
  ],
  [Role.SUFFIX, 'jr jnr snr ii iii iv phd dds dvm esq rn cpa mba'],
  [
    Role.INTRODUCTION,
    `name names named firstname lastname fullname surname forename nickname fname lname dear hi hello hey thanks thank thx
    regards sincerely cheers signed signature attn attention im nombre apellido nom prénom nome cognome vorname nachname
    naam hola bonjour hallo ciao`,
  ],
  [
    Role.GRAMMAR,
    `a an the and or but if so as at by for from in into of off on onto out over to up with without about after before
    i me my we us our you your it its they them their this that these those who whom whose what which
    when where why how is am are was were be been being has have had does did not no yes can could would should shall
    must just very too also then than there here all any some each please lol omg rt ok okay yeah haha lmao gonna wanna
    dont cant didnt isnt thats ll ve re oh http https www com org net html
    und ist nicht ich sie wir ein eine mit für auf das dem sich auch aber oder bitte sind wird damen herren
    est une les pour dans avec nous vous pas sur qui que mais sont cette votre merci je il elle
    una para por con como pero más muy está este esta sus gracias sin sobre não uma com seu sua che non per sono
    het een niet voor zijn och att det som`,
  ],
  [Role.PARTICLE, 'van von der den de del della dei di da dos du des la le el al bin ibn bint ter zu mc y do'],
  [
    Role.BUSINESS,
    `stock stocks shares shareholders investors analysts earnings revenue revenues profit profits dividend dividends quarterly
    headquarters layoffs restructuring merger merge merged acquire acquired acquisition subsidiary ipo nasdaq nyse facilities
    factory factories retailer franchise brand brands outlets downgraded upgraded bankruptcy`,
  ],
  [Role.PRONOUN, 'he him his she her hers himself herself'],
  [
    Role.LABEL,
    `iban bic ssn dob sku asin isbn issn upc ean vin mrn npi ein imei url uuid guid api cvv ip ipv pdf faq ceo cfo cto
    email fax tel acct`,
  ],
  [Role.MARKUP, 'td th tr type str string span div br strong li quot nbsp amp'],
];

/** Firms, brands and teams whose names read like a person's. */
export const NAMESAKE_BRANDS = `Abercrombie Fitch, Alfa Romeo, Ann Taylor, Arthur Andersen, Aston Martin, Aston Villa,
  Baker Hughes, Banana Republic, Barnes Noble, Baskin Robbins, Bear Stearns, Ben Jerry, Berkshire Hathaway, Betty Crocker,
  Black Decker, Bob Evans, Bobbi Brown, Booz Allen, Bristol Myers, Brooks Brothers, Burger King, Calvin Klein,
  Captain Morgan, Carnegie Mellon, Charles Schwab, Christian Dior, Cole Haan, Credit Suisse, Dolce Gabbana, Donna Karan, Dow Jones,
  Dr Martens, Dr Pepper, Duane Reade, Duncan Hines, Eddie Bauer, Edward Jones, Eli Lilly, Elizabeth Arden, Ernst Young,
  Estee Lauder, Ethan Allen, Famous Amos, Fannie Mae, Fisher Price, Franklin Templeton, Fred Meyer, Fred Perry, Freddie Mac,
  Giorgio Armani, Goldman Sachs, Grant Thornton, Harley Davidson, Harris Teeter, Harvey Nichols, Harvey Norman,
  Helena Rubinstein, Herman Miller, Hewlett Packard, Hugo Boss, Jack Daniel, Jack Daniels, Jim Beam, Jimmy Choo, Jimmy Dean, Jo Malone,
  John Deere, John Hancock, John Lewis, Johnnie Walker, Johns Hopkins, Johnson Johnson, Jose Cuervo, JP Morgan,
  Kaiser Permanente, Kate Spade, Kenneth Cole, Kimberly Clark, Land Rover, Lane Bryant, Laura Ashley, Lehman Brothers,
  Levi Strauss, Little Caesars, Little Debbie, Liz Claiborne, Lockheed Martin, Louis Vuitton, Marc Jacobs, Marks Spencer, Mary Kay, Max Factor,
  Mercedes Benz, Merrill Lynch, Michael Kors, Morgan Stanley, Neiman Marcus, Northrop Grumman, Oscar Mayer, Papa John,
  Papa Johns, Philip Morris, Pitney Bowes, Procter Gamble, Ralph Lauren, Raymond James, Rolls Royce, Russell Stover,
  Saint Laurent, Sallie Mae, Sam Adams, Sara Lee, Sherwin Williams, Stella Artois, Steve Madden, Ted Baker, Thomas Cook,
  Thomson Reuters, Tim Hortons, Tom Ford, Tommy Bahama, Tommy Hilfiger, Tory Burch, Trader Joe, Trader Joes, Vera Bradley,
  Walt Disney, Warby Parker, Warner Bros, Wells Fargo, William Hill, Williams Sonoma, Alexander McQueen, Anne Klein, Ben Sherman, Carolina Herrera, Christian Louboutin, Dorothy Perkins, Eileen Fisher,
  Jamba Juice, Jenny Craig, Jimmy Johns, Karen Millen, Marie Callender, Maurice Lacroix, Norton Rose,
  Patek Philippe, Perry Ellis, Peter Pan, Pierre Cardin, Ruby Tuesday, Salvatore Ferragamo, Samuel Adams, Stanley Black,
  Stuart Weitzman, Taco Bell, Ted Lapidus, Uncle Ben, Vera Wang, Victoria Secret, Vidal Sassoon, Yves Rocher,
  Alexa, Siri, Cortana, Chanel,
  Chelsea, Arsenal, Gucci, Prada, Versace, Armani, Ferrari, Mercedes, Tesla, Wendys, Dennys, Macys, Zara, Nike, Disney`;

/** People so well known that the word alone now means them more often than what dictionaries or maps say. */
export const HOUSEHOLD_NAMES = `trump, obama, biden, clinton, sanders, putin, merkel, macron, modi, trudeau, corbyn, thatcher,
  churchill, hitler, stalin, gandhi, mandela, musk, bezos, zuckerberg, oprah, madonna, beyonce, rihanna, gaga, drake, kanye,
  eminem, bieber, adele, shakira, elvis, bowie, kardashian, kobe, lebron, messi, ronaldo, neymar, beckham, federer, nadal`;
