// Sentence frames for made-up training text. `{slot}` is one of the fillers, and `(a|b)` is a choice. `¦` is a plain bar.

const lines = (text: string) =>
  text
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('¶', '\n'));

export const PEOPLE = lines(`
  (My|Her|His|The customer's|The patient's|Your) (name|full name|legal name|new name) (is|was) {person}
  (My|Her|His) (last name|surname|family name|maiden name) is {family}
  (My|Her|His) (first name|given name|middle name|nickname) is {given}
  (Hi|Hello|Hey|Good morning|Hi there), (this is|I am|I'm|it's|im|my name's) {person}( from {firm}| and I need help| here|)
  (Hi|Hello|Hey|Dear|Good afternoon|Welcome|Morning|Congratulations|Happy birthday|Sorry|Welcome back,) {person}(,|!|,¶¶{heading}|, how are you?|:)
  (Thanks|Thank you|Many thanks|Regards|Best regards|Kind regards|Sincerely|Best|Cheers|Yours truly|Love|Signed)(,¶|, | |,¶¶){person}(|¶{job}|¶{firm}|¶{phone})
  (Please|Kindly|Could you|Can you|You should|I will|Do not) (call|contact|ask|email|tell|thank|remind|invite|add|notify|pay|message|cc|meet|text|ping) {person} (about {words}|today|at {phone}|at {email}|for details|on {date}|if needed)
  (I|We|She|He|They) (spoke|talked|met|worked|chatted|argued|went out|had lunch|checked|followed up) with {person} (yesterday|on {date}|about the {word}|in {place}|at {firm}|and {person})
  {person} (said|says|wrote|asked|replied|explained|told me|thinks|confirmed|noted|complained|believes|mentioned|added) (that |)(the|it|we|this|he|she) {words}
  {person} (was|is|has been|seemed) (very |so |really |)(helpful|rude|great|late|amazing|friendly|professional|admitted|promoted|hired|discharged|absent|arrested|born in {place}|on leave)
  {person} (called|phoned|emailed|visited|arrived|left|resigned|died|signed|applied|paid|ordered|requested a refund|joined {firm}|works at {firm}|lives in {place}|moved to {place}|will attend|can help|needs access|loves {thing})
  {person}'s (account|order|mother|car|phone|report|address|wife|file|birthday|manager|request|son|email|appointment|condition|application) (is|was|has) {words}
  (Approved|Signed|Written|Reviewed|Submitted|Prepared|Reported|Posted|Sent|Created|Seen|Referred|Photo|Handled|Authorized|A book|Directed) by {person}( on {date}|, {job}|)
  (Assigned|Forwarded|Escalated|Transferred|Payable|Addressed|Issued|Belongs|Registered|Send it|Give it|Say hello|According|Talk) to {person}
  (A message|An email|A call|A complaint|Payment|A letter|Feedback|A request) from {person} (about|regarding|on) {words}
  (Appointment|Reservation|Prescription|Statement|Invoice|Account|Application|Results|Records|A table|Policy|Profile) (for|of|under) {person}(:| on {date}|, {code}| is ready|)
  (The|Our|My|Her|His|Your) (patient|customer|client|employee|applicant|tenant|manager|friend|wife|husband|son|daughter|colleague|doctor|agent|driver|lawyer|teacher|boss|sister|brother|neighbor|borrower|student|waiter|stylist)(,| named| is|||) {person}(,|) (was|has|is|will|called|did) {words}
  (Patient|Customer|Client|Employee|User|Applicant|Member|Agent|Caller|Witness|Defendant|Cardholder|Student|Guest|Author|CEO|Director|Spokesman) {person} (reports|presented with|requested|has|is|was|denies|said|asked for) {words}
  I, {person}, (hereby|agree to|confirm|authorize|declare|residing at {address},) {words}
  {person}, (a|the|our) {job}( at {firm}| from {place}|), (said|will|has|is) {words}
  {person}, (born on {date}|aged {number}|{number}|DOB {date}|of {place}|who lives in {place}), {words}
  {person} (<{email}>|[{email}]|- {phone}|{email}|{phone}|at {email}|, {email}, {phone}|/ {code}|- {job}|- {date})
  (From|To|Cc|Attn|Attention|Contact|Re|By|Name|Owner|Author|Signature|Bill to|Ship to|c/o|FAO)(:|:|) {person}
  (Attendees|Present|Authors|Members|Guests|Starring|Team|Children): {full}, {full}(,| and) {full}
  {given}(,| and| &) {given} (and {given} |)(are|were|went|have|will|came) {words}
  {given}, (can you|please|I think|you are|thanks for|did you|what do you|we need) {words}
  {given}: (I|What|Yes,|No,|Can you|Thanks,|Well,) {words}¶{given}: (I|Sure,|The|Why|OK) {words}
  "{heading}," (said|says|wrote|asked|added) {person}
  (omg|lol|wow|i love|miss you|go|rip|poor|ugh|ask|tell|dm|with|meet|follow|shoutout to|who is|where is|call me|ask for|is that) {person}
  (This|The) (agreement|contract|lease|form|letter) is (made |)between {full} and ({firm}|{full})
  (Mein Name ist|Ich bin|Je m'appelle|Je suis|Me llamo|Mi nombre es|Mi chiamo|Meu nome é|Mijn naam is|Hola|Bonjour|Hallo|Sehr geehrte Frau|Estimado|Cher) {person}
  (Founded by|Written by|Thanks to|Songs by|Goals from|Critics such as|Her colleagues) {family}(,| and) {family}( and {family}|) {words}
  {family} (said|says|told|scored|won|announced|denied|argued|admitted|wrote|has|was|is|will|nominated|claimed) (that he|she|his|her|the|a|to) {words}
  (its|it's|this is|I'm|ask|tell|Hi|Thanks|Applicant|Customer) ({family}|{given})( here| again|,|) {words}
  (Mr|Mrs|Ms|Dr|Mr.|Mrs.|Ms.|Dr.|Miss) {plainFamily} (and Mrs {plainFamily}|is|was|called|will|about the|on {date}) {words}
  (Thanks,|Regards,|Regards|Best,|Cheers,|Sincerely,)(¶|¶| ){plainGiven}
  (Hi|Dear|Assigned to|Spoke with|My name is|Wife|Husband|Son|Daughter|His wife|Her son|{given} and) {plainGiven}(,| and {given}| at| called| said|) {words}
  {inItsLanguage}
  {inItsLanguage}
  (Wife|Husband|Son|Daughter|Mother|Father|Sister|Brother|Partner|Caregiver|Niece) {given} (at bedside|called|present|aware|visited|will pick up|updated)
  {unspaced}({full}|{full}|{given}){unspaced}
  {full}, (who leads|the head of|an analyst at|a spokeswoman for) {firm}, (said|expects|told investors) (earnings|revenue|the merger|layoffs|the stock) {words}
  (tell|ask|me and|with|love|i miss|thanks|is|saw|when|call|poor|and|cant believe|i think|does) {chatty} (and {chatty}|is|was|that i|to|said|would|has|lol|today|) {words}
  (Daughter|Son|Wife|Husband|Mother|Father|Sister|Partner|Niece|Caregiver|Pt|Cust) {given} (at bedside|present|called|updated|aware|will pick up|agrees)(, {words}|)
  (PATIENT|ATTENDING|PROVIDER|NAME|Signed|Ordered by|{acronym}): {charted}( MD| RN|   {acronym}: {code}||)
  (ZELLE|ACH|WIRE|ONLINE|SEPA|FASTER|) (PAYMENT|TRANSFER|CREDIT|REFUND) (TO|FROM) {shouted}( {digits}| REF {code}| ON {score}/{score}|)
  (PAX|Passenger|Traveller|NAME:|Cardholder) {ticketed}( MR| MS| MRS|)(, {code}| {code}|)
  (PID|NK1|PV1)¦{number}¦¦({code}¦¦|){charted}¦(¦{number}¦M¦|)
  {person}
  {person}
  (-|--|*|1.|>|~) {person}
`);

