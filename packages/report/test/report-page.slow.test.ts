import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readReport, renderReportPage } from '../src/index.ts';
import { writeSampleResults, XSS_PAYLOAD } from './results.ts';

let browser: Browser;
beforeAll(async () => {
  const { stdout: executablePath } = await execa('sh', ['-c', 'command -v chromium']);
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

async function openReportPage(count: number, width: number) {
  const file = writeSampleResults(count);
  writeFileSync(`${file}.html`, await renderReportPage(await readReport(file)));
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const [url, unexpectedEvents] = [pathToFileURL(`${file}.html`).href, [] as string[]];
  page.on('pageerror', (error) => unexpectedEvents.push(error.message));
  page.on('console', (message) => unexpectedEvents.push(message.text()));
  page.on('request', (request) => request.url() === url || unexpectedEvents.push(request.url()));
  await page.goto(url);
  return {
    page,
    unexpectedEvents,
    getVisibleIds: () => page.locator('details:visible summary b').allTextContents(),
  };
}

it('filters twelve tasks and escapes agent output in a 360 px viewport', async () => {
  const { page, unexpectedEvents, getVisibleIds } = await openReportPage(12, 360);
  expect(await getVisibleIds()).toHaveLength(12);

  await page.locator('.causes button', { hasText: 'invalid_output' }).click();
  expect(await getVisibleIds()).toEqual(['service-3', 'service-10']);
  await page.locator('label', { hasText: 'Done' }).click();
  await page.getByLabel('Provider').selectOption('claude-code');
  expect(await getVisibleIds()).toEqual(['service-0', 'service-6', 'service-9']);
  await page.getByLabel('Search').fill('TEAM-0');
  expect(await getVisibleIds()).toEqual(['service-0']);

  await page.locator('details:visible summary').click();
  expect(await page.locator('.final-text').textContent()).toBe(XSS_PAYLOAD);
  expect(await page.locator('.diff ins').textContent()).toBe(`+new in service-0 ${XSS_PAYLOAD}`);
  expect(await page.locator('.detail li').count()).toBe(9);
  expect([await page.title(), await page.locator('img').count()]).toEqual(['results.jsonl: 9 of 12 succeeded', 0]);
  expect([await page.evaluate('document.documentElement.scrollWidth'), unexpectedEvents]).toEqual([360, []]);
});

it('paginates 10,000 tasks, and searches all of them', { timeout: 240_000 }, async () => {
  const { page, unexpectedEvents, getVisibleIds } = await openReportPage(10_000, 1280);
  expect(await getVisibleIds()).toHaveLength(100);
  await page.locator('#more').click();
  expect(await getVisibleIds()).toHaveLength(600);

  const bar = page.locator('.bars a').first();
  const highestCostId = await bar.locator('span').textContent();
  await bar.click();
  expect(await page.locator('details[open] .diff ins').textContent()).toContain(`+new in ${highestCostId} `);
  await page.getByLabel('Search').fill('new in service-9999');
  expect([await getVisibleIds(), unexpectedEvents]).toEqual([['service-9999'], []]);
});
