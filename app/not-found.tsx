export { NotFound as default } from "@/components/shell/dead-end";
