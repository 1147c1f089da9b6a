export { BoardPage as default } from "@/components/classroom/board-page";
