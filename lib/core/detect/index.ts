export { classifyColumns } from './columns/classify';
export { holdsPersonalData } from './columns/header-row';
export { surveyPrivacy } from './columns/survey';
export { createDetector } from './detector';
export { findInText, type TextFinding } from './text-search';
