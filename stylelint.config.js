export default {
  plugins: ["stylelint-no-unsupported-browser-features"],
  rules: {
    // The pages work as well in a browser that lacks the features which are ignored here.
    "plugin/no-unsupported-browser-features": [true, { ignorePartialSupport: true, ignore: ["css-resize", "css-touch-action", "extended-system-fonts"] }],
  },
};
