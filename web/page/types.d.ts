// The JSON that the server sends and takes. The Rust types of the same names explain each field.

type Side = "White" | "Black";
type ScreenName = "play" | "learn" | "analyse" | "games" | "watch";
type Shelf = "saved" | "reference" | "match";
type Purpose = "review" | "analyse";
type Judgement = "inaccuracy" | "mistake" | "blunder";

interface State {
  screen: ScreenName;
  offer: Offer;
  view: View | null;
  course: View<CourseView> | null;
  match: MatchView | null;
  editor_pieces: string[];
  hint: string | null;
  fault: string | null;
}

interface Offer {
  editions: string[];
  edition: string;
  levels: string[];
  level: string;
  guest: string | null;
  consults_guest: boolean;
  has_match: boolean;
}

type Activity = PlayView | BoardView | ReviewView | CourseView | { kind: "editor" };

interface View<A = Activity> {
  activity: A;
  depth: number;
  edition: string;
  rules: string[];
  scene: Scene;
  piece_words: [square: string, words: string][];
  plies: number;
  fen: string;
  status: string;
  reminder: string | null;
  is_blacks_game: boolean;
  last_move: (Shot & { side: Side; is_decisive: boolean }) | null;
  legal_moves: LegalMove[];
  moves: ListedMove[];
  question: "resign" | { lose: { move: string; how: string } } | null;
  save_error: string | null;
  search: SearchView | null;
}

interface Scene {
  size: number;
  pieces: Record<string, string>;
  beams: BeamPath[];
  highlights: [square: string, kind: "moved" | "zapped" | "taken" | "borrowed"][];
}

interface BeamPath {
  color: Side;
  is_fired: boolean;
  squares: string[];
  exit: "north" | "east" | "south" | "west" | null;
}

/** What a last move and a legal move have in common. */
interface Shot {
  move: string;
  shot: Scene;
  words: string;
}

interface LegalMove extends Shot {
  loses: boolean;
}

interface ListedMove {
  place: number;
  number: number;
  side: Side;
  label: string;
  is_current: boolean;
  judgement: Judgement | null;
  chance: number | null;
  comment: string;
  nesting: { depth: number; opens: boolean; closes: number };
}

interface PlayView {
  kind: "play";
  players: { name: string; is_human: boolean; clock: string }[];
  mover: Side;
  level: string | null;
  has_time_control: boolean;
  awaits_human: boolean;
  is_looking_back: boolean;
  is_searching: boolean;
  engine_line: string | null;
  shows_engine_line: boolean;
  king_warning: string | null;
  ending: string | null;
}

interface BoardView {
  kind: "board";
  heading: string;
  has_other_games: boolean;
  visits: number;
  comment: string;
  engine_status: string;
  is_engine_on: boolean;
  chance: number | null;
  line_count: number;
  lines: { score: string; moves: string[] }[];
}

interface ReviewView {
  kind: "review";
  players: string[];
  result: string;
  ending: string | null;
  notes: string[];
  opinion: (Verdict & { score: string; best_move: string }) | null;
  alternative: LegalMove | null;
  reports: { accuracy: number | null; errors: number[] }[];
  retry: { stage: "choosing" } | { stage: "judging" } | (Verdict & { stage: "judged" }) | null;
}

/** What an opinion and a judged second try have in common. */
interface Verdict {
  judgement: Judgement | null;
  chances: [before: number, after: number];
}

interface CourseView {
  kind: "course";
  titles: string[];
  lesson_length: number;
  open: number;
  rule: string | null;
  task: string;
  stage: "open" | "missed" | "solved";
}

interface SearchView {
  worker_count: number;
  max_workers: number;
  tables: string;
  seconds: number;
  workers: WorkerView[];
}

interface WorkerView {
  task: string;
  nodes: number;
  steals: number;
  aborts: number;
  idle_seconds: number;
}

interface MatchView {
  tables: { players: string[]; scene: Scene; plies: number }[];
  recent: Entry[];
  results: MatchResults | null;
  planned_games: number | null;
}

/** The part of `match --json` that the page shows. */
interface MatchResults {
  rules: string;
  finished: boolean;
  games: number;
  engines: Standing[];
  sprt: Sprt | null;
}

interface Standing {
  name: string;
  wins: number;
  draws: number;
  losses: number;
  score: number | null;
  elo?: number | null;
  elo_low?: number | null;
  elo_high?: number | null;
}

interface Sprt {
  elo0: number;
  elo1: number;
  llr: number;
  lower_bound: number;
  upper_bound: number;
  verdict: "H0" | "H1" | null;
}

interface Listing {
  shelf: Shelf;
  title: string;
  games: Entry[];
}

interface Entry {
  number: number;
  players: string[];
  result: string;
  details: string;
  moves: number;
  can_resume: boolean;
}

interface NewGame {
  edition: string;
  humans: string;
  level: string | null;
  clock: string | null;
  against_guest: boolean;
  from_analysis: boolean;
}

type Action =
  | "export"
  | "list"
  | "proceed"
  | { show: ScreenName }
  | { command: Command }
  | { new_game: NewGame }
  | { new_analysis: string }
  | { learn: string }
  | { study: Purpose }
  | { consult: { guest: boolean; purpose: Purpose } }
  | { open: { shelf: Shelf; number: number; purpose: Purpose } }
  | { resume: number }
  | { import: string };

type Command =
  | ("start" | "back" | "next" | "end" | "undo" | "redo" | "yes" | "cancel" | "leave")
  | ("hint" | "eval" | "resign" | "rematch" | "analyse" | "engine" | "promote" | "delete")
  | ("edit" | "done" | "next_mistake" | "previous_mistake" | "show_best" | "retry")
  | { move: string }
  | { go_to: number }
  | { other: number }
  | { level: string }
  | { comment: string }
  | { fen: string }
  | { game: string }
  | { change: string }
  | { show_search: boolean }
  | { workers: number }
  | { tables: string };
