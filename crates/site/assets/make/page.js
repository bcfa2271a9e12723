// The Make page: a class set as PDFs, with no terminal. No other page loads the files of this folder.

import { copyButton } from "../js/clipboard.js";
import { announce, button, element, find, siteName } from "../js/dom.js";
import { explain } from "../js/wording.js";
import { addWords, locale, say } from "../js/words.js";
import { Form } from "./form.js";
import { firstSheet, languagesOf, loadSetup, sheetsAndKey } from "./maker.js";

/** @import { Setup } from "./maker.js" */

/** @param {URLSearchParams} query */
export async function showMake(query) {
  const style = element("link", { rel: "stylesheet", href: new URL("make.css", import.meta.url).href });
  document.head.append(style);
  const setup = await loadSetup();
  addWords((languagesOf(setup).find(({ language }) => language === locale()) ?? setup.brand.words).phrases);
  document.title = `${say("make")} · ${siteName()}`;
  new MakePage(new Form(query, setup), setup).preview();
}

class MakePage {
  #form;
  #setup;
  /** It belongs to whatever is being made, be that the first sheet or all. */
  #work = new AbortController();
  #sheet = element("img", { alt: say("maker-preview"), hidden: "" });
  #frame = element("div", { id: "preview", class: "sheet" }, this.#sheet);
  #start = element("button", { id: "start", class: "primary" }, say("maker-start"));
  #stop = button(say("maker-stop"), () => this.#halt(), { id: "stop", hidden: "" });
  #bar = element("progress", { class: "wide", hidden: "", "aria-label": say("maker-start") });
  #downloads = element("p", { id: "downloads", class: "row wide" });
  #link = element("p", { id: "link", class: "share-text long-link wide" });

  /**
   * @param {Form} form
   * @param {Setup} setup
   */
  constructor(form, setup) {
    this.#form = form;
    this.#setup = setup;
    const others = button(say("maker-others"), () => {
      form.reseed();
      this.preview();
    }, { id: "others" });
    const [copy, copied] = copyButton(say("maker-link"), this.#link);
    copy.className = "";
    form.node.append(
      element("p", { class: "row wide" }, this.#start, this.#stop, others),
      this.#bar,
      element("p", { id: "make-message", class: "message wide", role: "status" }),
      this.#downloads,
      this.#link,
      element("div", { class: "row wide" }, copy, copied),
    );
    form.node.addEventListener("input", () => this.preview());
    form.node.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#stop.hidden) this.#make();
    });
    // The page reloads in a reader's new language, and the sheets should then follow it.
    find("#language", HTMLSelectElement).addEventListener("change", () => history.replaceState(null, "", form.path.replace(/&lang=[^&]*/, "")));
    find("main", HTMLElement).replaceChildren(
      element("div", { class: "page-heading" }, element("h1", {}, say("make")), element("p", { class: "muted" }, say("maker-about"))),
      element("div", { class: "cards make" }, form.node, this.#frame),
    );
  }

  /**
   * Ends any other work, and runs this unless the form is wrong. Files that no longer match it are withdrawn.
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(work) {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#showMaking(false);
    for (const link of this.#downloads.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    this.#downloads.replaceChildren();
    const { objection } = this.#form;
    announce("make-message", objection ?? "", "bad");
    try {
      if (!objection) await work(signal);
    } catch (error) {
      if (!signal.aborted) announce("make-message", explain(error), "bad");
    }
    if (signal.aborted) return;
    this.#showMaking(false);
    this.#frame.ariaBusy = "false";
  }

  preview() {
    history.replaceState(null, "", this.#form.path);
    this.#link.textContent = location.href;
    this.#frame.dataset.isStale = "true";
    return this.#run((signal) => this.#drawFirstSheet(signal));
  }

  /** @param {AbortSignal} signal */
  async #drawFirstSheet(signal) {
    this.#frame.ariaBusy = "true";
    const picture = await firstSheet(this.#form.choices, this.#setup, signal);
    URL.revokeObjectURL(this.#sheet.src);
    Object.assign(this.#sheet, { src: URL.createObjectURL(picture), hidden: false });
    delete this.#frame.dataset.isStale;
  }

  #make() {
    return this.#run(async (signal) => {
      this.#showMaking(true);
      // A sheet that cannot be printed is then refused before the rest are made.
      if (this.#frame.dataset.isStale) await this.#drawFirstSheet(signal);
      const files = await sheetsAndKey(this.#form.choices, this.#setup, signal, ({ found, count }) => {
        Object.assign(this.#bar, { max: count, value: found });
        this.#bar.title = say("maker-progress", { found, count });
      });
      const links = ["sheets", "key"].map((name, index) => {
        const attributes = { class: "button primary", href: URL.createObjectURL(files[index]), download: `${say(`maker-${name}-file`)}.pdf` };
        return element("a", attributes, say(`maker-get-${name}`));
      });
      this.#downloads.append(...links);
      announce("make-message", say("maker-ready"), "good");
      links[0].focus();
    });
  }

  #halt() {
    this.#work.abort();
    this.#showMaking(false);
    this.#frame.ariaBusy = "false";
    announce("make-message", say("maker-stopped"));
    this.#start.focus();
  }

  /** @param {boolean} isMaking */
  #showMaking(isMaking) {
    this.#start.ariaDisabled = String(isMaking);
    this.#stop.hidden = this.#bar.hidden = !isMaking;
    this.#bar.removeAttribute("value");
  }
}
