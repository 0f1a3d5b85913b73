import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { DataLake, WashPipeline } from '../../lib';
import { folderWith } from '../support/files';

export const newApp = (context = {}) =>
  new App({ outdir: folderWith(), context: { 'aws:cdk:disable-asset-staging': true, ...context } });

export const newStack = (context = {}) => new Stack(newApp(context), 'Shop');

/** A lake and one pipeline. Props may be functions of the stack. */
export function deploy(props = {}, lakeProps = {}, stack = newStack()) {
  const given = (value) => (typeof value === 'function' ? value(stack) : value);
  const lake = new DataLake(stack, 'Lake', given(lakeProps));
  const pipeline = new WashPipeline(stack, 'Orders', { lake, prefix: 'orders/', ...given(props) });
  return { stack, lake, pipeline };
}

export const resourcesOf = (stack, type) =>
  Object.values(Template.fromStack(stack).findResources(type)).map((resource) => resource.Properties);

/** A template value as text, with `<LogicalId>` for each reference. */
export function text(value) {
  if (typeof value === 'string') return value;
  if (value['Fn::Join']) return value['Fn::Join'][1].map(text).join(value['Fn::Join'][0]);
  const name = value.Ref ?? value['Fn::GetAtt']?.[0] ?? Object.keys(value)[0];
  return `<${name.replace(/[0-9A-F]{8}$/, '')}>`;
}

export function deploymentOf(stack) {
  const { Environment } = resourcesOf(stack, 'AWS::Lambda::Function').find(({ Handler }) => /plan/.test(Handler));
  return JSON.parse(text(Environment.Variables.LAKEWASH_DEPLOYMENT));
}

/** Every `action resource` pair that a role's own policy allows. */
export function allowed(role) {
  const { Statement } = Stack.of(role).resolve(role.node.findChild('DefaultPolicy').document);
  return Statement.flatMap(({ Action, Resource }) =>
    [Action].flat().flatMap((action) => [Resource].flat().map((resource) => `${action} ${text(resource)}`)),
  );
}

/** The rules, without those that watch the state machine's own executions. */
export const rulesOf = (stack) =>
  resourcesOf(stack, 'AWS::Events::Rule').filter((rule) => rule.EventPattern?.source[0] !== 'aws.states');
