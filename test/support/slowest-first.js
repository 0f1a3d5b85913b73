const { default: Sequencer } = require('@jest/test-sequencer');

const SLOWEST = /e2e.(faults|package)\.test\.ts$/;

/** With no timings from an earlier run, jest goes by file size, and would leave one worker alone with these at the end. */
module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => SLOWEST.test(b.path) - SLOWEST.test(a.path));
  }
};