/** News and reference prose, where people, places and bodies stand side by side. */
export const REPORTS = lines(`
  {nationality} (president|prime minister|singer|striker|actor|author|scientist|businessman|envoy|director|leader) {full} (said|met|won|visited|died in|was born in|returned to) {place}
  {full} (was|is) (a|an) {nationality} {word} (who|and|from {place}, where he|best known for her) {words}. {family} (was|became|studied at {firm}|moved to {town}|married {full}) {words}
  In {date}, {family} (was appointed|joined {club}|founded {firm}|published {thing}|returned to {place}|defeated {family}|succeeded {full}|wrote to {full}) {words}
  (After|Before|Under|Following|During|Despite|Like|Unlike|With) {family}('s death|'s resignation|'s reign|'s election|'s departure|,) (the|he|she|his) {words}
  (The son of|The daughter of|His wife|Her father|His successor|Her coach|Their leader|Named after|Designed by|Led by|Played by|Starring|A student of) {full}(,| and {full},|) {words}
  (King|Queen|Prince|Princess|Emperor|Pope|Duke|General|Saint) {given}( II| III| of {place}||) (ruled|died|was|ordered|invaded {place}|had) {words}
  {full}, (who|whose|a spokesman for {firm},|chief executive of {firm},|professor at {firm},|{number},) (said|leads|told {firm}|was|has) {words}
  "{heading}," {family} (said|told reporters|wrote|added|explained)( in a statement| on {date}| in {place}|)
  {club} (beat|lost to|signed {full} from|host|drew with|will face|sold {family} to) {club}( on {date}| in {town}|)
  {family} (scored|passed to {family}|was sent off|hit|finished|leads|trails {family}) (twice|in the|for {club}|against {club}|with) {words}
  {country} (said|has|will|denied|warned {country}|signed|invaded {country}|accused {country} of|and {country} agreed to) {words}
  (The |)({acronym}|{firm}|{club}|{nationality} government|{heading} Party|{heading} Council) (said|says|claimed|denied|was founded in {date}|is based in {place}|has|will) {words}
  The ({coined}|{town}|{heading}) (River|Empire|Mountains|dynasty|Sea|Treaty|language|region|War|Festival|tribe|Canal) (is|was|flows through|lies in|began in) {place}
  The (Battle|Treaty|Kingdom|University|Gulf|Province|Siege|Museum|Bank|city|village|island) of {town} {words}
  (The|A|Many|Several|Two) {nationality}(s| troops| officials| families| companies|) (were|have|said|live in {place}) {words}
  (The|His|Her|Their) (film|album|novel|song|series|game|show|ship|spacecraft|software) {thing} (was|won|features {full}|by {full}) {words}
`);

