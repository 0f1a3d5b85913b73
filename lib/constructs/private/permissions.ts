import { ArnFormat, Stack } from 'aws-cdk-lib';
import { Grant, type IGrantable } from 'aws-cdk-lib/aws-iam';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import type { Place } from './places';

// Grants go into the grantee's own policy and never a resource's, so stacks that are apart form no cycle.

export function allow(grantee: IGrantable, actions: string[], resourceArns: string[]): Grant {
  return Grant.addToPrincipal({ grantee, actions, resourceArns });
}

export const together = (first: Grant, ...others: (Grant | undefined)[]): Grant =>
  others.reduce<Grant>((all, grant) => (grant ? all.combine(grant) : all), first);

export function allowDecrypt(grantee: IGrantable, key: IKey | undefined): Grant | undefined {
  return key && allow(grantee, ['kms:Decrypt'], [key.keyArn]);
}

/** Multipart uploads decrypt too. */
export function allowEncrypt(grantee: IGrantable, key: IKey | undefined): Grant | undefined {
  return key && allow(grantee, ['kms:Decrypt', 'kms:GenerateDataKey'], [key.keyArn]);
}

export function allowRead(grantee: IGrantable, place: Place, action = 's3:GetObject'): Grant {
  return together(allow(grantee, [action], [place.objectsArn]), allowDecrypt(grantee, place.bucket.encryptionKey));
}

export function allowWrite(grantee: IGrantable, place: Place): Grant {
  const objects = allow(grantee, ['s3:PutObject', 's3:AbortMultipartUpload'], [place.objectsArn]);
  return together(objects, allowEncrypt(grantee, place.bucket.encryptionKey));
}

export const allowDelete = (grantee: IGrantable, place: Place): Grant =>
  allow(grantee, ['s3:DeleteObject'], [place.objectsArn]);

/** Without this on the whole bucket, S3 answers 403 for a missing object, not 404. */
export const allowListBucket = (grantee: IGrantable, { bucket }: Place): Grant =>
  allow(grantee, ['s3:ListBucket'], [bucket.bucketArn]);

export function allowListFolder(grantee: IGrantable, { bucket, prefix }: Place): Grant {
  return Grant.addToPrincipal({
    grantee,
    actions: ['s3:ListBucket'],
    resourceArns: [bucket.bucketArn],
    conditions: { StringLike: { 's3:prefix': `${prefix}*` } },
  });
}

export function allowSecret(grantee: IGrantable, secret: ISecret): Grant {
  const arn = secret.secretFullArn ?? `${secret.secretArn}-??????`;
  return together(
    allow(grantee, ['secretsmanager:GetSecretValue'], [arn]),
    allowDecrypt(grantee, secret.encryptionKey),
  );
}

/** Glue checks the catalog, the database and the table. */
export function tableArns(scope: Construct, database: string, ...tables: string[]): string[] {
  const arn = (resource: string, resourceName?: string) =>
    Stack.of(scope).formatArn({ service: 'glue', resource, resourceName, arnFormat: ArnFormat.SLASH_RESOURCE_NAME });
  return [arn('catalog'), arn('database', database), ...tables.map((table) => arn('table', `${database}/${table}`))];
}
