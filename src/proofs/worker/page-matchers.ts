import type { Locator, Page } from 'playwright-core';

type Text = string | RegExp;
type Waiting = { timeout?: number };
type Texts = Waiting & { ignoreCase?: boolean; useInnerText?: boolean };

/** Playwright's assertions, which try again until they hold or their time is up. */
export interface PageMatchers {
  toBeAttached(options?: Waiting & { attached?: boolean }): Promise<void>;
  toBeChecked(options?: Waiting & { checked?: boolean; indeterminate?: boolean }): Promise<void>;
  toBeDisabled(options?: Waiting): Promise<void>;
  toBeEditable(options?: Waiting & { editable?: boolean }): Promise<void>;
  toBeEmpty(options?: Waiting): Promise<void>;
  toBeEnabled(options?: Waiting & { enabled?: boolean }): Promise<void>;
  toBeFocused(options?: Waiting): Promise<void>;
  toBeHidden(options?: Waiting): Promise<void>;
  toBeInViewport(options?: Waiting & { ratio?: number }): Promise<void>;
  toBeVisible(options?: Waiting & { visible?: boolean }): Promise<void>;
  toContainClass(expected: string | string[], options?: Waiting): Promise<void>;
  toContainText(expected: Text | Text[], options?: Texts): Promise<void>;
  toHaveAccessibleDescription(expected: Text, options?: Texts): Promise<void>;
  toHaveAccessibleErrorMessage(expected: Text, options?: Texts): Promise<void>;
  toHaveAccessibleName(expected: Text, options?: Texts): Promise<void>;
  toHaveAttribute(name: string, value?: Text | Waiting, options?: Texts): Promise<void>;
  toHaveClass(expected: Text | Text[], options?: Waiting): Promise<void>;
  toHaveCount(count: number, options?: Waiting): Promise<void>;
  toHaveCSS(name: string, value: Text, options?: Waiting & { pseudo?: 'before' | 'after' }): Promise<void>;
  toHaveId(expected: Text, options?: Waiting): Promise<void>;
  toHaveJSProperty(name: string, value: unknown, options?: Waiting): Promise<void>;
  toHaveRole(role: string, options?: Waiting): Promise<void>;
  toHaveText(expected: Text | Text[], options?: Texts): Promise<void>;
  toHaveValue(expected: Text, options?: Waiting): Promise<void>;
  toHaveValues(expected: Text[], options?: Waiting): Promise<void>;
  toHaveTitle(expected: Text, options?: Waiting): Promise<void>;
  toHaveURL(expected: Text, options?: Texts): Promise<void>;
}

export const DEFAULT_WAIT_MS = 5000;

type Options = Record<string, unknown> | undefined;
type Query = [expression: string, options: Options, parameters?: object];
type Ask = (...args: never[]) => Query;

/** The engine behind Playwright's own `expect`, which playwright-core holds but does not export. */
interface Engine {
  _expect(
    expression: string,
    parameters: object,
  ): Promise<{ matches: boolean; received?: { value?: unknown }; errorMessage?: string }>;
}

const isText = (value: unknown): value is Text => typeof value === 'string' || value instanceof RegExp;

function texts(expected: unknown, options: Options, how: object = {}) {
  const expectedText = [expected].flat().map((one) => {
    if (!isText(one)) throw new TypeError('It takes a text or a regular expression.');
    const pattern = typeof one === 'string' ? { string: one } : { regexSource: one.source, regexFlags: one.flags };
    return { ...pattern, ...how, ignoreCase: options?.ignoreCase };
  });
  return { expectedText, useInnerText: options?.useInnerText };
}

const state =
  (name: string, opposite = name): Ask =>
  (options: Options) => [`to.be.${options?.[name] === false ? opposite : name}`, options];

const text =
  (expression: string, how?: object, ofList = `${expression}.array`): Ask =>
  (expected: unknown, options: Options) => [
    Array.isArray(expected) ? ofList : expression,
    options,
    texts(expected, options, how),
  ];

const TIDY = { normalizeWhiteSpace: true };

