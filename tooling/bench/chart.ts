import type { Comparison } from './suites/tasks.ts';
import { formatNumber, formatRatio } from './table.ts';

const [WIDTH, MARGIN_LEFT, MARGIN_RIGHT, MARGIN_TOP, ROW_HEIGHT] = [720, 100, 230, 40, 52];

/** Returns an SVG bar chart of llmorch and the fastest peer for each CLI. Each pair of bars is scaled separately. */
export function drawChart(comparisons: readonly Comparison[]): string {
  const barElements = comparisons.flatMap(({ cli, llmorch, peers }, index) => {
    const [name, fastestPeer] = peers.reduce((fastest, next) => (next[1].median < fastest[1].median ? next : fastest));
    const [top, maxMs] = [MARGIN_TOP + index * ROW_HEIGHT, Math.max(llmorch.median, fastestPeer.median)];
    const drawBar = (y: number, fill: string, ms: number, label: string) => {
      const width = Math.ceil(((WIDTH - MARGIN_LEFT - MARGIN_RIGHT) * ms) / maxMs);
      return [
        `<rect x="${MARGIN_LEFT}" y="${y}" width="${width}" height="18" fill="${fill}"/>`,
        `<text x="${MARGIN_LEFT + width + 6}" y="${y + 14}">${formatNumber(ms)} ms, ${label}</text>`,
      ];
    };
    return [
      `<text x="12" y="${top + 24}">${cli}</text>`,
      ...drawBar(top, '#0969da', llmorch.median, `llmorch (${formatRatio(fastestPeer.median, llmorch.median)})`),
      ...drawBar(top + 20, '#afb8c1', fastestPeer.median, name.replaceAll('`', '')),
    ];
  });
  const title = 'Overhead of one task: llmorch and the fastest other way';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${MARGIN_TOP + comparisons.length * ROW_HEIGHT}" font-family="sans-serif" font-size="13">`,
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="12" y="22" font-weight="bold">${title}</text>`,
    ...barElements,
    '</svg>\n',
  ].join('\n');
}
