export { LabPage as default } from "@/components/lab/lab-page";
