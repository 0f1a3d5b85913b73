import { ChevronDown, Eye, EyeOff, Rows3, Settings2, ShieldOff } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Profile } from '../../../core/profile/model';
import { Tag } from '../../../core/report/parts';
import { counted, grouped } from '../../../core/wording';
import type { Grid } from '../../protocol';
import { type Answer, ask } from '../api';
import { project } from '../project';
import { Button, inWords, Select } from '../ui/controls';
import { showDialog } from '../ui/dialog';
import { Empty, ProgressBar } from '../ui/states';
import { reveal, sample, selectedColumn } from '../view';
import { CellText, marksIn } from './cell';
import { ReadingDialog, SampleDialog } from './dialogs';
import type { Pages } from './pages';
import { GridTable, HEADER_ROW } from './table';

const PROGRESS_POLL_MS = 400;
/** With more columns than this, the toolbar offers to jump to one. */
const MANY_COLUMNS = 8;

interface PaneProps {
  readonly pages: Pages;
  readonly profile?: Profile;
  /** A form shows the error, and the last good rows stay in view. */
  readonly isDrafting: boolean;
  readonly banner?: ComponentChildren;
}

/** The grid, with its toolbar and the line that explains the chosen cell. */
export function GridPane({ pages, profile, isDrafting, banner }: PaneProps) {
  const [activeRow, setActiveRow] = useState(HEADER_ROW);
  const { grid, error, isLoading } = pages;
  const hasFailed = error !== undefined && !(isDrafting && grid);
  const showReading = () => showDialog(<ReadingDialog notes={grid?.notes} />);
  return (
    <div class="grid-pane">
      <div class="toolbar">
        <Button icon={Rows3} aria-label={`Sample: ${coverage(grid)}`} onClick={() => showDialog(<SampleDialog />)}>
          {coverage(grid)} <ChevronDown />
        </Button>
        <Button look="quiet" icon={Settings2} onClick={showReading}>
          Reading {grid && grid.notes.length > 0 && <span class="count">{counted(grid.notes.length, 'note')}</span>}
        </Button>
        <span class="spacer" />
        {grid && grid.columns.length > MANY_COLUMNS && (
          <Select
            aria-label="Go to a column"
            value=""
            blank="Go to column…"
            options={grid.columns.map(({ name }) => name)}
            onChange={(name) => (selectedColumn.value = name)}
          />
        )}
        <RevealButton />
      </div>
      {banner}
      <div class="grid-frame">
        {hasFailed && (
          <Empty
            title="The data cannot be shown"
            action={
              <Button look="primary" icon={Settings2} onClick={showReading}>
                Change how it is read
              </Button>
            }
          >
            {error}
          </Empty>
        )}
        {!hasFailed && grid && <GridTable {...{ grid, pages, profile, activeRow }} onActiveRow={setActiveRow} />}
        {!hasFailed && grid?.rowCount === 0 && (
          <p class="no-rows muted">
            {grid.sampledRows === 0 ? 'The input has a header and no rows.' : 'There are no rows to show.'}
          </p>
        )}
        {isLoading && <SlowLoad />}
      </div>
      {grid && !hasFailed && <CellLine grid={grid} pages={pages} row={activeRow} />}
    </div>
  );
}

function coverage(grid?: Grid): string {
  const { kind, rows } = sample.value;
  if (grid && grid.totalRows === grid.sampledRows) return `All ${counted(grid.sampledRows, 'row')}`;
  return `${inWords(kind)} ${grouped(rows)}${grid?.totalRows ? ` of ${grouped(grid.totalRows)}` : ''} rows`;
}

function RevealButton() {
  if (project.value.privacy.mask === false) {
    return (
      <Tag tone="warning">
        <ShieldOff /> Masking is off
      </Tag>
    );
  }
  return (
    <Button
      icon={reveal.value ? EyeOff : Eye}
      class={`button plain ${reveal.value ? 'revealing' : ''}`}
      onClick={() => (reveal.value = !reveal.value)}
    >
      {reveal.value ? 'Hide true values' : 'Show true values'}
    </Button>
  );
}

/** Appears only when loading takes a while. */
function SlowLoad() {
  const [progress, setProgress] = useState<Answer<'sampleProgress'>>();
  useEffect(() => {
    const timer = setInterval(() => ask('sampleProgress', {}).then(setProgress, () => {}), PROGRESS_POLL_MS);
    return () => clearInterval(timer);
  }, []);
  if (progress === undefined) return null;
  const canCancel = progress && sample.value.kind !== 'first';
  return (
    <div class="slow-load">
      <ProgressBar
        {...(progress ?? { stage: 'working', done: 0 })}
        onCancel={canCancel ? () => (sample.value = { ...sample.value, kind: 'first' }) : undefined}
      />
    </div>
  );
}

function CellLine({ grid, pages, row }: { grid: Grid; pages: Pages; row: number }) {
  const at = grid.columns.findIndex(({ name }) => name === selectedColumn.value);
  const cell = pages.cellAt(row, at)?.cell;
  const marks = new Map(marksIn(cell).map((mark) => [`${mark.entity} ${mark.reason}`, mark]));
  const size = `${counted(grid.rowCount, 'row')} · ${counted(grid.columns.length, 'column')}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long cell scrolls here.
    <section class="cell-line" aria-label="Chosen cell" tabIndex={0}>
      {cell === undefined ? (
        <p class="muted">
          {!reveal.value && project.value.privacy.mask !== false && (
            <>
              Personal data is <mark class="finding">highlighted</mark> and masked.{' '}
            </>
          )}
          Click a cell to see all of it, and why anything in it was found.
        </p>
      ) : (
        <div class="stack tight">
          <p>
            <b>{selectedColumn.value}</b> <CellText cell={cell} />
          </p>
          {[...marks].map(([key, { entity, reason, action }]) => (
            <p key={key} class="muted">
              <Tag tone="personal">{entity}</Tag> {reason && `Why: ${reason}. `}Action: {action}.
            </p>
          ))}
        </div>
      )}
      <span class="muted">{size}</span>
    </section>
  );
}
