// The player's settings become attributes of <html>, which the style sheets and the other scripts read.
// This is no module, as a module would run only after the page had been drawn in the wrong colours.

{
  const KEY = `hiptrix.settings ${new URL(document.baseURI).pathname}`;
  const DEFAULTS = { clock: "shown", theme: "system", colours: "usual", language: "site" };
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  /** @returns {typeof DEFAULTS} */
  const stored = () => {
    try {
      return { ...DEFAULTS, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
    } catch {
      // Storage is blocked or the settings are damaged, and the page can do without them.
      return DEFAULTS;
    }
  };
  let settings = stored();

  const apply = () => {
    const { clock, theme, colours, language } = settings;
    Object.assign(root.dataset, { clock, theme, colours, language });
    root.classList.toggle("dark", theme === "system" ? systemIsDark.matches : theme === "dark");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", getComputedStyle(root).getPropertyValue("--paper"));
  };

  apply();
  systemIsDark.addEventListener("change", apply);
  addEventListener("storage", ({ key }) => {
    if (key !== KEY) return;
    settings = stored();
    apply();
  });
  addEventListener("change", ({ target }) => {
    if (!((target instanceof HTMLInputElement || target instanceof HTMLSelectElement) && target.name in DEFAULTS)) return;
    settings = { ...settings, [target.name]: target.value };
    apply();
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...settings, version: 1 }));
    } catch {
      // The setting still holds for this page.
    }
    if (target.name === "language") location.reload();
  });
}
