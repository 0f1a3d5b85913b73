import { Byte, byteSet, isLetter, runStart } from '../text/bytes';
import type { Probe } from './cell';
import { isStandIn } from './passwords';

const IN_COMMAND = byteSet(/[^\n;|]/);
const LONGEST_COMMAND = 1000;

const VALUE = String.raw`(?:"([^"\r\n]+)"|'([^'\r\n]+)'|([^ \t\r\n"'\`<$-][^ \t\r\n"'\`]*))`;
const option = (source: string) => new RegExp(`^${source}${VALUE}`, 'd');

/** Options that take a password, and the commands in which they do. */
const OPTIONS: readonly (readonly [option: RegExp, command?: RegExp])[] = [
  [
    option(
      String.raw`--?(?:[\w-]{0,30}(?:password|passwd|passphrase|secret|token|api-?key|storepass|keypass)|pass|pwd?) +`,
    ),
  ],
  [option(String.raw`-(?:[a-zA-Z]{0,4}u|U|-user|-proxy-user)[ =]*["']?[^ \r\n:"']*:`), /\bcurl\b/],
  [option('-(?:a|-auth) +[^ \\r\\n:]+:'), /\bhttps? /],
  [option('-U *[^ \\r\\n%]+%'), /\b(?:smbclient|rpcclient)\b/],
  [option('-p'), /\b(?:mysql|mariadb|7za?\b|unrar\b)/],
  [
    option('-p *'),
    /\b(?:sshpass|(?:docker|podman|az|oc|cf|registry) login|mongo(?:sh|dump|restore|export|import)?|cqlsh)\b(?!.* ssh\b)/,
  ],
  [option('-P *'), /\b(?:sqlcmd|bcp|osql|ipmitool|mosquitto_[ps]ub|zip|unzip)\b/],
  [option('-a +'), /\bredis-cli\b/],
  [option('-w +'), /\bldap(?:search|add|modify|delete|whoami)\b/],
];
/** What follows an option's name in a sentence about it. */
const PROSE =
  /^(?:option|flag|argument|parameter|switch|is|was|to|and|or|with|for|in|if|when|on|as|at|but|will|does|can|you|instead|works?|the|an?|reset|[A-Z_]+)[.,:]?$/;

/** At the dash of a command's option, finds the password that it is given, as in `curl -u me:pw` and `mysql -ppw`. */
export function commandLineProbe(entity: number): Probe {
  return (cell, at) => {
    const { bytes } = cell;
    if (cell.at(at - 1) > Byte.SPACE) return 0;
    const name = cell.at(at + 1) === Byte.HYPHEN ? at + 2 : at + 1;
    if (!isLetter(cell.at(name))) return 0;
    const text = cell.window(at, at + LONGEST_COMMAND);
    for (const [pattern, command] of OPTIONS) {
      const match = pattern.exec(text);
      if (!match || match[0].length === LONGEST_COMMAND) continue;
      const from = runStart(bytes, at, Math.max(cell.start, at - LONGEST_COMMAND), IN_COMMAND);
      if (command && !command.test(cell.window(from, at))) continue;
      const group = match.findLastIndex((value) => value !== undefined);
      if (isStandIn(match[group]!) || (!command && group === 3 && PROSE.test(match[3]!))) return 0;
      const [start, end] = match.indices![group]!;
      cell.found.add(entity, at + start, at + end, "is a password among a command's arguments");
      return at + end;
    }
    return 0;
  };
}
