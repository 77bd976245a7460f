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

interface Reply {
  id: string;
  demo: string;
  fragment: string;
  unreadable: string;
  refused: Record<string, string>;
  refusal: string | null;
  notices: string[];
  too_long: string;
  jump: "first" | "last" | null;
  download: [string, string] | null;
  controls: Record<string, Markup[]>;
}

type Transmit = (request: { attempt: number }) => void;
type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

interface Window {
  Plotly: any;
}
