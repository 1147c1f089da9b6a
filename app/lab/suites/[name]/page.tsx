export { SuitePage as default } from "@/components/lab/suites/suite-page";
