import { RemovalPolicy } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { DataLakeProps } from '../data-lake-props';
import { refuse, unlike } from './findings';

export function validateLake(scope: Construct, props: DataLakeProps): void {
  refuse(scope, [
    props.database && props.databaseName && 'Give database or databaseName, not both.',
    props.resultsBucket && props.resultsRetention && 'resultsRetention cannot change your own resultsBucket.',
    props.lakeFormationLocation && !props.lakeFormation && 'lakeFormationLocation needs lakeFormation.',
    props.removalPolicy === RemovalPolicy.SNAPSHOT && 'removalPolicy cannot be SNAPSHOT: buckets have none.',
    unlike('databaseName', props.databaseName, /^[a-z\d_]{1,255}$/, 'takes lower-case letters, digits and _'),
    unlike('workGroupName', props.workGroupName, /^[\w.-]{1,128}$/, 'takes letters, digits, dots, - and _'),
  ]);
}
