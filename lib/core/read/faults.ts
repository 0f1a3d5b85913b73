import { UserError } from '../errors';

/** A library's own errors may quote the data, so they become `fault`. Ours, a full disk and a cancel pass through. */
export async function reportingAs<T>(fault: UserError, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { name, syscall, cause } = error as NodeJS.ErrnoException;
    if (cause instanceof UserError) throw cause;
    throw error instanceof UserError || name === 'AbortError' || syscall === 'write' ? error : fault;
  }
}

export const damagedFile = (name: string, format: string): UserError =>
  new UserError(`${name} cannot be read as ${format}: it is damaged or cut short. Copy or export it again.`);

/** Turns the system's refusal to open an input into a message for the user. */
export function asUnreadable(error: unknown, name: string): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'EACCES' || code === 'EPERM') return new UserError(`${name} cannot be read: permission denied.`);
  const isMissing = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes(code ?? '');
  return isMissing ? notFound(name) : error;
}

export const notFound = (name: string): UserError => new UserError(`${name} does not exist. Check the path.`);
