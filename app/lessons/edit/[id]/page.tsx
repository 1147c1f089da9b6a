export { EditorPage as default } from "@/components/lesson-editor/editor-page";
