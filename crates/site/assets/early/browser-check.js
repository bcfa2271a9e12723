// This runs before the page is drawn, and is written for browsers that cannot read the other scripts.
// Each of the oldest browsers that package.json names is the first of its make to have all of these.

if (!("WebAssembly" in self && "CompressionStream" in self && "toSorted" in [] && CSS.supports("selector(:has(a))"))) {
  document.documentElement.className = "outdated";
}
