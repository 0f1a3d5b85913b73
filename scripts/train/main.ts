import { writeFileSync } from 'node:fs';
import { lexicon } from '../../lib/core/detect/tagger/lexicon';
import { packageFile } from '../../lib/core/package-files';
import { readLabelled } from '../corpus';
import { buildLexicon } from './build-lexicon';
import { buildProfiles } from './build-profiles';
import { buildSenses } from './build-senses';
import { chainsOf, fit } from './fit';
import { madeUpText } from './made-up-text';
import { withOtherNames } from './other-names';
import { readWordVectors } from './word-vectors';

// Rebuilds assets/. It reads only the training files, never those that `npm run score` uses.

const MADE_UP_TEXTS = 88_000;
/** Posts are the closest to what people type into forms and tickets, so each is shown several times. */
const SHOWINGS_OF_POSTS = 4;

const posts = [...readLabelled('train/btc'), ...readLabelled('train/wnut17')];
const fiction = readLabelled('train/litbank');
const real = [...posts, ...fiction];
const lowerCased = posts
  .filter(({ spans }) => spans.length > 0)
  .map(({ text, spans }) => ({ text: text.toLowerCase(), spans }));
const named = posts.filter(({ spans }) => spans.some(({ type }) => type === 'PERSON_NAME'));
const renamed = [...named, ...named, ...named, ...named].map(withOtherNames);
const plain = real.filter(({ spans, text }) => spans.length === 0 && text.length < 160).map(({ text }) => text);
const madeUp = Array.from({ length: MADE_UP_TEXTS }, () => madeUpText(plain));

const profiles = buildProfiles();
buildLexicon(profiles, buildSenses(real, profiles, readWordVectors()));
const shown = [...Array.from({ length: SHOWINGS_OF_POSTS }, () => posts).flat(), ...fiction, ...lowerCased, ...renamed];
const weights = fit(chainsOf(shown), chainsOf(madeUp));
writeFileSync(packageFile('assets', 'lexicon.bin'), lexicon);
writeFileSync(packageFile('assets', 'weights.bin'), weights);
console.log(`Trained on ${real.length} real texts and ${madeUp.length} made-up ones, and wrote assets/.`);