/** Other languages, whose words the lists mostly lack. */
export const ABROAD = lines(`
  {abroad}
  {abroad}
  {abroad}(.|,|!|?) {abroad}
  {abroad} ({full}|{full}|{given}|{family})(,|.|||) {abroad}
`);

export const ADDRESSES = lines(`
  (My|Our|Her|The|Your) (address|new address|home address|billing address|mailing address|shipping address|old address) (is|was|is now|on file is|should be)(|:) {address}
  (I|We|They) (live|lived|stay|reside|work|am staying|are based) (at|on|in) {address}( now| since {date}| with {person}| and {words}|)
  {person} (lives|resides|is living|was found|can be reached|works|grew up) (at|in|on) {address}
  (Please |)(send|ship|deliver|mail|forward|return|bring) (it|the package|my order|the card|documents|all mail) to {address}( by {date}| instead| please|, thanks|)
  (I|We|She|He) (moved|am moving|relocated|drove|went|need a ride) (to|from) {address}( last month| in {date}| and {words}|)
  The (property|house|office|store|apartment|clinic|event|accident|meeting) (is |was |)(located |situated |held |)at {address}( was {words}| is {words}|, {words}|)
  (Change|Update|Confirm|Verify|Correct) (my|the|your) (address|details|location) (to|as|with) {address}
  (Address|Location|Ship to|Bill to|Residence|Home|Office|Venue|Delivery|Addr|Adresse|Dirección)(: |:¶| - ){address}
  (Meet me|Pick me up|Visit us|Find us|Drop it off|See you|Police were called) at {address}( at {number} pm| on {date}| or call {phone}|)
  (It is|It's|The shop is|I parked|Turn left|He lives) (on|near|at the end of|off|opposite|at the corner of) {street}
  {full}(¶|¶|, |¶¶| | - | at ){address}(|¶{phone}|¶{email}|, {phone}|¶{heading}: {words}| phone {phone})
  {firm}(¶|, |¶¶){address}(|¶{phone}|¶{url})
  {full}¶{job}¶{firm}¶{address}
  {abroad} {address} {abroad}
  {address}
  {address}
  (Ich wohne in der|J'habite au|Vivo en|Abito in|Moro na|Ik woon op) {address}
  {address}( is {words}| was sold| has {number} {words}|¶¶Dear {person},|¶¶{date}|||)
`);

