import type { ComponentChildren } from 'preact';
import { counted, grouped } from '../wording';
import { CorrelationMatrix } from './charts';
import type { ReportContents } from './contents';
import { Brand, TextList } from './parts';
import { Changes } from './sections/changes';
import { Cards, Overview } from './sections/columns';
import { Insights } from './sections/insights';
import { Rules } from './sections/rules';
import { Masked, OutputColumns, Steps } from './sections/run';
import { Verdict } from './sections/verdict';

const FILES_LISTED = 50;

interface Section {
  readonly title: string;
  readonly hint?: string;
  readonly body: ComponentChildren;
}

function sectionsOf({ profile, comparison, rules, steps = [], run, notes }: ReportContents): Section[] {
  const correlated = profile?.columns.filter(({ correlations }) => correlations) ?? [];
  const { masked = [], files = [], columns = [] } = run ?? {};
  const moreFiles =
    files.length > FILES_LISTED ? [`and ${grouped(files.length - FILES_LISTED)} more, listed in report.json`] : [];
  const sections: (Section | false | undefined)[] = [
    profile &&
      profile.insights.length > 0 && {
        title: 'Insights',
        hint: 'Open a fix for its recipe steps or rule',
        body: <Insights profile={profile} />,
      },
    comparison && {
      title: 'Changes',
      hint: 'Since the dataset it was compared with',
      body: <Changes comparison={comparison} />,
    },
    profile && {
      title: 'Overview',
      hint: counted(profile.columns.length, 'column'),
      body: <Overview profile={profile} />,
    },
    profile && { title: 'Columns', body: <Cards profile={profile} /> },
    correlated.length > 1 && {
      title: 'Correlations',
      hint: "Pearson's r, from -1 to 1",
      body: (
        <div class="panel padded scroll snug">
          <CorrelationMatrix columns={correlated} />
        </div>
      ),
    },
    rules && { title: 'Rules', hint: `Checked on ${counted(rules.sampleSize, 'row')}`, body: <Rules rules={rules} /> },
    steps.length > 0 && { title: 'Recipe', hint: counted(steps.length, 'step'), body: <Steps steps={steps} /> },
    masked.length > 0 && {
      title: 'Masked',
      hint: 'The personal data found, and what was done with it',
      body: <Masked masked={masked} />,
    },
    !profile && columns.length > 0 && { title: 'Columns', body: <OutputColumns columns={columns} /> },
    files.length > 0 && { title: 'Files', body: <TextList items={[...files.slice(0, FILES_LISTED), ...moreFiles]} /> },
    notes.length > 0 && { title: 'Notes', body: <TextList items={notes} /> },
  ];
  return sections.flatMap((section) => section || []);
}

/** The body of the report. */
export function ReportBody({ contents }: { contents: ReportContents }) {
  const sections = sectionsOf(contents);
  return (
    <body>
      <header class="top">
        <nav aria-label="Sections">
          <Brand />
          {sections.map(({ title }) => (
            <a key={title} href={`#${title.toLowerCase()}`}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <Verdict contents={contents} />
        {sections.map(({ title, hint, body }) => (
          <section key={title} id={title.toLowerCase()}>
            <header>
              <h2>{title}</h2>
              {hint && <p class="muted">{hint}</p>}
            </header>
            {body}
          </section>
        ))}
      </main>
    </body>
  );
}
