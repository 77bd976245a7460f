// The shapes that Python sends: see drawing/markup.py, drawing/show.py and shell/exchange.py.

type Tag = [string, Record<string, any>, Markup[]];
type Markup = string | Tag;
type Edit = [string, ...unknown[]];
type TraceChange = Record<string, any>;

interface Handles {
  x: number[];
  y: number[];
  ids: number[];
  click: Edit;
  drag: Edit;
}

interface Figure {
  data: Record<string, any>[];
  layout: Record<string, any>;
  handles?: Handles;
}

interface Frame {
  name: string;
  line: number;
  slots: Record<string, Markup[]>;
  traces: Record<string, TraceChange>;
}

interface Show {
  stage: Tag;
  figures: Record<string, Figure>;
  frames: Frame[];
  pseudocode: string[];
  source: Tag[];
  pace: string;
  notices: string[];
}

/** A stop of a lesson, or the whole of a demo. */
interface Part {
  show: string;
  refusal: string;
  blank: boolean;
  quick: Markup[];
  title: string;
  question: string;
  note: string;
  first: number;
  last: number;
  detour: boolean;
}

interface Effects {
  jump?: "first" | "last";
  stop?: number;
  download?: [string, string];
  panel?: Markup[];
  draft?: string;
}

interface Reply {
  demo: string;
  fragment: string;
  unreadable: string;
  refused: Record<string, string>;
  notices: string[];
  no_link: string;
  effects: Effects;
  controls: Record<string, Markup[]>;
  parts: Part[];
  sizes: [string, number][];
}

/** One place of the scrubber. */
interface Moment {
  stop: number;
  frame: number;
  asking: boolean;
}

type Transmit = (request: { attempt: number }) => void;
type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Window {
  Plotly: any;
}
