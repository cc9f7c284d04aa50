// The shapes that the page's modules share. The first five are written by ../catalog.rs.

interface Catalog {
  revision: number;
  busy: boolean;
  problems: Problem[];
  specs: SpecEntry[];
}

interface SpecEntry {
  path: string;
  failed: boolean;
  slots: number;
  gaps: number[];
  levels: Entry[];
}

interface Problem {
  is_error: boolean;
  text: string;
}

interface Entry {
  slot: number;
  id: string;
  name: string;
  number: number | null;
  next_stop: number | null;
  seed: string;
  keep: Keep | null;
  metrics: Record<string, number>;
  roles: [name: string, color: string][];
  marks: string[];
  light_scale: number;
  extras: Record<string, unknown>;
  files: string[];
}

interface Keep {
  seed: string;
  lines: string;
  place: string;
  without: string | null;
}

/** Written by ../boxes.rs. */
interface PropBox {
  storey: number;
  foot: number[];
  size: number[];
  degrees: number;
  color: string;
  is_unseen: boolean;
  stops_walker: boolean;
}

interface Level extends Entry {
  spec: string;
  /** It outlasts an edit, which `id` doesn't. */
  key: string;
}

interface Spec {
  path: string;
  failed: boolean;
  levels: Level[];
}

/** All that the page knows at one moment. */
interface Shelf {
  specs: Spec[];
  problems: Problem[];
  busy: boolean;
  /** A server that is suspended keeps its connections open, and is only silent. */
  server: "answering" | "silent" | "gone";
}

/** What the page is showing. An empty string is the default. */
type Route = Record<"view" | "spec" | "filter" | "sort" | "level" | "mode" | "wing" | "draw" | "room", string>;

interface Metric {
  key: string;
  label: string;
  unit: string;
}

interface Point {
  x: number;
  y: number;
  z: number;
}

interface Rect {
  x: number;
  z: number;
  width: number;
  depth: number;
}

/** The answer for another draw of a wing: its entry, or its error's message, label and help. */
interface Draft {
  entry?: Entry;
  refusal?: (string | null)[];
}

interface Part {
  storey: number;
  rect: Rect;
  children: number[];
}

/** The part of a sidecar that the page reads. */
interface Sidecar {
  map: { cell_size: number; storeys: number; storey_height: number };
  bounds: { min: Point; max: Point };
  spawn: Point;
  partition: Part[];
  rooms: { id: number; storey: number; rect: Rect; role: string }[];
  doors: { id: number; room: number; position: Point; width: number; height: number; key: number; kind: string }[];
  stairs: { rect: Rect; bottom: Point; top: Point }[];
  keys: { room: number; name: string }[];
  props: { door: number; room: number; name: string }[];
}
