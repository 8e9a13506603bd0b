import { collectEntries, pickTextFields, removeDuplicates } from './entries.ts';

/** An issue reported by a model. At least one of `title` and `description` is set. */
export interface Issue {
  type?: string;
  /** Lowercase. Absent if the model reported no severity. */
  severity?: string;
  title?: string;
  description?: string;
  screenId?: string;
  evidence: string[];
}

const LABEL =
  /\b(?<title>(?<type>visual(?= bug)|functional(?= bug)|ux(?= issue)|accessibility|crash|performance)(?: (?:bug|issue|problem))?)(?: (?:found|detected))?(?: [([][\w :]{1,20}[)\]])?(?::| [-–—]) /i;
const SEVERITY = /\b(?:critical|high|medium|low)\b/i;
const NAMED_SEVERITY = /(?<=\bseverity:? )(?:critical|high|medium|low)\b/i;
const NEGATION = /\b(?:no|not|without|never)\b/i;
const NO_ISSUE = /^(?:(?:none|ok|fine|good|n\/a)(?: found)?\.?$|no (?:issues?|problems?|bugs?)\b)/i;

export function extractIssuesFromJson(values: readonly unknown[]): Issue[] {
  const issues = collectEntries(values, 'issues', (entry) => 'severity' in entry).flatMap((entry) => {
    const fields = pickTextFields(entry, 'type', 'title', 'description');
    if (!fields.title && !fields.description) return [];
    const { severity, screen_id: screenId } = pickTextFields(entry, 'severity', 'screen_id');
    const evidence = [entry.evidence].flat().filter((item) => typeof item === 'string');
    return {
      ...fields,
      ...(severity && { severity: severity.toLowerCase() }),
      ...(screenId && { screenId }),
      evidence,
    };
  });
  return removeDuplicates(issues, Object.entries);
}

/** Returns one issue for each line with an English label, such as "Visual bug (high): the logo is cut off". */
export function extractIssuesFromLines(lines: readonly string[]): Issue[] {
  return lines.flatMap((line) => {
    const label = LABEL.exec(line);
    if (!label) return [];
    const heading = line.slice(0, label.index + label[0].length);
    const description = line.slice(heading.length);
    if (NEGATION.test(heading) || NO_ISSUE.test(description)) return [];
    const severity = (SEVERITY.exec(heading) ?? NAMED_SEVERITY.exec(description))?.[0].toLowerCase();
    const { type, title } = label.groups ?? {};
    return [{ type: type?.toLowerCase(), ...(severity && { severity }), title, description, evidence: [] }];
  });
}
