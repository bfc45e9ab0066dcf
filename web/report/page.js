// Ties the parts of the page together. All that the user has chosen is one `State`, from which
// every part is drawn.

import { hashOf, parsePose, poseText, readAddress, writeAddress } from "#report/address.js";
import { Atlas } from "#report/atlas.js";
import { showCard } from "#report/card.js";
import { showDetail } from "#report/detail.js";
import { byId, isShortcut, keepFocus } from "#report/dom.js";
import { Filters, NO_FILTERS, keyOfRow } from "#report/filters.js";
import { foldedRows } from "#report/folds.js";
import { Relief } from "#report/heights.js";
import { FindingList } from "#report/list.js";
import { MapPane } from "#report/map.js";
import { showOverview } from "#report/overview.js";
import { Search } from "#report/search.js";
import { Toolbar } from "#report/toolbar.js";
import { RIVER_VIEW, VIEWS } from "#report/views.js";

/** @import { State } from "./address.js" */
/** @import { Actions, Context, Finding, Hooks, MapTool, Point } from "#report/typedefs.js" */
/** @import { MapData, ReportData, Spot } from "../types" */

/** Browsers limit how often the address may change, so it waits until the map is at rest. */
const REST_MILLISECONDS = 200;

/** @implements {Actions} */
export class Page {
  #state = readAddress();
  /** @type {Context | null} */
  #context = null;
  /** @type {Search | null} */
  #search = null;
  /** @type {Finding[]} Those that pass the filters. */
  #shown = [];
  /** @type {Finding[]} */
  #folds = [];
  /** @type {Set<string>} */
  #newIds = new Set();
  /** The view to come back to after a river's finding. */
  #landView = "";
  #restTimer = 0;
  #updates = Promise.resolve();