export const LOOK_ALIKES = lines(`
  {firm} (announced|reported|acquired|launched|released|posted|raised|opened|recalled|unveiled|cut|expects|offers|sells|makes|provides|filed for|is hiring) {words}
  {firm} (stock|shares|revenue|sales|earnings|profits|stores|products|customers|employees|headquarters|CEO|board|brand|website|app) (rose|fell|grew|dropped|jumped|are|is|said|will) {words}
  (Shares of|Investors in|A merger with|The acquisition of|Analysts at|A subsidiary of|The CEO of|A contract with|Sponsored by|Made by|Powered by|Analysts upgraded|Analysts rate) {firm} {words}
  {firm} (to buy|to acquire|merges with|sues|partners with|and|vs|beat|competes with) {firm}
  (I|We|She|He) (work|worked|shop|shopped|bank|studied|interned|ate|applied|stayed) (at|for|with|at) {firm}( in {place}| as a {job}|)
  (Thank you for choosing|Welcome to|Thanks for shopping at|On behalf of|Your account with|Copyright {date}) {firm}
  (I|We|She|They) (live|lived|was born|grew up|arrived|studied|work|stayed|are based|opened a branch|landed) in {place}
  (Flights|Trains|Shipping|The road|A trip|We drove|Moving|Welcome|I went|She flew|Exports) (from {place} |)to {place}
  (The weather|Prices|Our office|The store|Elections|Traffic|Police|The conference|Hotels|The warehouse) (in|near|around|outside|across) {place} {words}
  {place} (is a|is the|has a|was a) (city|town|beautiful|large|small|capital|population) {words}
  (I am|I'm|He is|She's|Greetings|Imported|Visitors) from {place}
  (I|We|She) (bought|ordered|love|use|tried|returned|installed|watched|read|played|recommend|need) (the|a|my|the new|this|some|) {thing}
  (The|My|This|Our|Your|A) {thing} (is|was|has|does not|arrived|stopped|works|costs|includes|requires|shows) {words}
  (Using|Apply|Diagnosed with|Based on|See|According to|Under|Symptoms of|History of|Prescribed|Upgrade to) (the |){thing}
  (Dear|Hi|Hello|Thanks|Thank you|Attention|Regards,¶|Sincerely,¶) {team}(,|!|)
  (#|##|###|**|Subject:|Re:|1.|-||) {heading}(**|:|||¶{heading}|¶¶The {words})
  {heading}(: | - |¶| and | of | for ){heading}
  (Order|Invoice|Ticket|Model|Part|Section|Chapter|Page|Table|Figure|Step|Version|Item|Flight|Gate|Room|Level|Grade|Phase|Error|Case|Lot|Route|Building|Season) ({number}|{code}|#{number})(| {heading}|, {heading}| was {words}|: {heading})
  (We sold|There are|It costs|About|Only|Over|Top|Total:|Quantity:|Save|Add|Take) {number} ({words}|{thing}|{heading}|units|miles|mg|points|{word} per day)
  (On|By|Since|Until|Due|Updated|From|In) {date}(,|) ({firm}|the {word}|we|{thing}|{place}) {words}
  (It is|We drove|I walked|Only|About) {number} (miles|minutes|km|blocks|hours) (down the road|from {place}|to the park|drive away|on the way|in the first place|to the court)
  {number} (hard drive|way|point|place|unit|box|floor|lane|square|run|close|pass)(s|) {words}
  (He|She|They|I) (is|was|am|works as) (a|an|the|our) {job}( at {firm}| in {place}|)
  (Visit|See|Go to|More at|Source:) {url}
  (Your username is|Username:|Login:|Your password is|Password:|User ID:) {account}
  (Take|Prescribed|Medications:|-|Started on|Continue) {coined} {number}(mg| mg| ml| units) (daily|twice a day|PO|as needed)
  (She|He|The patient|The applicant|I) (identifies as|is|speaks|was raised|am) {nationality}
  ({brand}|{firm}) (announced|reported|opened|closed|expanded|sold|built|plans|confirmed|is considering|moved|raised) (its|their|new|a|record|) (earnings|revenue|headquarters|factory|facilities|layoffs|restructuring|dividend|profits|outlets|merger)( in {place}| on {date}|)
  (Investors|Analysts|Shareholders|Regulators) (sold|upgraded|downgraded|sued|backed|cleared|favour) ({brand}|{firm})( after {words}| to {word}|)
  ({brand}|{firm}) (will|to|agreed to|may) (acquire|merge with|buy shares in) ({brand}|{firm})
  (A|My|Used|Selling a|Insured:|Traded in the|) {year} {vehicle}(|, {number} miles|. {year} {vehicle})
  (HTTP|Error|Status|Got a|Returned|) (400 Bad Request|403 Forbidden|404 Not Found|500 Internal Server Error|502 Bad Gateway|503 Service Unavailable|200 OK|302 Found)
  (Ordered|Bought|Includes|Qty|Need|) {score} ({thing}|Day Pass|Wheel Drive|Way {heading}|Piece {heading}|Hour {heading}|Star {heading}|Pack {heading})(, {score} {thing}|. {score} {thing}|)
  (The|the|a|our|The) {surname} (cluster|consumer|pipeline|plugin|sofa|collection|table|chair|line|method|filter|monitor|drain|wrench) (is|was|has|in) {words}
  (Score|Scores:|pt resting,|On exam|Vitals stable.|{acronym},|{words}.) ({namesake}|{namesake}|{coined}) {score}(, {namesake} {score}|/{score}||)(. {heading}|, {words}|)
  (s/p|Hx|h/o|r/o|Hx {acronym},|PMH:|Dx) {namesake}('s| lymphoma| repair| procedure|)
  ({namesake}|{coined}) (catheter|draining|scale|score|sign|node|cluster|build|pipeline|lag|timeout|server|pod) ({words}|{number})
  (Nació el|Née le|Geboren am|Desde el|Em|Le) {score} (de mayo de|mars|de julio de|Oktober|de março de|janvier) (1970|1988|2004|2023)
  {unspaced}({thing}|{brand}|{firm}|{code}|{word}|{acronym}|{town}){unspaced}
  (Hurricane|Storm|Typhoon|Cyclone|Operation|Project) {codename} (hit|was|has|began in|reached) {place}
  {blurb}
  (Complaints of|History of|Signs of|Treated with|Evidence of|Tested for|Suspected|Allergic to|Episodes of|Made of|Runs on|Built with|) {term}( and {term}|, {words}| {word}|)
  (History of|Diagnosed with|Suspected|Follow-up for|Consistent with|Due to) {namesake}('s|'s|) (disease|syndrome|palsy|sign|score|tendon|lymphoma|Disease)
  (With|Has|Comes with|Needs|Up to) {number} {acronym} ({acronym}|{word}), {number} {acronym} {words}
  {acronym}(:| number:| #|) ({code}|{number}|{words})
  (so|that is|this is|it was|I am|very|what a|||) {slang}( {words}|!|, {words}|)
  (Meeting in |Go to |Located in ||)(Building|Floor|Wing|Hall|Level|Block|Terminal) ({number}|A|B|C|D)(,|) (Room|Suite|Desk|Gate|Office) {number}
  (The|the|Using the|Apply the|By the) {namesake}('s|) (formula|theorem|transform|law|rule|series|constant|model|criterion|process) {words}
  ({thing}|{firm}|{place}|{heading}|{job}|{date}|{code}|{unit}|{words}|{camel}|{noise}|{foreign}|{town} {postcode})
  ({thing}|{firm}|{place}|{heading}|{job}|{date}|{code}|{unit}|{words}|{camel}|{noise}|{foreign}|{town} {postcode})
  (Will|May|Mark|Bill|Grant|Hope|Chase|Page|Check|Rob|Pat|Sue|Drew) (you|the|it|this|we|me|my|all) {words}
  (I|You|We|They) (will|may|should|can) (mark|bill|grant|hope|chase|carry|pay the bill|see the page) (the|it|this|you|for) {words}
`);

