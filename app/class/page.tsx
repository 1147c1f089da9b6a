export { ClassPage as default } from "@/components/classroom/class-page";
