export { WorkbenchPage as default } from "@/components/workbench/workbench-page";
