// Holds the scripts to the oldest browsers that package.json names, by MDN's tables. Biome does the other linting.
// eslint-plugin-compat would let both `form.requestSubmit` and `AbortSignal.timeout` through.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const { api, javascript } = require("@mdn/browser-compat-data");

const OLDEST = require("./package.json").browserslist.map((each) => each.replace("ios_saf", "safari_ios").split(" >= "));
const OBS = [["chrome", "95"]];
const message = "One of our oldest browsers lacks this. Do without it, or guard it with “?.”.";

const features = (table) => Object.entries(table).filter(([, each]) => each.__compat);
const types = [...features(api), ...features(javascript.builtins)];
const members = types.flatMap(([type, table]) =>
  features(table).map(([name, each]) => ({ type, name: name.replace(/_static$/, ""), each })),
);

function rulesFor(browsers) {
  const isIn = (added, oldest) => Number.parseFloat(`${added}`.replace("≤", "")) <= oldest;
  const works = ({ __compat: { support } }) =>
    browsers.every(([name, oldest]) => [support[name]].flat().some((each) => isIn(each?.version_added, oldest)));
  const lacking = members.filter(({ each }) => !works(each));
  // A linter cannot tell what `form` is, so a member is known by its name alone. One plain word may be our own.
  const safe = new Set(members.filter(({ each }) => works(each)).map(({ name }) => name));
  const names = new Set(lacking.map(({ name }) => name).filter((name) => !safe.has(name) && /^[a-z]+[A-Z][^\W_]*$/.test(name)));
  return {
    "no-restricted-globals": ["error", ...types.filter(([, each]) => !works(each)).map(([name]) => ({ name, message }))],
    "no-restricted-properties": [
      "error",
      ...lacking.map(({ type, name }) => ({ object: type, property: name, message })),
    ],
    "no-restricted-syntax": [
      "error",
      { selector: `MemberExpression[property.name=/^(${[...names].join("|")})$/]:not(ChainExpression *)`, message },
      { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: "Safari cannot look behind before 16.4." },
    ],
  };
}

export default [
  { files: ["src/**/*.js"], languageOptions: { ecmaVersion: 2022 }, rules: rulesFor(OLDEST) },
  { files: ["src/**/overlay.js"], rules: rulesFor(OBS) },
];
