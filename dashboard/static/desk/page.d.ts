// The elements of `desk.html` and `dialogs.html` that the scripts use.

type Each<Name extends string, Kind> = Record<Name, Kind>;
type Input = HTMLInputElement;

/** By the id of each form, or of its dialog: its fields, by name. */
export interface Fields {
  filters: Each<"order" | "speaker" | "status" | "owner" | "match", HTMLSelectElement> &
    Each<"moderators" | "follow", Input>;
  "name-dialog": { who: Input };
  "correct-dialog": { text: HTMLTextAreaElement; speaker: Input; everywhere: Input };
  "search-dialog": { q: Input };
  "settings-dialog": { share: HTMLOutputElement; worth: Input; terms: HTMLTextAreaElement };
  "publish-dialog": { format: HTMLSelectElement; publisher: Input; url: Input };
  "upload-dialog": { file: Input; day: Input };
}

export type FormDialogId = Exclude<keyof Fields, "filters">;
export type DialogId = FormDialogId | "article-dialog" | "charts-dialog" | "help-dialog";

type HeaderButton = "pause" | "resume" | "settings" | "replay" | "open-charts" | "publish" | "upload" | "name" | "help";
type OtherButton = "clear" | "transcript-new" | "claims-new" | "take-over" | "play" | "leave-replay";
type InHeader = "title" | "day" | "fictional" | "paused" | "health" | "on-overlay";
type InPanes = "transcript" | "sentence-count" | "claims" | "claim-count" | "playback" | "position" | "toast";
type InCard = "standing" | "card" | "actions" | "card-body" | "said" | "checks" | "model" | "inl" | "log";
type InDialogs = "speakers" | "correct-label" | "search-results" | "article" | "settings-speakers" | "charts";

/** By id. */
export type Elements = Each<DialogId, HTMLDialogElement> &
  Each<HeaderButton | OtherButton, HTMLButtonElement> &
  Each<"filters" | "note-form", HTMLFormElement> &
  Each<"events" | "speed", HTMLSelectElement> &
  Each<"note" | "seek", Input> &
  Each<"overlay-link" | "feed-link", HTMLAnchorElement> &
  Each<"desk" | "everywhere" | InHeader | InPanes | InCard | InDialogs, HTMLElement>;
