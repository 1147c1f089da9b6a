export { MemoriesPage as default } from "@/components/memory/memories-page";
