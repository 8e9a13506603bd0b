/** The parts of an error that describe the error itself, without the input that the service echoed. */
interface ErrorContent {
  readonly messages: string[];
  /** `name=value` for each field with a short value. Names are lowercase. */
  readonly fields: string[];
}

/** Keys whose value describes the error. Any other key, such as `input` or `request`, may contain echoed input. */
const MESSAGE_KEY =
  /^(\w*(error|message|msg|code|type|kind)|errors|details?|(error_)?description|title|status|reason|raw|responsebody)$/;
const CONTAINER_KEY = /^(\w*error|errors|details?|metadata|headers|violations|data|cause|response(body)?|base_resp)$/;

/** The prefixes that CLIs, SDKs and gateways add, such as "API Error: 400 " or "litellm.BadRequestError: ". */
const LABELS =
  /^(?:[\s[]*(?:(?:api |internal |provider |stream )?[\w.]*(?:error|exception)(?: code)? ?[:-]|[\w <(]{0,40}\b4\d\d\b(?: bad request)?[>):]?(?: -)?)\s*)*/i;
const BODY_START = /\{\s*(\\*)["']/;
/** A string with an optional colon, a bracket, or a literal. Bodies can be truncated or use Python's quotes. */
const TOKEN = /(["'])((?:\\.|(?!\1)[^\\])*)\1?(\s*:)?|[{}[\]]|[\w.+-]+/gs;
const QUOTED_TEXT = /(?<!\w)(["'`]).*?(\1(?!\w)|$)/g;
const ECHO_SUFFIX = /\b(received|got|prompt|input_value|request body)( was)?[:=].*/i;

/**
 * Extracts the error's own content from `text`, which can embed nested response bodies. If the service `rejectedInput`,
 * a message may quote that input, so quotations and any JSON within a sentence are removed. `isCliText` allows any
 * prefix before a body.
 */
export function extractError(text: string, rejectedInput: boolean, isCliText = false): ErrorContent {
  const content: ErrorContent = { messages: [], fields: [] };

  function readMessage(message: string, allowsAnyPrefix = false): void {
    const bodyStart = BODY_START.exec(message);
    const prose = message.slice(0, bodyStart?.index);
    const labels = LABELS.exec(prose)?.[0] ?? '';
    const sentence = prose.slice(labels.length);
    if (rejectedInput) content.messages.push(labels, removeQuotedInput(sentence));
    else content.messages.push(prose);
    if (!bodyStart) return;
    // After an HTTP status, the rest of the text comes from the service.
    const prefixPattern =
      allowsAnyPrefix && !/\d{3}/.test(labels) ? /^([^"'`]*[:\n-])?[\s[]*$/ : /^([\w ]+errors?:)?[\s[]*$/;
    if (rejectedInput && !prefixPattern.test(sentence)) return;
    const body = message.slice(bodyStart.index);
    const remainder = readBody(bodyStart[1] ? unescapeString(body) : body);
    if (remainder && !rejectedInput) readMessage(remainder);
  }

  /** Reads the object at the start of `body`, and returns the text after it. */
  function readBody(body: string): string {
    const containerKeys: string[] = [];
    let key = 'error';
    for (const { 0: token, 2: quoted, 3: colon, index } of body.matchAll(TOKEN)) {
      if (colon) key = (quoted ?? '').toLowerCase();
      else if (token === '{' || token === '[') containerKeys.push(key);
      else if (token === '}' || token === ']') {
        key = containerKeys.pop() ?? '';
        if (containerKeys.length === 0) return body.slice(index + 1);
      } else if (containerKeys.every((containerKey) => CONTAINER_KEY.test(containerKey))) {
        const value = unescapeString(quoted ?? token);
        if (/^[\w.:+-]+$/.test(value)) content.fields.push(`${key}=${value}`);
        if (MESSAGE_KEY.test(key)) readMessage(value);
      }
    }
    return '';
  }

  readMessage(text, isCliText);
  return content;
}

/** Also joins lines, so that a line of echoed input is not treated as the start of a message. */
function removeQuotedInput(sentence: string): string {
  return sentence.replace(/\s+/g, ' ').trim().replace(QUOTED_TEXT, "''").replace(ECHO_SUFFIX, '');
}

function unescapeString(text: string): string {
  return text.replace(/\\(u[\da-f]{4}|.)/gis, (_, escaped: string) => {
    if (escaped.length > 1) return String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    return 'nrt'.includes(escaped) ? ' ' : escaped;
  });
}
