import { runSimulation, type Simulation } from '@cloud-copilot/iam-simulate';
import { type Need, needsOf } from './actions';
import { errorReply, type Json, type Layer } from './calls';
import { ACCOUNT } from './servers';
import type { Resource } from './template';

/** The access key with which moto makes a state machine's calls. */
const MOTO_INTERPRETER = 'ak';

async function isAllowed(simulation: Simulation): Promise<boolean> {
  const result = await runSimulation(simulation, {});
  if (result.resultType === 'error') throw new Error(JSON.stringify([simulation.request, result.errors]));
  return result.overallResult === 'Allowed';
}

/** Judges calls by the synthesized role, bucket and key policies. */
export class Permissions {
  /** Each refusal, in words. */
  readonly denied = new Set<string>();
  private readonly verdicts = new Map<string, Promise<boolean>>();

  constructor(private readonly resources: () => readonly Resource[]) {}

  allows(role: Resource, { action, resource, context }: Need): Promise<boolean> {
    const contextVariables = { 'aws:SecureTransport': 'true', 's3:TlsVersion': '1.3', ...context };
    const simulation = {
      request: { principal: role.arn, action, resource: { resource, accountId: ACCOUNT }, contextVariables },
      identityPolicies: this.policiesOf(role),
      resourcePolicy: this.policyOn(resource),
      serviceControlPolicies: [],
      resourceControlPolicies: [],
    };
    const key = JSON.stringify(simulation);
    if (!this.verdicts.has(key)) this.verdicts.set(key, isAllowed(simulation));
    return this.verdicts.get(key)!;
  }

  /** Refuses what AWS would. Callers that are not roles of the template may do anything. */
  readonly enforce: Layer = async (call, next) => {
    const role = this.roleOf(call.caller);
    if (!role) return next(call);
    const refuse = ({ action, resource }: Need, why = '') => {
      this.denied.add(`${role.logicalId} may not ${action} on ${resource}${why}`);
      return errorReply(call, 403, call.service === 's3' ? 'AccessDenied' : 'AccessDeniedException', 'Access denied');
    };
    for (const need of needsOf(call, this.resources())) if (!(await this.allows(role, need))) return refuse(need);
    const reply = await next(call);
    if (reply.status !== 404 || !/^(Get|Head)Object$/.test(call.operation)) return reply;
    // S3 tells only those who may list a bucket that a key is missing.
    const listing = { action: 's3:ListBucket', resource: `arn:aws:s3:::${call.input.Bucket}` };
    return (await this.allows(role, listing)) ? reply : refuse(listing, ', so a missing key gives 403');
  };

  private roleOf(caller: string): Resource | undefined {
    const resources = this.resources();
    if (caller !== MOTO_INTERPRETER) return resources.find(({ name }) => name === caller.split('@')[0]);
    const machine = resources.find(({ type }) => type === 'AWS::StepFunctions::StateMachine');
    return resources.find(({ arn }) => arn === machine?.properties.RoleArn);
  }

  private policiesOf(role: Resource): { name: string; policy: Json }[] {
    const attached = this.resources()
      .filter(({ type, properties }) => /^AWS::IAM::\w*Policy$/.test(type) && properties.Roles?.includes(role.name))
      .map(({ properties }) => properties);
    const policies = [...(role.properties.Policies ?? []), ...attached];
    return policies.map(({ PolicyDocument }, at) => ({ name: `policy-${at}`, policy: PolicyDocument }));
  }

  private policyOn(arn: string): Json {
    const bucket = /^arn:aws:s3:::([^/]+)/.exec(arn)?.[1];
    if (!bucket) return this.resources().find((resource) => resource.arn === arn)?.properties.KeyPolicy;
    const isItsPolicy = ({ type, properties }: Resource) =>
      type === 'AWS::S3::BucketPolicy' && properties.Bucket === bucket;
    return this.resources().find(isItsPolicy)?.properties.PolicyDocument;
  }
}
