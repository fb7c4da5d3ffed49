import { objectsEqual } from "./objects.js";
import { strict } from "./strict.js";

const batches = new Map();
const includes = (whole, part) => (whole instanceof Set ? whole.has(part) : whole.includes(part));
const CHECKS = {
  ok: (a) => a, isOk: (a) => a, notOk: (a) => !a, isNotOk: (a) => !a,
  isTrue: (a) => a === true, isFalse: (a) => a === false, isNull: (a) => a === null, isNotNull: (a) => a !== null,
  isUndefined: (a) => a === undefined, isDefined: (a) => a !== undefined, exists: (a) => a != null, notExists: (a) => a == null,
  isString: (a) => typeof a === "string", isNumber: (a) => typeof a === "number", isFunction: (a) => typeof a === "function",
  isArray: (a) => Array.isArray(a),
  // eslint-disable-next-line eqeqeq -- Chai's equal is loose.
  equal: (a, b) => a == b, notEqual: (a, b) => a != b,
  strictEqual: (a, b) => a === b, notStrictEqual: (a, b) => a !== b, deepEqual: objectsEqual,
  include: includes, notInclude: (a, b) => !includes(a, b), match: (a, b) => b.test(a), lengthOf: (a, b) => (a.length ?? a.size) === b,
  isAbove: (a, b) => a > b, isBelow: (a, b) => a < b, isAtLeast: (a, b) => a >= b, instanceOf: (a, b) => a instanceof b,
  throws(action) {
    try {
      action();
    } catch {
      return true;
    }
    return false;
  },
  fail: () => false,
};

const assertion = (name) => (...args) => {
  if (!CHECKS[name](...args)) throw new Error(`assert.${name} failed: ${JSON.stringify(args)}`);
};
const assert = strict("assert", Object.assign(assertion("ok"), Object.fromEntries(Object.keys(CHECKS).map((name) => [name, assertion(name)]))));
const mochaContext = { timeout() {}, slow() {} };
const newSuite = (title) => ({ title, children: [], before: [], after: [], beforeEach: [], afterEach: [] });

async function runAll(steps) {
  for (const step of steps) await step.call(mochaContext);
}

async function runTest({ title, body }, chain) {
  const result = { title: [...chain.map((suite) => suite.title), title].join(" ").trim(), passed: true, error: null };
  try {
    await runAll([...chain.flatMap((suite) => suite.beforeEach), body]);
  } catch (error) {
    Object.assign(result, { passed: false, error: error.message });
  }
  await runAll(chain.toReversed().flatMap((suite) => suite.afterEach));
  return result;
}

async function runSuite(chain) {
  const suite = chain.at(-1);
  const results = [];
  await runAll(suite.before);
  for (const child of suite.children) results.push(child.body ? await runTest(child, chain) : await runSuite([...chain, child]));
  await runAll(suite.after);
  return results.flat();
}

export async function runQuench(key) {
  if (!batches.has(key)) throw new Error(`No Quench batch is registered as "${key}"`);
  const open = [newSuite("")];
  const steps = ["before", "after", "beforeEach", "afterEach"].map((name) => [name, (step) => open.at(-1)[name].push(step)]);
  await batches.get(key)(strict("Quench context", {
    ...Object.fromEntries(steps),
    assert,
    it: (title, body) => open.at(-1).children.push({ title, body }),
    describe(title, define) {
      const suite = newSuite(title);
      open.at(-1).children.push(suite);
      open.push(suite);
      define.call(mochaContext);
      open.pop();
    },
  }));
  return runSuite(open);
}

export const quench = strict("quench", {
  registerBatch: (key, define) => void batches.set(key, define),
  runBatches: async (keys) => (await Promise.all([keys].flat().map(runQuench))).flat(),
});