/** The keys of a record, with what their values can be. */
export const FIELDS: readonly (readonly [weight: number, keys: string, value: string])[] = [
  [
    5,
    'name|full name|customer|customer name|patient|patient name|owner|author|contact|contact name|employee|employee name|person|account holder|cardholder|recipient|sender|manager|applicant|beneficiary|physician|emergency contact|user|created by|signature|display name|spouse|guardian|profile|name male|name female',
    '{person}',
  ],
  [
    3,
    'first name|given name|firstname|forename|middle name|fname|first|first name female|first name male|preferred name|given name male|given name nonbinary',
    '{given}',
  ],
  [
    3,
    'last name|surname|family name|lastname|lname|maiden name|last|last name male|last name female|family name male|family name female',
    '{family}',
  ],
  [
    3,
    'address|street address|home address|billing address|shipping address|mailing address|location|residence|address line 1|addr|property address',
    '{address}',
  ],
  [1, 'street|street name|street address|road|address 1', '{street}'],
  [
    4,
    'city|town|county|state|country|region|location|place of birth|city name|birthplace|destination|origin|area|nationality|branch|province',
    '({town}|{place})',
  ],
  [
    3,
    'company|company name|employer|organization|vendor|bank|bank name|brand|supplier|merchant|school|business name|manufacturer|airline|insurer|hospital',
    '{firm}',
  ],
  [
    5,
    'product|product name|title|item|category|project name|event|model|description|subject|file name|plan|department|medication|diagnosis|language|religion|color|status|group name|table name|gender|race|currency',
    '({thing}|{heading}|{word})',
  ],
  [1, 'job|job title|occupation|role|position', '{job}'],
  [
    5,
    '{word}|{word} {word}|{word} id|{word} name|action|key|token|filter|name|id|type|version|password|username',
    '({noise}|{noise}|{camel}|{code}|{number}|True|False|None|{word}|{url})',
  ],
  [2, 'date|date of birth|created|start date|month|day', '{date}'],
  [1, 'zip|postal code|postcode|amount|age|count|building number', '({postcode}|{number})'],
  [1, 'phone|mobile|fax', '{phone}'],
  [1, 'email|email address', '{email}'],
];
