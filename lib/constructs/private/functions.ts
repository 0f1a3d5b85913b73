import { Duration, Size, Stack } from 'aws-cdk-lib';
import { Connections, SecurityGroup } from 'aws-cdk-lib/aws-ec2';
import { type IRole, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as LambdaFunction, Runtime } from 'aws-cdk-lib/aws-lambda';
import type { ILogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import { packageFile } from '../../core/package-files';
import { DEPLOYMENT_VARIABLE, type Deployment } from '../../lake/deployment';
import type { WashPipelineProps } from '../wash-pipeline-props';
import { allow } from './permissions';

export const DEFAULT_DISK = Size.gibibytes(10);
export const DEFAULT_MEMORY = Size.mebibytes(3008);
const ONE_CORE_MB = 1769;

/**
 * Each step's role and size. `wash` sees true values and the masking key but cannot publish; `commit` changes the
 * catalog and deletes, but can read neither uploads nor the key.
 */
const STEPS = {
  Enqueue: { role: 'commit', memory: 'light' },
  Plan: { role: 'wash', memory: 'oneCore' },
  Probe: { role: 'wash', memory: 'slice' },
  Cut: { role: 'commit', memory: 'oneCore' },
  Survey: { role: 'wash', memory: 'oneCore', disk: true },
  Settle: { role: 'commit', memory: 'full' },
  Wash: { role: 'wash', memory: 'wash', disk: true },
  Reconcile: { role: 'commit', memory: 'full' },
  Rewrite: { role: 'wash', memory: 'full', disk: true },
  Commit: { role: 'commit', memory: 'full' },
  Finish: { role: 'commit', memory: 'light' },
} as const;

export type StepName = keyof typeof STEPS;

const NETWORK_ACTIONS = [
  'ec2:CreateNetworkInterface',
  'ec2:DescribeNetworkInterfaces',
  'ec2:DescribeSubnets',
  'ec2:DeleteNetworkInterface',
  'ec2:AssignPrivateIpAddresses',
  'ec2:UnassignPrivateIpAddresses',
];

interface FunctionsProps extends WashPipelineProps {
  readonly deployment: Deployment;
  readonly logGroup: ILogGroup;
}

/** One function for each step, all from one asset. */
export class Functions extends Construct {
  readonly roles: { readonly wash: IRole; readonly commit: IRole };
  readonly steps: Readonly<Record<StepName, LambdaFunction>>;
  readonly connections?: Connections;

  constructor(scope: Construct, id: string, props: FunctionsProps) {
    super(scope, id);
    const { architecture = Architecture.X86_64, vpc, vpcSubnets, logGroup } = props;
    this.roles = { wash: this.createRole('WashRole', props), commit: this.createRole('CommitRole', props) };
    const securityGroups = vpc && (props.securityGroups ?? [new SecurityGroup(this, 'SecurityGroup', { vpc })]);
    this.connections = securityGroups && new Connections({ securityGroups });
    for (const server of new Set([props.sourceDatabase?.server, props.targetDatabase?.server])) {
      if (server) this.connections!.allowToDefaultPort(server);
    }
    const disk = props.ephemeralStorageSize ?? DEFAULT_DISK;
    const memoryMb = memorySizes(props);
    const code = Code.fromAsset(packageFile('dist', 'lambda', architecture.name === 'arm64' ? 'arm64' : 'x64'));

    const functions = Object.entries(STEPS).map(([name, step]) => [
      name,
      new LambdaFunction(this, name, {
        description: `The ${name} step of ${scope.node.path}`.slice(0, 256),
        runtime: Runtime.NODEJS_24_X,
        architecture,
        code,
        handler: `dist/handlers/${name.toLowerCase()}.handler`,
        role: this.roles[step.role],
        timeout: Duration.minutes(15),
        memorySize: memoryMb[step.memory],
        ephemeralStorageSize: 'disk' in step || (name === 'Commit' && props.targetDatabase) ? disk : undefined,
        environment: { [DEPLOYMENT_VARIABLE]: Stack.of(this).toJsonString(props.deployment) },
        logGroup,
        vpc,
        vpcSubnets,
        securityGroups,
      }),
    ]);
    this.steps = Object.fromEntries(functions);
  }

  private createRole(id: string, { logGroup, vpc }: FunctionsProps): IRole {
    const role = new Role(this, id, { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    allow(role, ['logs:CreateLogStream', 'logs:PutLogEvents'], [logGroup.logGroupArn]);
    if (vpc) allow(role, NETWORK_ACTIONS, ['*']);
    return role;
  }
}

/** Steps that mostly wait for S3, or keep few rows, get less, since memory is what is paid for. */
function memorySizes({ memorySize, deployment, pipeline }: FunctionsProps) {
  const { recipe, rules, output } = pipeline?._checked ?? {};
  const { profile, partitionBy, files, format } = output ?? {};
  const onlyStreams = !(recipe || rules || profile || partitionBy || files || format === 'csv');
  const full = (memorySize ?? DEFAULT_MEMORY).toMebibytes();
  const twoSlices = Math.ceil(deployment.sliceBytes / 2 ** 19);
  return {
    light: 512,
    slice: memorySize?.isUnresolved() ? full : Math.min(full, Math.max(1024, twoSlices + 256)),
    oneCore: memorySize ? full : ONE_CORE_MB,
    wash: onlyStreams && !memorySize ? ONE_CORE_MB : full,
    full,
  };
}
