// What src/app posts on its board, for the page to show.

import type { MapData, ReportData, Severity } from "../report/data";

/** A part is there only if it has changed. `null` means that it is gone. */
export interface News {
  version: number;
  /** Changes whenever a page starts. */
  tab?: number;
  isChecking?: boolean | null;
  list?: ModList | null;
  mod?: OpenMod | null;
  /** It may come after the report of the same check, if the provinces have the same shapes. */
  map?: MapData | null;
  /** Of a finding that the report before had just so, it holds only `id` and `row`. */
  report?: ReportData | null;
  saved?: { number: number; files: string[] } | null;
  changes?: Changes | null;
}

export interface Problem {
  message: string;
  help: string | null;
  place: string | null;
  /** Whether choosing the game's folder may end it. */
  needsGame: boolean;
  /** Whether the action `recover` ends it. */
  needsRecovery: boolean;
}

export interface LowerLayer {
  role: "game" | "parent";
  /** A mod's name, or the game's version. */
  title: string | null;
  path: string;
}

export interface ModList {
  game: LowerLayer | null;
  wantsGame: boolean;
  folder: string | null;
  mods: ListedMod[];
}

/** Until it is checked, it has neither a verdict nor a problem. */
export interface ListedMod {
  name: string;
  path: string;
  verdict?: { label: string; totals: string; worst: Severity | null };
  problem?: Problem;
}

/** With a problem, it has only its path. */
export interface OpenMod {
  path: string;
  problem?: Problem;
  isZip?: boolean;
  lacksGame?: boolean;
  layers?: LowerLayer[];
  unreadable?: string[];
}

/** What the last save that changed any finding did. */
export interface Changes {
  new: string[];
  partlyFixed: string[];
  /** The first of them. */
  fixed: { rule: string; severity: Severity; message: string }[];
  fixedCount: number;
  hasIgnored: boolean;
}
