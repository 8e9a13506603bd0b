import { extractError } from './extract-error.ts';

/** The data that a CLI reports about a model service failure. */
export interface ServiceResponse {
  /** The CLI's error text. JSON fields embedded in it are also extracted. */
  readonly text: string;
  readonly status?: number;
  /** The body of the HTTP response, parsed or not. */
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, string | undefined>>;
}

export interface FailureDetails {
  readonly status: number | undefined;
  /** Whether the service rejected the request's content, in which case its message may echo that content. */
  readonly rejectedInput: boolean;
  /** The error's own messages, from the error text and the response body. Each starts a line. */
  readonly text: string;
  /** One `name=value` line per header and per error field with a short value. Names are lowercase. */
  readonly fields: string;
}

/** The cause of an error appears within this length, and some services echo the whole prompt after it. */
const MAX_TEXT_LENGTH = 8000;
const REJECTED_INPUT_STATUSES = [400, 413, 422];
/** An HTTP status in the CLI's own prefix, as in "API Error: 400". */
const STATUS_PREFIX = /^(?:[^"'{\n]{0,80}?(?:error|status|code|http)\W{1,3})??([45]\d\d)\b/i;

export function toFailureDetails({ text, status, body = '', headers = {} }: ServiceResponse): FailureDetails {
  const headerFields = Object.entries(headers).map(([name, value]) => `${name.toLowerCase()}=${value}`);
  const parts = [text, typeof body === 'string' ? body : JSON.stringify(body)];
  function extractParts(rejectedInput: boolean) {
    const contents = parts.map((part) => extractError(part.slice(0, MAX_TEXT_LENGTH), rejectedInput, !body));
    return {
      rejectedInput,
      text: contents.flatMap(({ messages }) => messages).join('\n'),
      fields: [...headerFields, ...contents.flatMap(({ fields }) => fields)].join('\n'),
    };
  }

  const details = extractParts(false);
  const prefixStatus = Number(STATUS_PREFIX.exec(text)?.[1]) || undefined;
  const bodyStatus = Number(/^(?:code|status)=([45]\d\d)$/m.exec(details.fields)?.[1]) || undefined;
  const typeStatus = /^type=invalid_request_error$/m.test(details.fields) ? 400 : undefined;
  const inferredStatus = status ?? prefixStatus ?? bodyStatus ?? typeStatus ?? 0;
  return REJECTED_INPUT_STATUSES.includes(inferredStatus)
    ? { ...extractParts(true), status: inferredStatus }
    : { ...details, status: status ?? bodyStatus };
}
