// Draws the server's own templates on the phone. Jinja has parsed them: a node is its type, then its
// fields. What only the server can supply is undefined here, and calling it gives nothing.
import { FILTERS, TESTS } from "./filters.js";
import { Named, attribute, contains, equal, escape, format, items, safe, text, truthy } from "./values.js";

const within = (scope, names) => Object.assign(Object.create(scope), names);
const COMPARISONS = {
  eq: equal,
  ne: (a, b) => !equal(a, b),
  gt: (a, b) => a > b,
  gteq: (a, b) => a >= b,
  lt: (a, b) => a < b,
  lteq: (a, b) => a <= b,
  in: (a, b) => contains(b, a),
  notin: (a, b) => !contains(b, a),
};

export function createJinja(templates, shared) {
  const globals = within(null, shared);
  const value = (node, scope) => (node ? expressions[node[0]](scope, ...node.slice(1)) : undefined);
  const values = (nodes, scope) => nodes.map((node) => value(node, scope));
  const run = (nodes, scope) =>
    nodes.map(([type, ...fields]) => statements[type](scope, ...fields) || "").join("");
  const both = (operate) => (scope, left, right) => operate(value(left, scope), value(right, scope));

  function assign(scope, [type, name], assigned) {
    if (type === "Name") scope[name] = assigned;
    else name.forEach((part, at) => assign(scope, part, items(assigned)[at]));
  }

  function argumentsOf(scope, args, keywords, spread, spreadNamed, more) {
    const named = Object.assign(new Named(), value(spreadNamed, scope), more);
    for (const [, name, given] of keywords) named[name] = value(given, scope);
    const listed = [...values(args, scope), ...items(value(spread, scope))];
    return Object.keys(named).length ? [...listed, named] : listed;
  }

  function macro(scope, parameters, defaults, body) {
    return (...args) => {
      const { caller, ...kwargs } = args[args.length - 1] instanceof Named ? args.pop() : {};
      const inner = within(scope, { caller, kwargs });
      parameters.forEach(([, name], at) => {
        const usual = defaults[at - parameters.length + defaults.length];
        inner[name] = at in args ? args[at] : name in kwargs ? kwargs[name] : value(usual, inner);
        delete kwargs[name];
      });
      return safe(run(body, inner));
    };
  }

  // A template that extends another leaves its blocks, and the other draws the page.
  function render(name, scope) {
    const page = (scope.$page = { blocks: {}, parent: name });
    scope.self = {};
    let drawn;
    while (page.parent) {
      const [, body] = templates[page.parent];
      page.parent = null;
      drawn = run(body, scope);
    }
    return drawn;
  }

  function block(scope, [body, ...inherited]) {
    return safe(run(body, within(scope, { super: () => block(scope, inherited) })));
  }

  function imported(scope, name, withContext) {
    const module = within(withContext ? scope : globals, {}),
      known = value(name, scope);
    if (known in templates) render(known, module);
    return module;
  }

  const statements = {
    Output: (scope, parts) => (scope.$page.parent ? "" : values(parts, scope).map(escape).join("")),
    Extends: (scope, name) => void (scope.$page.parent = value(name, scope)),
    Block(scope, name, body) {
      const { blocks, parent } = scope.$page;
      blocks[name] = [...(blocks[name] || []), body];
      scope.self[name] = () => block(scope, blocks[name]);
      return !parent && `${scope.self[name]()}`;
    },
    If(scope, test, body, others, otherwise) {
      const chosen = [[null, test, body], ...others].find((each) => truthy(value(each[1], scope)));
      return run(chosen ? chosen[2] : otherwise, scope);
    },
    For(scope, target, source, body, otherwise, test) {
      const turns = items(value(source, scope)).flatMap((item) => {
        const inner = within(scope, {});
        assign(inner, target, item);
        return !test || truthy(value(test, inner)) ? [inner] : [];
      });
      const { length } = turns;
      const drawn = turns.map((inner, index0) => {
        const index = index0 + 1;
        inner.loop = { index, index0, length, first: !index0, last: index === length };
        return run(body, inner);
      });
      return length ? drawn.join("") : run(otherwise, within(scope, {}));
    },
    Assign: (scope, target, node) => assign(scope, target, value(node, scope)),
    AssignBlock: (scope, target, _filter, body) =>
      assign(scope, target, safe(run(body, within(scope, {})))),
    Macro: (scope, name, ...parts) => void (scope[name] = macro(scope, ...parts)),
    CallBlock: (scope, [, ...call], ...parts) =>
      text(expressions.Call(scope, ...call, { caller: macro(scope, ...parts) })),
    Include(scope, name) {
      const known = value(name, scope);
      return known in templates && render(known, within(scope, {}));
    },
    Import: (scope, name, target, withContext) =>
      void (scope[target] = imported(scope, name, withContext)),
    FromImport(scope, name, wanted, withContext) {
      const module = imported(scope, name, withContext);
      for (const each of wanted) {
        const [own, alias = own] = [each].flat();
        scope[alias] = module[own];
      }
    },
  };

  const expressions = {
    TemplateData: (_scope, markup) => safe(markup),
    Const: (_scope, constant) => constant,
    Name: (scope, name) => scope[name],
    List: (scope, nodes) => values(nodes, scope),
    Tuple: (scope, nodes) => values(nodes, scope),
    Dict: (scope, pairs) => Object.fromEntries(pairs.map(([, ...pair]) => values(pair, scope))),
    Getattr: (scope, node, name) => attribute(value(node, scope), name),
    Getitem(scope, node, key) {
      const whole = value(node, scope);
      if (key[0] !== "Slice") return attribute(whole, value(key, scope));
      const [start, stop] = values(key.slice(1), scope);
      return (whole || []).slice(start ?? 0, stop ?? Infinity);
    },
    Call: (scope, node, ...args) => value(node, scope)?.(...argumentsOf(scope, ...args)),
    Filter: (scope, node, name, ...args) =>
      FILTERS[name](value(node, scope), ...argumentsOf(scope, ...args)),
    Test: (scope, node, name, ...args) =>
      TESTS[name](value(node, scope), ...argumentsOf(scope, ...args)),
    CondExpr: (scope, test, yes, no) => value(truthy(value(test, scope)) ? yes : no, scope),
    Compare(scope, node, operands) {
      const sides = values([node, ...operands.map((each) => each[2])], scope);
      return operands.every(([, name], at) => COMPARISONS[name](sides[at], sides[at + 1]));
    },
    And(scope, left, right) {
      const first = value(left, scope);
      return truthy(first) ? value(right, scope) : first;
    },
    Or(scope, left, right) {
      const first = value(left, scope);
      return truthy(first) ? first : value(right, scope);
    },
    Not: (scope, node) => !truthy(value(node, scope)),
    Neg: (scope, node) => -value(node, scope),
    Concat: (scope, nodes) => FILTERS.join(values(nodes, scope)),
    Add: both((a, b) => (Array.isArray(a) ? a.concat(b) : a + b)),
    Sub: both((a, b) => a - b),
    Mod: both((a, b) => (typeof a === "number" ? a % b : format(a, b))),
  };

  return {
    render: (name, context) => render(name, within(globals, context)),
    macros: (name) => imported(globals, ["Const", name]),
  };
}
