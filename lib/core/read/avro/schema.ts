import avro from 'avsc';

interface Annotation {
  readonly logicalType?: string;
  readonly precision?: number;
  readonly scale?: number;
}

const annotations = new WeakMap<avro.Type, Annotation>();

export const annotationOf = (type: avro.Type): Annotation => annotations.get(type) ?? {};

/** A field's name in the file. Its `name` is the key of its values in a decoded record. */
export const writtenName = (field: avro.types.Field): string => (field as unknown as { doc: string }).doc;

/** The library's own longs fail past 2^53. */
const exactLong = () =>
  avro.types.LongType.__with({
    fromBuffer: (bytes: Buffer) => bytes.readBigInt64LE(),
    toBuffer: (value: bigint) => Buffer.from(BigInt64Array.of(value).buffer),
    fromJSON: BigInt,
    toJSON: Number,
    isValid: (value: unknown) => typeof value === 'bigint',
    compare: (a: bigint, b: bigint) => Math.sign(Number(a - b)),
  });

function typeHook(node: avro.Schema | string, options: avro.ForSchemaOptions): avro.Type | undefined {
  const { logicalType, ...plain } = (typeof node === 'string' ? { type: node } : node) as Annotation & { type: string };
  if (plain.type !== 'long' && !logicalType) return undefined;
  // Each annotated type is a new object, since plain ones are shared.
  const type = plain.type === 'long' ? exactLong() : avro.Type.forSchema(plain as avro.Schema, options);
  annotations.set(type, { ...plain, logicalType });
  return type;
}

/** Writers let through names and defaults that the library refuses. Decoding needs neither, so they are replaced. */
function lenient(node: { type?: unknown; name?: string; fields?: { name: string; type: unknown }[] }) {
  if (node?.type !== 'record' || !Array.isArray(node.fields)) return node;
  const fields = node.fields.map(({ name, type }, at) => ({ name: `field${at}`, doc: name, type }));
  return { ...node, name: node.name || 'Row', fields };
}

/** The schema of a record with no name. */
export const recordOf = (fields: Record<string, unknown>) => ({
  type: 'record',
  fields: Object.entries(fields).map(([name, type]) => ({ name, type })),
});

/** Marks a record that stands for a map. Its one field lists the entries. */
export const MAP_ENTRIES = 'lakewash-map';

/** The library decodes a map into an object, which loses the key `__proto__`. A list of entries has the same bytes. */
function mapAsEntries({ values }: { values?: unknown }) {
  const items = recordOf({ key: 'string', value: values });
  return { ...recordOf({ entries: { type: 'array', items } }), logicalType: MAP_ENTRIES };
}

export function parseSchema(json: string): avro.Type {
  const schema = JSON.parse(json, (_key, node) =>
    node?.type === 'map' && node.values ? mapAsEntries(node) : lenient(node),
  );
  return avro.Type.forSchema(schema, { typeHook, wrapUnions: true });
}
