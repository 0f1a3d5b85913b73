const buildFirst = require('../../support/build-first');
const { beginRun } = require('./servers');

module.exports = async ({ maxWorkers }) => {
  buildFirst();
  await beginRun(maxWorkers);
};
