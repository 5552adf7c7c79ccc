// The server's own addresses. Without it, a screen is at the phone's page with its address in `at`.
import { ROOT, isPocket, kit } from "./kit.js";

const PLACEHOLDER = /<(?:.*?:)?(\w+)>/g;

export function pathTo(endpoint, values = {}) {
  const query = { ...values };
  const path = kit.routes[endpoint].replace(PLACEHOLDER, (_all, name) => {
    delete query[name];
    return encodeURIComponent(values[name]);
  });
  const { _anchor: anchor, ...rest } = query;
  const search = `${new URLSearchParams(Object.entries(rest).filter(([, it]) => (it ?? "") !== ""))}`;
  return `${path}${search && `?${search}`}${anchor ? `#${anchor}` : ""}`;
}

// A fixed address comes before one with a placeholder that would also fit. A page and its post may
// share an address, so those `wanted` come first.
export function match(address, wanted) {
  const { pathname, searchParams } = new URL(address, location.origin);
  const placeholders = (rule) => [...rule.matchAll(PLACEHOLDER)].map((each) => each[1]);
  const rank = ([endpoint, rule]) => 2 * placeholders(rule).length + !wanted[endpoint];
  const routes = Object.entries(kit.routes).sort((one, other) => rank(one) - rank(other));
  for (const [endpoint, rule] of routes) {
    const found = pathname.match(`^${rule.replace(PLACEHOLDER, "([^/]+)")}$`);
    if (!found) continue;
    const parts = placeholders(rule).map((name, at) => [name, found[at + 1]]);
    return { endpoint, args: Object.fromEntries([...searchParams, ...parts]) };
  }
  return { endpoint: null, args: {} };
}

export const onServer = (address) => ROOT + address.slice(1);

export function onPhone(address) {
  const [path, anchor] = address.split("#"),
    page = isPocket ? ROOT : onServer(pathTo("offline.page"));
  const at = encodeURIComponent(path).replace(/%2F/g, "/");
  return `${page}${path === "/" ? "" : `?at=${at}`}${anchor ? `#${anchor}` : ""}`;
}

// The server's address for a link of either kind.
export function addressOf(url) {
  const { pathname, search, searchParams, hash } = new URL(url, location.href),
    path = `/${pathname.slice(ROOT.length)}`;
  if (!isPocket && path !== pathTo("offline.page")) return path + search + hash;
  const at = searchParams.get("at") || "/";
  return (/^\/(?![/\\])/.test(at) ? at : "/") + hash;
}
