import { type Document, isMap, isScalar, isSeq, parseDocument, Scalar, visit, YAMLSeq } from "yaml";
import { type Edited, editSetting } from "./edit-settings";
import { type PersonaSettings, parsePersona } from "./format";
import { clearValue } from "./yaml-entry";

export type Example = PersonaSettings["examples"][number];

/** One line for each text, so that its spaces and line breaks need no care. */
const PRINT = { lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false };

function edit(source: string, wanted: readonly Example[], change: (list: YAMLSeq, document: Document) => void): Edited {
  const rewrite = (entry: string): string => {
    const document: Document = parseDocument(entry, { logLevel: "silent" });
    const [pair] = isMap(document.contents) && document.errors.length === 0 ? document.contents.items : [];
    if (!pair || wanted.length === 0) return pair ? clearValue(entry) : entry;
    const list = isSeq(pair.value) && pair.value.items.length > 0 ? pair.value : new YAMLSeq();
    pair.value = list;
    change(list, document);
    visit(list, {
      Scalar(_, scalar) {
        if (scalar.source !== scalar.value && /[\n\r\t]|^\s|\s$/.test(String(scalar.value)))
          scalar.type = Scalar.QUOTE_DOUBLE;
      },
    });
    return document.toString(PRINT).replace(/^(?=.)/gm, /^ */.exec(entry)?.[0] ?? "");
  };
  try {
    return editSetting(
      source,
      "examples",
      rewrite,
      ({ examples }) => JSON.stringify(examples) === JSON.stringify(wanted),
    );
  } catch {
    // An alias, whose anchor stands under another key.
    return null;
  }
}

const examplesIn = (source: string): Example[] => parsePersona(source).settings.examples;

export function insertExample(source: string, at: number, { user, assistant }: Example): Edited {
  return edit(source, examplesIn(source).toSpliced(at, 0, { user, assistant }), (list, document) =>
    list.items.splice(at, 0, document.createNode({ user, assistant })),
  );
}

export function removeExample(source: string, at: number): Edited {
  return edit(source, examplesIn(source).toSpliced(at, 1), (list) => list.items.splice(at, 1));
}

export function setExampleText(source: string, at: number, role: keyof Example, text: string): Edited {
  const wanted = examplesIn(source).map((example, index) => (index === at ? { ...example, [role]: text } : example));
  return edit(source, wanted, (list) => {
    const old = list.getIn([at, role], true);
    list.setIn([at, role], Object.assign(new Scalar(text), { comment: isScalar(old) ? old.comment : undefined }));
  });
}