  #list = new FindingList((finding) => this.choose(finding));
  #toolbar = new Toolbar((change) => this.#change(change));
  #map = new MapPane(this, () => this.#keepPose());
  #filters = new Filters({
    // Typing is one step back, not one for each letter.
    change: (change) => this.#change(change, !(change.search && this.#state.search)),
    goTo: (key) => this.goTo(key),
    follow: (link) => {
      this.#change(link);
      this.#arrive(true);
    },
    enterList: () => {
      byId("list").focus();
      this.#list.step(-Infinity);
    },
  });

  /** @param {Hooks} hooks */
  constructor(hooks = {}) {
    this.hooks = hooks;
    byId("close").addEventListener("click", () => this.#close({ finding: "" }));
    byId("unpin").addEventListener("click", () => this.#close({ card: "" }));
    byId("clear").addEventListener("click", () => {
      this.#change(NO_FILTERS);
      byId("list").focus({ preventScroll: true });
    });
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("popstate", () => {
      this.#state = readAddress();
      this.#filter(false);
      this.#draw();
      this.#arrive();
    });
  }

  /**
   * Shows new data, and keeps the view, the filters, the card and the chosen finding.
   * @param {object} data
   * @param {MapData} [data.map] Needed the first time, and then only if it has changed.
   * @param {ReportData} data.report
   * @param {Iterable<string>} [data.newIds] The findings to mark as new.
   */
  show(data) {
    // One after the other, or findings could overtake the map that they belong to.
    const update = () => this.#update(data);
    return (this.#updates = this.#updates.then(update, update));
  }

  /** @param {Parameters<Page["show"]>[0]} data */
  async #update({ map, report, newIds = [] }) {
    const relief = map?.picture ? await Relief.of(map.picture) : null;
    const atlas = map ? new Atlas(map) : this.#context?.atlas;
    if (!atlas) throw new Error("the first data must hold the map");
    const isFirst = !this.#context;
    this.#context = { atlas, report, hooks: this.hooks, actions: this };
    if (this.#search?.atlas !== atlas) this.#search = new Search(atlas);
    this.#folds = foldedRows(report);
    this.#newIds = new Set(newIds);
    byId("app").hidden = false;
    if (map) this.#map.load(atlas, relief);
    // The list measures the page, so it comes after the overview, which would make it measure again.
    const restoreFocus = keepFocus();
    showOverview(this.#context);
    this.#filter(true);
    this.#draw();
    restoreFocus();
    if (isFirst) this.#arrive();
  }

  /** Asks the hooks again. */
  redraw() {
    const restoreFocus = keepFocus();
    if (this.#context) showOverview(this.#context);
    this.#draw();
    restoreFocus();
  }

  /**
   * Hands the map to a tool, or takes it back. Call it again when the tool's selection has changed.
   * @param {MapTool | null} tool
   */
  useTool(tool) {
    this.#map.tool = tool;
    this.#draw();
  }

  /** @param {Partial<Pick<State, "view" | "show">>} choice */
  showOnMap(choice) {
    this.#change(choice);
  }

  /** @param {number[]} labels Of the patches to bring into sight. */
  flyToPatches(labels) {
    const patches = labels.flatMap((label) => this.atlas?.patches[label] ?? []);
    if (patches.length > 0) this.#map.camera.fly(this.#map.framing(patches, Infinity));
  }

  get atlas() {
    return this.#context?.atlas;
  }

  /** The chosen finding. */
  get chosen() {
    return this.#context?.report.findings.find(({ id }) => id === this.#state.finding) ?? null;
  }

  /** The chosen finding or folded row. */
  get #chosenRow() {
    return this.chosen ?? this.#folds.find(({ id }) => id === this.#state.finding) ?? null;
  }

  /** @param {Finding | null} finding */
  choose(finding) {
    const spot = (finding?.fold?.members[0] ?? finding)?.spot ?? null;
    this.#change({ finding: finding?.id ?? "", view: this.#viewFor(spot) });
    if (!finding) return;
    byId("detail").scrollTop = 0;
    byId("card").classList.remove("latest");
    this.#flyTo(finding);
    this.#bringIntoView("detail");
  }

  /** @param {string} key */
  pin(key) {
    this.#change({ card: key });
    byId("card").scrollTop = 0;
    byId("card").classList.add("latest");
  }

  /** @param {string} key */
  goTo = (key) => {
    const [kind, place] = key.split(":");
    if (kind === "pixel") {
      const labelPoint = /** @type {Point} */ (place.split(",").map(Number));
      this.#map.camera.fly(this.#map.framing([{ labelPoint, bounds: [...labelPoint, 1, 1] }]));
    } else {
      this.pin(key);
      this.#flyToCard();
    }
    this.#bringIntoView("card");
  };

  /** @param {Spot} spot */
  visit = (spot) => {
    this.#change({ view: this.#viewFor(spot) });
    this.#map.camera.fly(this.#map.framing([spot]));
    this.#bringIntoView("detail");
  };

  /** @param {number} index */
  showRow(index) {
    const rows = this.#context?.report.verdict.rows ?? [];
    const { rule } = rows[index];
    const hasOtherRows = rows.some((other, at) => other.rule === rule && at !== index);
    this.#change({ ...NO_FILTERS, rule, row: hasOtherRows ? keyOfRow(rows[index]) : "" });
    this.#list.unfold(index);
    byId("list").focus();
  }

  /** @param {string} effect */
  showEffect(effect) {
    this.#change({ ...NO_FILTERS, effect });
    byId("list").focus();
  }

  link() {
    this.#writePose();
    return `${this.hooks.isAddressSecret ? "" : location.href.split("#")[0]}#${hashOf(this.#state)}`;
  }

  /**
   * @param {Partial<State>} change
   * @param {boolean} isStep Whether Back should undo it.
   */
  #change(change, isStep = true) {
    this.#writePose();
    this.#state = { ...this.#state, ...change };
    writeAddress(this.#state, isStep);
    byId("gone").replaceChildren();
    if (Object.keys(change).some((name) => name in NO_FILTERS)) this.#filter(false);
    const restoreFocus = keepFocus();
    this.#draw();
    restoreFocus();
  }

  /** @param {boolean} keepsPlace */
  #filter(keepsPlace) {
    if (!this.#context || !this.#search) return;
    this.#shown = this.#filters.apply(this.#context.report, this.#search, this.#state);
    const listed = { findings: this.#shown, folds: this.#folds, newIds: this.#newIds };
    this.#list.show({ ...listed, verdictRows: this.#context.report.verdict.rows }, keepsPlace);
  }

  #draw() {
    if (!this.#context) return;
    const chosen = this.#chosenRow;
    const { atlas } = this.#context;
    const subject = atlas.subject(this.#state.card);
    showDetail(chosen, this.#context);
    showCard(subject, this.#context);
    byId("overview").hidden = Boolean(chosen ?? subject);
    this.#list.choose(chosen?.id ?? "");
    const ofFinding = chosen?.outlined.flatMap((id) => atlas.labelsOf(id));
    const outlined = new Set(this.#map.tool?.labels(atlas) ?? [...(ofFinding ?? []), ...(subject?.labels ?? [])]);
    const findings = this.#marked(chosen);
    const layers = this.#toolbar.draw(atlas, this.#state);
    this.#map.draw({ ...layers, findings, chosen, outlined });
  }

  /**
   * The findings to mark on the map. Symptoms would cover it, so they are marked only on request.
   * @param {Finding | null} chosen
   */
  #marked(chosen) {
    if (chosen?.fold) return this.#shown.filter(({ row }) => row === chosen.row);
    const isAskedFor = this.#state.rule !== "" || this.#state.search !== "";
    return this.#shown.filter(({ cause, row }) => !cause || isAskedFor || row === chosen?.row);
  }

  /** @param {Spot | null} spot */
  #viewFor(spot) {
    const { view } = this.#state;
    if (view !== RIVER_VIEW.id) this.#landView = view;
    if (!spot) return view;
    const hasRivers = this.#context?.atlas.data.picture?.rivers;
    return spot.isRiver && hasRivers ? RIVER_VIEW.id : this.#landView;
  }

  /**
   * Without a spot it shows the whole map, which would otherwise seem to show this finding.
   * @param {Finding} finding
   */
  #flyTo({ spot, places, fold }) {
    const others = (fold?.members ?? places).flatMap((each) => each.spot ?? []);
    if (fold) return this.#map.camera.fly(this.#map.framing(others, Infinity));
    this.#map.camera.fly(this.#map.framing(spot ? [spot, ...others] : []));
  }

  #flyToCard() {
    this.flyToPatches(this.atlas?.subject(this.#state.card)?.labels ?? []);
  }

  /**
   * On a phone the parts of the page lie below each other.
   * @param {string} part What to show if the map is not above it.
   */
  #bringIntoView(part) {
    const isMapAbove = !byId("map").hidden && getComputedStyle(byId("map")).position !== "fixed";
    if (document.body.scrollHeight > innerHeight) byId(isMapAbove ? "map" : part).scrollIntoView();
  }

  #keepPose() {
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => this.#writePose(), REST_MILLISECONDS);
  }

  #writePose() {
    this.#state.at = poseText(this.#map.camera);
    writeAddress(this.#state, false);
  }

  /** Goes where an address leads. One without a pose may have been typed, and means the place of what it names. */
  #arrive(isTyped = !history.state?.isOurs) {
    byId("gone").textContent = this.#whatIsGone();
    const { camera } = this.#map;
    const pose = parsePose(this.#state.at);
    this.#map.measure();
    camera.jump(pose ?? camera.whole);
    if (pose || !isTyped) return;
    if (this.#chosenRow) this.#flyTo(this.#chosenRow);
    else this.#flyToCard();
  }

  #whatIsGone() {
    const { finding, card } = this.#state;
    if (finding && !this.#chosenRow) return "The link's finding is not in this report. It may be fixed, changed or ignored.";
    return card && byId("card").hidden ? `The link's ${card.replace(":", " ")} is not on this map.` : "";
  }

  /** @param {Partial<State>} change */
  #close(change) {
    const wasInPanel = byId("panel").contains(document.activeElement);
    this.#change(change);
    if (wasInPanel) byId("list").focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { camera } = this.#map;
    const isTyping = /** @type {Element} */ (event.target).closest?.(
      "input:not([type=checkbox]), select, textarea",
    );
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ...Object.fromEntries(VIEWS.map(({ id }, at) => [at + 1, () => this.#change({ view: id })])),
      "/": () => {
        byId("search").focus();
        /** @type {HTMLInputElement} */ (byId("search")).select();
      },
      j: () => this.#list.step(1),
      k: () => this.#list.step(-1),
      "+": () => camera.zoom(2),
      "=": () => camera.zoom(2),
      "-": () => camera.zoom(0.5),
      0: () => camera.fly(camera.whole),
      Escape: () => this.#close(byId("card").hidden ? { finding: "" } : { card: "" }),
    };
    const action = keys[event.key];
    if (!action || isTyping || isShortcut(event) || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    action();
  }
}
