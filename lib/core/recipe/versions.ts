import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../errors';
import { makeFolder } from '../make-folder';
import { parseSettings, readSettingsFile } from '../spec/document';
import { RECIPE_FORMAT, type Step } from './model';
import { member, readSteps } from './read-steps';
import { compactYaml, toCompact } from './write-steps';

// The versions of `loans.yaml` are `loans.versions/1.0.yaml`, `2.0.yaml` and so on.

export const WORKING = 'LATEST_WORKING';
export const PUBLISHED = 'LATEST_PUBLISHED';

export interface RecipeVersion {
  readonly version: string;
  /** In ISO 8601. */
  readonly published: string;
  readonly notes: string;
  readonly steps: readonly Step[];
}

const EXTENSIONS = ['', '.yaml', '.yml', '.json'];

const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile();
const versionsFolder = (file: string) => `${file.replace(/\.(ya?ml|json)$/i, '')}.versions`;
const hasVersions = (file: string) => statSync(versionsFolder(file), { throwIfNoEntry: false })?.isDirectory();
const documentAt = (path: string) => parseSettings(readSettingsFile(path), path);

/** The working file that a recipe's name stands for. Only its versions need exist. */
export function recipeFile(name: string, folder = '.'): string {
  const paths = [name, join('recipes', name)].flatMap((path) => EXTENSIONS.map((end) => resolve(folder, path + end)));
  const versioned = paths.filter(hasVersions);
  const found = versioned.find(isFile) ?? versioned[0] ?? paths.find(isFile);
  if (!found) throw new UserError(`There is no recipe "${name}". Give the path of its file.`);
  return found;
}

function versionNumbers(file: string): string[] {
  const names = hasVersions(file) ? readdirSync(versionsFolder(file)) : [];
  return names.flatMap((name) => /^(\d+\.0)\.yaml$/.exec(name)?.[1] ?? []).sort((a, b) => Number(a) - Number(b));
}

function loadVersion(file: string, version: string): RecipeVersion {
  const path = join(versionsFolder(file), `${version}.yaml`);
  const document = documentAt(path);
  if (member(document, 'format') !== RECIPE_FORMAT) {
    throw new UserError(`${path} is not in format ${RECIPE_FORMAT}. If a newer lakewash published it, upgrade.`);
  }
  const text = (key: string) => String(member(document, key) ?? '');
  return { version, published: text('published'), notes: text('notes'), steps: readSteps(document, path) };
}

/** Oldest first. */
export function listVersions(file: string): RecipeVersion[] {
  return versionNumbers(file).map((version) => loadVersion(file, version));
}

/** The steps of a numbered version, `LATEST_PUBLISHED` or `LATEST_WORKING`. */
export function readVersion(
  name: string,
  wanted: string | number = PUBLISHED,
  folder = '.',
): { version?: string; steps: readonly Step[] } {
  const file = recipeFile(name, folder);
  if (wanted === WORKING) return { steps: readSteps(documentAt(file), name) };
  const numbers = versionNumbers(file);
  const version = wanted === PUBLISHED ? numbers.at(-1) : numbers.find((number) => Number(number) === Number(wanted));
  if (version) return { version, steps: loadVersion(file, version).steps };
  throw new UserError(
    numbers.length > 0
      ? `Recipe "${name}" has no version ${wanted}. Choose from: ${[...numbers, PUBLISHED, WORKING].join(', ')}.`
      : `Recipe "${name}" has no published version. Run: lakewash recipe publish ${name}`,
  );
}

/** Freezes steps as the next version of the recipe in `file`. A version is never overwritten. */
export function publishVersion(file: string, steps: readonly Step[], notes = ''): RecipeVersion {
  const version = `${Number(versionNumbers(file).at(-1) ?? 0) + 1}.0`;
  const published = new Date().toISOString();
  const content = compactYaml({ format: RECIPE_FORMAT, version, published, notes, steps: steps.map(toCompact) }, 1);
  makeFolder(versionsFolder(file));
  writeFileSync(join(versionsFolder(file), `${version}.yaml`), content, { flag: 'wx' });
  return { version, published, notes, steps };
}
