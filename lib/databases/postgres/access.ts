import type { TableName } from '../model';
import { oidOf } from './catalog';
import type { Connection } from './connection';

const GRANTEE = `CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END`;

/**
 * Statements that let the same roles see the same rows once `successor` has taken the table's name: its grants in place
 * of the schema's default ones, and its row security. None if there is no such table yet.
 */
export async function accessStatements(
  connection: Connection,
  table: TableName,
  successor: TableName,
): Promise<string[]> {
  const statements = await connection.rows<[string]>(
    `SELECT statement FROM pg_class old JOIN pg_namespace n ON n.oid = old.relnamespace,
       format('%I.%I', nspname, relname) name, LATERAL (
       SELECT 1 AS place, format('REVOKE ALL ON %s FROM %s', name, ${GRANTEE}) AS statement
         FROM pg_class new, aclexplode(new.relacl) WHERE new.oid = ${oidOf(successor)} AND grantee <> new.relowner
       UNION SELECT 2, format('GRANT %s ON %s TO %s %s', privilege_type, name, ${GRANTEE},
           CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
         FROM aclexplode(coalesce(old.relacl, acldefault('r', old.relowner)))
       UNION SELECT 3, format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', name) WHERE relrowsecurity
       UNION SELECT 3, format('ALTER TABLE %s FORCE ROW LEVEL SECURITY', name) WHERE relforcerowsecurity
       UNION SELECT 3, format('CREATE POLICY %I ON %s AS %s FOR %s TO %s %s %s', policyname, name, permissive, cmd,
           (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) role),
           'USING (' || qual || ')', 'WITH CHECK (' || with_check || ')')
         FROM pg_policies WHERE schemaname = nspname AND tablename = relname
     ) statements WHERE old.oid = ${oidOf(table)} ORDER BY place`,
  );
  return statements.flat();
}
