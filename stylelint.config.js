// Holds the styles to the oldest browsers that package.json names.

// A page works without these, or has a fallback beside them.
const features = [
  "at-rules.media.scripting",
  "at-rules.page",
  "at-rules.page.size",
  "properties.-webkit-touch-callout",
  "properties.align-content.flex_context.start_end", // ours are all on grids
  "properties.container-type",
  "properties.overscroll-behavior",
  "properties.resize",
  "types.length.viewport_percentage_units_dynamic",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { allow: { features, partialImplementation: true } }] },
};
