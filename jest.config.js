// Packages with no CommonJS entry point, which jest transforms like our own code.
const ES_MODULES_ONLY = [
  '@noble',
  'ansi-regex',
  'get-east-asian-width',
  'lancaster-stemmer',
  'p-map',
  'stemmer',
  'preact',
  'string-width',
  'strip-ansi',
];

// The AWS SDK is pinned, so its warning about later versions does not apply.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';

const shared = {
  globalSetup: '<rootDir>/test/support/build-first.js',
  // Global look-ups are slow in jest's sandbox, and the scanner calls Math.imul for every word.
  sandboxInjectedGlobals: ['Math'],
  modulePathIgnorePatterns: ['<rootDir>/(dist|cdk.out|.tools|.cache)/'],
  transform: {
    '\\.(tsx?|m?js)$': [
      '@swc/jest',
      { jsc: { target: 'es2022', transform: { react: { runtime: 'automatic', importSource: 'preact' } } } },
    ],
  },
  transformIgnorePatterns: [`/node_modules/(?!${ES_MODULES_ONLY.join('|')})`],
};

module.exports = {
  testTimeout: 60_000,
  maxWorkers: '100%',
  testSequencer: '<rootDir>/test/support/slowest-first.js',
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['<rootDir>/test/**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/(e2e|corpus)/'],
    },
    { ...shared, displayName: 'corpus', testMatch: ['<rootDir>/test/corpus/**/*.test.ts'] },
    {
      ...shared,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/e2e/**/*.test.ts'],
      globalSetup: '<rootDir>/test/e2e/harness/global-setup.js',
      globalTeardown: '<rootDir>/test/e2e/harness/global-teardown.js',
    },
  ],
};
