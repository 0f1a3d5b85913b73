import { pipelineJsonSchema } from '../core/spec/json-schema';
import { PIPELINE_VERSION } from '../core/spec/pipeline';

const PIPELINE = `# yaml-language-server: $schema=pipeline.schema.json
# Every key is optional. The lines that start with # show the most useful ones.
version: ${PIPELINE_VERSION}

# source:
#   encoding: windows-1252            # default: UTF-8
#   missingValues: [N/A, Unknown]     # texts that mean "no value"
#   columns: { id: string }           # types that override inference

# Cleaning steps, or the path of a recipe downloaded from DataBrew.
# recipe:
#   - capitalCase: { sourceColumn: city }

# DQDL, or the path of a DQDL or DataBrew rules file. If a rule fails, nothing is published.
# rules: Rules = [ IsComplete "id", IsUnique "id" ]

privacy:
  action: { type: redact, text: '####' }      # what becomes of each finding
  # entities: [DEFAULT, UK]                   # what to find; default: DEFAULT
  # custom:                                   # patterns of your own
  #   - { name: TICKET, regex: 'TK-\\d{6}' }
  # actions: { EMAIL: ends }                  # by entity type; hash and encrypt need LAKEWASH_KEY
  # columns: { city: keep }                   # whole columns; wins over detection

output:
  format: parquet
  # partitionBy: [city]
  # profile: true                             # add a profile of the output to the report
`;

const SAMPLE = `id,name,email,city,zip,comment
1,Marta Okonkwo,marta@example.com,BOSTON,02134,Call me on 212-555-0147 about the refund.
2,Lars Whitfield,lars@example.org,Billings,59101,"Fast delivery, thank you."
3,Priya Nandakumar,priya@example.net,boston,02116,Card 4111 1111 1111 1111 was charged twice.
`;

const APP = `import { App, CfnOutput, Stack } from 'aws-cdk-lib';
import { DataLake, Pipeline, WashPipeline } from 'lakewash';

const stack = new Stack(new App(), 'Lakewash');

const lake = new DataLake(stack, 'Lake');
const uploads = new WashPipeline(stack, 'Uploads', {
  lake,
  prefix: 'uploads/',
  pipeline: Pipeline.fromFile('pipeline.yaml'),
});

new CfnOutput(stack, 'UploadTo', { value: lake.uploadBucket.s3UrlForObject('uploads/') });
new CfnOutput(stack, 'Database', { value: lake.database.databaseName });
new CfnOutput(stack, 'Table', { value: uploads.tableName });
new CfnOutput(stack, 'WorkGroup', { value: lake.workGroup.ref });
`;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

export function starterFiles(): Record<string, string> {
  return { 'pipeline.yaml': PIPELINE, 'pipeline.schema.json': json(pipelineJsonSchema()), 'sample.csv': SAMPLE };
}

export function cdkAppFiles(): Record<string, string> {
  return {
    'app.ts': APP,
    'cdk.json': json({ app: 'npx tsx app.ts', context: { '@aws-cdk/aws-iam:minimizePolicies': true } }),
  };
}