const OF_LOCATOR: Record<Exclude<keyof PageMatchers, 'toHaveTitle' | 'toHaveURL'>, Ask> = {
  toBeAttached: state('attached', 'detached'),
  toBeChecked: (options: Options) => [
    'to.be.checked',
    options,
    { expectedValue: { checked: options?.checked, indeterminate: options?.indeterminate } },
  ],
  toBeDisabled: state('disabled'),
  toBeEditable: state('editable', 'readonly'),
  toBeEmpty: state('empty'),
  toBeEnabled: state('enabled', 'disabled'),
  toBeFocused: state('focused'),
  toBeHidden: state('hidden'),
  toBeInViewport: (options: Options) => ['to.be.in.viewport', options, { expectedNumber: options?.ratio }],
  toBeVisible: state('visible', 'hidden'),
  toContainClass: text('to.contain.class'),
  toContainText: text('to.have.text', { ...TIDY, matchSubstring: true }, 'to.contain.text.array'),
  toHaveAccessibleDescription: text('to.have.accessible.description', TIDY),
  toHaveAccessibleErrorMessage: text('to.have.accessible.error.message', TIDY),
  toHaveAccessibleName: text('to.have.accessible.name', TIDY),
  toHaveAttribute: (expressionArg: string, value: Text | Options, options: Options) =>
    value === undefined || (typeof value === 'object' && !isText(value) && value)
      ? ['to.have.attribute', value ?? options, { expressionArg }]
      : ['to.have.attribute.value', options, { expressionArg, ...texts(value, options) }],
  toHaveClass: text('to.have.class'),
  toHaveCount(expectedNumber: number, options: Options) {
    if (!Number.isInteger(expectedNumber)) throw new TypeError('It takes a whole number.');
    return ['to.have.count', options, { expectedNumber }];
  },
  toHaveCSS: (expressionArg: string, value: Text, options: Options) => [
    'to.have.css',
    options,
    { expressionArg, pseudo: options?.pseudo, ...texts(value, options) },
  ],
  toHaveId: text('to.have.id'),
  toHaveJSProperty: (expressionArg: string, expectedValue: unknown, options: Options) => [
    'to.have.property',
    options,
    { expressionArg, expectedValue },
  ],
  toHaveRole: text('to.have.role'),
  toHaveText: text('to.have.text', TIDY),
  toHaveValue: text('to.have.value'),
  toHaveValues: text('to.have.values', {}, 'to.have.values'),
};

const OF_PAGE: Record<string, Ask> = { toHaveTitle: text('to.have.title', TIDY), toHaveURL: text('to.have.url') };

/** Some evidence refuses to be asked for a field that it lacks. */
const has = (value: unknown, method: string) =>
  method in Object(value) && typeof (value as Options)?.[method] === 'function';
export const isLocator = (value: unknown): value is Locator => has(value, '_expect') && has(value, 'nth');
export const isPage = (value: unknown): value is Page => has(value, 'mainFrame') && has(value, 'locator');

export const isPageMatcher = (name: string): boolean => Object.hasOwn(OF_LOCATOR, name) || Object.hasOwn(OF_PAGE, name);

/** Waits for the assertion to hold. `shown` is its arguments without their options. */
export async function askPage(subject: unknown, name: string, args: unknown[], isNot: boolean) {
  const wantsPage = Object.hasOwn(OF_PAGE, name);
  if (!(wantsPage ? isPage(subject) : isLocator(subject))) {
    throw new TypeError(`${name} takes a ${wantsPage ? 'page' : 'locator'}.`);
  }
  const [first, ...rest] = args;
  const isPath = name === 'toHaveURL' && typeof first === 'string' && isPage(subject);
  const given = isPath ? [new URL(first, baseUrls.get(subject.context())).href, ...rest] : args;
  const ask = { ...OF_LOCATOR, ...OF_PAGE }[name as keyof typeof OF_LOCATOR];
  const [expression, options, parameters] = ask(...(given as never[]));
  const engine = (isPage(subject) ? subject.mainFrame() : subject) as unknown as Engine;
  const timeout = options?.timeout ?? DEFAULT_WAIT_MS;
  const { matches, received, errorMessage } = await engine._expect(expression, { ...parameters, isNot, timeout });
  const { timeout: _, ...meaningful } = options ?? {};
  const shown = args.flatMap((one) =>
    one !== options ? [one] : Object.keys(meaningful).length > 0 ? [meaningful] : [],
  );
  return { passed: matches === !isNot, shown, received, errorMessage };
}

/** Where each context of `page()` is served, against which `toHaveURL` resolves a path. */
export const baseUrls = new WeakMap<object, string>();
