export { RunPage as default } from "@/components/lab/run-page";
