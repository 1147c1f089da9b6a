import { type Extension, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { AVATAR_PICTURE } from "@/lib/persona/avatar-line";

class Thumbnail extends WidgetType {
  constructor(private readonly url: string) {
    super();
  }

  override eq(other: Thumbnail): boolean {
    return other.url === this.url;
  }

  toDOM(): HTMLElement {
    const image = Object.assign(document.createElement("img"), { src: this.url, alt: "" });
    image.className = "my-0.5 inline-block size-8 rounded-full object-cover align-middle";
    return image;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function foldIn(doc: Text): DecorationSet {
  const found = AVATAR_PICTURE.exec(doc.toString());
  if (!found) return Decoration.none;
  const [, key = "", url = ""] = found;
  const from = found.index + key.length;
  return Decoration.set(Decoration.replace({ widget: new Thumbnail(url) }).range(from, from + url.length));
}

/** Shows the avatar as a picture, in place of pages of base64. The caret steps over it, and Backspace deletes it whole. */
export const pictureFold: Extension = StateField.define<DecorationSet>({
  create: ({ doc }) => foldIn(doc),
  update: (fold, { docChanged, newDoc }) => (docChanged ? foldIn(newDoc) : fold),
  provide: (field) => [
    EditorView.decorations.from(field),
    EditorView.atomicRanges.of(({ state }) => state.field(field)),
  ],
});
