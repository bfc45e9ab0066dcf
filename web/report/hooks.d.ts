// How extra scripts add to the page, and what the page's parts ask of each other.

import type { Atlas } from "./atlas.js";
import type { Finding, Group, Patch, Province, ReportData, Rule, Spot } from "./data";

/** Each hook is called again whenever its part of the page is drawn. */
export interface Hooks {
  headerButtons?(): Node[];
  findingButtons?(finding: Finding): Node[];
  ruleButtons?(rule: Rule): Node[];
  provinceButtons?(province: Province): Node[];
  /** For the card of an area, a region or any other group. */
  groupButtons?(group: Group): Node[];
  /** For the card of a color that belongs to no province. */
  colorButtons?(patch: Patch): Node[];
  /** Whether a button takes the place of the line that offers `--fix`. */
  hasFixButtons?: boolean;
}

export interface Actions {
  choose(finding: Finding | null): void;
  /** Pins the card with a key, or none for "", and leaves the map where it is. */
  pin(key: string): void;
  /** Pins a card and goes to its place. A key of the form `pixel:10,20` goes to that pixel. */
  goTo(key: string): void;
  visit(spot: Spot): void;
  showRule(name: string): void;
}

export interface Context {
  atlas: Atlas;
  report: ReportData;
  hooks: Hooks;
  actions: Actions;
}
