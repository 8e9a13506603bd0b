// The filters of the report page. This script reads only markup that `html` has escaped.
const PAGE_SIZE = 100;
const form = /** @type {HTMLFormElement} */ (document.querySelector('form'));
const moreButton = /** @type {HTMLElement} */ (document.getElementById('more'));
const emptyMessage = /** @type {HTMLElement} */ (document.getElementById('none'));
const rows = [...document.querySelectorAll('details')];
const causeButtons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.causes button')]);
const { status: statusField, provider, text, cause } = form;
/** @type {Map<Element, string>} */
const searchTextCache = new Map();
let limit = PAGE_SIZE;

/** @param {Element} row */
function getSearchText(row) {
  const cachedText = searchTextCache.get(row);
  if (cachedText !== undefined) return cachedText;
  const detailHtml = row.querySelector('noscript')?.textContent ?? '';
  const detailText = detailHtml.replace(/<[^>]*>/g, ' ').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  const cells = Array.from(row.querySelectorAll('summary > *'), (cell) => cell.textContent);
  const searchText = [...cells, detailText].join(' ').toLowerCase();
  searchTextCache.set(row, searchText);
  return searchText;
}

function applyFilters(newLimit = PAGE_SIZE) {
  limit = newLimit;
  const [status, query] = [statusField.value, text.value.trim().toLowerCase()];
  let matchCount = 0;
  for (const row of rows) {
    const isMatch =
      (!status || row.classList.contains(status)) &&
      (!provider.value || row.dataset.provider === provider.value) &&
      (!cause.value || row.dataset.cause === cause.value) &&
      (!query || getSearchText(row).includes(query));
    row.classList.toggle('shown', isMatch && ++matchCount <= limit);
  }
  moreButton.hidden = matchCount <= limit;
  emptyMessage.hidden = matchCount > 0;
  for (const button of causeButtons) button.ariaPressed = String(button.dataset.cause === cause.value);
}

/** @param {Element} row */
function renderDetail(row) {
  const noscript = row.querySelector('noscript');
  if (!noscript) return;
  getSearchText(row);
  noscript.outerHTML = noscript.textContent;
}

function openLinkedRow() {
  const row = rows.find(({ id }) => location.hash === `#${id}`);
  if (!row) return;
  row.classList.add('shown');
  row.open = true;
  row.scrollIntoView();
}

for (const button of causeButtons) {
  button.onclick = () => {
    const nextCause = cause.value === button.dataset.cause ? '' : button.dataset.cause;
    form.reset();
    cause.value = nextCause;
    applyFilters();
    if (nextCause) form.scrollIntoView();
  };
}
form.oninput = () => applyFilters();
form.onclick = ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name !== 'status') return;
  cause.value = '';
  applyFilters();
};
form.onsubmit = () => false;
moreButton.onclick = () => applyFilters(limit + 5 * PAGE_SIZE);
document.addEventListener('toggle', ({ target }) => target instanceof Element && renderDetail(target), true);
addEventListener('hashchange', openLinkedRow);
applyFilters();
openLinkedRow();
