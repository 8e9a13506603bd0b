export { createFormatter, type Formatter } from './format.ts';
export { renderReportPage } from './html/page.ts';
export { type Report, readReport } from './report.ts';
export { formatReport } from './text.ts';
