export { TrashPage as default } from "@/components/library/trash-page";
